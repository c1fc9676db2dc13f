package board

import (
	"slices"

	"bitcade/internal/emulator/board/sensors"
	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

// A program whose work has no effect here would look broken, so it gets a notice.

// notice gives a remark, the first time only.
func (b *Board) notice(text string) {
	if !slices.Contains(b.noticed, text) {
		b.noticed = append(slices.Clip(b.noticed), text)
		b.emit(sim.Event{Kind: sim.NoticeEvent, Text: text})
	}
}

func (w wiring) Unmodelled(what string) {
	w.notice("the program uses " + what + ", which is not modelled: nothing is sent or received")
}

func (w wiring) Unpitched() {
	w.notice("the program plays speech or another sound with no steady pitch, which is not modelled: it cannot be heard")
}

func (w wiring) RoutedSerial(pin nrf.Pins) {
	if pin&w.edgePins != 0 {
		w.Unmodelled("the serial port on edge pins")
	}
}

func (b *Board) noticeMissedShake() {
	switch b.sensors.Motion.Missed {
	case sensors.TooSoon:
		b.notice("a shake came too soon after the last to count as a gesture: the firmware first takes 30 more readings, which is 600 ms or longer")
	case sensors.TooSeldom:
		b.notice("the program reads the accelerometer too seldom for a shake to count as a gesture: that takes four readings within a second")
	}
	b.sensors.Motion.Missed = 0
}
