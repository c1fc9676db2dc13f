package catchthebug

import (
	"time"

	"bitcade/sim"
)

var buttons = []sim.Button{sim.A, sim.B, sim.AB}

// longestCelebration is how long a catch may keep the field away.
const longestCelebration = 10 * time.Second

// longAbsence is how long a bug must be missing after a catch for the lack of time not to matter.
const longAbsence = 4 * time.Second

// An outcome says how a move ended.
type outcome uint8

const (
	settled outcome = iota // the field is there, whether or not the cursor moved
	lost                   // the cursor is gone
	crashed
	late // time ran out, so it shows nothing
)

// A move is one tap or shake, and all that came of it.
type move struct {
	button   sim.Button
	outcome  outcome
	before   history
	after    history
	released time.Duration
	atBug    bool // it was expected to land on the bug
}

func (m *move) from() cell       { return m.before.cursor }
func (m *move) to() cell         { return m.after.cursor }
func (m *move) path() []sighting { return m.after.steps[len(m.before.steps):] }
func (m *move) flashed() bool    { return m.after.flashAt > m.before.now }
func (m *move) leftTrail() bool  { return m.after.trail.has(m.from()) && !m.before.trail.has(m.from()) }

func (m *move) isIgnored() bool { return m.outcome == settled && len(m.path()) == 0 }

// repeated reports whether the cursor went on in the way that it set off.
func (m *move) repeated() bool {
	path := m.path()
	return len(path) > 1 && path[0].cell.strideTo(path[1].cell).along(m.from().strideTo(path[0].cell)) > 0
}

// first is where one press led. Repeats while the button is held are no fault.
func (m *move) first() cell {
	if m.repeated() {
		return m.path()[0].cell
	}
	return m.to()
}

func (m *move) stride() stride { return m.from().strideTo(m.first()) }

// landings counts the times that the cursor came onto the bug. It need not have
// been seen there: the bug may be drawn over it, or a catch may send it home.
func (m *move) landings() int {
	n := 0
	for _, step := range m.path() {
		if step.onBug {
			n++
		}
	}
	if n == 0 && m.atBug && (m.outcome == lost || len(m.path()) > 0 && (m.flashed() || m.after.bug != m.before.bug)) {
		return 1
	}
	return n
}

// attempt taps a button with one style, and waits for the field to settle.
func (p *player) attempt(b sim.Button, style tapStyle) move {
	p.wait(style.rest)
	p.peek()
	h := p.learnt[b]
	m := move{button: b, before: p.history}
	m.atBug = h.known && h.stride != still && p.cursor.plus(h.stride) == p.bug
	answered := func() bool { return p.answered(&m) }
	p.approaching = m.atBug

	p.give(sim.Input{Kind: sim.Hold, Button: b})
	p.until(style.hold, func() bool { return style.eager && answered() })
	p.give(sim.Input{Kind: sim.Release, Button: b})
	m.released = p.now

	patience := max(style.patience, p.slowest*3/2, 400*ms)
	if m.atBug {
		patience = longestCelebration // a tune may play before anything is drawn
	}
	p.until(min(patience, p.deadline-p.now), answered)
	p.settle(&m)
	p.learnPace(&m)
	return m
}

func (p *player) answered(m *move) bool {
	return len(p.steps) > len(m.before.steps) || p.flashAt > m.before.now || p.cursorGone(2*glimpse)
}

// settle waits until the cursor has come to rest and the bug has been seen again.
func (p *player) settle(m *move) {
	cursorIsBack := func() bool { return p.cursorAt > max(p.flashAt, m.released) && !p.cursorGone(glimpse) }
	calm := func() bool {
		bugIsBack := p.bug == nowhere || p.bugAt > p.lastStepAt() && p.bug != p.cursor
		return cursorIsBack() && bugIsBack && p.now >= max(m.released, p.lastStepAt())+p.pause() && !p.owesStep(m)
	}
	isCalm := p.until(min(2*time.Second, p.deadline-p.now), calm)
	if !isCalm && (m.atBug || p.cursor == m.before.bug || p.flashAt > m.before.now) {
		isCalm = p.until(min(longestCelebration, p.deadline-p.now), calm)
	}
	switch {
	case p.crash != nil:
		m.outcome = crashed
	case !isCalm && p.now+ms > p.deadline && (p.cursor != p.bug || p.now-m.before.now <= longAbsence):
		m.outcome = late
	case !isCalm && p.cursorGone(time.Second):
		m.outcome = lost
	}
	p.approaching = false
	p.peek()
	m.after = p.history
}

// owesStep reports whether the variables, which were true of the cursor before a move, have it on a
// cell where it is still to be shown: a repeat may have taken it onto the bug, and a sound be playing first.
func (p *player) owesStep(m *move) bool {
	p.peek()
	return m.before.values.places().cursor == m.from() && p.values.places().cursor != p.cursor && p.now < m.released+2*time.Second
}

// pause is how long the field must be calm before a move is over: a turn of the
// program's loop, and time for the firmware to notice the release.
func (p *player) pause() time.Duration { return max(p.slowest, 110*ms) + p.caution }

// learnPace keeps the longest that the program has taken over a plain step.
func (p *player) learnPace(m *move) {
	if m.outcome != settled || m.flashed() || m.after.bug != m.before.bug || p.caution == 0 {
		return
	}
	cause := m.before.now + shortestHold
	for _, step := range m.path() {
		if step.at > m.released {
			cause = max(cause, m.released)
		}
		p.slowest, cause = max(p.slowest, min(step.at-cause, time.Second)), step.at
	}
}

// shake shakes the board until the cursor answers.
func (p *player) shake() move {
	m := move{button: shakeControl, before: p.history}
	p.shakeUntil(func() bool { return p.answered(&m) || p.now >= p.deadline })
	m.released = p.now
	p.settle(&m)
	return m
}
