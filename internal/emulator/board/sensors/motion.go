package sensors

import "time"

// A Vector is in the axes that programs see: x to the right, y towards the
// edge connector, and z out of the display.
type Vector struct{ X, Y, Z int }

const oneG = 1024 // in the runtimes' milli-g

// Motion is how the board is being held.
type Motion struct {
	Gravity Vector
	Magnet  int // the field along z of one that is held behind the board, in µT

	// These are for the board to clear.
	TooSoon bool // a shake has followed another too closely to be counted
	TooHard bool // a knock has been beyond the accelerometer's range

	bearing   float64 // of the logo, in degrees
	lastField [3]float64
	sweep     sweep
	jolt      jolt

	swings   int // samples of a shake still to give
	shakeEnd time.Duration
	felt     int // of its swings, by the runtimes
	deaf     int // samples until the runtimes can count another shake
}

const (
	// The runtimes call four changes of direction a shake. A few more allow for a tilt.
	shakeCounts = 4
	shakeSwings = 6
	shakeForce  = 1800
	shakeLimit  = time.Second
	shakeRest   = 30 // samples after a shake in which they count no other
)

// Shake starts a shake. It changes direction with each sample taken rather than
// by the clock, since MicroPython on a V1 takes one only when the program asks.
func (m *Motion) Shake(now time.Duration) {
	if now >= m.shakeEnd {
		m.swings = 0
	}
	// One that is still going on keeps its rhythm, or a slow program would see the same swing each time.
	m.swings, m.felt, m.shakeEnd = shakeSwings+m.swings%2, 0, now+shakeLimit
}

// acceleration is a sample for a sensor whose range is ±2 g << scale.
func (m *Motion) acceleration(now time.Duration, scale uint8) Vector {
	v := m.Gravity
	if now < m.sweep.end {
		v = m.sweep.gravity(now)
	}
	if j := &m.jolt; j.samples > 0 && now < j.end {
		v = j.force
		j.samples--
		m.TooHard = m.TooHard || max(v.X, -v.X) > 2*oneG<<scale
	}
	deaf := m.deaf > 0
	m.deaf = max(m.deaf-1, 0)
	if m.swings > 0 && now < m.shakeEnd {
		v.X = shakeForce * (1 - m.swings%2*2)
		m.swing(deaf)
	}
	return v
}

// swing counts as the runtimes do, to tell when they will miss a shake.
func (m *Motion) swing(deaf bool) {
	if m.swings--; !deaf {
		if m.felt++; m.felt == shakeCounts {
			m.deaf = shakeRest
		}
	}
	m.TooSoon = m.TooSoon || m.swings == 0 && m.felt < shakeCounts
}
