package live

import (
	"slices"
	"time"

	"bitcade/internal/play/record"
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

const (
	chordTime   = 80 * time.Millisecond  // two fingers this close have landed together
	tapTime     = 120 * time.Millisecond // a tap lasts as long as a finger's, unless another follows
	mostWaiting = 4096                   // inputs; past this someone has pasted a book
)

// A pace is how fast a machine can take inputs.
type pace struct {
	press   time.Duration // the least time down, and then up
	hurried time.Duration // the same, once the queue is more than a moment long
	shake   time.Duration // from one shake to the next
}

var (
	// The slowest runtime sees a press after 60 ms and a release after 66, and
	// ignores a shake within 600 ms of the last.
	firmwarePace = pace{press: 70 * time.Millisecond, hurried: 70 * time.Millisecond, shake: time.Second}

	// A Go game is told of every press, but WasPressed makes one of two that
	// come between its looks, and a game that waits for a chord looks away that long.
	nativePace = pace{press: 45 * time.Millisecond, hurried: 3 * time.Millisecond, shake: 100 * time.Millisecond}
)

// A press is the latest one of a button, whether past, present or waiting.
type press struct {
	made       bool
	held       bool          // the finger is still there, so there is no end yet
	start, end time.Duration // on the board
	least      time.Duration // the time it must be down, and then up
}

// A queue spaces presses out so that the board sees each, in the order they came.
type queue struct {
	pace    pace
	waiting []record.Input // in time order
	presses [len(buttons)]press

	// The latest press, or the presses that landed together as the latest chord.
	chord                   sim.Button
	chordLanded, chordStart time.Duration

	nextShake  time.Duration
	nextFinger [len(hardware.Uses{})]time.Duration // by pin
}

var buttons = [...]sim.Button{sim.A, sim.B, sim.Logo, sim.Pin0, sim.Pin1, sim.Pin2}

// each calls do with the latest press of every button in a set.
func (q *queue) each(set sim.Button, do func(sim.Button, *press)) {
	for i, button := range buttons {
		if set&button != 0 {
			do(button, &q.presses[i])
		}
	}
}

func (q *queue) down(set sim.Button, now time.Duration) {
	q.each(set, func(button sim.Button, p *press) {
		if p.held {
			set &^= button
		}
	})
	if set == 0 || len(q.waiting) >= mostWaiting {
		return
	}
	start := q.place(set, now)
	least := q.pace.press
	if start-now > 10*q.pace.press {
		least = q.pace.hurried
	}
	q.each(set, func(button sim.Button, p *press) {
		*p = press{made: true, held: true, start: start, least: least}
		q.add(start, sim.Input{Kind: sim.Hold, Button: button})
	})
}

// place picks the time for a new press.
func (q *queue) place(set sim.Button, now time.Duration) time.Duration {
	if q.chord != 0 && q.chord&set == 0 && now-q.chordLanded <= chordTime {
		return q.joinChord(set, now)
	}
	start := now
	q.each(^sim.Button(0), func(button sim.Button, p *press) {
		if !p.made {
			return
		}
		start = max(start, p.start+min(now-q.chordLanded, 2*p.least)) // or the two would pass for a chord
		if p.held {
			return
		}
		if p.end > now { // a tap need not linger
			q.setEnd(button, p, min(p.end, max(now, q.earliestEnd(button, p))))
		}
		if set&button != 0 {
			start = max(start, p.end+p.least)
		} else {
			start = max(start, p.end+(p.least/3).Truncate(time.Millisecond)) // firmware is slower to see a release than a press
		}
	})
	q.chord, q.chordLanded, q.chordStart = set, now, start
	return start
}

// joinChord puts a press as close behind the last as it landed, however late that one has been made.
func (q *queue) joinChord(set sim.Button, now time.Duration) time.Duration {
	start := q.chordStart + now - q.chordLanded
	q.each(set, func(_ sim.Button, p *press) { start = max(start, p.end+p.least) })
	q.each(q.chord, func(button sim.Button, p *press) {
		if !p.held && p.end > now { // firmware must see both down at once
			q.setEnd(button, p, max(p.end, start+p.least))
		}
	})
	q.chord |= set
	return start
}

// earliestEnd gives a press its least time down, counted from the last finger of its chord.
func (q *queue) earliestEnd(button sim.Button, p *press) time.Duration {
	end := p.start + p.least
	if q.chord&button != 0 {
		q.each(q.chord, func(_ sim.Button, other *press) { end = max(end, other.start+other.least) })
	}
	return end
}

func (q *queue) up(set sim.Button, now time.Duration) {
	q.each(set, func(button sim.Button, p *press) {
		if p.held {
			q.setEnd(button, p, max(now, q.earliestEnd(button, p)))
		}
	})
}

func (q *queue) tap(set sim.Button, now time.Duration) {
	q.up(set, now)
	q.down(set, now)
	q.each(set, func(button sim.Button, p *press) {
		if p.held {
			q.setEnd(button, p, p.start+tapTime)
		}
	})
}

// prolong keeps a tap down until the next repeat of its key is overdue.
func (q *queue) prolong(set sim.Button, now time.Duration) {
	q.each(set, func(button sim.Button, p *press) {
		if p.held || p.end <= now {
			q.tap(button, now)
		}
		q.setEnd(button, p, max(p.end, now+longestRepeatGap))
	})
}

// shake drops what would come more than a second late, as from a held key.
func (q *queue) shake(now time.Duration) {
	turn := max(now, q.chordStart)
	if at := max(turn, q.nextShake); at-turn <= time.Second {
		q.add(at, sim.Input{Kind: sim.Shake})
		q.nextShake = at + q.pace.shake
	}
}

// setEnd schedules a press's release, or moves one that is still waiting.
func (q *queue) setEnd(button sim.Button, p *press, end time.Duration) {
	release := sim.Input{Kind: sim.Release, Button: button}
	if !p.held {
		q.waiting = slices.DeleteFunc(q.waiting, func(t record.Input) bool { return t == record.Input{At: p.end, Input: release} })
	}
	p.held, p.end = false, end
	q.add(end, release)
}

func (q *queue) add(at time.Duration, input sim.Input) {
	i := len(q.waiting)
	for i > 0 && q.waiting[i-1].At > at {
		i--
	}
	q.waiting = slices.Insert(q.waiting, i, record.Input{At: at, Input: input})
}
