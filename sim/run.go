package sim

import (
	"errors"
	"time"
)

// Check plays a script against a game. It returns the first thing that goes
// wrong: a mistake in the script, the game's panic, or a failed expectation.
func Check(game Game, script string) error {
	s, err := ParseScript(script)
	if err != nil {
		return err
	}
	m := NewNative(game, Options{Seed: s.Seed, Saved: s.Saved})
	defer m.Close()
	var panicked error
	err = s.Run(m, 0, func(event Event) {
		if event.Kind == ErrorEvent {
			panicked = errors.New(event.Text)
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
	r := runner{machine: m, each: each, witness: newWitness(m, s.asks, s.NeedsLines)}
	defer r.witness.leave()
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

	witness   *witness
	lastInput string // the command that gave it
}

// do carries out a step, and says what went wrong if anything did.
func (r *runner) do(s step, c command) *ScriptError {
	if s.needsLines() && r.witness.noLines != nil {
		return c.fail(r.witness.noLines.Error())
	}
	switch s.verb {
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
		r.observe(Event{At: r.machine.Now(), Kind: StackEvent, Stack: new(r.witness.lines.stack())})
	default: // the set-up commands were read before the machine started
	}
	return nil
}

func (r *runner) send(input Input) {
	r.machine.Send(input)
	r.witness.sent(input)
}

// waitFor stops the clock in the millisecond when a condition comes to hold, and returns that one.
// One that needs lines is tried at each step too, and then stops the clock there.
func (r *runner) waitFor(wanted anyOf, patience time.Duration) *sighting {
	deadline := r.machine.Now() + patience
	defer r.witness.await(wanted)()
	for r.witness.try(r.machine.Now()); r.witness.met == nil && r.machine.Now() < deadline && !r.stopped; {
		r.runUntil(min(r.machine.Now()+time.Millisecond, deadline))
	}
	return r.witness.met
}

func (r *runner) wait(length time.Duration) { r.runUntil(r.machine.Now() + length) }

// runUntil goes a second at a time, so that events never pile up.
func (r *runner) runUntil(end time.Duration) {
	for {
		from := r.machine.Now()
		t := min(from+time.Second, end)
		if t > from {
			r.witness.lines.isAtStep = false
		}
		r.machine.RunUntil(t)
		for _, event := range r.machine.Events() {
			r.observe(event)
		}
		r.witness.pass(r.machine.Now())
		if r.stopped = t > from && r.machine.Now() == from; r.stopped || r.witness.lines.halted || t == end {
			return
		}
	}
}

func (r *runner) observe(event Event) {
	r.witness.observe(event)
	if r.each != nil {
		r.each(event)
	}
}
