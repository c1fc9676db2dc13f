package sim

import (
	"fmt"
	"time"
)

const (
	maxTurns   = 1_000_000
	maxNesting = 100
)

// A loop is a repeat command whose end has not been passed.
type loop struct {
	cursor
	turn, turns int64
}

// loops are those around a command, outermost first.
type loops []loop

// follow returns where a running script is after a step.
func (open *loops) follow(s step, at cursor) cursor {
	switch s.verb {
	case repeat:
		*open = append(*open, loop{at, 1, s.number})
	case endRepeat:
		inner := &(*open)[len(*open)-1]
		if inner.turn++; inner.turn <= inner.turns {
			return inner.cursor
		}
		*open = (*open)[:len(*open)-1]
	default:
	}
	return at
}

// turns says how far the loops have come, as in " (turn 2 of 5)".
func (open loops) turns() (text string) {
	for _, l := range open {
		text += fmt.Sprintf(" (turn %d of %d)", l.turn, l.turns)
	}
	return text
}

// An extent measures a script as if its loops were written out, without doing so.
// It counts in floating point, which cannot overflow.
type extent struct {
	loops
	length   time.Duration
	repeated float64 // bytes that the loops add
	left     int     // bytes after the last command
}

func (e *extent) add(s step, at cursor) *ScriptError {
	times, blamed := 1.0, at.command
	for _, l := range e.loops {
		times, blamed = times*float64(l.turns), e.loops[0].command
	}
	e.repeated += (times - 1) * float64(e.left-at.left()+1)
	e.left = at.left()
	switch {
	case times*float64(s.length) > float64(MaxRunTime-e.length):
		return blamed.fail(fmt.Sprintf("a script may last up to %.0f hours", MaxRunTime.Hours()))
	case e.repeated > MaxScriptSize:
		return blamed.fail(fmt.Sprintf("written out, the repeats of a script may have up to %d MB", MaxScriptSize>>20))
	case s.verb == repeat && len(e.loops) == maxNesting:
		return at.fail(fmt.Sprintf("repeats may nest up to %d deep", maxNesting))
	case s.verb == repeat:
		e.loops = append(e.loops, loop{cursor: at, turns: s.number})
	case s.verb == endRepeat && len(e.loops) == 0:
		return at.fail(`there is no "repeat" for this to end`)
	case s.verb == endRepeat:
		e.loops = e.loops[:len(e.loops)-1]
	}
	e.length += time.Duration(times) * s.length
	return nil
}
