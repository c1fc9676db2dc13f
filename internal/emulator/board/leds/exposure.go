package leds

import "time"

const (
	shortestExposure = 10 * time.Millisecond
	steadyAfter      = 25 * time.Millisecond // an LED lit this long is not multiplexed
	darkAfter        = 40 * time.Millisecond // one dark this long is off
	exposureJitter   = 12                    // out of 255
	patience         = 8                     // polls to wait for a changing picture to settle
)

// exposure judges each LED by the part of the time that it is lit, whatever the
// order of the pulses. One lit for a row's fair share has full brightness.
type exposure struct {
	leds      [ledCount]meter
	candidate levels
	unsettled int
}

// A meter measures an LED over whole cycles of its pulses, so that no beat
// arises between them and the measuring.
type meter struct {
	open       bool
	start      time.Duration
	before     time.Duration // how long the LED had been lit at the start
	longestGap time.Duration
	usualGap   time.Duration // the longest in the last measure
	measured   bool
	brightness int
}

// rising takes the LEDs that are about to light.
func (e *exposure) rising(now time.Duration, leds set, l *lights, rows int) {
	for ; leds != 0; leds &= leds - 1 {
		led := leds.first()
		m, gap := &e.leds[led], now-l.since[led]
		if m.open && gap < darkAfter {
			m.longestGap = max(m.longestGap, gap)
			if now-m.start < shortestExposure || gap < m.longestGap*3/4 && now-m.start < 2*darkAfter {
				continue
			}
			m.accept(int((l.total[led] - m.before) * time.Duration(255*rows) / (now - m.start)))
		}
		m.open, m.start, m.before, m.longestGap = true, now, l.total[led], 0
	}
}

func (m *meter) accept(brightness int) {
	brightness, m.measured, m.usualGap = min(brightness, 255), true, m.longestGap
	if m.brightness == 0 || brightness == 0 || max(brightness-m.brightness, m.brightness-brightness) > exposureJitter {
		m.brightness = brightness
	}
}

// poll returns the picture, and whether it has stopped changing or has been waited for long enough.
func (e *exposure) poll(now time.Duration, l *lights) (picture levels, settled bool) {
	measuring := false
	for led := range e.leds {
		m, on, unchanged := &e.leds[led], l.on>>led&1 != 0, now-l.since[led]
		switch {
		case on && unchanged >= steadyAfter:
			*m = meter{brightness: 255}
		case !on && unchanged >= darkAfter:
			*m = meter{}
		case m.brightness == 0:
			measuring = measuring || !m.measured
		case !on && unchanged > max(steadyAfter*3/4, m.usualGap+time.Millisecond):
			measuring = true // it is probably going out
		}
		picture[led] = linearLevel(m.brightness)
	}
	e.unsettled++
	if settled = picture == e.candidate && !measuring || e.unsettled > patience; settled {
		e.unsettled = 0
	}
	e.candidate = picture
	return picture, settled
}
