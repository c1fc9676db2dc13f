package parts

import (
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

var button = &Kind{
	Name: "button", Control: Pressed, Glyph: "◉",
	suits: func(p Pin) bool { // a ring that floats is waiting for a finger
		return p.use == hardware.ReadPulledDown || p.use == hardware.ReadPulledUp || p.use == hardware.ReadFloating && !p.isRing()
	},
	look: func(p Pin) Look {
		if p.isDriven && (p.driven > hardware.FullLevel/2) == (p.pressedLevel() != 0) { // by a finger or by a script
			return Look{Lights: light(yellow, 1), Words: "down"}
		}
		return Look{Lights: light(yellow, 0), Words: "up"}
	},
	draw: func(int) Drawing {
		return module(72, box(0, 2, 50, 50, 6, steel),
			disc(-19, -17, 2.5, dark), disc(19, -17, 2.5, dark), disc(-19, 21, 2.5, dark), disc(19, 21, 2.5, dark),
			disc(0, 2, 19, board), disc(0, 2, 16.5, 0x19C8B4).lamp(1))
	},
}

// byFinger marks a button's inputs, which unlike a dial's must be seen by the program and then end. A script leaves it out.
const byFinger = "finger"

// IsFinger reports whether an input is a button part's press or release.
func IsFinger(in sim.Input) bool {
	return (in.Kind == sim.DrivePin || in.Kind == sim.FreePin) && in.Text == byFinger
}

// Press is the input of a button on a pin.
func (b *Bench) Press(pin int) sim.Input {
	return sim.Input{Kind: sim.DrivePin, Pin: pin, Value: b.pin(pin, 0).pressedLevel(), Text: byFinger}
}

// pressedLevel wires a button against the pin's pull, so that a press always shows.
func (p Pin) pressedLevel() int {
	pulledUpOnBoard := p.number == 5 || p.number == 11 || p.number >= 19 // A, B and I2C
	if pulledUpOnBoard || p.use == hardware.ReadPulledUp || p.use == hardware.ReadFloating && p.isRing() {
		return 0
	}
	return hardware.FullLevel
}

// Release is the input that ends a Press.
func Release(pin int) sim.Input { return sim.Input{Kind: sim.FreePin, Pin: pin, Text: byFinger} }

// Releases returns those of the buttons that are down.
func (b *Bench) Releases() (releases []sim.Input) {
	for pin := range b.pins {
		if b.pins[pin].held {
			releases = append(releases, Release(pin))
		}
	}
	return releases
}
