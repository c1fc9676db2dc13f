package board

import (
	"time"

	"bitcade/internal/emulator/board/leds"
	"bitcade/internal/emulator/model"
	"bitcade/internal/emulator/nrf"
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
	alarmEdge
	alarmSensor // and one more for each further sensor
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
	case alarmEdge:
		w.settlePins()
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
	w.watcher.Poll()
	w.display.Poll(now, w)
	if code, ok := w.panics.poll(now); ok {
		w.emit(panicEvent(code))
	}
	w.lookForPrompt(now)
	if w.listener != nil && !w.closed {
		w.flushSound()
	}
	if now%reviewEvery == 0 && !w.closed {
		w.watcher.Review()
	}
}

func (w wiring) Outputs(driven, high nrf.Pins) {
	now := w.chipTime()
	changed, handedOver := high^w.high, driven^w.driven
	w.driven, w.high = driven, high
	w.display.Pins(now, uint64(driven), uint64(high), w)
	if changed&high&w.rows != 0 {
		w.displayScans()
	}
	if watched := changed & w.watchedPins(); watched != 0 {
		w.followPins(now, watched)
	}
	if rings := handedOver &^ driven & w.touchable & w.edgePins; rings != 0 {
		w.letGo(rings)
	}
	if changed&high&w.speaker != 0 {
		w.hearEdge(now)
	}
	if w.listener != nil {
		w.playEdges(now, changed&(w.speaker|w.watchedPins()))
	}
	if w.model == model.V2 && handedOver&lightRow != 0 {
		w.senseLight(driven&lightRow == 0)
	}
}

func (w wiring) Celsius() int { return w.celsius }

func (w wiring) Restarted() {
	w.printer.Flush(w)
	w.watcher.Restarted()
	w.typist.Restart(w.chipTime())
	w.panics, w.scanned = panicReader{}, false
}

func (w wiring) Crashed(fault error) {
	w.printer.Flush(w)
	const hint = "The processor met something that it cannot do, and stopped. The file may be damaged or for another board, or its machine code has a bug."
	w.watcher.Crashed(sim.Event{Kind: sim.ErrorEvent, Text: fault.Error(), Hint: hint})
}

func (w wiring) Frame(frame sim.Frame) {
	w.emit(sim.Event{Kind: sim.FrameEvent, Frame: frame})
	w.panics.frame(w.chipTime(), frame, w.chip.CPU().Masked())
	w.lookForSmile(frame)
}

func (w wiring) Text(text string) {
	if !w.cutPromptShort(text) {
		w.emit(sim.Event{Kind: sim.TextEvent, Text: text})
	}
}

func (w wiring) Memory() []byte { return w.chip.CPU().RAM() }
func (w wiring) Flash() []byte  { return w.chip.CPU().Flash() }
