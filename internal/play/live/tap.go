package live

import (
	"time"

	"bitcade/internal/play/parts"
	"bitcade/internal/play/record"
	"bitcade/internal/program/catalogue"
	"bitcade/sim"
)

// Tap is a Hold, a Shake or a button part's press, from a keyboard that reports no key-ups. typed is
// the time on the wall clock, by which auto-repeat is recognised.
func (h *Hands) Tap(key sim.Input, typed time.Duration) {
	now, repeated := h.now(), h.repeats.isRepeat(key, typed)
	switch {
	case parts.IsFinger(key):
		h.queue.tapFinger(key, now, repeated)
	case h.heldKey == catalogue.OnePress && repeated:
		h.doubtful = nil
	case h.heldKey == catalogue.OnePress && h.repeats.doubt() > 0:
		h.trustDoubtful()
		h.doubtful = &record.Input{At: now + h.repeats.doubt(), Input: key}
	case repeated && key.Kind == sim.Hold && (h.heldKey == catalogue.LongPress || key.Button == sim.AB):
		h.queue.prolong(key.Button, now)
	default:
		h.trustDoubtful()
		h.enqueue(key)
	}
	h.RunUntil(h.board.Now())
}

// trustDoubtful lets a tap that was held back go to the board.
func (h *Hands) trustDoubtful() {
	if doubtful := h.doubtful; doubtful != nil {
		h.doubtful = nil
		h.enqueue(doubtful.Input)
	}
}

func (h *Hands) enqueue(key sim.Input) {
	if key.Kind == sim.Shake {
		h.queue.shake(h.now())
	} else {
		h.queue.tap(key.Button, h.now())
	}
}
