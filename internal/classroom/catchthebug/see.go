package catchthebug

import (
	"iter"
	"slices"
	"sort"
	"time"

	"bitcade/sim"
)

// glimpse is the longest that a half-drawn picture is on the display.
const glimpse = 25 * ms

// eyes tell one program's cursor from its bug. The zero value sees nothing.
type eyes struct {
	lowest, highest uint8         // the cursor's levels; any other is the bug's
	blink           time.Duration // the longest that the cursor stays dark
	byName          bool          // the two are equally bright, so the variables say which is which
}

// knowsCursor is false until a round has been found.
func (e eyes) knowsCursor() bool { return e.highest != 0 }

func (e eyes) longestDark() time.Duration { return e.blink * 3 / 2 }

// A sighting is the cursor or the bug seen on a new cell.
type sighting struct {
	at    time.Duration
	cell  cell
	onBug bool // the cursor has landed on the bug
}

// A view is what the player makes of the pictures. The field is a picture of
// the cursor and the bug, either of which may be dark for a while; any other
// picture is a flash.
type view struct {
	eyes
	cursor, bug  cell
	steps, jumps []sighting // of the cursor, and of the bug
	trail        leds       // lit like the cursor, by a program that does not erase it
	named        [2]places  // by the variables, now and before: the picture may lag behind them

	cursorAt, bugAt, flashAt time.Duration // when each was last on the display
	fieldSince               time.Duration // when the cursor came back after the last flash

	approaching bool // the next step should be onto the bug
	loneLED     shot // perhaps the bug, seen while the cursor blinked off
}

// see takes in a picture that has been on the display until a given time.
// It is called again for the same picture as time passes.
func (v *view) see(s shot, until time.Duration) {
	if !v.knowsCursor() {
		return
	}
	cursors := litBetween(s.frame, v.lowest, v.highest)
	if v.byName {
		cursors = 0
		if i := slices.IndexFunc(v.named[:], func(p places) bool { return lit(s.frame)&^p.both() == 0 }); i >= 0 {
			cursors = lit(s.frame) & only(v.named[i].cursor)
		}
	}
	bugs := lit(s.frame) &^ cursors
	cursor, isField := v.pickCursor(cursors)
	switch {
	case !isField || bugs.count() > 1:
		if until-s.at >= glimpse {
			v.flashAt, v.loneLED = until, shot{}
		}
	case cursor != nowhere:
		v.seeCursor(cursor, s.at, until)
		v.trail = cursors &^ only(cursor)
		if bugs != 0 && until-s.at >= glimpse {
			v.seeBug(bugs.first(), s.at, until)
		} else if lone := lit(v.loneLED.frame); lone != 0 {
			v.seeBug(lone.first(), v.loneLED.at, s.at)
		}
		v.loneLED = shot{}
	case bugs != 0 && bugs == only(v.bug) && v.isUnderBug(until):
		v.seeCursor(v.bug, s.at, until)
	case bugs != 0 && v.blink > 0:
		v.loneLED = s // it may also be the first column of a scroll
	}
}

// isUnderBug reports whether a cursor that cannot be seen has the bug drawn over it.
func (v *view) isUnderBug(now time.Duration) bool {
	return v.cursor == v.bug || v.approaching && now-v.cursorAt > v.longestDark()+2*glimpse
}

// pickCursor finds the cursor among the LEDs at its level: in a trail, it is the newest.
func (v *view) pickCursor(cursors leds) (c cell, isField bool) {
	known := v.trail | only(v.cursor)
	fresh := cursors &^ known
	switch {
	case cursors == 0:
		return nowhere, true
	case cursors.count() == 1:
		return cursors.first(), true
	case fresh == 0, fresh == only(v.bug) && v.trail == 0: // a bug may pulse through the cursor's level
		return v.cursor, cursors.has(v.cursor)
	}
	return fresh.first(), fresh.count() == 1 && cursors&known == known
}

func (v *view) seeCursor(c cell, from, until time.Duration) {
	if c != v.cursor {
		v.cursor, v.steps = c, append(v.steps, sighting{from, c, c == v.bug})
	}
	if v.fieldSince < v.flashAt || from-v.cursorAt > v.blink+time.Second {
		v.fieldSince = from
	}
	v.cursorAt = until
}

func (v *view) seeBug(c cell, from, until time.Duration) {
	if c == v.cursor {
		return
	}
	if c != v.bug {
		v.bug, v.jumps = c, append(v.jumps, sighting{at: from, cell: c})
	}
	v.bugAt = until
}

// cursorGone reports whether the cursor has been dark for longer than a blink, by some margin.
func (h *history) cursorGone(margin time.Duration) bool {
	return h.now-h.cursorAt > h.longestDark()+margin
}

// A span is a shot with its length.
type span struct {
	shot
	length time.Duration
}

// spans yields the pictures between two times, cut to fit.
func (h *history) spans(from, to time.Duration) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := h.shotAt(from); i < len(h.shots) && h.shots[i].at < to; i++ {
			start, end := max(h.shots[i].at, from), to
			if i+1 < len(h.shots) {
				end = min(end, h.shots[i+1].at)
			}
			if !yield(span{shot{start, h.shots[i].frame}, end - start}) {
				return
			}
		}
	}
}

// shotAt gives the index of the picture that is on the display at a time.
func (h *history) shotAt(t time.Duration) int {
	return max(sort.Search(len(h.shots), func(i int) bool { return h.shots[i].at > t })-1, 0)
}

func (h *history) frameAt(t time.Duration) sim.Frame { return h.shots[h.shotAt(t)].frame }

// lastStepAt is when the cursor last moved, or came back after a flash.
func (v *view) lastStepAt() time.Duration {
	if len(v.steps) == 0 {
		return v.fieldSince
	}
	return max(v.fieldSince, v.steps[len(v.steps)-1].at)
}
