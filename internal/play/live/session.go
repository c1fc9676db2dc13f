// Package live is what a real-time front end needs around a [sim.Machine]: it
// turns a person's keys into inputs that the board cannot miss, records them,
// and keeps what there is to show.
//
// It has no clock. The front end calls RunUntil as real time passes, and also
// just before it reports a key, so that the key lands at the right moment.
package live

import (
	"time"

	"bitcade/sim"
)

// Options say how a session's machine was started.
type Options struct {
	Seed   int64
	Saved  map[string]int
	Native bool // a Go game, which has no debouncing to outlast

	HeldKey HeldKey

	// OnEvent, if set, sees every event, those of Close included.
	OnEvent func(sim.Event)
}

// A Session is one play, from power-on to Close. It is not safe for concurrent use.
type Session struct {
	State

	machine sim.Machine
	onEvent func(sim.Event)
	now     time.Duration // always whole milliseconds
	queue   queue
	tapping tapping
	log     log
	closed  bool
}

// New takes over a machine that has just been started.
func New(machine sim.Machine, o Options) *Session {
	s := &Session{machine: machine, onEvent: o.OnEvent, queue: queue{pace: firmwarePace}, tapping: tapping{heldKey: o.HeldKey}}
	if o.Native {
		s.queue.pace = nativePace
	}
	s.log.begin(o.Seed, o.Saved)
	return s
}

// Now is the board time.
func (s *Session) Now() time.Duration { return s.now }

// RunUntil lets board time pass to the last whole millisecond before t, and
// gives the board the inputs that fall due on the way.
func (s *Session) RunUntil(t time.Duration) {
	if s.closed {
		return
	}
	t = max(t.Truncate(time.Millisecond), s.now)
	if doubtful := s.tapping.doubtful; doubtful != nil && doubtful.at <= t {
		s.runQueue(doubtful.at)
		s.trustDoubtful()
	}
	s.runQueue(t)
}

func (s *Session) runQueue(t time.Duration) {
	for {
		next, ok := s.queue.take(t)
		if !ok {
			break
		}
		s.advance(next.at)
		s.deliver(next.input)
	}
	s.advance(t)
}

// Down reports that a finger landed on some buttons. It does nothing to those
// that are down already, so a key's auto-repeat may be passed on or not.
func (s *Session) Down(buttons sim.Button) {
	s.queue.down(buttons, s.now)
	s.RunUntil(s.now)
}

// Up reports that a finger left some buttons.
func (s *Session) Up(buttons sim.Button) {
	s.queue.up(buttons, s.now)
	s.RunUntil(s.now)
}

// Send gives the board any input. Buttons and shakes wait their turn, and the rest go at once.
func (s *Session) Send(input sim.Input) {
	switch {
	case s.closed:
	case input.Kind == sim.Hold:
		s.Down(input.Button)
	case input.Kind == sim.Release:
		s.Up(input.Button)
	case input.Kind == sim.Shake:
		s.queue.shake(s.now)
		s.RunUntil(s.now)
	default:
		s.deliver(input)
	}
}

// Busy reports whether inputs are still waiting for their time.
func (s *Session) Busy() bool { return len(s.queue.waiting) > 0 || s.tapping.doubtful != nil }

// Drain lets board time pass until no input is waiting.
func (s *Session) Drain() {
	if s.trustDoubtful(); s.Busy() {
		s.RunUntil(s.queue.waiting[len(s.queue.waiting)-1].at)
	}
}

// Script returns a script that replays the play so far.
func (s *Session) Script() string { return s.log.script(s.now) }

// Close switches the board off. What the game saves on quitting goes to OnEvent.
func (s *Session) Close() {
	if !s.closed {
		s.closed = true
		s.machine.Close()
		s.collect()
	}
}

func (s *Session) advance(t time.Duration) {
	s.now = max(s.now, t)
	s.machine.RunUntil(s.now)
	s.collect()
}

func (s *Session) deliver(input sim.Input) {
	s.machine.Send(input)
	s.log.add(s.now, input)
	s.noteInput(s.now, input)
}

func (s *Session) collect() {
	for _, event := range s.machine.Events() {
		s.noteEvent(event)
		if s.onEvent != nil {
			s.onEvent(event)
		}
	}
}
