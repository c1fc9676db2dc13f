package sim

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Check plays a script against a game. It returns the first thing that goes
// wrong: a mistake in the script, the game's panic, or a failed expectation.
func Check(game Game, script string) error { return CheckTogether(script, game) }

// CheckTogether is [Check] with a board for each game, in radio range of one another.
// The script's "on 2" addresses the second. The games must keep no package variables that they change.
func CheckTogether(script string, games ...Game) error {
	if len(games) == 0 || len(games) > MaxBoards {
		return fmt.Errorf("a script plays from 1 to %d games", MaxBoards)
	}
	s, err := ParseScript(script)
	if err != nil {
		return err
	}
	boards := make([]Machine, len(games))
	for i, game := range games {
		boards[i] = NewNative(game, Options{Seed: BoardSeed(s.Seed, i+1), Saved: s.Saved})
	}
	m := NewWorld(WorldOptions{Seed: s.Seed}, boards...)
	defer m.Close()
	var panicked error
	err = s.Run(m, 0, func(event Event) {
		if event.Kind == ErrorEvent && panicked == nil {
			if panicked = errors.New(event.Text); event.Board != 0 {
				panicked = fmt.Errorf("board %d: %w", event.Board, panicked)
			}
		}
	})
	if panicked != nil {
		return panicked
	}
	return err
}

// Run plays the script on a machine, and goes on until the clock has reached
// atLeast. It passes every event to each, which may be nil. It stops at the
// first expectation that fails, and returns that as a [*ScriptError]. It also
// stops, with an error, if the machine's clock does, as when it is closed.
func (s *Script) Run(m Machine, atLeast time.Duration, each func(Event)) error {
	r := runner{machine: m, each: each}
	for i := range BoardsOf(m) {
		w := newWitness(m, i+1, s.asks.of(i+1), s.NeedsLines)
		defer w.leave()
		r.witnesses = append(r.witnesses, w)
	}
	r.addressed = r.witnesses[:1]
	r.runUntil(m.Now())
	var open loops
	index := 0
	for command, step := range s.steps(&open) {
		if failure := r.do(step, command); r.stopped {
			return errStopped
		} else if failure != nil {
			failure.Command, failure.Step = failure.Command+open.turns(), index
			return failure
		}
		index++
	}
	if r.runUntil(max(atLeast, m.Now())); r.stopped {
		return errStopped
	}
	return nil
}

var errStopped = errors.New("the machine stopped before the run was over")

// A runner plays a script.
type runner struct {
	machine Machine
	each    func(Event)
	stopped bool // the machine would not run on

	witnesses []*witness // one for each board
	addressed []*witness // one of them, or all
	lastInput string     // the command that gave it
}

// do carries out a step, and says what went wrong if anything did.
func (r *runner) do(s step, c command) *ScriptError {
	for _, w := range r.addressed {
		if s.needsLines() && w.noLines != nil {
			return w.blame(c.fail(w.noLines.Error()))
		}
	}
	switch s.verb {
	case address:
		return r.address(int(s.number), c)
	case wait:
		r.wait(s.length)
	case send:
		r.lastInput = c.text
		r.send(s.input)
	case press:
		r.lastInput = c.text
		r.send(Input{Kind: Hold, Button: s.input.Button})
		r.wait(s.length)
		r.send(Input{Kind: Release, Button: s.input.Button})
		r.wait(pressTime)
	case stepLine:
		s.wanted = anyOf{nextLine{after: r.machine.Now()}}
		return r.judge(s, c)
	case expect, never, saw, sawNo:
		return r.judge(s, c)
	case inspect:
		for _, w := range r.addressed {
			r.observe(Event{At: r.machine.Now(), Kind: StackEvent, Stack: new(w.lines.stack()), Board: w.board})
		}
	default: // the set-up commands were read before the machine started
	}
	return nil
}

func (r *runner) address(board int, c command) *ScriptError {
	switch {
	case board == AllBoards:
		r.addressed = r.witnesses
	case board > len(r.witnesses):
		return c.fail(fmt.Sprintf("there is no board %d: the last is board %d", board, len(r.witnesses)))
	default:
		r.addressed = r.witnesses[board-1 : board]
	}
	return nil
}

func (r *runner) send(input Input) {
	for _, w := range r.addressed {
		input.Board = w.board
		r.machine.Send(input)
		w.sent(input)
	}
}

// waitFor stops the clock in the millisecond when a condition has held on every addressed board, or with onAny on
// one, and returns what held on each. One that needs lines is tried at each step too, and for one board stops the clock there.
func (r *runner) waitFor(wanted anyOf, patience time.Duration, onAny bool) (held []*sighting) {
	deadline := r.machine.Now() + patience
	for _, w := range r.addressed {
		defer w.await(wanted, len(r.addressed) == 1)()
		w.try(r.machine.Now())
	}
	isOver := func() bool {
		return slices.ContainsFunc(r.addressed, func(w *witness) bool { return (w.met != nil) == onAny }) == onAny
	}
	for !isOver() && r.machine.Now() < deadline && !r.stopped {
		r.runUntil(min(r.machine.Now()+time.Millisecond, deadline))
	}
	for _, w := range r.addressed {
		held = append(held, w.met)
	}
	return held
}

func (r *runner) wait(length time.Duration) { r.runUntil(r.machine.Now() + length) }

// runUntil goes a second at a time, so that events never pile up.
func (r *runner) runUntil(end time.Duration) {
	for {
		from := r.machine.Now()
		t := min(from+time.Second, end)
		for _, w := range r.witnesses {
			w.lines.isAtStep = w.lines.isAtStep && t <= from
		}
		r.machine.RunUntil(t)
		for _, event := range r.machine.Events() {
			r.observe(event)
		}
		for _, w := range r.witnesses {
			w.pass(r.machine.Now())
		}
		if r.stopped = t > from && r.machine.Now() == from; r.stopped || r.addressed[0].lines.halted || t == end {
			return
		}
	}
}

func (r *runner) observe(event Event) {
	r.witnesses[min(max(event.Board, 1), len(r.witnesses))-1].observe(event)
	if r.each != nil {
		r.each(event)
	}
}
