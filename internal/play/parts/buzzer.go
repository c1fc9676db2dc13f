package parts

import (
	"fmt"

	"bitcade/internal/support/hardware"
)

var buzzer = &Kind{
	Name: "buzzer", Glyph: "♪",
	suits: func(p Pin) bool { return p.use == hardware.Sounded },
	look: func(p Pin) Look {
		if p.tone == 0 {
			return Look{Lights: light(yellow, 0), Words: "no note"}
		}
		return Look{Lights: light(yellow, 1), Words: fmt.Sprint(p.tone, " Hz")}
	},
	draw: func(int) Drawing {
		shapes := []Shape{disc(0, 2, 22, grey), disc(0, 2, 20, dark), disc(0, 2, 7, gold), disc(0, 2, 4.5, board)}
		for _, side := range []float64{-1, 1} {
			shapes = append(shapes, box(28*side, 2, 3, 14, 1.5, dark).lamp(1), box(35*side, 2, 3, 26, 1.5, dark).lamp(1))
		}
		return module(usualWidth, shapes...)
	},
}
