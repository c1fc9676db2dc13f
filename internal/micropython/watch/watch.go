// Package watch follows MicroPython on an emulated board, from outside, and
// reports how its program ends and what it saves.
package watch

import (
	"maps"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/debug"
	"bitcade/internal/micropython/memory"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// A Program is what is known of the program on a board.
type Program struct {
	Board model.Board

	// Explain, if set, gives an exception its Hint, and may move its File and Line to the source that the author wrote.
	Explain func(*sim.Event, model.Board)

	// Saved, if set, gives an event for each number that a game has saved in flash.
	Saved func(flash []byte) []sim.Event

	// Files, if set, gives the files in flash. They name a debugger's local variables.
	Files func(flash []byte) []userfile.File

	// Translation, if set, has a debugger speak of the source that the author wrote.
	Translation *debug.Translation
}

// A Watcher is a [board.Watcher] of MicroPython.
type Watcher struct {
	program    Program
	probe      board.Probe
	hasProgram bool
	debugger   *debug.Debugger
	noLines    error // why there is no debugger
	state
}

// state is a plain value.
type state struct {
	output
	raises debug.Raises   // only in a snapshot
	saved  map[string]int // as last reported; it is replaced, never changed
}

// Watch is for [board.Config].
func (p Program) Watch(probe board.Probe) board.Watcher {
	flash := probe.CPU().Flash()
	if !memory.IsMicroPython(flash) {
		return nil
	}
	w := &Watcher{program: p, probe: probe, hasProgram: memory.HasProgram(flash), state: state{saved: map[string]int{}}}
	w.debugger, w.noLines = debug.New(probe, p.Board, p.Files, p.Translation)
	w.Restarted()
	w.findSaves(func(sim.Event) {}) // the numbers that it starts with are no news
	return w
}

// Debugger returns the board's debugger, or why it has none.
func (w *Watcher) Debugger() (sim.Debugger, error) {
	if w.debugger == nil {
		return nil, w.noLines
	}
	return w.debugger, nil
}

// Files returns those in flash.
func (w *Watcher) Files() []userfile.File {
	if w.program.Files == nil {
		return nil
	}
	return w.program.Files(w.probe.CPU().Flash())
}

// Review reports the numbers that the game has saved, as the native machine does.
func (w *Watcher) Review() { w.findSaves(w.probe.Emit) }

func (w *Watcher) findSaves(report func(sim.Event)) {
	if w.program.Saved == nil {
		return
	}
	for _, e := range w.program.Saved(w.probe.CPU().Flash()) {
		if old, known := w.saved[e.Text]; !known || old != e.Value {
			w.saved = maps.Clone(w.saved)
			w.saved[e.Text] = e.Value
			report(e)
		}
	}
}

// Snapshot saves the watcher's state.
func (w *Watcher) Snapshot() any {
	if w.debugger != nil {
		w.raises = w.debugger.Snapshot()
	}
	return w.state
}

// Restore returns the watcher to a snapshot.
func (w *Watcher) Restore(snapshot any) {
	if w.state = snapshot.(state); w.debugger != nil {
		w.debugger.Restore(w.raises)
	}
}
