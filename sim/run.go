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
	r := runner{
		machine: m,
		each:    each,
		text:    stream{wanted: s.wantedText},
		serial:  stream{wanted: s.wantedSerial},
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

	frame        Frame
	pattern      string // the frame that is waited for, until it is seen
	text, serial stream
	typedNewline bool // the last text typed ended its line with \n alone
}

// do carries out a step, and says what went wrong if anything did.
func (r *runner) do(s step) (problem string) {
	switch s.verb {
	case wait:
		r.wait(s.length)
	case send:
		r.machine.Send(s.input)
		if s.input.Kind == Type {
			r.typedNewline = strings.HasSuffix(s.input.Text, "\n") && !strings.Contains(s.input.Text, "\r")
		}
	case press:
		r.machine.Send(Input{Kind: Hold, Button: s.input.Button})
		r.wait(s.length)
		r.machine.Send(Input{Kind: Release, Button: s.input.Button})
		r.wait(pressTime)
	case expectFrame:
		r.pattern = s.text
		r.see(r.frame)
		if !r.waitFor(s.length, func() bool { return r.pattern == "" }) {
			return r.missed(s, sideBySide(s.text, r.frame))
		}
	case expectText:
		if !r.waitFor(s.length, r.text.takeMatch) {
			return r.missed(s, r.text.compare(s.text))
		}
	case expectSerial:
		if !r.waitFor(s.length, r.serial.takeMatch) {
			return r.missed(s, r.serial.compare(s.text))
		}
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

// waitFor stops the clock in the millisecond when holds becomes true.
func (r *runner) waitFor(patience time.Duration, holds func() bool) bool {
	deadline := r.machine.Now() + patience
	for !holds() {
		if r.machine.Now() >= deadline || r.stopped {
			return false
		}
		r.runUntil(min(r.machine.Now()+time.Millisecond, deadline))
	}
	return true
}

func (r *runner) wait(length time.Duration) { r.runUntil(r.machine.Now() + length) }

// runUntil goes a second at a time, so that events never pile up.
func (r *runner) runUntil(end time.Duration) {
	for {
		from := r.machine.Now()
		t := min(from+time.Second, end)
		r.machine.RunUntil(t)
		for _, event := range r.machine.Events() {
			r.observe(event)
		}
		if r.stopped = t > from && r.machine.Now() == from; r.stopped || t == end {
			return
		}
	}
}

func (r *runner) observe(event Event) {
	switch event.Kind {
	case FrameEvent:
		r.see(event.Frame)
	case TextEvent:
		r.text.add(event.Text + "\n")
	case SerialEvent:
		r.serial.add(event.Text)
	default:
	}
	if r.each != nil {
		r.each(event)
	}
}

func (r *runner) see(frame Frame) {
	r.frame = frame
	if r.pattern != "" && matches(r.pattern, frame.String()) {
		r.pattern = ""
	}
}
