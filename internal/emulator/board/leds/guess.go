package leds

import (
	"time"

	"bitcade/internal/support/font"
)

// A guess is a pace and a phase, and the text that follows from them.
type guess struct {
	period, doubt time.Duration // a turn within doubt of a step may be on either side of it
	nextStep      time.Duration

	lit, seen   set // the display, as far as it is known
	given       int // its columns, from the left, that the strip has had
	skip        int // columns of a leftover picture still to come
	strip       strip
	inkLeavesAt time.Duration // when the latest lit column will have gone
	blankAt     time.Duration // and the latest letter
	pause       int           // the most blank columns that could pass before more text
	twin        bool          // made by fork
	over        bool
}

// step moves a guess's display one column to the left.
func (r *Reader) step(g *guess, o Observer) {
	if g.given == 0 {
		r.give(g, o)
	}
	g.given--
	g.lit, g.seen = g.lit&^leftColumn>>1, g.seen&^leftColumn>>1
	g.nextStep += g.period
}

// see tells a guess which of some LEDs are lit, and ends it if it knew otherwise.
func (r *Reader) see(g *guess, leds, lit set, o Observer) {
	if g.over {
		return
	}
	if (g.lit^lit)&leds&g.seen != 0 {
		r.abandon(g, memoryOf(o))
		return
	}
	g.lit, g.seen = g.lit|lit&leds, g.seen|leds
	for !g.over && g.given < displayWidth && g.seen>>g.given&leftColumn == leftColumn {
		r.give(g, o)
	}
}

// give passes the next column to the strip. An LED that was never seen counts as dark.
func (r *Reader) give(g *guess, o Observer) {
	x := g.given
	column := g.lit.column(x)
	if g.given++; g.skip > 0 || g.over {
		g.skip--
		return
	}
	if column != 0 {
		g.inkLeavesAt = g.nextStep + time.Duration(x)*g.period
	}
	if text := g.push(column, memoryOf(o)); text != "" || g.strip.garbled {
		r.conclude(g, text)
		return
	}
	const longestStart = 2*displayWidth + 2
	switch blanks := g.strip.blanks; {
	case len(g.strip.letters) == 0:
		g.over = blanks > longestStart
	case blanks < displayWidth:
	case blanks == displayWidth:
		g.pause = g.strip.longestPause(memoryOf(o))
		fallthrough
	default:
		if blanks > g.pause {
			r.conclude(g, g.strip.text(memoryOf(o)))
		}
	}
}

func (g *guess) push(column font.Column, m memory) (ended string) {
	before := len(g.strip.letters)
	if ended = g.strip.push(column, m); ended == "" && len(g.strip.letters) > before {
		g.blankAt = g.inkLeavesAt
	}
	return ended
}

// abandon ends a guess that a turn contradicts. Something else may have taken the display just as the text left.
func (r *Reader) abandon(g *guess, m memory) {
	gap := g.strip.blanks
	for g.strip.count > 0 && gap > 0 && !g.strip.garbled {
		g.push(0, memory{})
	}
	g.strip.gap = gap
	r.conclude(g, g.strip.interrupted(m))
}

// conclude ends a guess, and keeps its text if no other has explained more of the light.
func (r *Reader) conclude(g *guess, text string) {
	g.over = true
	this, best := reading{text: text, ink: ink(text), blankAt: g.blankAt}, &r.fast.best
	if text == "" || g.period < thinPace && this.ink < leastThinInk {
		return
	}
	if this.ink > best.ink || this.ink == best.ink && this.blankAt > best.blankAt {
		*best = this
	}
}
