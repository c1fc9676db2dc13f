package record

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"bitcade/sim"
)

// A Cue is a command of a script, at its board time.
type Cue struct {
	At      time.Duration
	Command string
	Board   int // as an input has it
}

// Script writes the play up to a time in sim's language, a command a line.
func (r Recording) Script(end time.Duration) string {
	script := r.write(r.End(end), nil, false)
	if r.Full {
		script += "# The play went on, but a script can be no longer.\n"
	}
	return script
}

// Evidence is a script for a report: it has a press a line, and expectations among the inputs.
func (r Recording) Evidence(end time.Duration, expectations []Cue) string {
	return r.write(end, expectations, true)
}

func (r Recording) write(end time.Duration, cues []Cue, compact bool) string {
	for _, input := range r.Inputs {
		if input.At <= end {
			cues = append(cues, Cue{input.At, input.String(), input.Board})
		}
	}
	slices.SortStableFunc(cues, func(a, b Cue) int { return cmp.Compare(a.At, b.At) })

	var text strings.Builder
	fmt.Fprint(&text, "seed ", r.Seed)
	for _, name := range slices.Sorted(maps.Keys(r.Saved)) {
		fmt.Fprintf(&text, "\nsaved %s %d", name, r.Saved[name])
	}
	joiner, length := "\n", time.Duration.String
	if compact {
		joiner, length = "; ", seconds
	}
	var now time.Duration
	board := 1
	for _, c := range append(cues, Cue{At: end}) {
		separator := "\n"
		if strings.HasPrefix(c.Command, "release") {
			separator = joiner
		}
		if c.At > now {
			text.WriteString(separator + "wait " + length(c.At-now))
			now, separator = c.At, joiner
		}
		if to := cmp.Or(c.Board, 1); to != board && c.Command != "" {
			text.WriteString(separator + onCommand(to))
			board, separator = to, joiner
		}
		if c.Command != "" {
			text.WriteString(separator + c.Command)
		}
	}
	return text.String() + "\n"
}

func onCommand(board int) string {
	if board == sim.AllBoards {
		return "on all"
	}
	return fmt.Sprint("on ", board)
}

func seconds(d time.Duration) string {
	if d < time.Second {
		return d.String()
	}
	return fmt.Sprint(float64(d.Milliseconds())/1000, "s")
}
