package nrf

import "time"

// An eye cannot tell faster pulses from these, which cost fewer alarms.
const shortestWave = 250 * time.Microsecond

// wave sets the pins of the lamps that a PWM drives, and returns when they may
// next change. Zephyr's display driver pulses the V2's columns this way.
func (p *pwm) wave(c *Chip) (next uint64) {
	var driven, high Pins
	if p.running && p.sequence.length >= p.stride() {
		driven = p.pins(c, 0, pwmChannels) & c.lamps
	}
	next = never
	if driven != 0 {
		high, next = p.levels(c)
	}
	if g, touched := &c.gpio, p.waving|driven; touched != 0 {
		g.waved, g.waveHigh = g.waved&^touched|driven, g.waveHigh&^touched|high&driven
		p.waving = driven
		c.updatePins()
	}
	return next
}

// levels returns which of the PWM's pins are high now, and until when.
func (p *pwm) levels(c *Chip) (high Pins, until uint64) {
	elapsed, stride := c.Now()-p.start, p.stride()
	step := uint32(min(elapsed/p.stepTime(c), uint64(p.sequence.length/stride-1)))
	period, top := max(p.period(c), c.Cycles(shortestWave)), uint64(max(p.top(c), 1))
	phase, edge := elapsed%period, period
	for lane := range stride {
		entry := p.entry(c, step*stride+lane)
		flip := uint64(entry&^pwmStartsHigh) * period / top
		if phase < flip {
			edge = min(edge, flip)
		}
		if (phase < flip) == (entry&pwmStartsHigh != 0) {
			high |= p.lanePins(c, lane)
		}
	}
	return high, c.Now() + edge - phase
}
