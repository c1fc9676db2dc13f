package sensors

import (
	"math"
	"time"
)

// The Earth's field at middle northern latitudes, in nanotesla.
const (
	fieldNorth = 20000
	fieldDown  = 44000
)

// Turn points the logo to a bearing in degrees, as nearly as the tilt allows.
func (m *Motion) Turn(bearing int) {
	m.bearing = float64(bearing) + 0.5 // the runtimes round down
}

// field takes a sample of the magnetic field, in counts of so many nanotesla.
func (m *Motion) field(now time.Duration, nanotesla float64) Vector {
	if now < m.sweep.end {
		m.lastField = m.sweep.field(now, m.lastField)
	} else {
		m.lastField = m.earthsField()
		m.lastField[2] += float64(1000 * m.Magnet)
	}
	count := func(axis int) int { return int(math.Round(m.lastField[axis] / nanotesla)) }
	return Vector{count(0), count(1), count(2)}
}

// earthsField is reversed, since the axes are an accelerometer's, which really measures the push against gravity.
func (m *Motion) earthsField() (field [3]float64) {
	down := unit([3]float64{float64(m.Gravity.X), float64(m.Gravity.Y), float64(m.Gravity.Z)}, [3]float64{0, 0, -1})
	// A board that stands on end points the way that the runtimes reckon it to.
	ahead := unit([3]float64{down[0] * down[1], float64(down[1]*down[1]) - 1, down[2] * down[1]}, [3]float64{0, 0, down[1]})
	sin, cos := math.Sincos(m.bearing * math.Pi / 180)
	for axis := range field {
		next, last := (axis+1)%3, (axis+2)%3
		right := float64(ahead[next]*down[last]) - float64(ahead[last]*down[next])
		north := float64(ahead[axis]*cos) - float64(right*sin)
		field[axis] = -float64(fieldNorth*north) - float64(fieldDown*down[axis])
	}
	return field
}

// unit scales v to length 1. The conversions in this file keep results the same on processors that fuse operations.
func unit(v, ifZero [3]float64) [3]float64 {
	length := math.Sqrt(float64(v[0]*v[0]) + float64(v[1]*v[1]) + float64(v[2]*v[2]))
	if length < 1e-6 {
		return ifZero
	}
	return [3]float64{v[0] / length, v[1] / length, v[2] / length}
}
