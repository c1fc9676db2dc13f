package sensors

import (
	"time"

	"bitcade/internal/support/hardware"
)

// A jolt is a force that passes. Like a shake, it lasts for a number of samples.
type jolt struct {
	force   Vector
	samples int
	end     time.Duration
}

const (
	joltLimit = 2 * time.Second

	// The runtimes know a posture, free fall too, when it has lasted six samples, and a knock at once.
	leavingSamples = 8
	fallSamples    = 25
	knockSamples   = 3
)

// knocks are in milli-g along each axis. Only by using all three does a knock fit the range that MakeCode sets for it.
var knocks = map[string]int{"3g": 1950, "6g": 3700, "8g": 5000}

// Gesture starts one of [hardware.Gestures].
func (m *Motion) Gesture(now time.Duration, name string) {
	end := now + joltLimit
	if tilt, isPosture := hardware.Postures[name]; isPosture {
		posture := Vector{tilt[0], tilt[1], tilt[2]}
		if m.jolt = (jolt{}); m.Gravity == posture { // it has to be left before it counts again
			m.jolt = jolt{Vector{posture.X * 3 / 5, posture.Y * 3 / 5, posture.Z * 3 / 5}, leavingSamples, end}
		}
		m.Gravity = posture
	} else if force, isKnock := knocks[name]; isKnock {
		along := func(gravity int) int { // a change of direction would go towards a shake
			if gravity > 0 {
				return force
			}
			return -force
		}
		m.jolt = jolt{Vector{along(m.Gravity.X), along(m.Gravity.Y), along(m.Gravity.Z)}, knockSamples, end}
	} else if name == "freefall" {
		m.jolt = jolt{Vector{}, fallSamples, end}
	} else if name == "shake" {
		m.Shake(now)
	}
}
