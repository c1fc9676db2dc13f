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

// tilt reads back the latest input, so that it is true after a rewind.
func (g *Game) tilt() tilt {
	in, tilted := g.State().Senses[sim.Tilt]
	if !tilted {
		return tilt{}
	}
	degrees := func(y, x float64) int { return tiltStep * int(math.Round(math.Atan2(y, x)*180/math.Pi/tiltStep)) }
	return tilt{degrees(float64(in.X), float64(-in.Z)), degrees(float64(in.Y), math.Hypot(float64(in.X), float64(in.Z)))}
}
