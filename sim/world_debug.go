package sim

import "fmt"

// Debugger returns that of the first board that has one.
func (w *World) Debugger() (Debugger, error) {
	for board := range w.boards {
		if d, err := DebuggerOn(w, board+1); err == nil {
			return d, nil
		}
	}
	return DebuggerOn(w, 1)
}

// DebuggerOn is [DebuggerOf] one of a machine's boards. A world has one
// watcher, so each Watch replaces the last, whichever board that was for.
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
	if w.watched != 0 {
		before, _ := DebuggerOf(w.boards[w.watched-1]) // it has been watched with it
		before.Watch(nil)
	}
	if w.watched = 0; stop != nil {
		w.watched = d.board
		d.Debugger.Watch(func(step Step) bool {
			step.At += PowerOn(d.board)
			return stop(step)
		})
	}
}
