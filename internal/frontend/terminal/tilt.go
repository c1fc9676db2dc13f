package terminal

import (
	"math"

	"bitcade/sim"
)

const tiltStep = 15 // degrees

// A tilt is how far the board leans to the right and towards the player, in degrees.
type tilt struct{ right, towards int }

func (t tilt) plus(step tilt) tilt {
	const upright = 90
	return tilt{
		min(max(t.right+step.right, -upright), upright),
		min(max(t.towards+step.towards, -upright), upright),
	}
}

// input gives gravity as the accelerometer feels it.
func (t tilt) input() sim.Input {
	const g, radians = 1024, math.Pi / 180
	sinRight, cosRight := math.Sincos(float64(t.right) * radians)
	sinTowards, cosTowards := math.Sincos(float64(t.towards) * radians)
	milliG := func(part float64) int { return int(math.Round(g * part)) }
	return sim.Input{Kind: sim.Tilt, X: milliG(sinRight * cosTowards), Y: milliG(sinTowards), Z: milliG(-cosRight * cosTowards)}
}
