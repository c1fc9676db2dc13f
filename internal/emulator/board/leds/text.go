package leds

import (
	"time"

	"bitcade/internal/support/font"
)

const (
	leftColumn  set = 0b00001_00001_00001_00001_00001
	rightColumn     = leftColumn << (displayWidth - 1)

	// A picture is seen when its row's turn comes, so its time is this uncertain.
	frameJitter = 30 * time.Millisecond
)

func (s set) column(x int) (c font.Column) {
	for y := range font.Height {
		c |= font.Column(s>>(5*y+x)&1) << y
	}
	return c
}

// follows reports whether s is the earlier picture moved one column to the left.
func (s set) follows(earlier set) bool { return s&^rightColumn == earlier&^leftColumn>>1 }

// textReader reads scrolling text from one picture to the next.
type textReader struct {
	strip   strip
	picture set

	// Steps are counted from the first lit column.
	steps       int
	first, last time.Duration
	endsAt      time.Duration // while the display is blank, unless the text goes on
}

func (t *textReader) period() time.Duration {
	return (t.last - t.first) / time.Duration(max(t.steps-1, 1))
}

// following reports whether a scroll is under way that is too slow to need guessing at.
func (t *textReader) following() bool {
	return t.picture != 0 && t.steps > 2 && t.period() > slowestFast+frameJitter/time.Duration(t.steps-1)
}

func (t *textReader) frame(at time.Duration, picture set, habits *Habits, o Observer) {
	switch {
	case picture == t.picture:
	case picture.follows(t.picture) && t.catchUp(at, habits):
		t.step(at, picture, o)
	default:
		t.finish(o)
		t.strip.reset(habits)
		t.picture = picture
		if picture&^rightColumn == 0 {
			t.step(at, picture, o)
		}
	}
}

// catchUp adds the steps that a blank display has hidden, and reports whether
// a step at this time keeps the pace of the scroll.
func (t *textReader) catchUp(at time.Duration, habits *Habits) bool {
	if t.steps == 0 {
		t.strip.reset(habits)
		return true
	}
	period, elapsed := t.period(), at-t.last
	if t.picture != 0 {
		return t.steps == 1 || (elapsed-period).Abs() <= frameJitter+period/2
	}
	for hidden := (elapsed+period/2)/max(period, 1) - 1; hidden > 0; hidden-- {
		t.strip.push(0, memory{})
		t.steps++
	}
	return true
}

func (t *textReader) step(at time.Duration, picture set, o Observer) {
	entered := picture.column(displayWidth - 1)
	t.picture, t.endsAt = picture, 0
	if t.steps == 0 {
		if entered == 0 {
			return
		}
		t.first = at
	}
	t.steps++
	t.last = at
	if text := t.strip.push(entered, memoryOf(o)); text != "" {
		o.Text(text)
		t.first, t.steps = t.last-t.period()*font.Width, font.Width+1
	}
	switch {
	case picture != 0:
	case t.strip.hasLeft():
		t.awaitEnd(o)
	default:
		t.steps = 0
	}
}

// awaitEnd sets the time at which a display that is still blank means the end of the text.
func (t *textReader) awaitEnd(o Observer) {
	period, pause := t.period(), t.strip.longestPause(memoryOf(o))
	t.endsAt = t.last + period
	if pause >= displayWidth {
		t.endsAt += time.Duration(pause-displayWidth)*period + period/2 + 2*frameJitter
	}
}

func (t *textReader) poll(now time.Duration, o Observer) {
	if t.endsAt != 0 && now >= t.endsAt {
		t.finish(o)
	}
}

// finish ends a scroll. One that was cut short gives no text.
func (t *textReader) finish(o Observer) {
	if t.steps > 0 && t.strip.hasLeft() {
		o.Text(t.strip.text(memoryOf(o)))
	}
	t.forget()
}

func (t *textReader) forget() { t.steps, t.endsAt = 0, 0 }
