package catchthebug

import (
	"fmt"
	"slices"

	"bitcade/internal/classroom/assignment"
	"bitcade/sim"
)

var pressing = map[sim.Button]string{
	sim.A: "Pressing A", sim.B: "Pressing B", sim.AB: "Pressing A and B together", shakeControl: "Shaking",
}

// unsteered says why the controls could not be tried, if they could not.
func (e *exam) unsteered() (finding, bool) {
	switch {
	case e.isBlind():
		return unknown(e.opening(), "The cursor and the bug are equally bright, so they cannot be told apart: make the cursor dimmer."), true
	case e.drifts() || e.brightCursor && e.chart.steersBug():
		return unknown(e.idle, "The cursor moves when nothing is pressed, so the buttons could not be tried fairly."), true
	case e.losesCursor():
		return unknown(e.opening(), "The cursor cannot always be seen: draw it after clearing the display, and then sleep for 50 ms or more."), true
	}
	return finding{}, false
}

// losesCursor reports whether the cursor is dark on some cells, or the one LED that is lit is not the cursor.
func (e *exam) losesCursor() bool {
	if e.chart.dimsOut() {
		return true
	}
	onlyBrightLED := len(e.rounds) > 0 && e.rounds[0].stages[0].bug == nowhere && e.field.dim.peak > 5
	return onlyBrightLED && !slices.ContainsFunc(e.chart.moves, func(m move) bool { return len(m.path()) == 1 && !m.flashed() })
}

// drifts reports whether the cursor moved several times in the first half of the round without presses.
func (e *exam) drifts() bool {
	return len(e.idle.steps) > 2 && e.idle.steps[2].at < e.idle.began+e.idle.length()/2
}

const racingNote = "A press repeats too fast to follow: add a sleep of about 100 ms to the loop, or use was_pressed()."

// control judges what a button does away from the edges.
func (e *exam) control(b sim.Button, way stride) finding {
	if f, ok := e.unsteered(); ok {
		return f
	}
	moves := e.chart.inland(b, way)
	right, wrong := partition(moves, func(m *move) bool { return m.outcome == settled && m.stride() == way && !m.leftTrail() })
	// An error on some cells only has another cause, such as a catch.
	if len(right) > 0 {
		wrong = slices.DeleteFunc(wrong, func(m move) bool { return m.outcome != settled })
	}
	switch {
	case len(right) > 3*len(wrong):
		return pass(&right[0], "%s moves the cursor one cell %v.", pressing[b], way)
	case e.chart.racing:
		return unknown(e.anyMove(b), racingNote)
	case len(moves) == 0:
		return unknown(e.opening(), "%s could not be tried away from the edges before play stopped.", pressing[b])
	case len(wrong) > len(right):
		m := commonest(wrong)
		return fail(m, "%s %s.", pressing[b], m.instead(way)).blaming(m, "player_x", "player_y")
	}
	return unknown(&wrong[0], "%s works on some cells, but on %v it %s.", pressing[b], wrong[0].from(), wrong[0].instead(way))
}

// commonest returns the first of the moves that did what most of them did.
func commonest(moves []move) *move {
	m := bestOf(moves, func(m move) int {
		alike, _ := partition(moves, func(o *move) bool { return o.outcome == m.outcome && o.stride() == m.stride() })
		return len(alike)
	})
	return &m
}

// instead says what a move did, when it should have gone the given way.
func (m *move) instead(way stride) string {
	switch s := m.stride(); {
	case m.outcome == crashed:
		return "stopped the program with " + described(m.after.crash)
	case m.outcome == lost:
		return "made the cursor disappear"
	case s == still:
		return fmt.Sprintf("did not move the cursor %v", way)
	case s == way:
		return "left the old LED lit: clear the display before you draw"
	case s == stride{2 * way.dx, 2 * way.dy}:
		return fmt.Sprintf("moved the cursor %v, not one", s)
	case s.along(way) > 0:
		return fmt.Sprintf("moved the cursor %v, not only %v", s, way)
	default:
		return fmt.Sprintf("moved the cursor %v, not %v", s, way)
	}
}

// An edge is a side of the display that the cursor must wrap round.
type edge struct {
	name   string
	way    stride
	button sim.Button // that should lead there
}

var edges = []edge{{"left", leftward, sim.A}, {"right", rightward, sim.B}, {"bottom", downward, sim.AB}}

func (e *exam) wrap() finding {
	if f, ok := e.unsteered(); ok {
		return f
	}
	var findings []finding
	for _, edge := range edges {
		findings = append(findings, e.wrapAt(edge))
	}
	return bestOf(findings, func(f finding) int { return rank(f.verdict == assignment.Fail, f.verdict == assignment.Unknown) })
}

// wrapAt judges one edge, with whichever button leads there.
func (e *exam) wrapAt(edge edge) finding {
	b, usual, ok := e.buttonTowards(edge.way)
	if !ok {
		return unknown(e.anyMove(edge.button), "No button moves the cursor one cell towards the %s edge, so that edge could not be tried.", edge.name)
	}
	// A wrap that is off by one goes wrong a cell early.
	for _, distance := range []int{2, 1} {
		moves := e.chart.nearEdge(b, edge.way, distance)
		right, wrong := partition(moves, func(m *move) bool { return m.outcome == settled && m.stride() == usual })
		switch {
		case len(right) > len(wrong) && distance == 1:
			return pass(&right[0], "The cursor wraps round the left, right and bottom edges.")
		case len(right) > len(wrong), len(moves) == 0 && distance > 1: // on to the edge itself
		case e.chart.racing:
			return unknown(e.anyMove(b), racingNote)
		case len(wrong) > len(right):
			m := commonest(wrong)
			return fail(m, "%s on %v %s.", pressing[b], m.from(), m.atEdge(edge, m.from().plus(usual))).blaming(m, "player_x", "player_y")
		}
	}
	return unknown(e.opening(), "The cursor could not be taken across the %s edge: try it by hand.", edge.name)
}

// buttonTowards finds a button that moves one cell in a direction, at best in that direction alone.
func (e *exam) buttonTowards(way stride) (button sim.Button, usual stride, ok bool) {
	for _, b := range buttons {
		s, _ := e.chart.usualStride(b)
		if s.along(way) == 1 && (!ok || s == way && usual != way) {
			button, usual, ok = b, s, true
		}
	}
	return button, usual, ok
}

// nearEdge returns a button's moves from the cells that are some steps from
// crossing an edge, leaving out those along the other edges if it can.
func (c *chart) nearEdge(b sim.Button, way stride, distance int) []move {
	moves := c.filter(func(m *move) bool {
		fromMiddle := middle.strideTo(m.from()).along(way)
		return m.button == b && fromMiddle+distance == side/2+1
	})
	if away, _ := partition(moves, func(m *move) bool { return way.dx == 0 && inland(m.from().x) || way.dy == 0 && inland(m.from().y) }); len(away) > 0 {
		return away
	}
	return moves
}

func (m *move) atEdge(edge edge, wanted cell) string {
	switch {
	case m.outcome != settled:
		return fmt.Sprintf("should lead to %v, but %s", wanted, m.instead(edge.way))
	case m.first() == m.from():
		return fmt.Sprintf("left the cursor where it was, instead of taking it to %v", wanted)
	}
	return fmt.Sprintf("took the cursor to %v, not %v: check the numbers in the test for the %s edge", m.first(), wanted, edge.name)
}
