package sim

import (
	"fmt"
	"time"
)

// judge carries out a command that has conditions, and says how it failed if it did.
func (r *runner) judge(s step, c command) *ScriptError {
	held := make([]*sighting, len(r.addressed))
	if s.verb != saw && s.verb != sawNo {
		held = r.waitFor(s.wanted, s.length, s.verb == never)
	}
	for i, w := range r.addressed {
		if failure := r.judgeBoard(w, held[i], s, c); failure != nil {
			return w.blame(failure)
		}
	}
	return nil
}

// blame says which board a failure is about, if there are several.
func (w *witness) blame(e *ScriptError) *ScriptError {
	if e.Board = w.board; w.board != 0 {
		e.Problem = fmt.Sprintf("on board %d, %s", w.board, e.Problem)
	}
	return e
}

func (r *runner) judgeBoard(w *witness, held *sighting, s step, c command) *ScriptError {
	seen := func(c condition) string { return c.seen(w) }
	when := "within " + s.length.String()
	if s.verb == saw || s.verb == sawNo {
		held, seen, when = w.firstSighting(s.wanted), w.seenEver, "since power-on"
	} else if held == nil && w.lostTextOf(s.wanted) {
		return c.fail(fmt.Sprintf("the board gave over %d MB of text that no condition matched, which is more than a script can keep", maxBacklog>>20))
	}
	if isUnwanted := s.verb == never || s.verb == sawNo; isUnwanted == (held == nil) {
		return nil
	}

	e := c.fail("")
	e.After, e.Wanted = r.lastInput, s.wanted.wanted()
	if held != nil {
		e.At, e.Frame, e.Wanted, e.Seen = held.at, held.frame, "never "+e.Wanted, held.what
		e.Problem = fmt.Sprintf("seen at board time %v\n%s", e.At.Truncate(time.Millisecond), e.comparison())
		return e
	}
	e.At, e.Frame, e.Seen = r.machine.Now(), w.frame, s.wanted.list("; ", seen)
	comparison := e.comparison()
	if picture, ok := s.wanted[0].(drawing); ok && len(s.wanted) == 1 {
		comparison = picture.beside(w.frame)
	}
	if e.Problem = fmt.Sprintf("not seen %s (board time %v)\n%s", when, e.At, comparison); w.typedNewline {
		e.Problem += "\n" + `MicroPython takes \r for the Enter key, and ignores the \n that was typed.`
	}
	return e
}

func (e *ScriptError) comparison() string { return "  wanted  " + e.Wanted + "\n  seen    " + e.Seen }

func (w *witness) firstSighting(wanted anyOf) (first *sighting) {
	for _, c := range wanted {
		if s := w.sightings[c]; s != nil && (first == nil || s.at < first.at) {
			first = s
		}
	}
	return first
}

func (w *witness) lostTextOf(wanted anyOf) bool {
	for _, c := range wanted {
		if output, ok := c.(outputCondition); ok && w.streams[output.channel].overflowed {
			return true
		}
	}
	return false
}
