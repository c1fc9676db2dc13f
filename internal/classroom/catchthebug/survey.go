package catchthebug

import (
	"slices"
	"time"

	"bitcade/sim"
)

// survey taps every button on every cell, each time from the moment of reaching that cell.
func (p *player) survey(c *chart) {
	defer func() { p.caution = 0 }()
	start := p.mark()
	p.caution = 150 * ms
	c.racing = slices.ContainsFunc(buttons, func(b sim.Button) bool { return p.isRacing(start, b) })
	if c.racing {
		c.moves = p.sweep(start)
		p.rewind(start)
		c.shakes = p.tryShakes()
		return
	}
	reached := map[cell]moment{p.cursor: start}
	for queue := []cell{start.cursor}; len(queue) > 0; queue = queue[1:] {
		for _, b := range buttons {
			p.rewind(reached[queue[0]])
			p.caution = 50*ms + time.Duration(len(c.moves)*47%150)*ms // meet the loop at all its phases
			m := p.tap(b)
			c.moves = append(c.moves, m)
			p.learnt[b].stride, p.learnt[b].known = c.usualStride(b)
			if _, seen := reached[p.cursor]; !seen && m.outcome == settled {
				reached[p.cursor], queue = p.mark(), append(queue, p.cursor)
			}
		}
	}
	p.rewind(start)
	if there, ok := reached[middle]; ok {
		p.rewind(there)
	}
	c.shakes = p.tryShakes()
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
		longer, later := try(tapStyle{hold: shortestHold + turn*7*ms}), try(tapStyle{rest: turn * 6 * ms, hold: shortestHold})
		stops |= only(longer.to())
		canStep = canStep || !later.repeated() && later.stride().single() && later.stride().along(held.stride()) > 0
		if canStep && turn >= 3 && stops.count() < 3 {
			break
		}
	}
	p.learnt[b].rapid = held.repeated() && len(held.path()) > 3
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
