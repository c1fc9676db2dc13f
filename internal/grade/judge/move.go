package judge

import (
	"slices"
	"time"

	"bitcade/sim"
)

var buttons = []sim.Button{sim.A, sim.B, sim.AB}

// longestCelebration is how long a catch may keep the field away.
const longestCelebration = 10 * time.Second

// A grip is one way to tap a button.
type grip struct {
	rest     time.Duration // before the press
	hold     time.Duration
	eager    bool          // let go as soon as the display answers
	dogged   bool          // but not for a flash
	patience time.Duration // for an answer after letting go, if longer than usual
}

// The firmware notices a press after 60 ms at most, and stretches it to 36 ms or more.
const shortestHold = 62 * ms

var (
	usualGrip = grip{hold: 340 * ms, eager: true}

	// For slow loops, and those that ignore a press soon after another.
	patientGrips = []grip{
		{rest: 400 * ms, hold: 340 * ms, eager: true},
		{rest: 400 * ms, hold: 1300 * ms, eager: true, patience: 2500 * ms},
	}

	// For loops that repeat the move before its picture can be answered.
	blindHolds = []time.Duration{shortestHold, 80 * ms, 104 * ms, 134 * ms, 176 * ms, 230 * ms, 300 * ms, 400 * ms, 520 * ms, 680 * ms}
)

// A habit is what the player has learnt about one button.
type habit struct {
	grip
	stride stride // what it does away from the edges
	known  bool
	rapid  bool // it repeats while held, faster than the eye can follow

	// Searches for a better grip that found none. A few are enough to blame the program.
	unanswered, misbehaved int
}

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

// tap presses a button the way that this program wants it pressed. If the
// result looks odd it winds back and tries other grips, and keeps the first
// that gives a single step.
func (p *player) tap(b sim.Button) move {
	h, start := p.habits[b], p.mark()
	m := p.attempt(b, h.grip)
	p.overshoots = p.overshoots || len(m.path()) > 1
	if p.isNeat(m) || m.outcome == late {
		return m
	}
	end := p.mark()
	try := func(g grip) bool {
		p.rewind(start)
		other := p.attempt(b, g)
		if p.isNeat(other) {
			h.grip = g
		}
		if p.isNeat(other) || m.isIgnored() && other.outcome != late && !other.isIgnored() {
			m, end = other, p.mark()
		}
		return p.isNeat(other) || other.outcome == settled && other.to() != other.from()
	}
	const fairTries = 3
	if m.isIgnored() && h.unanswered < fairTries && !slices.ContainsFunc(patientGrips, try) {
		h.unanswered++
	}
	if !m.isIgnored() && !p.isNeat(m) && (h.misbehaved < fairTries || h.rapid && m.outcome == settled && m.landings() == 0) {
		if p.searchBlind(try, func() bool { return p.isNeat(m) }); !p.isNeat(m) {
			h.misbehaved++
		} else {
			h.misbehaved = 0
		}
	}
	p.rewind(end)
	return m
}

// searchBlind finds the shortest hold that moves the cursor and, if even that
// repeats the move, a start that gets just one turn of the loop.
func (p *player) searchBlind(moves func(grip) bool, neat func() bool) {
	i := slices.IndexFunc(blindHolds, func(hold time.Duration) bool { return moves(grip{hold: hold}) })
	for rest := 6 * ms; i == 0 && !neat() && rest <= 36*ms; rest += 6 * ms {
		moves(grip{rest: rest, hold: shortestHold})
	}
}

func (m *move) isIgnored() bool { return m.outcome == settled && len(m.path()) == 0 }

// isNeat reports whether a move is one step, and the button's usual one if that is known.
func (p *player) isNeat(m move) bool {
	h, net := p.habits[m.button], m.from().strideTo(m.to())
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

// attempt taps a button with one grip, and waits for the field to settle.
func (p *player) attempt(b sim.Button, g grip) move {
	p.wait(g.rest)
	h := p.habits[b]
	m := move{button: b, before: p.history}
	m.atBug = h.known && h.stride != still && p.cursor.plus(h.stride) == p.bug
	answered := func() bool { return p.answered(&m) }
	p.approaching = m.atBug

	p.send(sim.Hold, b)
	p.until(g.hold, func() bool { return g.eager && answered() && (!g.dogged || len(p.steps) > len(m.before.steps)) })
	p.send(sim.Release, b)
	m.released = p.now

	patience := max(g.patience, p.slowest*3/2, 400*ms)
	if m.atBug {
		patience = max(patience, p.catchPatience())
	}
	if p.until(min(patience, p.deadline-p.now), answered) && m.atBug {
		p.slowestCatch = max(p.slowestCatch, p.now-m.before.now)
	}
	p.settle(&m)
	mayOvershoot := p.overshoots || m.atBug
	if mayOvershoot && m.outcome == settled && p.cursor.strideTo(p.bug).single() && p.awaitLateStep() {
		p.settle(&m)
	}
	p.learnPace(&m)
	return m
}

// catchPatience allows for a tune that plays before anything is drawn.
func (p *player) catchPatience() time.Duration {
	if p.slowestCatch == 0 {
		return longestCelebration
	}
	return min(p.slowestCatch*3/2, longestCelebration)
}

// awaitLateStep waits for a step that is still to be shown, if there is one:
// a repeat may have taken the cursor onto the bug, and a sound be playing first.
func (p *player) awaitLateStep() bool {
	now := p.mark()
	if p.until(min(study, p.catchPatience()+p.pause(), p.deadline-p.now), func() bool { return len(p.steps) > len(now.steps) }) {
		return true
	}
	p.rewind(now)
	return false
}

func (p *player) answered(m *move) bool {
	return len(p.steps) > len(m.before.steps) || p.flashAt > m.before.now || p.cursorGone(2*glimpse)
}

// settle waits until the cursor has come to rest and the bug has been seen again.
func (p *player) settle(m *move) {
	cursorIsBack := func() bool { return p.cursorAt > max(p.flashAt, m.released) && !p.cursorGone(glimpse) }
	calm := func() bool {
		bugIsBack := p.bug == nowhere || p.bugAt > p.lastStepAt() && p.bug != p.cursor
		return cursorIsBack() && bugIsBack && p.now >= max(m.released, p.lastStepAt())+p.pause()
	}
	isCalm := p.until(min(2*time.Second, p.deadline-p.now), calm)
	if !isCalm && (m.atBug || p.cursor == m.before.bug || p.flashAt > m.before.now) {
		isCalm = p.until(min(longestCelebration, p.deadline-p.now), calm)
	}
	switch {
	case p.crash != nil:
		m.outcome = crashed
	case !isCalm && p.now+ms > p.deadline && !p.isStuck(m):
		m.outcome = late
	case !isCalm && p.cursorGone(time.Second):
		m.outcome = lost
	}
	p.approaching = false
	m.after = p.history
}

// isStuck reports whether the cursor has sat on the bug for so long that the lack of time does not matter.
func (p *player) isStuck(m *move) bool {
	return p.cursor == p.bug && p.now-m.before.now > 4*time.Second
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
