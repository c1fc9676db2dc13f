package catchthebug

import (
	"slices"
	"time"

	"bitcade/sim"
)

// A tally is what has happened in a round that should, or might, have scored.
type tally struct {
	catches []move
	strays  []move        // they put the bug to flight without landing on it
	busy    time.Duration // spent on moves
}

// isMuddled reports whether the cursor was left on a bug that stays, so that celebrations run on into
// the ending. With no score to read, a game that ends at a catch looks the same.
func (t *tally) isMuddled() bool {
	if len(t.catches) == 0 {
		return false
	}
	last := &t.catches[len(t.catches)-1]
	return last.flashed() && (last.stayed() || last.outcome == lost && !last.after.hasScore())
}

// A stage is a moment in a round: its start, or just after a catch or a stray.
type stage struct {
	moment
	tally
	ending *ending // of standing still from here; nil until that is played
}

// points is the score that an ending from here can be expected to show.
func (s *stage) points() int { return max(s.values["score"], len(s.catches)) }

// getaway is the longest that a program is expected to take between a step and its test for a catch.
const getaway = 250 * ms

// A hunter chases bugs through one round.
type hunter struct {
	*player
	tally
	awaited stay // where a roaming bug is to be met
}

// hunt adds a stage to a round for each catch or stray, until there have been enough or it cannot go on.
func (p *player) hunt(r *round, enough int) {
	p.rewind(r.stages[0].moment)
	p.deadline = r.deadline
	for h := (hunter{player: p}); !p.chart.racing && !p.isBlind() && len(r.stages) <= enough && h.reachNextStage(); {
		r.stages = append(r.stages, stage{moment: p.mark(), tally: h.tally})
	}
}

// reachNextStage plays on to the next catch or stray.
func (h *hunter) reachNextStage() bool {
	const mostSetbacks, mostTaps = 8, 24
	start, tallied := h.mark(), h.tally
	accounted := len(h.steps)
	h.awaited = stay{}
	for setbacks, taps := 0, 0; setbacks < mostSetbacks && taps < mostTaps && h.canPlay(); taps++ {
		next, ok := h.nextLeg()
		if !ok {
			return false
		}
		before := h.mark()
		switch m := h.tap(next.button); {
		case len(m.before.steps) != accounted: // an earlier move had a late step, which may have been a catch
			h.rewind(start)
			h.tally, accounted, setbacks = tallied, len(h.steps), setbacks+mostSetbacks/2
		case m.outcome == late, m.outcome == crashed && m.atBug:
			return false
		case !h.isCountable(&m, next, before):
			setbacks, h.awaited = setbacks+1, stay{}
			h.rewind(before)
			h.wait(170 * ms)
		case h.count(m, before):
			return true
		default:
			accounted = len(h.steps)
		}
	}
	return false
}

func (p *player) canPlay() bool {
	return !p.stopped() && p.now < p.deadline && !p.cursorGone(time.Second) && p.cursor != p.bug
}

// isCountable reports whether a move went as planned, and left no doubt about whether it caught the bug.
func (h *hunter) isCountable(m *move, planned leg, before moment) bool {
	onCourse := m.outcome == settled && m.to() == planned.to
	if m.landings() == 0 {
		return onCourse
	}
	if m.outcome == crashed || len(m.path()) > 1 && !onCourse && !m.flashed() {
		return false
	}
	// A bug that is about to jump may get away between the step and the test for a catch.
	arrival := m.released + h.slowest // the picture may come later, after a celebration
	if path := m.path(); len(path) > 0 {
		arrival = min(arrival, path[len(path)-1].at)
	}
	return !h.wouldJump(before, min(arrival+getaway, m.after.now))
}

// wouldJump reports whether the bug, left alone from a moment, moves by a given time.
func (p *player) wouldJump(from moment, by time.Duration) bool {
	defer p.rewind(p.mark())
	p.rewind(from)
	p.wait(by - p.now)
	p.until(study, func() bool { return p.bugAt >= by-ms }) // it may be blinking
	jumps := len(p.jumps) > len(from.jumps)
	if jumps && !p.roams { // or it was only slow to leave after a catch
		p.poll(100*ms, min(3*lull, p.deadline-p.now), p.noticeRoaming)
	}
	return jumps
}

// count adds a move to the tally, and reports whether it may have scored.
func (h *hunter) count(m move, before moment) bool {
	h.busy += m.after.now - m.before.now
	for range m.landings() {
		h.catches = append(slices.Clip(h.catches), m)
	}
	if m.landings() == 0 && m.after.bug != m.before.bug && !h.roams && !h.wouldJump(before, m.after.now) {
		h.strays = append(slices.Clip(h.strays), m)
		return true
	}
	return m.landings() > 0
}

// nextLeg chooses a tap towards the bug. For the sake of a program that compares
// only one coordinate, it comes down the column and along the row by turns.
func (h *hunter) nextLeg() (leg, bool) {
	order := buttons
	if (len(h.catches)+len(h.strays))%2 == 1 {
		order = []sim.Button{sim.AB, sim.A, sim.B}
	}
	if h.roams {
		return h.intercept(order)
	}
	route := h.route(h.bug, order)
	if len(route) == 0 {
		return leg{}, false
	}
	return route[0], true
}

// A stay is the time that a roaming bug spends on a cell.
type stay struct {
	cell        cell
	from, until time.Duration
}

// intercept walks up to a cell where the bug is going to be, and waits for it.
func (h *hunter) intercept(order []sim.Button) (leg, bool) {
	within := func(s stay) bool {
		taps := len(h.route(s.cell, order))
		lastTap := max(h.now+time.Duration(taps-1)*(h.pause()+h.slowest+shortestHold), s.from)
		return taps > 0 && lastTap+shortestHold+h.slowest+getaway < s.until
	}
	for tries := 0; !within(h.awaited); tries++ {
		if tries == 3 || !h.canPlay() {
			return leg{}, false
		}
		stays := h.forecast()
		if i := slices.IndexFunc(stays, within); i >= 0 {
			h.awaited = stays[i]
		} else {
			h.wait(min(2*time.Second, h.deadline-h.now))
		}
	}
	route := h.route(h.awaited.cell, order)
	if len(route) == 1 && !h.until(h.awaited.from+h.pause()-h.now, func() bool { return h.bug == h.awaited.cell }) {
		h.awaited = stay{} // the moves since have changed the future
	}
	return route[0], true
}

// forecast looks some seconds ahead, to see where the bug will go if left alone.
func (p *player) forecast() []stay {
	defer p.rewind(p.mark())
	stays, known := []stay{{cell: p.bug, from: p.now}}, len(p.jumps)
	p.wait(min(3*time.Second, p.deadline-p.now))
	for _, jump := range p.jumps[known:] {
		stays[len(stays)-1].until = jump.at
		stays = append(stays, stay{cell: jump.cell, from: jump.at})
	}
	stays[len(stays)-1].until = p.now
	return stays
}
