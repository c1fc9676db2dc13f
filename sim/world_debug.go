package sim

import (
	"fmt"
	"slices"
)

// Debugger returns that of the first board that has one.
func (w *World) Debugger() (Debugger, error) {
	for board := range w.boards {
		if d, err := DebuggerOn(w, board+1); err == nil {
			return d, nil
		}
	}
	return DebuggerOn(w, 1)
}

// DebuggerOn is [DebuggerOf] one of a machine's boards. Any of a world's
// boards can be watched, but only the one that was watched last can halt the clock.
func DebuggerOn(m Machine, board int) (Debugger, error) {
	w := WorldOf(m)
	switch {
	case w == nil && board == 1:
		return DebuggerOf(m)
	case w == nil || board < 1 || board > len(w.boards):
		return nil, fmt.Errorf("there is no board %d", board)
	}
	d, err := DebuggerOf(w.boards[board-1])
	if err != nil {
		return nil, err
	}
	return worldDebugger{d, w, board}, nil
}

type worldDebugger struct {
	Debugger
	world *World
	board int
}

func (d worldDebugger) Watch(stop func(Step) bool) {
	w := d.world
	if w.watched = slices.DeleteFunc(w.watched, func(n int) bool { return n == d.board }); stop == nil {
		d.Debugger.Watch(nil)
		return
	}
	w.watched = slices.Insert(w.watched, 0, d.board)
	d.Debugger.Watch(func(step Step) bool {
		step.At += PowerOn(d.board)
		return stop(step) && w.watched[0] == d.board
	})
}
