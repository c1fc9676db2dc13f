package catchthebug

import (
	"slices"
	"time"

	"bitcade/sim"
)

// A tapStyle is one way to tap a button.
type tapStyle struct {
	rest     time.Duration // before the press
	hold     time.Duration
	eager    bool          // let go as soon as the display answers
	patience time.Duration // for an answer after letting go, if longer than usual
}

// The firmware notices a press after 60 ms at most, and stretches it to 36 ms or more.
const shortestHold = 62 * ms

var (
	usualStyle = tapStyle{hold: 340 * ms, eager: true}

	// For slow loops, those that ignore a press soon after another, and those so fast that they may meet A and B apart.
	patientStyles = []tapStyle{
		{rest: 13 * ms, hold: 340 * ms, eager: true},
		{rest: 400 * ms, hold: 340 * ms, eager: true},
		{rest: 431 * ms, hold: 1300 * ms, eager: true, patience: 2500 * ms},
	}

	// For loops that repeat the move before its picture can be answered.
	blindHolds = []time.Duration{shortestHold, 80 * ms, 104 * ms, 134 * ms, 176 * ms, 230 * ms, 300 * ms, 400 * ms, 520 * ms, 680 * ms}
)

// buttonFacts are what the player has learnt about one button.
type buttonFacts struct {
	style  tapStyle // the one that suits it
	stride stride   // what it does away from the edges
	known  bool
	rapid  bool // it repeats while held, faster than the eye can follow

	// Searches for a better style that found none. A few are enough to blame the program.
	unanswered, misbehaved int
}

// tap presses a button the way that this program wants it pressed. If the
// result looks odd it winds back and tries other styles, and keeps the first
// that gives a single step.
func (p *player) tap(b sim.Button) move {
	h, start := p.learnt[b], p.mark()
	m := p.attempt(b, h.style)
	if p.isNeat(m) || m.outcome == late {
		return m
	}
	const fairTries = 3
	t := trial{player: p, start: start, best: m, end: p.mark()}
	if m.isIgnored() && h.unanswered < fairTries && !slices.ContainsFunc(patientStyles, t.moves) {
		h.unanswered++
	}
	m = t.best
	isWorthTrying := h.misbehaved < fairTries || h.rapid && m.outcome == settled && m.landings() == 0
	if isWorthTrying && !m.isIgnored() && !p.isNeat(m) {
		if t.searchBlind() {
			h.misbehaved = 0
		} else {
			h.misbehaved++
		}
	}
	p.rewind(t.end)
	return t.best
}

// A trial makes one tap over and over with different styles, and keeps the best.
type trial struct {
	*player
	start moment
	best  move
	end   moment // of the best
}

// moves tries a style, and reports whether it moves the cursor. A neat one is kept for the button.
func (t *trial) moves(style tapStyle) bool {
	t.rewind(t.start)
	m := t.attempt(t.best.button, style)
	neat := t.isNeat(m)
	if neat {
		t.learnt[m.button].style = style
	}
	if neat || t.best.isIgnored() && m.outcome != late && !m.isIgnored() {
		t.best, t.end = m, t.mark()
	}
	return neat || m.outcome == settled && m.to() != m.from()
}

// searchBlind finds the shortest hold that moves the cursor and, if even that
// repeats the move, a start that gets just one turn of the loop.
func (t *trial) searchBlind() (neat bool) {
	i := slices.IndexFunc(blindHolds, func(hold time.Duration) bool { return t.moves(tapStyle{hold: hold}) })
	for rest := 6 * ms; i <= 0 && !t.isNeat(t.best) && rest <= 36*ms; rest += 6 * ms {
		t.moves(tapStyle{rest: rest, hold: shortestHold})
	}
	return t.isNeat(t.best)
}

// isNeat reports whether a move is one step, and the button's usual one if that is known.
func (p *player) isNeat(m move) bool {
	h, net := p.learnt[m.button], m.from().strideTo(m.to())
	switch {
	case m.outcome != settled:
		return m.atBug && m.outcome == lost
	case m.repeated():
		return false
	case h.known && h.stride != still:
		return net == h.stride
	}
	return net.single()
}
