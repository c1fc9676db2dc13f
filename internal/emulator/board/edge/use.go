package edge

import "time"

// A use is what a pin's pulses seem to be for. The wire does not say, so this goes by the runtimes' ways.
type use uint8

const (
	forAnything use = iota // reported, and heard too on pin 0, where headphones go
	forSound               // only heard
	forControl             // only reported: a servo, or a dimmer at the usual period
	forPixels
)

const usualPeriod = 20 * time.Millisecond // of every runtime's PWM

// Audible reports whether a pin's pulses should be listened to.
func (c *Connector) Audible(number int) bool {
	use := forAnything
	if number < len(c.pins) {
		use = c.pins[number].use
	}
	return use == forSound || use == forAnything && number == 0
}

func (p *pin) useOf(out output) use {
	isUsual := (out.period - usualPeriod).Abs() <= usualPeriod/100
	switch {
	case out.period == 0:
		return forAnything
	// A dimmer may pass through a note's shape, and a falling note through the usual period.
	case p.isNote(out) && !near(out.period, p.shown.period) && (!isUsual || p.use == forSound):
		return forSound
	case isUsual || out.isServo():
		return forControl
	}
	return forAnything
}

// isNote knows music by its pulses, which last an eighth of the period. MakeCode
// halves them for each step down in volume, which is allowed for on pin 0.
func (p *pin) isNote(out output) bool {
	const shortest, tick, volumes = 40 * time.Microsecond, 20 * time.Microsecond, 8
	leeway := min(tick+out.period/1000, out.period/12)
	for step := range volumes {
		if (out.pulse-out.period/8>>step).Abs() <= leeway && (step == 0 || p.number == 0) {
			return out.period >= shortest
		}
	}
	return false
}

func (out output) isServo() bool {
	const us = time.Microsecond
	return 400*us <= out.pulse && out.pulse <= 2600*us && out.period > 6000*us
}

func (p *pin) showUnlessSound(out output, o Observer) {
	if p.use == forSound {
		out = output{}
	}
	p.show(out, o)
}
