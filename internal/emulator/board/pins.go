package board

import (
	"slices"
	"time"

	"bitcade/internal/emulator/board/edge"
	"bitcade/internal/emulator/nrf"
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// What the chip does to the edge connector goes to package edge, and from there to the ear if it is sound.

// outputs is what is known of the edge pins as outputs.
type outputs struct {
	connector edge.Connector
	settleAt  time.Duration // when the connector's alarm is, if that is not zero

	// Some edge pins are columns of the display too. One is the program's if it
	// has been made an output since the display last lit a row.
	scanned bool
	claimed nrf.Pins
}

// edgeNumber gives the number on the connector of the first of some pins.
func (d *design) edgeNumber(pins nrf.Pins) int {
	return hardware.EdgePins[slices.Index(d.edge, pins.First())]
}

// edgePin is the other way round. It gives the empty set for a number that no pin has.
func (d *design) edgePin(number int) nrf.Pins {
	if i := slices.Index(hardware.EdgePins, number); i >= 0 {
		return pins(d.edge[i])
	}
	return 0
}

func (b *Board) watchedPins() nrf.Pins { return b.edgePins&^nrf.Pins(b.matrix.Pins()) | b.claimed }

func (w wiring) MadeOutput(pin nrf.Pins, highDrive bool) {
	w.noteUse(pin, hardware.Written)
	if highDrive && pin&w.touchable != 0 {
		w.connector.ForgetPulses() // before it plays samples, MicroPython on a V1 feels for a loudspeaker with a few
	}
	if pin&w.edgePins&^w.watchedPins() != 0 && w.scanned && w.high&w.rows == 0 {
		w.claimed |= pin
		w.connector.Adopt(w.chipTime(), w.edgeNumber(pin), w.high&pin != 0)
		w.awaitSettling()
	}
}

// displayScans gives the columns back to the display.
func (w wiring) displayScans() {
	w.uses.inUse &^= nrf.Pins(w.matrix.Pins())
	for w.scanned = true; w.claimed != 0; w.claimed &= w.claimed - 1 {
		w.connector.Drop(w.edgeNumber(w.claimed), w)
	}
}

func (w wiring) followPins(now time.Duration, changed nrf.Pins) {
	for ; changed != 0; changed &= changed - 1 {
		pin, number := changed&-changed, w.edgeNumber(changed)
		if pin&w.chip.Amplified() == 0 { // or it carries a V1's sampled sound
			w.connector.Level(now, number, w.high&pin != 0, w)
		}
		if pin&w.chip.Amplified() != 0 || w.connector.Sounds(number) {
			w.noteUse(pin, hardware.Sounded)
		}
		if w.high&pin != 0 && w.connector.Audible(number) {
			w.hearEdge(now)
		}
	}
	w.awaitSettling()
}

func (w wiring) Pulses(pin nrf.Pins, high, period uint64) {
	audible := pin&w.speaker != 0
	if pin&w.watchedPins() != 0 {
		w.connector.PWM(w.chipTime(), w.edgeNumber(pin), w.chip.Duration(high), w.chip.Duration(period))
		w.awaitSettling()
		if audible = w.connector.Audible(w.edgeNumber(pin)); w.connector.Sounds(w.edgeNumber(pin)) {
			w.noteUse(pin, hardware.Sounded)
		}
	}
	if !audible || high == 0 || high >= period {
		period = 0
	}
	w.hearPulses(pin, high, period)
}

func (w wiring) Samples(run nrf.Samples) {
	switch watched := run.Pins & w.watchedPins(); {
	case w.chip.Duration(run.Step) > edge.SlowestBit:
		w.noteUse(watched, hardware.Sounded)
		w.hearSamples(run)
	case watched != 0:
		w.connector.Bits(w.edgeNumber(watched), w.chip.Duration(run.Start), w.chip.Duration(run.Step), w.chip.Duration(run.Start+2*run.Whole), run.Duty)
		w.awaitSettling()
	}
}

// awaitSettling only ever brings the alarm forward, since most edges put it off.
func (w wiring) awaitSettling() {
	if due := w.connector.Due(); due != edge.Never && (w.settleAt == 0 || due < w.settleAt) {
		w.settleAt = max(due, w.chipTime())
		w.setAlarm(alarmEdge, w.settleAt)
	}
}

func (w wiring) settlePins() {
	w.settleAt = 0
	w.connector.Settle(w.chipTime(), w)
	w.awaitSettling()
}

func (w wiring) Emit(e sim.Event) { w.emit(e) }
