package edge

import (
	"time"

	"bitcade/internal/support/hardware"
)

// A use is what a pin's pulses seem to be for. The wire does not say, so this goes by the runtimes' ways.
type use uint8

const (
	forAnything use = iota // reported, and heard too on pin 0, where headphones go
	forSound               // only heard
	forControl             // only reported: a servo, or a dimmer at the usual period
	forPixels
)

const (
	usualPeriod  = 20 * time.Millisecond // of every runtime's PWM
	shortestNote = 40 * time.Microsecond // as a period
)

// Audible reports whether a pin's pulses should be listened to.
func (c *Connector) Audible(number int) bool {
	use := forAnything
	if number < len(c.pins) {
		use = c.pins[number].use
	}
	return use == forSound || use == forAnything && number == 0
}

// Sounds reports whether a pin's pulses are notes, and nothing else.
func (c *Connector) Sounds(number int) bool {
	return number < len(c.pins) && c.pins[number].use == forSound
}

// Sounding is Audible without the benefit of the doubt, so that an LED or a servo on pin 0 makes no clicks.
func (c *Connector) Sounding(number int) bool {
	if number >= len(c.pins) || !c.Audible(number) {
		return false
	}
	p := &c.pins[number]
	return p.use == forSound || p.train.last.period >= shortestNote && p.useOf(p.train.last) == forAnything
}

func (p *pin) useOf(out output) use {
	isUsual := (out.period - usualPeriod).Abs() <= usualPeriod/100
	switch {
	case out.period == 0:
		return forAnything
	// A dimmer may pass through a note's shape, and a falling note through the usual period.
	case p.isNote(out) && !near(out.period, p.shown.period) && (!isUsual || p.use == forSound):
		return forSound
	case isUsual || hardware.IsServo(out.pulse, out.period):
		return forControl
	}
	return forAnything
}

// isNote knows music by its pulses, which last an eighth of the period. On pin 0 it also
// allows for MakeCode, which halves them for each step down in volume, and whose first
// versions played square waves. Those have no round period, as a motor's PWM has.
func (p *pin) isNote(out output) bool {
	const tick, volumes = 20 * time.Microsecond, 8
	lasts := func(part time.Duration) bool {
		return (out.pulse - out.period/part).Abs() <= min(tick+out.period/1000, out.period/12)
	}
	if out.period < shortestNote {
		return false
	}
	for step := range volumes {
		if lasts(8<<step) && (step == 0 || p.number == 0) {
			return true
		}
	}
	isRound := (out.period - out.period.Round(time.Millisecond)).Abs() < tick
	return p.number == 0 && lasts(2) && !isRound
}

// showPulses counts a pin as low if it plays sound, or if its pulses amount to nothing.
func (p *pin) showPulses(out output, o Observer) {
	if p.use == forSound || out.value == 0 {
		out = output{}
	}
	p.show(out, o)
}
