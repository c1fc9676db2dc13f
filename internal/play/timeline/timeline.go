// Package timeline makes a machine one that can be wound back.
//
// Any moment is reached by replaying the recorded inputs from the checkpoint
// before it. A native machine cannot be copied, but is so fast that its one
// checkpoint is power-on.
package timeline

import (
	"time"
	"unsafe"

	"bitcade/internal/play/live"
	"bitcade/internal/play/record"
	"bitcade/sim"
)

// Options say what is being played.
type Options struct {
	Seed   int64
	States []live.State // of each board at power-on

	// Start switches on another machine, the same as the first.
	Start func() (sim.Machine, error)

	// OnEvent, if set, sees the events of the play, but not those of a replay.
	OnEvent func(sim.Event)
}

// A Timeline is a play and its past. It is not safe for concurrent use.
type Timeline struct {
	moment
	options     Options
	machine     sim.Machine
	boards      []sim.Machine // its own
	recording   record.Recording
	checkpoints checkpoints

	rewound bool          // the present is a replay, with the recording still whole
	end     time.Duration // of the recording, while rewound
}

// A moment is all of a play's state that is not in the machine.
type moment struct {
	states  []live.State
	packets live.PacketLog
	now     time.Duration
	sent    int // how many inputs the machine has had
}

func (m moment) clone() moment {
	states := make([]live.State, len(m.states))
	for i := range states {
		states[i] = m.states[i].Clone()
	}
	return moment{states, m.packets.Clone(), m.now, m.sent}
}

// size is about the bytes that a clone refers to, and does not share with an earlier one, which may be the zero value.
func (m *moment) size(earlier *moment) int {
	size := m.packets.Size(&earlier.packets)
	for i := range m.states {
		before := &live.State{}
		if earlier.states != nil {
			before = &earlier.states[i]
		}
		size += int(unsafe.Sizeof(*before)) + m.states[i].Size(before)
	}
	return size
}

// New takes over a machine that has just been started.
func New(machine sim.Machine, o Options) *Timeline {
	t := &Timeline{moment: moment{states: o.States}.clone(), options: o, machine: machine, boards: sim.BoardsOf(machine)}
	t.recording = record.Recording{Seed: o.Seed, Saved: o.States[0].Saved}
	t.checkpoint()
	return t
}

// Replay returns the play up to the present on a new machine, wound back to
// power-on. The machine is seen through wrap, unless that is nil.
func (t *Timeline) Replay(wrap func(sim.Machine) sim.Machine) (*Timeline, error) {
	return t.twin(t.recording.First(t.sent), t.now, wrap)
}

// ReplayAll is as Replay, but with any recorded future too.
func (t *Timeline) ReplayAll() (*Timeline, error) {
	return t.twin(t.recording.First(len(t.recording.Inputs)), t.recording.End(t.End()), nil)
}

func (t *Timeline) twin(recording record.Recording, length time.Duration, wrap func(sim.Machine) sim.Machine) (*Timeline, error) {
	machine, err := t.options.Start()
	if err != nil {
		return nil, err
	}
	if wrap != nil {
		machine = wrap(machine)
	}
	states := make([]live.State, len(t.states))
	states[0].Saved = t.recording.Saved
	twin := New(machine, Options{States: states})
	twin.recording, twin.rewound, twin.end = recording, true, recording.End(length)
	return twin, nil
}

// State is what there is to show of a board's present. The first is board 1.
func (t *Timeline) State(board int) *live.State { return &t.states[board-1] }

// Packets is the radio's log up to the present.
func (t *Timeline) Packets() *live.PacketLog { return &t.packets }

// Debugger returns that of a board as it is now, which a rewind may replace.
func (t *Timeline) Debugger(board int) (sim.Debugger, error) { return sim.DebuggerOn(t.machine, board) }

// Board returns a board as it is now, which a rewind may replace. It is only for looking at and listening to.
func (t *Timeline) Board(board int) sim.Machine { return t.boards[board-1] }

// Script returns a script that replays the play up to the present.
func (t *Timeline) Script() string {
	return t.recording.First(t.sent).Script(t.now.Truncate(time.Millisecond))
}

// Now is the board time of the present.
func (t *Timeline) Now() time.Duration { return t.now }

// End is the latest moment that has been played.
func (t *Timeline) End() time.Duration {
	if t.rewound {
		return t.end
	}
	return t.now
}

