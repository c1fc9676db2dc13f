package parts

import (
	"slices"
	"time"

	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// A Bench is what is known of a board's edge pins. A copy goes its own way, and two can be compared.
type Bench struct {
	pins [len(hardware.Uses{})]pinState
}

type pinState struct {
	use hardware.Use

	// From the board.
	written bool
	level   int
	pulse   time.Duration // the latest of a servo's shape, since a servo stays where it was sent
	dimmed  bool          // it has been at a level that no servo's pulses give
	pixels  string

	// From outside.
	isDriven bool
	driven   int
	held     bool // by a button
}

// A Pin is what a kind of part goes by.
type Pin struct {
	pinState
	number, tone int
}

func (b *Bench) pin(number, tone int) Pin { return Pin{b.pins[number], number, tone} }

// rings is the number of pins that a finger can touch.
const rings = 3

func (p Pin) isRing() bool { return p.number < rings }

// isI2C is true of the two pins that MakeCode's runtime may toggle as it starts, to clear the bus.
func (p Pin) isI2C() bool { return p.number == 19 || p.number == 20 }

// NoteEvent takes each of the board's events.
func (b *Bench) NoteEvent(e sim.Event) {
	switch e.Kind {
	case sim.PixelsEvent:
		p := &b.pins[e.Pin]
		p.pixels = e.Text + p.pixels[min(len(e.Text), len(p.pixels)):] // those that are sent nothing keep their colours
	case sim.PinEvent:
		p := &b.pins[e.Pin]
		p.written, p.level = true, e.Value
		if hardware.IsServo(e.Pulse, e.Period) {
			p.pulse = e.Pulse
		} else if e.Value != 0 {
			p.dimmed = true
		}
	}
}

// NoteInput takes each input that the board is given.
func (b *Bench) NoteInput(in sim.Input) {
	if (in.Kind == sim.DrivePin || in.Kind == sim.FreePin) && in.Pin >= 0 && in.Pin < len(b.pins) {
		p := &b.pins[in.Pin]
		p.isDriven, p.driven = in.Kind == sim.DrivePin, in.Value
		p.held = p.isDriven && IsFinger(in)
	}
}

// NoteUses asks a machine how its pins are being used, since reading one gives no event.
func (b *Bench) NoteUses(machine sim.Machine) {
	if user, ok := machine.(hardware.PinUser); ok {
		for number, use := range user.PinUses() {
			b.pins[number].use = use
		}
	}
}

// Size is the bytes that a copy refers to.
func (b *Bench) Size() (size int) {
	for i := range b.pins {
		size += len(b.pins[i].pixels)
	}
	return size
}

// FeelsForTouch reports whether the program is reading a ring as a touch would need.
func (b *Bench) FeelsForTouch() bool {
	return slices.ContainsFunc(b.pins[:rings], func(p pinState) bool { return p.use == hardware.ReadFloating })
}

// IsDriven reports whether something outside holds a pin at a level.
func (b *Bench) IsDriven(pin int) bool { return b.pins[pin].isDriven }
