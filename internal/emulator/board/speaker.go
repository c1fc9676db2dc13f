package board

import (
	"time"

	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

// Sound reaches the ear as a pin's edges, a PWM's samples, or a PWM's steady pulses.

func (w wiring) Samples(pins nrf.Pins, start, step uint64, duty []uint16) {
	if w.chip.Duration(step) <= neoPixelBitTime {
		w.noticeNeoPixels()
	} else if pins&w.speaker != 0 {
		length := w.chip.Duration(step * uint64(len(duty)))
		w.ear.Samples(w.chip.Duration(start), length, duty, w)
		w.awaitSilence(2 * length) // in case no more come
	}
}

func (w wiring) Pulses(pins nrf.Pins, period uint64) {
	if pins&w.speaker == 0 {
		return
	}
	hz := 0
	if period != 0 {
		hz = int((w.chip.Hz() + period/2) / period)
	}
	w.ear.Steady(hz, w)
}

func (w wiring) awaitSilence(grace time.Duration) {
	if w.ear.Listening() {
		w.setAlarm(alarmSilence, w.ear.SilentAt()+grace)
	}
}

func (w wiring) listenForSilence() {
	if w.ear.Listening() {
		w.ear.Steady(0, w)
	}
}

func (w wiring) Tone(hz int) { w.emit(sim.Event{Kind: sim.ToneEvent, Value: hz}) }
