package catchthebug

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/play/record"
	"bitcade/sim"
)

// demo picks the play with the most catches, preferring one without an error.
func (e *exam) demo() assignment.Demo {
	best := bestOf(e.endings(), func(end *ending) int {
		if end.crash != nil {
			return len(end.catches)
		}
		return 2*len(end.catches) + 1
	})
	switch {
	case best != nil && len(best.catches) == 0 && len(e.crashes) > 0:
		return e.crashes[0].demo(e.crashes[0].now, 0)
	case best != nil:
		return best.demo(best.curtain(), len(best.catches))
	case len(e.rounds) > 0:
		s := bestOf(e.rounds, func(r *round) int { return len(r.stages) }).lastStage()
		return s.demo(s.now, len(s.catches))
	case e.vain != nil:
		return e.vain.demo(min(e.vain.now, 20*time.Second), 0)
	}
	return assignment.Demo{}
}

// demo gives a line of play up to a time.
func (h *history) demo(length time.Duration, catches int) assignment.Demo {
	d := assignment.Demo{Length: length, Caption: fmt.Sprintf("Bugs caught: %d.", catches), Script: h.script(h.frameCue(length))}
	for _, s := range h.shots[1:] {
		d.Events = append(d.Events, sim.Event{At: s.at, Kind: sim.FrameEvent, Frame: s.frame})
	}
	d.Events = append(d.Events, h.texts...)
	if h.crash != nil {
		d.Events = append(d.Events, *h.crash)
	}
	slices.SortStableFunc(d.Events, func(a, b sim.Event) int { return cmp.Compare(a.At, b.At) })
	d.Events = slices.DeleteFunc(d.Events, func(e sim.Event) bool { return e.At > length })
	d.Inputs = slices.DeleteFunc(slices.Clone(h.Inputs), func(i record.Input) bool { return i.At > length })
	return d
}
