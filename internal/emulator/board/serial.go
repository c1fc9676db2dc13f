package board

import (
	"time"

	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

// The serial line leads through USB to package console.

func (w wiring) Transmit(pin int, b byte) {
	if pin == w.usbTX || pin == nrf.NoPin {
		w.printer.Byte(w.chipTime(), b, w)
		w.watcher.Printed(b)
	}
}

func (w wiring) Serial(text string) { w.emit(sim.Event{Kind: sim.SerialEvent, Text: text}) }

func (w wiring) Receive(b byte) (time.Duration, bool) {
	wait, taken := w.chip.Receive(w.usbRX, b)
	return w.chip.Duration(wait), taken
}

func (w wiring) Idle() bool { return w.chip.Listening(w.usbRX) && w.chip.CPU().Sleeping() }

func (b *Board) typeNext() {
	if next, more := b.typist.Step(b.chipTime(), b.wiring()); more {
		b.setAlarm(alarmType, next)
	}
}
