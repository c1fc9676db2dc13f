package catchthebug

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitcade/internal/play/record"
	"bitcade/sim"
)

// values are a program's whole numbers, by their plain names. An object's attributes are among them.
type values map[string]int

// plain makes one name of player_x and playerX.
func plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

var wholeNumber = regexp.MustCompile(`(\w+)=(-?\d+)(?:[,)]|$)`)

func valuesIn(stack []sim.Call) values {
	v := values{}
	for _, call := range slices.Backward(stack) {
		for _, variable := range slices.Concat(call.Globals, call.Vars) {
			for _, match := range wholeNumber.FindAllStringSubmatch(variable.Name+"="+variable.Value, -1) {
				v[plain(match[1])], _ = strconv.Atoi(match[2])
			}
		}
	}
	return v
}

// places are where the variables put the cursor and the bug.
type places struct{ cursor, bug cell }

func (v values) places() places { return places{v.cell("player"), v.cell("bug")} }

func (v values) cell(of string) cell {
	x, hasX := v[of+"x"]
	y, hasY := v[of+"y"]
	if !hasX || !hasY || min(x, y) < 0 || max(x, y) >= side {
		return nowhere
	}
	return cell{x, y}
}

func (p places) both() leds { return only(p.cursor) | only(p.bug) }

func (h *history) hasScore() bool {
	_, has := h.values["score"]
	return has
}

// peek reads the variables, if the program has any that can be read.
func (t *tape) peek() {
	if d, err := sim.DebuggerOf(t.board); err == nil {
		t.values = valuesIn(d.Stack())
	}
	if now := t.values.places(); now != t.named[0] && now.cursor != nowhere {
		t.named = [2]places{now, t.named[0]}
	}
}

// A place is a line of the source.
type place struct {
	file string
	line int
}

// A turn is the state of the program as a line starts.
type turn struct {
	place
	at     time.Duration
	path   string // its line, and those of its callers
	values values
	frame  sim.Frame
}

// retrace plays a move again, and gives the lines that ran, and then the state at its end.
// It leaves the board out of step with the tape, until that is next wound back.
func (m *move) retrace() (turns []turn) {
	const mostTurns = 50_000
	from := m.before.branch
	d, err := sim.DebuggerOf(from.board)
	if err != nil {
		return nil
	}
	note := func(step sim.Step) (isFull bool) {
		stack, path := d.Stack(), ""
		for _, call := range stack {
			path += fmt.Sprint(call.File, call.Line)
		}
		frame, _ := d.Display()
		turns = append(turns, turn{place{step.File, step.Line}, step.At, path, valuesIn(stack), frame})
		return len(turns) >= mostTurns
	}
	reach := func(at time.Duration) bool {
		from.board.RunUntil(at)
		return true
	}
	from.board.Restore(from.snapshot)
	record.Replay(m.before.Inputs[len(from.Inputs):], never, reach, from.board.Send)
	reach(m.before.now)
	d.Watch(note)
	defer d.Watch(nil)
	record.Replay(m.after.Inputs[len(m.before.Inputs):], never, reach, from.board.Send)
	reach(m.after.now)
	note(sim.Step{})
	return turns
}

// blame finds the line that first changes something in a move, or the last of several that do so in one go.
func (m *move) blame(changes func(before, after turn) bool) (found place) {
	turns, until := m.retrace(), never
	for i := 1; i < len(turns) && turns[i-1].at < until; i++ {
		if t := turns[i-1]; len(t.values) > 0 && len(turns[i].values) > 0 && changes(t, turns[i]) {
			found, until = t.place, min(until, t.at+3*ms)
		}
	}
	return found
}
