package play

import (
	"time"

	"bitcade/internal/play/timeline"
	"bitcade/sim"
)

// StepBack pauses, and goes back to the start of the last line before the present.
func (p *Player) StepBack() {
	p.search(Arrived, func(sim.Step) bool { return true }, nil)
}

// BackToBreakpoint pauses, and goes back to when a line with a breakpoint last started.
func (p *Player) BackToBreakpoint() {
	p.search(Breakpoint, func(step sim.Step) bool { return p.breakpoints[placeOf(step)] }, nil)
}

// BackToChange pauses, and goes back to the line that last changed a variable of one of
// the Calls. It stops just before the change, so the variable has its earlier value.
func (p *Player) BackToChange(call int, name string) {
	if !p.readyToMove() {
		return
	}
	stack, origin := p.stack()
	v, ok := variableIn(stack, call, name)
	present, known := v.valueIn(stack)
	if !ok || !known {
		p.stop = NotFound
		return
	}
	hasOtherValue := func() bool {
		value, known := v.valueIn(p.debugger.Stack())
		return known && value != present
	}
	p.search(Arrived, func(step sim.Step) bool { return step.At <= origin && hasOtherValue() }, func(from sim.Step) bool {
		return p.pinDown(from, origin, func() bool {
			value, known := v.valueIn(p.debugger.Stack())
			return known && value == present
		})
	})
}

// search goes to the last step before the present that matches, and from there lets
// refine go on, unless that is nil. It may take as long as the play has, so Pause gives it up.
func (p *Player) search(found Stop, matches func(sim.Step) bool, refine func(sim.Step) bool) {
	if !p.readyToMove() {
		return
	}
	if p.line.Full() {
		p.stop = NotFound
		return
	}
	p.begin(searching, func() Stop {
		origin, wasRewound := p.line.Mark(), p.Rewound()
		if step, ok := p.backToLast(matches); ok && (refine == nil || refine(step)) {
			return found
		}
		p.line.Return(origin)
		if !wasRewound {
			p.playOn()
		}
		return NotFound
	})
}

// backToLast replays the stretches between checkpoints, the latest first, and ends on the step that it returns.
func (p *Player) backToLast(matches func(sim.Step) bool) (last sim.Step, found bool) {
	endedAt := p.State().EndedAt
	for end := p.Now() - 1; end > 0; {
		_, _ = p.rewind(end - 1) // a machine with lines has snapshots, so it cannot fail
		start := p.Now()
		p.debugger.Watch(func(step sim.Step) bool {
			if matches(step) {
				last, found = step, true
			}
			return false
		})
		var near timeline.Mark // just before the last step, which saves a second replay
		for p.Now() < end {
			mark, from := p.line.Mark(), p.Now()
			if p.line.RunUntil(min(from+replayStride, end)); last.At > from {
				near = mark
			}
			if !p.breathe() {
				return last, false
			}
		}
		if found {
			p.stopWatching()
			p.line.Return(near)
			return last, p.replayTo(last.At)
		}
		if end = start; endedAt != 0 { // no line has run of late, so none is waiting on a timer
			end = min(end, endedAt)
		}
	}
	return last, false
}

// pinDown goes on from the last step before a change to the line that made it. That
// is another one if the step's function has returned meanwhile, as in x = f().
func (p *Player) pinDown(from sim.Step, limit time.Duration, hasChanged func() bool) bool {
	const finest = 100 * time.Nanosecond // far less than any bytecode takes
	if from.Depth == 1 {
		return true
	}
	start := p.line.Mark()
	next := limit
	p.debugger.Watch(func(step sim.Step) bool {
		next = min(next, step.At)
		return false
	})
	for p.Now() < next {
		if p.line.RunUntil(min(p.Now()+time.Millisecond, next)); !p.breathe() {
			return false
		}
	}
	p.stopWatching()
	p.line.Return(start)
	for before := start; next-p.Now() > finest; {
		if !p.replayTo((p.Now() + next) / 2) {
			return false
		}
		if hasChanged() {
			next = p.Now()
			p.line.Return(before)
		} else {
			before = p.line.Mark()
		}
	}
	if stack := p.debugger.Stack(); len(stack) == 0 || len(stack) == from.Depth && stack[0].Line == from.Line {
		p.line.Return(start)
	}
	return true
}
