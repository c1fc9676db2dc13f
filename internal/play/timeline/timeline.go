// Package timeline makes a live play one that can be wound back.
//
// A machine gives the same events for the same inputs, so only the inputs are
// recorded. Any moment is reached by replaying them from the checkpoint before
// it. A native machine cannot be copied, but is so fast that its one checkpoint
// is power-on.
package timeline

import (
	"maps"
	"time"

	"bitcade/internal/play/live"
	"bitcade/internal/program"
	"bitcade/sim"
)

// Options say what to play.
type Options struct {
	// Start switches on a new machine, each the same as the first.
	Start func() (sim.Machine, error)

	Seed    int64
	Saved   map[string]int
	Native  bool
	Readout *program.Readout // nil for a program that has none

	// OnEvent, if set, sees the events of the play, but not those of a replay.
	OnEvent func(sim.Event)
}

// A Timeline is a play and its past. It is not safe for concurrent use.
type Timeline struct {
	moment
	options     Options
	machine     sim.Machine
	recording   recording
	checkpoints checkpoints
	savesAtQuit bool // as the clicker does; a built-in game that does so says it at power-on

	rewound bool          // the present is a replay, with the recording still whole
	end     time.Duration // of the recording, while rewound
}

// A moment is all of a play's state that is not in the machine.
type moment struct {
	session *live.Session
	readout *program.Readout
	saved   map[string]int
	senses  map[sim.InputKind]sim.Input
	sent    int // how many inputs the machine has had
}

func (m moment) fork(machine sim.Machine) moment {
	m.session, m.saved, m.senses = m.session.Fork(machine), maps.Clone(m.saved), maps.Clone(m.senses)
	if m.readout != nil {
		m.readout = new(*m.readout)
	}
	return m
}

// New begins a play on a machine that has just been started, as o.Start would.
func New(machine sim.Machine, o Options) *Timeline {
	t := &Timeline{options: o, machine: machine}
	t.moment = moment{readout: o.Readout, saved: map[string]int{}, senses: map[sim.InputKind]sim.Input{}}
	maps.Copy(t.saved, o.Saved)
	t.session = live.New(t.recorded(), live.Options{Seed: o.Seed, Saved: o.Saved, Native: o.Native, OnEvent: t.observe})
	t.savesAtQuit = o.Native && len(t.quitTwin()) > 0
	t.checkpoint()
	return t
}

// State is what there is to show of the present.
func (t *Timeline) State() *live.State { return &t.session.State }

// Readout is the clicker's numbers at present, or nil.
func (t *Timeline) Readout() *program.Readout { return t.readout }

// Sensed returns the latest input of a kind, such as a tilt, if there has been one.
func (t *Timeline) Sensed(kind sim.InputKind) (sim.Input, bool) {
	input, ok := t.senses[kind]
	return input, ok
}

// Script returns a script that replays the play up to the present.
func (t *Timeline) Script() string { return t.session.Script() }

// Now is the board time of the present.
func (t *Timeline) Now() time.Duration { return t.session.Now() }

// End is the latest moment that has been played.
func (t *Timeline) End() time.Duration {
	if t.rewound {
		return t.end
	}
	return t.Now()
}

// Rewound reports whether the present has been reached by Seek, and is still as it was recorded.
func (t *Timeline) Rewound() bool { return t.rewound }

// RunUntil lets board time pass. After Seek it follows the recording as far as that goes.
func (t *Timeline) RunUntil(until time.Duration) {
	if t.rewound {
		t.replay(min(until, t.end))
		if until <= t.end {
			return
		}
		t.PlayOn()
	}
	began := time.Now()
	t.session.RunUntil(until)
	if t.checkpoints.spend(time.Since(began)) && !t.options.Native && !t.recording.full() {
		t.checkpoint()
	}
}

// Send gives the board a person's input, which takes the place of any recorded future.
func (t *Timeline) Send(input sim.Input) {
	if t.rewound && input.Kind == sim.Release { // of a finger that landed before the seek
		return
	}
	t.PlayOn()
	t.session.Send(input)
}

// PlayOn forgets the recording after the present, and lifts the fingers that were down in it.
func (t *Timeline) PlayOn() {
	if !t.rewound {
		return
	}
	t.rewound = false
	t.recording.cut(t.sent)
	t.checkpoints.cut(t.Now(), t.sent)
	if held := t.session.Pressed; held != 0 {
		t.session.Replay(sim.Input{Kind: sim.Release, Button: held})
	}
}

// Seek makes a recorded moment the present.
func (t *Timeline) Seek(to time.Duration) error {
	end := t.recording.end(t.End())
	to = min(max(to, 0), end)
	from := t.checkpoints.before(to)
	if !t.rewound || to < t.Now() || from.session.Now() > t.Now() {
		if err := t.restore(from); err != nil {
			return err
		}
	}
	t.rewound, t.end = true, end
	t.replay(to)
	return nil
}

// Close switches the board off.
func (t *Timeline) Close() { t.machine.Close() }

func (t *Timeline) replay(until time.Duration) {
	for t.sent < len(t.recording.inputs) && t.recording.inputs[t.sent].at <= until {
		next := t.recording.inputs[t.sent]
		t.session.RunUntil(next.at)
		t.session.Replay(next.input)
	}
	for t.Now() < until.Truncate(time.Millisecond) {
		t.session.RunUntil(min(t.Now()+longestRun, until))
	}
	t.session.RunUntil(until)
}

func (t *Timeline) observe(event sim.Event) {
	if t.readout != nil {
		t.readout.Observe(event)
	}
	if event.Kind == sim.SavedEvent {
		t.saved[event.Text] = event.Value
	}
	if t.options.OnEvent != nil && !t.rewound {
		t.options.OnEvent(event)
	}
}

// recorded returns the machine as the session sees it.
func (t *Timeline) recorded() sim.Machine { return recorder{t.machine, t} }

type recorder struct {
	sim.Machine
	timeline *Timeline
}

func (r recorder) Send(input sim.Input) {
	t := r.timeline
	if !t.rewound {
		t.recording.add(t.Now(), input)
	}
	t.sent++
	t.senses[input.Kind] = input
	r.Machine.Send(input)
}
