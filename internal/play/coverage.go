package play

import (
	"maps"
	"time"

	"bitcade/internal/play/timeline"
	"bitcade/sim"
)

// coverage knows when each line first ran, so it is true of any moment of the recording.
type coverage struct {
	runnable []Place
	firstRan map[Place]time.Duration

	// What was played before anyone asked is gone through again, a little in each tick.
	twin    *timeline.Timeline // nil once it has caught up
	twinEnd time.Duration
}

// Cover starts or ends the noting of which lines have run. It slows the board as a breakpoint does, and outlasts a restart.
func (p *Player) Cover(on bool) {
	if p.covering = on; on == (p.coverage != nil) || p.debugger == nil {
		return
	}
	if p.coverage = nil; on {
		p.coverage = &coverage{runnable: p.program.Lines(p.Target.Board), firstRan: map[Place]time.Duration{}}
		if p.End() > 0 && p.coverage.catchUpWith(p.line, p.chosen) != nil {
			p.coverage = nil
		}
	}
	p.rewatch()
}

func (c *coverage) catchUpWith(line *timeline.Timeline, board int) (err error) {
	if c.twin, err = line.ReplayAll(); err != nil {
		return err
	}
	debugger, err := c.twin.Debugger(board)
	if err != nil {
		return err
	}
	c.twinEnd = c.twin.End()
	debugger.Watch(func(step sim.Step) bool {
		c.note(step)
		return false
	})
	return nil
}

func (c *coverage) note(step sim.Step) {
	if first, ran := c.firstRan[placeOf(step)]; !ran || step.At < first {
		c.firstRan[placeOf(step)] = step.At
	}
}

func (c *coverage) isBehind() bool { return c != nil && c.twin != nil }

func (c *coverage) catchUp(clock func() time.Time) {
	for began := clock(); c.twin.Now() < c.twinEnd; {
		if c.twin.RunUntil(min(c.twin.Now()+stride, c.twinEnd)); clock().Sub(began) >= TickWork/2 {
			return
		}
	}
	c.twin = nil
}

// cut forgets a future that has been dropped.
func (c *coverage) cut(at time.Duration) {
	maps.DeleteFunc(c.firstRan, func(_ Place, first time.Duration) bool { return first > at })
	c.twinEnd = min(c.twinEnd, at)
}

// NeverRan returns the lines with code that have not started between power-on and the present,
// in order. known is false without Cover, and until it has gone through what was played before it.
func (p *Player) NeverRan() (places []Place, known bool) {
	c := p.coverage
	if c == nil || c.isBehind() {
		return nil, false
	}
	for _, place := range c.runnable {
		if first, ran := c.firstRan[place]; !ran || first > p.Now() {
			places = append(places, place)
		}
	}
	return places, true
}
