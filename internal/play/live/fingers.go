package live

import (
	"slices"
	"time"

	"bitcade/internal/play/parts"
	"bitcade/internal/play/record"
	"bitcade/sim"
)

// finger spaces out the presses and releases of a button that is wired to a pin, as those of A and B are.
func (q *queue) finger(input sim.Input, now time.Duration) {
	if input.Kind == sim.FreePin || len(q.waiting) < mostWaiting {
		at := max(now, q.nextFinger[input.Pin])
		q.add(at, input)
		q.nextFinger[input.Pin] = at + q.pace.press
	}
}

// tapFinger is a press from a keyboard that reports no key-ups. A key that repeats keeps the button down.
func (q *queue) tapFinger(press sim.Input, now time.Duration, repeated bool) {
	release := parts.Release(press.Pin)
	if i := slices.IndexFunc(q.waiting, func(in record.Input) bool { return in.Input == release }); repeated && i >= 0 {
		q.waiting, q.nextFinger[press.Pin] = slices.Delete(q.waiting, i, i+1), now
	} else {
		q.finger(press, now)
	}
	q.finger(release, now+tapTime)
}
