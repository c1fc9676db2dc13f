// Package live is the two sides of a board that a person plays: [Hands] turn
// keys into inputs that the board cannot miss, and a [State] keeps what there is to show.
package live

import (
	"time"

	"bitcade/internal/play/parts"
	"bitcade/internal/play/record"
	"bitcade/internal/program/catalogue"
	"bitcade/sim"
)

// A Board is what hands work on.
type Board interface {
	Now() time.Duration
	RunUntil(time.Duration)
	Send(sim.Input)
}

// Hands hold a person's inputs until their time. They have no clock: board time passes through RunUntil.
type Hands struct {
	board Board
	queue queue

	// For a keyboard that reports no key-ups.
	heldKey  catalogue.HeldKey
	repeats  repeatDetector
	doubtful *record.Input // a tap that is held back, to see whether repeats follow
}

// NewHands returns hands with no finger down. Firmware debounces its buttons, so its presses must last longer.
func NewHands(board Board, debounced bool, heldKey catalogue.HeldKey) *Hands {
	h := &Hands{board: board, queue: queue{pace: nativePace}, heldKey: heldKey}
	if debounced {
		h.queue.pace = firmwarePace
	}
	return h
}

// now is when an input can next be given. A board may have stopped between milliseconds, and a script cannot.
func (h *Hands) now() time.Duration { return record.Next(h.board.Now()) }

// RunUntil lets board time pass to the last whole millisecond before t, and gives the
// board the inputs that fall due on the way. The board may stop short, as at a breakpoint.
func (h *Hands) RunUntil(t time.Duration) {
	t = max(t.Truncate(time.Millisecond), h.board.Now())
	if h.doubtful != nil && h.doubtful.At <= t && h.runQueue(h.doubtful.At) {
		h.trustDoubtful()
	}
	h.runQueue(t)
}

func (h *Hands) runQueue(t time.Duration) (reached bool) {
	reach := func(t time.Duration) bool {
		h.board.RunUntil(t)
		return h.board.Now() >= t
	}
	h.queue.waiting = record.Replay(h.queue.waiting, t, reach, h.board.Send)
	return reach(t)
}

// Send gives the board any input. Buttons and shakes wait their turn, and the rest go at once.
// Holding a button that is down does nothing, so a key's auto-repeat may be passed on or not.
func (h *Hands) Send(input sim.Input) {
	now := h.now()
	switch {
	case parts.IsFinger(input):
		h.queue.finger(input, now)
	case input.Kind == sim.Hold:
		h.queue.down(input.Button, now)
	case input.Kind == sim.Release:
		h.queue.up(input.Button, now)
	case input.Kind == sim.Shake:
		h.queue.shake(now)
	default:
		h.queue.add(now, input)
	}
	h.RunUntil(h.board.Now())
}

// Busy reports whether inputs are still waiting for their time.
func (h *Hands) Busy() bool { return len(h.queue.waiting) > 0 || h.doubtful != nil }

// A Crowd is the hands on each of several boards that share a clock.
type Crowd []*Hands

// RunUntil is as for one board's hands.
func (c Crowd) RunUntil(t time.Duration) {
	for {
		next := t
		for _, h := range c {
			next = min(next, h.nextDue(t))
		}
		for _, h := range c { // the first moves the clock
			if h.RunUntil(next); h.board.Now() < next.Truncate(time.Millisecond) {
				return
			}
		}
		if next == t {
			return
		}
	}
}

// nextDue is when the hands next have something to do, if that is before t.
func (h *Hands) nextDue(t time.Duration) time.Duration {
	if h.doubtful != nil {
		t = min(t, record.Next(h.doubtful.At))
	}
	if len(h.queue.waiting) > 0 {
		t = min(t, record.Next(h.queue.waiting[0].At))
	}
	return t
}

// Drain lets board time pass until no input is waiting.
func (c Crowd) Drain() {
	var last time.Duration
	for _, h := range c {
		if h.trustDoubtful(); h.Busy() {
			last = max(last, h.queue.waiting[len(h.queue.waiting)-1].At)
		}
	}
	if last > 0 {
		c.RunUntil(last)
	}
}
