package catchthebug

import (
	"slices"
	"time"

	"bitcade/sim"
)

// survey taps the buttons on the cells that they lead to, each time from the moment of reaching that cell.
func (p *player) survey() {
	defer func() { p.caution = 0 }()
	c, start := &p.chart, p.mark()
	p.caution = 150 * ms
	c.racing = slices.ContainsFunc(buttons, func(b sim.Button) bool { return p.isRacing(start, b) })
	if c.racing {
		c.moves = p.sweep(start)
		p.rewind(start)
		c.shakes = p.tryShakes()
		return
	}
	reached, midway := map[cell]moment{p.cursor: start}, start
	for queue := []cell{start.cursor}; len(queue) > 0; queue = queue[1:] {
		for _, b := range buttons {
			if c.knows(b, queue[0]) {
				continue
			}
			p.rewind(reached[queue[0]])
			p.caution = 50*ms + time.Duration(len(c.moves)*47%150)*ms // meet the loop at all its phases
			m := p.tap(b)
			p.findHiddenStep(&m)
			c.moves = append(c.moves, m)
			if repeat := m; m.repeated() && m.landings() == 0 && m.path()[1].cell == m.first().plus(m.stride()) {
				repeat.before.cursor, repeat.before.steps = m.first(), m.after.steps[:len(m.before.steps)+1]
				c.moves = append(c.moves, repeat) // the cursor may never come to rest on that cell
			}
			p.learnt[b].stride, p.learnt[b].known = c.usualStride(b)
			if _, seen := reached[p.cursor]; !seen && m.outcome == settled {
				reached[p.cursor], queue = p.mark(), append(queue, p.cursor)
				if midway.cursor.y != middle.y && inland(p.cursor.y) {
					midway = reached[p.cursor]
				}
			}
		}
	}
	p.rewind(midway)
	c.shakes = p.tryShakes()
}

// findHiddenStep tells a step of two cells from two steps, of which the first was drawn too briefly to light.
func (p *player) findHiddenStep(m *move) {
	s := m.stride()
	if m.outcome != settled || s.along(s) != 4 {
		return
	}
	defer p.rewind(p.mark())
	between := m.from().plus(stride{s.dx / 2, s.dy / 2})
	if between != m.before.bug && slices.ContainsFunc(m.retrace(), func(t turn) bool { return lit(t.frame).has(between) && lit(t.frame).count() <= 2 }) {
		m.after.steps = slices.Concat(m.before.steps, []sighting{{at: m.before.now, cell: between}}, m.path())
	}
}

// tryShakes shakes the cursor over the top edge, if it will go.
func (p *player) tryShakes() (shakes []move) {
	for range side - 1 {
		m := p.shake()
		if shakes = append(shakes, m); m.outcome != settled || m.isIgnored() {
			break
		}
		// The firmware wants another gesture, and time, between two shakes.
		p.wait(min(1500*ms, p.deadline-p.now))
	}
	return shakes
}

// isRacing reports whether a button repeats even in the shortest press, as it
// does in a loop with is_pressed and little or no sleep.
func (p *player) isRacing(start moment, b sim.Button) bool {
	defer p.rewind(start)
	try := func(style tapStyle) move {
		p.rewind(start)
		return p.attempt(b, style)
	}
	held := try(tapStyle{hold: 300 * ms})
	if len(held.path()) < 2 && !held.flashed() {
		return false
	}
	var stops leds
	canStep := false
	for turn := range time.Duration(8) {
		longer, later := try(tapStyle{hold: shortestHold + turn*5*ms}), try(tapStyle{rest: turn * 6 * ms, hold: shortestHold})
		stops |= only(longer.to())
		canStep = canStep || !later.repeated() && later.stride().single() && later.stride().along(held.stride()) > 0
		if canStep && turn >= 3 && stops.count() < 3 {
			break
		}
	}
	p.learnt[b].rapid = held.repeated() && held.path()[1].at-held.path()[0].at < 85*ms
	return stops.count() > 3 || p.learnt[b].rapid && !canStep
}

// sweep works out a racing cursor's moves from where it stops after longer and
// longer presses: each different stop is one more repeat.
func (p *player) sweep(start moment) (moves []move) {
	for _, b := range buttons {
		var previous move
		for extra := range 18 {
			p.rewind(start)
			m := p.attempt(b, tapStyle{hold: shortestHold + time.Duration(extra)*6*ms})
			if m.outcome != settled {
				break
			}
			if extra > 0 && m.to() != previous.to() {
				repeat := m
				repeat.before.cursor = previous.to()
				repeat.before.steps = m.after.steps
				moves = append(moves, repeat)
			}
			previous = m
		}
	}
	return moves
}
