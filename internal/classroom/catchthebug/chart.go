package catchthebug

import (
	"slices"

	"bitcade/sim"
)

// A chart is what each button did across the display.
type chart struct {
	moves  []move
	shakes []move
	racing bool // the cursor repeats too fast to be steered, and moves holds what could be worked out
}

// telling reports whether a move shows what its button does. A catch may upset
// the cursor, and a step onto a trail cannot be seen.
func (m *move) telling() bool {
	onBug := m.atBug || m.landings() > 0
	return m.outcome != late && (!onBug || m.outcome == settled && m.to() == m.before.bug) &&
		(!m.isIgnored() || m.before.trail == 0)
}

// dimsOut reports whether the cursor was lost without crossing an edge. A V1
// shows no dim LED in the row that follows display.clear(), so a loop that keeps
// step with the rows hides its cursor on some cells, or on all.
func (c *chart) dimsOut() bool {
	return slices.ContainsFunc(c.moves, func(m move) bool {
		usual, _ := c.usualStride(m.button)
		to := m.from().plus(usual)
		return m.outcome == lost && m.telling() && !m.flashed() && to == cell{m.from().x + usual.dx, m.from().y + usual.dy}
	})
}

// inland returns a button's moves that are away from the edges, by the
// strictest meaning that leaves any. Going the given way, a move onto an edge
// is not among them: that is where a wrap that is off by one shows.
func (c *chart) inland(b sim.Button, way stride) []move {
	along := func(at cell) bool { return (way.dx == 0 || inland(at.x)) && (way.dy == 0 || inland(at.y)) }
	for _, isAway := range []func(cell) bool{
		func(at cell) bool { return inland(at.x) && inland(at.y) && along(at.plus(way)) },
		func(at cell) bool { return along(at) && along(at.plus(way)) },
		along,
	} {
		if moves := c.filter(func(m *move) bool { return m.button == b && isAway(m.from()) }); len(moves) > 0 {
			return moves
		}
	}
	return nil
}

func (c *chart) filter(wanted func(*move) bool) []move {
	return slices.DeleteFunc(slices.Clone(c.moves), func(m move) bool { return !m.telling() || !wanted(&m) })
}

// usualStride gives what a button most often does, where no edge is in its way.
func (c *chart) usualStride(b sim.Button) (usual stride, known bool) {
	votes := map[stride]int{}
	for _, m := range c.filter(func(m *move) bool { return m.button == b && m.outcome == settled }) {
		s := m.stride()
		if votes[s]++; inland(m.from().x) && inland(m.from().y) {
			votes[s] += 2
		}
		if !known || votes[s] > votes[usual] {
			usual, known = s, true
		}
	}
	return usual, known
}

// steersBug reports whether the buttons move what was taken for the bug: against the assignment, the cursor is the brighter.
func (c *chart) steersBug() bool {
	steers, _ := partition(c.moves, func(m *move) bool { return m.after.bug != m.before.bug && m.to() == m.from() })
	return 2*len(steers) > len(c.moves)
}

// knows reports whether a button has twice made its usual single step from a cell's
// column, or from its row if the step is up or down, and never anything else.
func (c *chart) knows(b sim.Button, from cell) bool {
	usual, _ := c.usualStride(b)
	alike := c.filter(func(m *move) bool { return m.button == b && m.from().strideTo(from).along(usual) == 0 })
	return usual.single() && len(alike) >= 2 && !slices.ContainsFunc(alike, func(m move) bool { return m.outcome != settled || m.stride() != usual })
}

// leadsTo predicts a tap. It returns nowhere for one that is useless or dangerous.
func (p *player) leadsTo(from cell, b sim.Button) cell {
	c, to := &p.chart, from.plus(p.learnt[b].stride)
	if i := slices.IndexFunc(c.moves, func(m move) bool { return m.button == b && m.from() == from }); i >= 0 {
		switch m := &c.moves[i]; {
		case !m.telling():
		case m.outcome != settled:
			return nowhere
		default:
			to = m.first()
		}
	}
	if to == from || p.trail.has(to) {
		return nowhere
	}
	return to
}

// A leg is a tap on a route, and where it should lead.
type leg struct {
	button sim.Button
	to     cell
}

// route gives a shortest way from the cursor to a cell, or nil. Among equals
// it takes the buttons in the given order.
func (p *player) route(goal cell, order []sim.Button) []leg {
	routes := map[cell][]leg{p.cursor: nil}
	for queue := []cell{p.cursor}; len(queue) > 0 && routes[goal] == nil; queue = queue[1:] {
		for _, b := range order {
			to := p.leadsTo(queue[0], b)
			if _, seen := routes[to]; !seen && to != nowhere {
				routes[to], queue = append(slices.Clip(routes[queue[0]]), leg{b, to}), append(queue, to)
			}
		}
	}
	return routes[goal]
}
