package board

import (
	"time"

	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

// Sound reaches the ear as a pin's edges, a PWM's samples, or a PWM's steady pulses.

func (w wiring) hearEdge(now time.Duration) {
	w.ear.Edge(now, w)
	w.awaitSilence(0)
}

func (w wiring) hearSamples(pins nrf.Pins, start, step uint64, duty []uint16) {
	if pins&(w.speaker|w.edgePins) != 0 {
		length := w.chip.Duration(step * uint64(len(duty)))
		w.ear.Samples(w.chip.Duration(start), length, duty, w)
		w.awaitSilence(2 * length) // in case no more come
	}
}

// hearPulses takes the period at which a pin now sounds, or 0 if it does not.
func (w wiring) hearPulses(pin nrf.Pins, period uint64) {
	switch {
	case period != 0:
		w.humming |= pin
		w.ear.Steady(int((w.chip.Hz()+period/2)/period), w)
	case w.humming&pin != 0:
		if w.humming &^= pin; w.humming == 0 {
			w.ear.Steady(0, w)
		}
	}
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
