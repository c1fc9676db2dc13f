package board

import (
	"slices"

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

func (w wiring) RoutedSerial(pin nrf.Pins) {
	if pin&w.edgePins != 0 {
		w.Unmodelled("the serial port on edge pins")
	}
}

func (b *Board) noticeMissedGesture() {
	motion := &b.sensors.Motion
	if motion.TooHard {
		motion.TooHard = false
		b.notice("a knock was too hard for the accelerometer's range, so it counts as a lesser one: 6g and 8g need accelerometer.set_range(8)")
	}
	if motion.TooSoon {
		motion.TooSoon = false
		b.notice("a shake came too soon after the last to count as a gesture: the firmware first takes 30 more readings, which is 600 ms or longer")
	}
}
