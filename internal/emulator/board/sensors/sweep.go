package sensors

import (
	"math"
	"time"
)

// To calibrate the compass, the runtimes have a dot tilted to each of the 25 LEDs. They look at the
// tilt every 100 ms, take the field once at each LED, and fit a sphere to what they took.
const (
	poseTime   = 150 * time.Millisecond
	poses      = 25
	sweepLimit = 3 * poses * poseTime
)

// A sweep tilts the board to each LED in turn.
type sweep struct {
	start, end time.Duration
	samples    int           // of the field
	sampledAt  time.Duration // the latest
}

// Sweep tilts the board about, as the calibration asks, until EndSweep or for a few rounds at most.
func (m *Motion) Sweep(now time.Duration) { m.sweep = sweep{start: now, end: now + sweepLimit} }

// EndSweep puts the board back as it was held.
func (m *Motion) EndSweep() {
	if m.sweep != (sweep{}) {
		m.sweep = sweep{}
		m.Turn(int(m.bearing))
	}
}

func (s *sweep) pose(now time.Duration) int { return int((now - s.start) / poseTime % poses) }

// gravity goes to and fro along the rows, too gently to count as a shake or a posture.
func (s *sweep) gravity(now time.Duration) Vector {
	tilts := [...]int{-750, -400, 0, 400, 750}
	row, column := s.pose(now)/len(tilts), s.pose(now)%len(tilts)
	x, y := tilts[column]*(1-row%2*2), tilts[row]
	return Vector{x, y, -int(math.Sqrt(float64(max(oneG*oneG-x*x-y*y, 0))))}
}

// field is not what such tilts would give, but what makes the fit exact, so that headings read as they are sent.
//
// The runtimes seek the centre from the mean of their samples, in coarse steps, so that mean must be 0. They have taken one
// sample before the sweep. The next is its opposite, and the other 23 go once round the equator and once over the poles.
func (s *sweep) field(now time.Duration, last [3]float64) [3]float64 {
	const equator, meridian = 11, 12
	if now-s.sampledAt < poseTime/10 { // a runtime asks for each axis in turn, and reads again if there is news meanwhile
		return last
	}
	s.sampledAt = now
	n, radius := float64(s.samples), math.Hypot(fieldNorth, fieldDown)
	switch s.samples++; {
	case n == 0:
		return [3]float64{-last[0], -last[1], -last[2]}
	case n <= equator:
		sin, cos := math.Sincos(2 * math.Pi * n / equator)
		return [3]float64{radius * cos, radius * sin, 0}
	}
	sin, cos := math.Sincos(2 * math.Pi * n / meridian)
	return [3]float64{0, radius * cos, radius * sin}
}
