package parts

import (
	"fmt"

	"bitcade/internal/support/hardware"
)

// Pins 0, 1 and 2 make a traffic light.
var (
	redLED   = led("red LED", 0, 0xFF3B2F, 0x521A1C)
	amberLED = led("amber LED", 1, 0xFFB81F, 0x503C14)
	greenLED = led("green LED", 2, 0x2FF060, 0x17452A)
	blueLED  = led("blue LED", 3, 0x3FA0FF, 0x18335A)
)

func led(name string, turn int, lit, unlit uint32) *Kind {
	const colours = 4
	return &Kind{
		Name: name, Glyph: "●",
		suits: func(p Pin) bool { return (p.written || p.use == hardware.Written) && p.number%colours == turn },
		look: func(p Pin) Look {
			power := float64(p.level) / hardware.FullLevel
			words := fmt.Sprintf("%.0f%%", min(max(100*power, 1), 99))
			switch p.level {
			case 0:
				words = "off"
			case hardware.FullLevel:
				words = "on"
			}
			return Look{Lights: light(lit, power), Words: words}
		},
		draw: func(int) Drawing {
			return module(64,
				box(-6, 22, 2.5, 14, 1, steel), box(6, 22, 2.5, 14, 1, steel),
				box(0, -6, 28, 36, 14, unlit).lamp(1), box(0, 5, 28, 16, 0, unlit).lamp(1), box(0, 14, 34, 6, 2, unlit).lamp(1),
				box(-7, -9, 3, 12, 1.5, white))
		},
	}
}
