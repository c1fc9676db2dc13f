package checker

import (
	"cmp"
	"slices"
	"time"

	"bitcade/internal/play/record"
	"bitcade/sim"
)

// markEvery bounds the play that is done again to branch off from the middle of a take.
const markEvery = 500 * time.Millisecond

// A tape remembers every line of play that one machine has been through. The same inputs give
// the same events, so checks that start alike, and second tries at a check, cost only what is new.
type tape struct {
	machine record.Rewindable
	root    *take
	effort  *effort

	on     *take // where the machine is, or nil if it has to be restored
	passed int   // how many of that take's events it has given
	marks  int
}

// A take is what follows an input, for as long as no other is given.
type take struct {
	parent *take
	record.Input
	next map[record.Input]*take

	events  []sim.Event
	reached time.Duration
	marks   []mark // in time order; empty until the input has been sent
}

type mark struct {
	at       time.Duration
	passed   int
	snapshot any
}

func newTape(machine record.Rewindable, e *effort) *tape {
	t := &tape{machine: machine, root: &take{}, effort: e}
	t.on = t.root
	t.collect()
	t.mark()
	return t
}

// lastMark returns the index of the last mark up to a time, or -1.
func (k *take) lastMark(at time.Duration) int {
	after, _ := slices.BinarySearchFunc(k.marks, at+1, func(m mark, at time.Duration) int { return cmp.Compare(m.at, at) })
	return after - 1
}

func (t *tape) mark() {
	if t.on == nil {
		return
	}
	now := t.machine.Now()
	if i := t.on.lastMark(now); i < 0 || t.on.marks[i].at < now {
		t.on.marks = slices.Insert(t.on.marks, i+1, mark{now, t.passed, t.machine.Snapshot()})
		t.marks++
	}
}

func (t *tape) collect() {
	for _, event := range t.machine.Events() {
		if t.passed++; t.passed > len(t.on.events) {
			t.on.events = append(t.on.events, event)
		}
	}
	t.on.reached = max(t.on.reached, t.machine.Now())
}

// seek brings the machine to a time in a take, unless the effort allowed runs out first.
func (t *tape) seek(k *take, at time.Duration) bool {
	if len(k.marks) == 0 {
		if !t.seek(k.parent, k.At) {
			return false
		}
		t.mark()
		t.machine.Send(k.Input.Input)
		t.on, t.passed = k, 0
		t.collect()
		t.mark()
	}
	if from, now := k.marks[k.lastMark(at)], t.machine.Now(); t.on != k || now > at || now < from.at {
		t.mark()
		t.machine.Restore(from.snapshot)
		t.on, t.passed = k, from.passed
	}
	for now := t.machine.Now(); now < at; now = t.machine.Now() {
		until := min(at, now.Truncate(markEvery)+markEvery)
		if !t.effort.spend(until - now) {
			return false
		}
		t.machine.RunUntil(until)
		if t.collect(); until%markEvery == 0 {
			t.mark()
		}
	}
	return true
}

// A head is a place on a tape, and a machine that plays on from there. A copy of it goes its own way.
type head struct {
	tape  *tape
	take  *take
	now   time.Duration
	given int // how many of the take's events
	due   []sim.Event
}

func (t *tape) start() head { return head{tape: t, take: t.root} }

func (h *head) Now() time.Duration  { return h.now }
func (h *head) Close()              {}
func (h *head) AsWorld() *sim.World { return sim.WorldOf(h.tape.machine) }

func (h *head) Send(in sim.Input) {
	h.RunUntil(h.now)
	h.branch(in)
}

func (h *head) branch(in sim.Input) {
	key := record.Input{At: h.now, Input: in}
	if h.take.next == nil {
		h.take.next = map[record.Input]*take{}
	}
	if h.take.next[key] == nil {
		h.take.next[key] = &take{parent: h.take, Input: key, reached: -1}
	}
	h.take, h.given = h.take.next[key], 0
}

func (h *head) RunUntil(t time.Duration) {
	if t < h.now || t > h.take.reached && !h.tape.seek(h.take, t) {
		return
	}
	for h.now = t; h.given < len(h.take.events) && h.take.events[h.given].At <= t; h.given++ {
		h.due = append(h.due, h.take.events[h.given])
	}
}

func (h *head) Events() (due []sim.Event) {
	due, h.due = h.due, nil
	return due
}

// fork returns a copy that has no events waiting.
func (h *head) fork() *head {
	other := *h
	other.RunUntil(other.now)
	other.due = nil
	return &other
}

// inputs are those since power-on.
func (h *head) inputs() (inputs []record.Input) {
	for k := h.take; k.parent != nil; k = k.parent {
		inputs = append(inputs, k.Input)
	}
	slices.Reverse(inputs)
	return inputs
}

// lastEvents are what switching off would bring out, such as a panic whose code takes seconds to show.
func (h *head) lastEvents() []sim.Event {
	t := h.tape
	if !t.seek(h.take, h.now) {
		return nil
	}
	t.mark()
	t.machine.Close()
	t.on = nil
	return slices.Clone(t.machine.Events())
}

// variables are the pupil's, by function and name, or nil if they cannot be read.
func (h *head) variables() map[[2]string]string {
	debugger, err := sim.DebuggerOf(sim.BoardsOf(h.tape.machine)[0])
	if err != nil || !h.tape.seek(h.take, h.now) {
		return nil
	}
	values := map[[2]string]string{}
	for _, call := range debugger.Stack() {
		for _, v := range call.Vars {
			values[[2]string{call.Function, v.Name}] = v.Value
		}
	}
	return values
}

// A live machine is the tape's own, for a script that needs its debugger. Only its inputs go on the tape.
type live struct {
	sim.Machine
	head *head
}

func (t *tape) goLive(h *head) live {
	t.mark()
	t.machine.Restore(t.root.marks[0].snapshot)
	t.on = nil
	return live{t.machine, h}
}

func (l live) Debugger() (sim.Debugger, error) { return sim.DebuggerOf(l.Machine) }
func (l live) AsWorld() *sim.World             { return sim.WorldOf(l.Machine) }

func (l live) Send(in sim.Input) {
	l.Machine.Send(in)
	l.head.branch(in)
}

func (l live) RunUntil(t time.Duration) {
	if l.head.tape.effort.spend(max(t-l.Now(), 0)) {
		l.Machine.RunUntil(t)
		l.head.now = l.Now()
	}
}
