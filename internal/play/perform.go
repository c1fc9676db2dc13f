package play

import (
	"time"

	"bitcade/internal/play/record"
)

// cued is what is left of a performance.
type cued struct {
	inputs []record.Input
	end    time.Duration
}

// Perform gives a round that has just begun some recorded inputs, each at its time, and
// pauses at the end. It is a play like any other, and a person's input takes it over.
func (p *Player) Perform(inputs []record.Input, end time.Duration) {
	p.cued = &cued{inputs, record.Next(end)}
}

// Performing reports whether that is still going on.
func (p *Player) Performing() bool { return p.cued != nil }

// runCued lets time pass, and reports whether a performance has come to its end.
func (p *Player) runCued(until time.Duration) (isOver bool) {
	reach := func(t time.Duration) bool {
		p.hands.RunUntil(t)
		return p.Now() >= t && p.halted == 0
	}
	c := p.cued
	if c == nil {
		reach(until)
		return false
	}
	until = min(until, c.end)
	if c.inputs = record.Replay(c.inputs, until, reach, p.line.Send); p.halted == 0 && reach(until) && until == c.end {
		p.cued = nil
	}
	return p.cued == nil
}
