package board

import (
	"time"

	"bitcade/internal/emulator/board/sound"
	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

// Sound reaches the ear as a pin's edges, a PWM's samples, or a PWM's steady pulses.

func (w wiring) hearEdge(now time.Duration) {
	w.ear.Edge(now, w)
	w.awaitSilence(0)
}

func (w wiring) hearSamples(run nrf.Samples) {
	if run.Pins&(w.speaker|w.edgePins) == 0 {
		return
	}
	length := w.chip.Duration(run.Step * uint64(len(run.Duty)))
	w.ear.Samples(w.chip.Duration(run.Start), length, run.Duty, w)
	w.awaitSilence(2 * w.chip.Duration(run.Whole)) // in case no more come
	if w.listener != nil {
		w.playSamples(run)
	}
}

// hearPulses takes the pulses with which a pin now sounds. They have no period if it does not.
func (w wiring) hearPulses(pin nrf.Pins, high, period uint64) {
	if w.listener != nil {
		w.playHum()
	}
	switch {
	case period != 0:
		hz := int((w.chip.Hz() + period/2) / period)
		if w.humming, w.hum = w.humming|pin, (hum{}); sound.Audible(hz) {
			w.hum = hum{w.chip.Now(), high, period}
		}
		w.ear.Steady(hz, w)
	case w.humming&pin != 0:
		if w.humming &^= pin; w.humming == 0 {
			w.hum = hum{}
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
