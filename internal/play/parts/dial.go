package parts

import (
	"strconv"

	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

const dialReach = 135 // degrees, either way

var dial = &Kind{
	Name: "dial", Control: Turned, Glyph: "◔",
	suits: func(p Pin) bool { return p.use == hardware.ReadAnalog },
	look: func(p Pin) Look {
		return Look{Turn: 2*dialReach*p.driven/hardware.FullLevel - dialReach, Words: strconv.Itoa(p.driven)}
	},
	draw: func(int) Drawing {
		const y = 4
		return module(usualWidth, append(scale(y, 28, dialReach, 10),
			disc(0, y, 23, grey), disc(0, y, 20, steel), disc(0, y, 16, dark), box(0, y-12, 5, 18, 2.5, yellow).turning(y))...)
	},
}

// Turn is the input that sets a dial on a pin, or as near as it goes.
func Turn(pin, level int) sim.Input {
	return sim.Input{Kind: sim.DrivePin, Pin: pin, Value: min(max(level, 0), hardware.FullLevel)}
}
