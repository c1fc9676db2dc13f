package board

import (
	"time"

	"bitcade/internal/emulator/nrf"
)

// The serial line leads through USB to package console.

func (w wiring) Transmit(pin int, b byte) {
	if pin != w.usbTX && pin != nrf.NoPin {
		return
	}
	now := w.chipTime()
	w.printer.Byte(now, b, w)
	if w.microPython {
		w.python.Byte(now, b, w)
	}
}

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
