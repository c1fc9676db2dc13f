package sim

import (
	"errors"
	"strings"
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
	r := runner{machine: m, each: each, frames: make([]Frame, 1)}
	for channel, texts := range s.wanted {
		r.streams[channel].wanted = texts
	}
	r.runUntil(m.Now())
	for command := range s.commands() {
		step, _ := parseStep(command.text) // ParseScript has checked it
		if problem := r.do(step); r.stopped {
			return errStopped
		} else if problem != "" {
			return command.fail(problem)
		}
	}
	if r.runUntil(max(atLeast, m.Now())); r.stopped {
		return errStopped
	}
	return nil
}

var errStopped = errors.New("the machine stopped before the run was over")

// A runner plays a script and remembers what its expectations need.
type runner struct {
	machine Machine
	each    func(Event)
	stopped bool // the machine would not run on

	waiting      bool    // for a condition
	frames       []Frame // the latest, and while waiting all since the condition was last tried
	streams      [channels]stream
	lines        follower
	typedNewline bool // the last text typed ended its line with \n alone
}

// do carries out a step, and says what went wrong if anything did.
func (r *runner) do(s step) (problem string) {
	if s.needsLines() && r.lines.Debugger == nil {
		var err error
		if r.lines.Debugger, err = DebuggerOf(r.machine); err != nil {
			return err.Error()
		}
	}
	switch s.verb {
	case wait:
		r.wait(s.length)
	case send:
		r.machine.Send(s.input)
		if s.input.Kind == Type {
			r.typedNewline = strings.HasSuffix(s.input.Text, "\n") && !strings.Contains(s.input.Text, "\r")
			r.lines.ended, r.lines.raised = false, nil // the prompt can run more
		}
	case press:
		r.machine.Send(Input{Kind: Hold, Button: s.input.Button})
		r.wait(s.length)
		r.machine.Send(Input{Kind: Release, Button: s.input.Button})
		r.wait(pressTime)
	case expect:
		if !r.waitFor(s.wanted, s.length) {
			return r.missed(s, s.wanted.compare(r))
		}
	case stepLine:
		if next := (nextLine{after: r.machine.Now()}); !r.waitFor(next, s.length) {
			return r.missed(s, next.compare(r))
		}
	case inspect:
		r.observe(Event{At: r.machine.Now(), Kind: StackEvent, Stack: new(r.lines.stack())})
	default: // the set-up commands were read before the machine started
	}
	return ""
}

func (r *runner) missed(s step, comparison string) string {
	if r.typedNewline {
		comparison += "\n" + `MicroPython takes \r for the Enter key, and ignores the \n that was typed.`
	}
	return "not seen within " + s.length.String() + " (board time " + r.machine.Now().String() + ")\n" + comparison
}

// waitFor stops the clock in the millisecond when a condition comes to hold.
// One that needs lines is tried at each step too, and then stops the clock there.
func (r *runner) waitFor(c condition, patience time.Duration) bool {
	deadline := r.machine.Now() + patience
	r.waiting = true
	defer func() { r.waiting, r.frames = false, append(r.frames[:0], r.frame()) }()
	if c.needsLines() {
		defer r.lines.watch(func() bool { return c.holds(r) })()
	}
	for !r.lines.halted && !c.holds(r) {
		if r.machine.Now() >= deadline || r.stopped {
			return false
		}
		r.frames = append(r.frames[:0], r.frame())
		r.runUntil(min(r.machine.Now()+time.Millisecond, deadline))
	}
	return true
}

func (r *runner) frame() Frame { return r.frames[len(r.frames)-1] }

func (r *runner) wait(length time.Duration) { r.runUntil(r.machine.Now() + length) }

// runUntil goes a second at a time, so that events never pile up.
func (r *runner) runUntil(end time.Duration) {
	for {
		from := r.machine.Now()
		t := min(from+time.Second, end)
		if t > from {
			r.lines.isAtStep = false
		}
		r.machine.RunUntil(t)
		for _, event := range r.machine.Events() {
			r.observe(event)
		}
		if r.stopped = t > from && r.machine.Now() == from; r.stopped || r.lines.halted || t == end {
			return
		}
	}
}

func (r *runner) observe(event Event) {
	switch event.Kind {
	case FrameEvent:
		if !r.waiting {
			r.frames = r.frames[:0]
		}
		r.frames = append(r.frames, event.Frame)
	case TextEvent:
		r.streams[scrolled].add(event.Text + "\n")
	case SerialEvent:
		r.streams[printed].add(event.Text)
	case FinishedEvent, ErrorEvent:
		r.lines.ended, r.lines.raised = true, event.Exception
	default:
	}
	if r.each != nil {
		r.each(event)
	}
}
