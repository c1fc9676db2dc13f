package parts

import (
	"fmt"
	"math"

	"bitcade/internal/support/hardware"
)

var servo = &Kind{
	Name: "servo", Glyph: "◠",
	suits: func(p Pin) bool { return p.pulse != 0 && !p.dimmed }, // a dimmer passes through a servo's pulses, but goes further
	look: func(p Pin) Look {
		if p.pulse == 0 {
			return Look{Words: "idle"}
		}
		angle := min(max(int(math.Round(hardware.ServoAngle(p.pulse))), 0), 180)
		return Look{Turn: angle - 90, Words: fmt.Sprint(angle, "°")}
	},
	draw: func(int) Drawing {
		const y, blue, deepBlue = 14, 0x2F7BFF, 0x1C4FB0
		shapes := append(scale(y, 40, 90, 6),
			box(0, y+3, 66, 12, 3, deepBlue), box(0, y+3, 50, 26, 4, blue), disc(0, y, 13, deepBlue),
			box(0, y-14, 10, 42, 5, white).turning(y), disc(0, y, 8.5, white), disc(0, y, 3, grey))
		for _, along := range []float64{14, 21, 28} {
			shapes = append(shapes, disc(0, y-along, 1.6, grey).turning(y))
		}
		return module(96, shapes...)
	},
}
