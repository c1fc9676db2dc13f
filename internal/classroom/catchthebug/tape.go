package catchthebug

import (
	"context"
	"errors"
	"slices"
	"time"

	"bitcade/internal/play/record"
	"bitcade/sim"
)

const ms = time.Millisecond

// A shot is a picture, and when it appeared.
type shot struct {
	at    time.Duration
	frame sim.Frame
}

// A history is one line of play from power-on: what was done, and what was seen.
// It ends at the first error.
type history struct {
	record.Recording
	now   time.Duration
	shots []shot      // never empty
	texts []sim.Event // the scrolls
	crash *sim.Event

	finishedAt time.Duration // zero while the program runs
	values     values        // as last read
	branch     *moment       // that it last went on from
	view
}

func (h *history) latest() shot { return h.shots[len(h.shots)-1] }

// stopped reports whether the program can no longer answer a button.
func (h *history) stopped() bool { return h.crash != nil || h.finishedAt != 0 }

func (h *history) note(e sim.Event) {
	switch e.Kind {
	case sim.FrameEvent:
		h.see(h.latest(), e.At)
		h.shots = append(h.shots, shot{e.At, e.Frame})
	case sim.TextEvent:
		h.texts = append(h.texts, e)
	case sim.FinishedEvent:
		h.finishedAt = e.At
	case sim.ErrorEvent:
		crash := e
		h.crash = &crash
	default: // the player is deaf, and has no serial cable
	}
}

// A moment is a history that play can go on from, any number of times.
type moment struct {
	history
	board    record.Rewindable
	snapshot any
}

// A tape runs a board, records what it shows, and winds back on request.
type tape struct {
	history
	ctx     context.Context
	board   record.Rewindable
	budget  time.Duration // board time left, over all lines of play
	onCrash func(history)
}

// An interruption unwinds all play. Only [exam.sit] recovers it.
type interruption struct{ error }

var errOutOfTime = errors.New("the player ran out of time")

func (t *tape) mark() moment { return moment{t.history, t.board, t.board.Snapshot()} }

func (t *tape) rewind(m moment) {
	m.board.Restore(m.snapshot)
	t.board, t.history = m.board, m.history
	m.branch, t.branch = nil, &m
	// Other lines of play share these arrays beyond their present lengths.
	t.Recording, t.shots, t.texts = t.First(len(t.Inputs)), slices.Clip(t.shots), slices.Clip(t.texts)
	t.steps, t.jumps = slices.Clip(t.steps), slices.Clip(t.jumps)
}

func (t *tape) give(input sim.Input) {
	if t.crash == nil {
		t.board.Send(input)
		t.Add(t.now, input)
	}
}

// replay gives the board inputs at their times.
func (t *tape) replay(inputs []record.Input) {
	record.Replay(inputs, never, func(at time.Duration) bool {
		t.wait(at - t.now)
		return t.crash == nil
	}, t.give)
}

func (t *tape) wait(length time.Duration) {
	t.poll(100*ms, length, func() bool { return false })
}

// until waits up to limit for something that must be answered at once.
func (t *tape) until(limit time.Duration, happened func() bool) bool {
	return t.poll(6*ms, limit, happened)
}

// poll gives up at the limit, or when the program raises an error.
// It keeps to whole milliseconds, which a script can repeat.
func (t *tape) poll(every, limit time.Duration, happened func() bool) bool {
	for end := t.now + limit.Truncate(ms); !happened(); {
		if t.now >= end || t.crash != nil {
			return false
		}
		t.run(min(every, end-t.now))
	}
	return true
}

func (t *tape) run(length time.Duration) {
	if t.budget -= length; t.budget < 0 || t.ctx.Err() != nil {
		panic(interruption{errOutOfTime})
	}
	t.now += length
	if t.board.RunUntil(t.now); t.byName {
		t.peek()
	}
	for _, event := range t.board.Events() {
		if t.note(event); t.crash != nil {
			t.now = record.Next(event.At) // what follows is the firmware's own message
			t.onCrash(t.history)
			return
		}
	}
	t.see(t.latest(), t.now)
}
