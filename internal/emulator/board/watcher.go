package board

import (
	"errors"
	"time"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/emulator/board/console"
	"bitcade/internal/emulator/board/leds"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// A Watcher follows a runtime that it knows better than the circuit does. It only looks.
type Watcher interface {
	sim.Debuggable
	Habits() *Habits
	Files() []userfile.File

	Printed(b byte) // a byte has gone down the serial line
	Poll()          // every leds.PollEvery
	Review()        // twice a second, after all else, and when the board is closed
	Restarted()
	Crashed(event sim.Event) // it is the watcher's to emit

	// Its state is part of the board's snapshots.
	Snapshot() any
	Restore(snapshot any)
}

const reviewEvery = 500 * time.Millisecond

// Habits are what the board must know of a runtime to read it and feed it. The zero value suits any.
type Habits struct {
	Display        leds.Habits
	Console        console.Habits
	MicrophoneLoss float64 // in decibels

	// HasWhiteStrip reports whether the program drives that many NeoPixels with four bytes each.
	HasWhiteStrip func(pixels int) bool
}

// A Probe is a watcher's hold on its board.
type Probe struct{ board *Board }

// CPU returns the processor, with its memories.
func (p Probe) CPU() *arm.CPU { return p.board.chip.CPU() }

// Now is the time of what the chip is doing.
func (p Probe) Now() time.Duration { return p.board.chipTime() }

// Emit adds an event, and sets its time.
func (p Probe) Emit(e sim.Event) { p.board.emit(e) }

// Instant is for a hook: the first board time by which its instruction has run.
func (p Probe) Instant() time.Duration { return p.board.chip.Duration(p.board.chip.Now() + 1) }

// Halt lets a hook stop the board's clock at its Instant, until Resume or a Restore.
func (p Probe) Halt() {
	b := p.board
	b.now, b.halted = p.Instant(), true
	b.chip.StopAt(b.chip.Now() + 1)
}

// Resume undoes Halt.
func (p Probe) Resume() { p.board.halted = false }

// Debugger is the watcher's.
func (b *Board) Debugger() (sim.Debugger, error) { return b.watcher.Debugger() }

// unwatched is the watcher of a runtime that nothing is known about.
type unwatched struct{ Probe }

func (unwatched) Habits() *Habits        { return &Habits{} }
func (unwatched) Files() []userfile.File { return nil }
func (unwatched) Printed(byte)           {}
func (unwatched) Poll()                  {}
func (unwatched) Review()                {}
func (unwatched) Restarted()             {}
func (u unwatched) Crashed(e sim.Event)  { u.Emit(e) }
func (unwatched) Snapshot() any          { return nil }
func (unwatched) Restore(any)            {}

func (unwatched) Debugger() (sim.Debugger, error) {
	return nil, errors.New("the program has no lines to follow: it is machine code, as from MakeCode or C++, and not MicroPython")
}
