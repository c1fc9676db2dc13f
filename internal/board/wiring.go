package board

import (
	"encoding/binary"
	"time"

	"bitcade/internal/arm"
	"bitcade/internal/board/console"
	"bitcade/internal/board/leds"
	"bitcade/internal/nrf"
	"bitcade/sim"
)

// wiring is the board as its parts see it, which keeps their calls out of Board's API.
type wiring struct{ *Board }

func (b *Board) wiring() wiring { return wiring{b} }

const (
	alarmPoll = iota
	alarmType
	alarmSilence
	alarmLight
	alarmSensor // one for each
)

func (b *Board) setAlarm(n int, at time.Duration) {
	cycle := b.chip.Cycles(at)
	if b.chip.Duration(cycle) < at {
		cycle++
	}
	b.chip.SetAlarm(n, cycle)
}

func (w wiring) Alarm(n int) {
	switch n {
	case alarmPoll:
		w.poll()
	case alarmType:
		w.typeNext()
	case alarmSilence:
		w.listenForSilence()
	case alarmLight:
		w.rowCharged = true
		w.updateOutside()
	default:
		w.updateOutside()
	}
}

// poll lets the readers notice that something has stopped.
func (w wiring) poll() {
	now := w.chipTime()
	w.setAlarm(alarmPoll, now+leds.PollEvery)
	w.printer.Poll(now, w)
	w.python.Poll(now, w)
	w.display.Poll(now, w)
	if code, ok := w.panics.poll(now); ok {
		w.emit(panicEvent(code))
	}
}

func (w wiring) Outputs(driven, high nrf.Pins) {
	now := w.chipTime()
	rose, handedOver := high&^w.high, driven^w.driven
	w.driven, w.high = driven, high
	w.display.Pins(now, uint64(driven), uint64(high), w)
	w.watchForNeoPixels(now, rose)
	if rose&w.speaker != 0 {
		w.ear.Edge(now, w)
		w.awaitSilence(0)
	}
	if w.model == V2 && handedOver&lightRow != 0 {
		w.senseLight(driven&lightRow == 0)
	}
}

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

func (w wiring) Celsius() int { return w.celsius }

func (w wiring) Restarted() {
	w.printer.Flush(w)
	w.python.Restart()
	w.typist.Restart(w.chipTime())
	w.panics = panicReader{}
}

func (w wiring) Crashed(fault error) {
	w.printer.Flush(w)
	if w.python.Hung() {
		return
	}
	hint := "The processor met something that it cannot do, and stopped. The file may be damaged or for another board, or its machine code has a bug."
	if w.microPython {
		hint = console.CrashHint(w.model == V1)
	}
	w.emit(sim.Event{Kind: sim.ErrorEvent, Text: fault.Error(), Hint: hint})
}

func (w wiring) Hung() bool {
	const branchToItself = 0xE7FE
	flash, pc := w.Flash(), w.chip.CPU().Reg(arm.PC)
	return pc < uint32(len(flash)-1) && binary.LittleEndian.Uint16(flash[pc:]) == branchToItself
}

func (w wiring) Frame(frame sim.Frame) {
	w.emit(sim.Event{Kind: sim.FrameEvent, Frame: frame})
	w.panics.frame(w.chipTime(), frame, w.chip.CPU().Masked())
}

func (w wiring) Text(text string) { w.emit(sim.Event{Kind: sim.TextEvent, Text: text}) }
func (w wiring) Tone(hz int)      { w.emit(sim.Event{Kind: sim.ToneEvent, Value: hz}) }
func (w wiring) Emit(e sim.Event) { w.emit(e) }
func (w wiring) Memory() []byte   { return w.chip.CPU().RAM() }
func (w wiring) Idle() bool       { return w.chip.Listening(w.usbRX) && w.chip.CPU().Sleeping() }
