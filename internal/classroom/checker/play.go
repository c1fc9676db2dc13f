package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/sim"
)

// An effort bounds the work on one check, in board time, so that a verdict is repeatable.
type effort struct {
	ctx   context.Context
	left  time.Duration
	spent time.Duration
}

func (e *effort) spend(d time.Duration) bool {
	if e.isOver() {
		return false
	}
	e.left, e.spent = e.left-d, e.spent+d
	return true
}

func (e *effort) isOver() bool { return e.left < 0 || e.ctx.Err() != nil }

// A script is a list of commands, with no seed and no repeats.
type script []string

func (s script) text() string { return strings.Join(s, "\n") }

// with returns the script with one command replaced.
func (s script) with(i int, commands ...string) script {
	return slices.Concat(s[:i], commands, s[i+1:])
}

func (s script) parse() *sim.Script {
	parsed, err := sim.ParseScript(s.text())
	if err != nil {
		panic(err) // the checklist has read the teacher's commands, and the rest are ours
	}
	return parsed
}

// wordsOf splits a command, in small letters.
func wordsOf(command string) []string { return strings.Fields(strings.ToLower(command)) }

func verbOf(command string) string { return wordsOf(command)[0] }

// Waiting is the command that lets some time pass.
func Waiting(d time.Duration) string { return fmt.Sprint("wait ", d.Round(time.Millisecond)) }

// A play is one run of a script from power-on.
type play struct {
	script  script
	end     head
	events  []sim.Event
	failure *sim.ScriptError // of the script
	crash   *sim.Event       // of the pupil's program, or of the partner
	stopped bool             // before the end of the script

	allowances []string // how the script differs from the teacher's, in words
}

func (p *play) holds() bool { return p.failure == nil && p.crash == nil && !p.stopped }

// run plays a script as far as it holds.
func (t *tape) run(s script) *play {
	p := &play{script: s, end: t.start()}
	parsed := s.parse()
	var machine sim.Machine = &p.end
	if parsed.NeedsLines {
		machine = t.goLive(&p.end)
	}
	err := parsed.Run(untilCrash{machine, p}, 0, p.note)
	var failed bool
	p.failure, failed = errors.AsType[*sim.ScriptError](err)
	p.stopped = err != nil && !failed
	return p
}

// play also looks for an error that was raised in the play, but is reported just after it.
func (t *tape) play(s script) *play {
	const reportedWithin = 100 * time.Millisecond
	p := t.run(s)
	if p.crash != nil || p.stopped {
		return p
	}
	after := p.end.fork()
	after.RunUntil(after.now + reportedWithin)
	for _, event := range append(after.Events(), after.lastEvents()...) {
		if event.Kind == sim.ErrorEvent && (event.Exception == nil || event.Exception.RaisedAt <= p.end.now) {
			p.note(event)
		}
	}
	return p
}

func (p *play) note(event sim.Event) {
	if p.events = append(p.events, event); event.Kind == sim.ErrorEvent && p.crash == nil {
		p.crash = new(event)
	}
}

// untilCrash is a machine that stops at an error, since nothing after it can change the verdict.
type untilCrash struct {
	sim.Machine
	play *play
}

func (m untilCrash) Debugger() (sim.Debugger, error) { return sim.DebuggerOf(m.Machine) }
func (m untilCrash) AsWorld() *sim.World             { return sim.WorldOf(m.Machine) }

func (m untilCrash) RunUntil(t time.Duration) {
	if m.play.crash == nil {
		m.Machine.RunUntil(t)
	}
}

// demo is what the pupil's board was given and did.
func (p *play) demo(seed int64) assignment.Demo {
	const mostEvents = 20_000
	d := assignment.Demo{Script: fmt.Sprintf("seed %d\n%s\n", seed, p.script.text()), Length: p.end.now}
	if p.crash != nil && p.crash.At > d.Length {
		d.Script, d.Length = d.Script+Waiting(p.crash.At-d.Length+time.Millisecond)+"\n", p.crash.At
	}
	for _, event := range p.events {
		isSpare := len(d.Events) >= mostEvents && event.Kind != sim.ErrorEvent
		if event.Board <= 1 && event.Kind != sim.StackEvent && !isSpare {
			d.Events = append(d.Events, event)
		}
	}
	for _, input := range p.end.inputs() {
		if input.Board <= 1 {
			d.Inputs = append(d.Inputs, input)
		}
	}
	return d
}
