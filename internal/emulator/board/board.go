// Package board is an emulated micro:bit, V1 or V2, as a [sim.Machine].
//
// It wires a chip from package nrf to buttons, sensors and a serial line, and
// turns what the firmware does to the pins into events. docs/emulator.md says
// what is modelled.
package board

import (
	"fmt"
	"slices"
	"time"

	"bitcade/internal/emulator/board/console"
	"bitcade/internal/emulator/board/daplink"
	"bitcade/internal/emulator/board/leds"
	"bitcade/internal/emulator/board/sensors"
	"bitcade/internal/emulator/board/sound"
	"bitcade/internal/emulator/model"
	"bitcade/internal/emulator/nrf"
	"bitcade/internal/support/radio"
	"bitcade/sim"
)

// A Config says which board to build and what is on it.
type Config struct {
	Model    model.Board
	Segments []model.Segment // those outside flash and the UICR are ignored
	Seed     int64
	Serial   uint32        // tells boards apart: it is added to the device id
	Dialect  radio.Dialect // in which a script's texts and numbers arrive by radio

	// Watch, if set, is shown each new board. It returns nil if it does not know the firmware.
	Watch func(Probe) Watcher

	// Plain turns the processor's fast paths off. It must change no event.
	Plain bool
}

// A Board is a micro:bit with firmware on it.
type Board struct {
	*design
	chip    *nrf.Chip
	watcher Watcher
	habits  *Habits
	dialect radio.Dialect
	state
	halted   bool      // by the watcher
	listener *listener // nil while nobody listens

	events []sim.Event // not yet taken; the chip may be a little ahead, and so may the last of these
	taken  []sim.Event
}

// state is all that changes outside the chip.
type state struct {
	now    time.Duration
	closed bool

	surroundings
	outputs
	uses          uses
	sensors       sensors.Bus
	interfaceChip daplink.Chip
	atInterface   bool // it, and no sensor, is addressed
	driven, high  nrf.Pins
	calibration   calibration
	rowCharged    bool // light has pulled the V2's sensing row up

	display leds.Reader
	panics  panicReader
	noticed []string // the notices given; snapshots share it
	ear     sound.Ear
	humming nrf.Pins // that a PWM sounds a steady pitch on
	hum     hum
	printer console.Printer
	typist  console.Typist
}

var _ sim.Machine = (*Board)(nil)

// New flashes a board and switches it on.
func New(config Config) (*Board, error) {
	d, ok := designs[config.Model]
	if !ok {
		return nil, fmt.Errorf("there is no micro:bit V%d", config.Model)
	}
	b := &Board{design: d, dialect: config.Dialect}
	chip, err := nrf.New(nrf.Config{
		Model: d.model, Segments: config.Segments, Seed: config.Seed, Serial: config.Serial,
		Wiring: b.wiring(), Lamps: nrf.Pins(d.matrix.Pins()), Plain: config.Plain,
	})
	if err != nil {
		return nil, err
	}
	if b.chip = chip; config.Watch != nil {
		b.watcher = config.Watch(Probe{b})
	}
	if b.watcher == nil {
		b.watcher = unwatched{Probe{b}}
	}
	b.habits = b.watcher.Habits()
	b.state = state{
		surroundings: restingSurroundings,
		sensors:      d.newSensors(),
		display:      leds.NewReader(d.matrix, &b.habits.Display),
		typist:       console.NewTypist(&b.habits.Console),
	}
	b.updateOutside()
	b.setAlarm(alarmPoll, leds.PollEvery)
	return b, nil
}

// RunUntil lets board time pass, up to and including t.
func (b *Board) RunUntil(t time.Duration) {
	if t > b.now && !b.closed && !b.halted {
		if b.chip.Run(b.chip.Cycles(t)); !b.halted {
			b.now = t
		}
	}
}

// Now is the board time since power-on.
func (b *Board) Now() time.Duration { return b.now }

// Instructions is the number that the processor has executed.
func (b *Board) Instructions() uint64 { return b.chip.CPU().Instructions() }

// Events takes the events since the last call. The slice is valid until the next call to the board.
func (b *Board) Events() []sim.Event {
	due := b.dueEvents()
	b.taken = append(b.taken[:0], b.events[:due]...)
	b.events = slices.Delete(b.events, 0, due)
	return b.taken
}

func (b *Board) dueEvents() int {
	due := len(b.events)
	for due > 0 && b.events[due-1].At > b.now {
		due--
	}
	return due
}

// Close switches the board off. A line that it was printing, a pin that it had
// just written and a panic that it had begun to show can still be taken from Events.
func (b *Board) Close() {
	if b.closed {
		return
	}
	b.closed = true
	b.events = b.events[:b.dueEvents()]
	b.printer.Flush(b.wiring())
	b.connector.Finish(b.now, b.wiring())
	b.finishPanic()
	b.watcher.Review()
}

// chipTime is the time of what the chip is doing.
func (b *Board) chipTime() time.Duration { return b.chip.Duration(b.chip.Now()) }

func (b *Board) emit(e sim.Event) {
	e.At = b.chipTime()
	if b.closed {
		e.At = b.now // the chip may run on, to finish a panic
	}
	b.events = append(b.events, e)
}
