package sim

import (
	"fmt"
	"iter"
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

// Commands gives the line and the text of each command in the order that they
// run, with the repeats written out. It leaves out repeat and end themselves.
func (s *Script) Commands() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for command := range s.steps(new(loops)) {
			if !yield(command.line, command.text) {
				return
			}
		}
	}
}

// steps follows the loops, and keeps in open those that it is in.
func (s *Script) steps(open *loops) iter.Seq2[command, step] {
	return func(yield func(command, step) bool) {
		for at := s.start(); at.advance(); {
			switch step, _ := parseStep(at.text); step.verb { // ParseScript has checked it
			case repeat:
				*open = append(*open, loop{at, 1, step.number})
			case endRepeat:
				inner := &(*open)[len(*open)-1]
				if inner.turn++; inner.turn <= inner.turns {
					at = inner.cursor
				} else {
					*open = (*open)[:len(*open)-1]
				}
			default:
				if !yield(at.command, step) {
					return
				}
			}
		}
	}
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
