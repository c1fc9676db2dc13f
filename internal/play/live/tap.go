package live

import (
	"time"

	"bitcade/sim"
)

// A HeldKey says what to make of auto-repeat from a keyboard that reports no key-ups.
type HeldKey uint8

const (
	// LongPress keeps the button down while the repeats last. Since the key's
	// first press has ended by the time they begin, the board sees two.
	LongPress HeldKey = iota

	// ManyPresses is for a game of counted presses, where to lose one is worse
	// than to gain one. Only A+B is ever taken for a held key.
	ManyPresses

	// OnePress is for a game in which each press is a move. It drops the repeats,
	// and pays for that by delaying a tap that may be the first of them.
	OnePress
)

// tapping is what a session knows of a keyboard that reports no key-ups.
type tapping struct {
	heldKey  HeldKey
	repeats  repeatDetector
	doubtful *timed // a tap that is held back, to see whether repeats follow
}

// Tap is a press from a keyboard that reports no key-ups. typed is the time on
// the front end's own clock, by which auto-repeat is recognised.
func (s *Session) Tap(buttons sim.Button, typed time.Duration) {
	s.tap(sim.Input{Kind: sim.Hold, Button: buttons}, typed)
}

// TapShake is as Tap, for the key that shakes the board.
func (s *Session) TapShake(typed time.Duration) { s.tap(sim.Input{Kind: sim.Shake}, typed) }

func (s *Session) tap(key sim.Input, typed time.Duration) {
	t := &s.tapping
	repeated := t.repeats.isRepeat(key, typed)
	switch {
	case t.heldKey == OnePress && repeated:
		t.doubtful = nil
	case t.heldKey == OnePress && t.repeats.doubt() > 0:
		s.trustDoubtful()
		t.doubtful = &timed{s.now + t.repeats.doubt(), key}
	case repeated && key.Kind == sim.Hold && (t.heldKey == LongPress || key.Button == sim.AB):
		s.queue.prolong(key.Button, s.now)
	default:
		s.trustDoubtful()
		s.enqueue(key)
	}
	s.RunUntil(s.now)
}

// trustDoubtful lets a tap that was held back go to the board.
func (s *Session) trustDoubtful() {
	if doubtful := s.tapping.doubtful; doubtful != nil {
		s.tapping.doubtful = nil
		s.enqueue(doubtful.input)
	}
}

func (s *Session) enqueue(key sim.Input) {
	if key.Kind == sim.Shake {
		s.queue.shake(s.now)
	} else {
		s.queue.tap(key.Button, s.now)
	}
}
