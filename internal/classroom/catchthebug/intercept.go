package catchthebug

import (
	"slices"
	"time"

	"bitcade/sim"
)

// A stay is the time that a roaming bug spends on a cell.
type stay struct {
	cell        cell
	from, until time.Duration
}

// intercept walks up to a cell where the bug is going to be, and waits for it.
func (h *hunter) intercept(order []sim.Button) (leg, bool) {
	within := func(s stay) bool {
		taps := len(h.route(h.chart, s.cell, order))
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
	route := h.route(h.chart, h.awaited.cell, order)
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
