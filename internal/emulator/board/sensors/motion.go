package sensors

import (
	"math"
	"time"
)

// A Vector is in the axes that programs see: x to the right, y towards the
// edge connector, and z out of the display.
type Vector struct{ X, Y, Z int }

const oneG = 1024 // in the runtimes' milli-g

// Motion is how the board is being held.
type Motion struct {
	Gravity Vector

	// TooSoon is set when a shake follows another too closely to be counted. It is for the board to clear.
	TooSoon bool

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
	m.swings, m.felt, m.shakeEnd = shakeSwings, 0, now+shakeLimit
}

func (m *Motion) acceleration(now time.Duration) Vector {
	v := m.Gravity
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

// The Earth's field at middle northern latitudes, in nanotesla.
const (
	fieldNorth = 20000
	fieldDown  = 44000
)

// field is the magnetic field for a board whose logo points as nearly north as its tilt allows.
// An accelerometer really measures the push against gravity, so in its axes the field is reversed.
func (m *Motion) field() Vector {
	down := unit([3]float64{float64(m.Gravity.X), float64(m.Gravity.Y), float64(m.Gravity.Z)}, [3]float64{0, 0, -1})
	north := unit([3]float64{down[0] * down[1], float64(down[1]*down[1]) - 1, down[2] * down[1]}, [3]float64{0, 0, -down[1]})
	along := func(axis int) int { return -int(fieldNorth*north[axis]) - int(fieldDown*down[axis]) }
	return Vector{along(0), along(1), along(2)}
}

// unit scales v to length 1. The conversions keep the result the same on processors that fuse operations.
func unit(v, ifZero [3]float64) [3]float64 {
	length := math.Sqrt(float64(v[0]*v[0]) + float64(v[1]*v[1]) + float64(v[2]*v[2]))
	if length < 1e-6 {
		return ifZero
	}
	return [3]float64{v[0] / length, v[1] / length, v[2] / length}
}