// Rewound reports whether the present has been reached by Rewind, and is still as it was recorded.
func (t *Timeline) Rewound() bool { return t.rewound }

// Full reports whether the play has gone on past the end of its recording.
func (t *Timeline) Full() bool { return t.recording.Full && !t.rewound }

// RunUntil lets board time pass. After Rewind it follows the recording as far as that goes.
// It ends early if the machine halts.
func (t *Timeline) RunUntil(until time.Duration) {
	if t.rewound {
		if !t.follow(min(until, t.end)) || until <= t.end {
			return
		}
		t.PlayOn()
	}
	began := time.Now()
	t.follow(until)
	if t.checkpoints.spend(time.Since(began)) && !t.recording.Full {
		t.checkpoint()
	}
}

// Send gives the board a new input, which takes the place of any recorded future.
// Between milliseconds it waits for the next.
func (t *Timeline) Send(input sim.Input) {
	t.PlayOn()
	if t.recording.Add(record.Next(t.now), input); t.Full() {
		for i := range t.states {
			t.states[i].NoteEvent(sim.Event{Kind: sim.NoticeEvent, Text: "The recording is full. What you play from now on cannot be wound back to, or exported."})
		}
		t.deliver(input)
	}
	t.follow(t.now)
}

// PlayOn forgets the recording after the present, and lifts the fingers that were down in it.
func (t *Timeline) PlayOn() {
	if !t.rewound {
		return
	}
	t.rewound, t.recording = false, t.recording.First(t.sent)
	t.checkpoints.cut(t.now, t.sent)
	for i := range t.states {
		if held := t.states[i].Pressed; held != 0 {
			t.Send(sim.Input{Kind: sim.Release, Button: held, Board: i + 1})
		}
		for _, release := range t.states[i].Bench.Releases() {
			release.Board = i + 1
			t.Send(release)
		}
	}
}

// Rewind goes back as little as it must for RunUntil to reach a time. It
// returns that time, or the nearest that has been recorded.
func (t *Timeline) Rewind(to time.Duration) (time.Duration, error) {
	end := t.recording.End(t.End())
	to = min(max(to, 0), end)
	if from := t.checkpoints.before(to); !t.rewound || to < t.now || from.now > t.now {
		if err := t.restore(from); err != nil {
			return 0, err
		}
	}
	t.rewound, t.end = true, end
	return to, nil
}

// A Mark is a moment to return to, of a machine that has snapshots.
type Mark checkpoint

// Mark returns the present.
func (t *Timeline) Mark() Mark {
	return Mark{moment: t.clone(), snapshot: t.machine.(record.Rewindable).Snapshot()}
}

// Return is a Rewind straight to a mark. It must be on the line of play that is recorded.
func (t *Timeline) Return(mark Mark) {
	t.rewound, t.end = true, t.End()
	_ = t.restore(checkpoint(mark)) // which fails only without a snapshot
}

// Close switches the board off. What the game saves on quitting goes into the state.
func (t *Timeline) Close() {
	t.machine.Close()
	t.collect()
}

// follow sends the recorded inputs that are still to come.
func (t *Timeline) follow(until time.Duration) (reached bool) {
	record.Replay(t.recording.Inputs[min(t.sent, len(t.recording.Inputs)):], until, t.run, t.deliver)
	return t.run(until)
}

// run goes a second at a time, so that events never pile up in the machine.
func (t *Timeline) run(until time.Duration) (reached bool) {
	for {
		next := max(t.now, min(t.now+time.Second, until))
		t.machine.RunUntil(next)
		t.now = t.machine.Now()
		if t.collect(); t.now < next || t.now >= until {
			return t.now >= until
		}
	}
}

func (t *Timeline) deliver(input sim.Input) {
	t.sent++
	own := input
	own.Board = 0
	for i := range t.states {
		if input.IsFor(i + 1) {
			t.states[i].NoteInput(t.now, own)
		}
	}
	t.packets.NoteInput(t.now, input, t.boards)
	if len(t.boards) == 1 {
		input = own
	}
	t.machine.Send(input)
}

func (t *Timeline) collect() {
	for i, board := range t.boards {
		t.states[i].Bench.NoteUses(board)
	}
	for _, event := range t.machine.Events() {
		t.State(max(event.Board, 1)).NoteEvent(event)
		t.packets.NoteEvent(event)
		if t.options.OnEvent != nil && !t.rewound {
			t.options.OnEvent(event)
		}
	}
}
