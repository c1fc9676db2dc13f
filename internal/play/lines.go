package play

import (
	"errors"
	"time"

	"bitcade/internal/program"
	"bitcade/sim"
)

// A Place is a line of the program's source.
type Place = program.Place

func placeOf(step sim.Step) Place { return Place{File: step.File, Line: step.Line} }

// ErrNeedsBoard is why a built-in game has no lines, until it is started with [Options.Lines].
var ErrNeedsBoard = errors.New("this game is running as compiled Go, and its lines can be followed only on an emulated board")

// lines is a round's hold on its program's lines.
type lines struct {
	debugger sim.Debugger // nil if there are none
	noLines  error

	wanted  func(sim.Step) bool // by a step
	halted  Stop                // why the machine's clock has halted
	setOff  time.Duration       // where the latest move forwards began
	raised  *sim.Event          // the error that was last gone back to
	walk    walk
	byLines bool // it was by a line that the board came to be where it is
}

// NoLines says in plain words why the program's lines cannot be followed, or is
// nil if they can. Without lines, the methods that need them do nothing.
func (p *Player) NoLines() error {
	if p.native() {
		return ErrNeedsBoard
	}
	return p.noLines
}

// SetBreakpoints replaces the lines before which the board stops. They outlast a restart.
func (p *Player) SetBreakpoints(places []Place) {
	p.breakpoints = map[Place]bool{}
	for _, place := range places {
		p.breakpoints[place] = true
	}
	p.rewatch()
}

func (p *Player) rewatch() {
	if !p.Seeking() { // which watches in its own way, and puts this back at its end
		p.watch(p.wanted)
	}
}

// watch halts the machine at breakpoints and at wanted lines. With neither, and no coverage, it costs nothing.
func (p *Player) watch(wanted func(sim.Step) bool) {
	if p.wanted = wanted; wanted == nil && len(p.breakpoints) == 0 && p.coverage == nil {
		p.stopWatching()
	} else if p.debugger != nil {
		p.debugger.Watch(p.see)
	}
}

func (p *Player) stopWatching() {
	if p.debugger != nil {
		p.debugger.Watch(nil)
	}
}

func (p *Player) see(step sim.Step) bool {
	if p.coverage != nil {
		p.coverage.note(step)
	}
	switch {
	case p.breakpoints[placeOf(step)]:
		p.halted = Breakpoint
	case p.wanted != nil && p.wanted(step):
		p.halted = Arrived
	}
	return p.halted != 0
}

// advance lets board time pass, unless there is a reason to stop sooner.
func (p *Player) advance(until time.Duration) (stop Stop) {
	known := p.State().Error
	isOver := p.runCued(until)
	if stop, p.halted = p.halted, 0; stop != 0 {
		p.watch(p.wanted) // which frees the clock
		p.byLines = true
		return stop
	}
	if e := p.State().Error; e != known && (p.Options.StopAtErrors || p.wanted != nil) && raisedAt(e) > p.setOff {
		return Raised
	}
	if isOver {
		return Arrived
	}
	return 0
}

// raisedAt is 0 for an error that has no such moment in the program's own source.
func raisedAt(e *sim.Event) time.Duration {
	if e == nil || e.Exception == nil || e.File == "" {
		return 0
	}
	return e.Exception.RaisedAt
}

// backToRaise is an errand's end. An error is known to be uncaught only some time after it was raised.
func (p *Player) backToRaise() Stop {
	if p.line.Full() {
		return Raised
	}
	p.raised, p.errand.kind, p.byLines = p.State().Error, seeking, true
	to, _ := p.rewind(raisedAt(p.raised)) // a machine with lines has snapshots, so it cannot fail
	p.replayTo(to)
	return Raised
}

// Error returns the error that the program stands at or is just raising, or nil.
func (p *Player) Error() *sim.Event {
	if p.raised != nil && raisedAt(p.raised) == p.Now() {
		return p.raised
	}
	return p.State().Error
}

// Frame is the picture to show. The LEDs are lit a row at a time, hundreds of lines
// after a program has drawn, so between lines it is what the program has drawn.
func (p *Player) Frame() sim.Frame {
	if p.byLines {
		if drawn, known := p.debugger.Display(); known {
			return drawn
		}
	}
	return p.State().Frame
}

// A Stride is how far a step goes.
type Stride uint8

// The strides.
const (
	Into Stride = iota // to the very next line
	Over               // the next that is not in a function which this one calls
	Out                // the next after this function has returned
)

// Step pauses, and runs until a line is about to start. At power-on that is the program's first.
// Like each move by lines, it is ignored while the last is still on its way.
func (p *Player) Step(stride Stride) {
	if p.readyToMove() {
		p.beginStep(stride)
	}
}

func (p *Player) readyToMove() bool {
	if p.debugger == nil || p.errand.kind != 0 && !p.Walking() {
		return false
	}
	p.Pause()
	p.byLines = true
	return true
}

func (p *Player) beginStep(stride Stride) {
	deepest := max(len(p.debugger.Stack()), 1)
	if stride == Out {
		deepest = max(deepest-1, 1)
	}
	p.watch(func(step sim.Step) bool { return stride == Into || step.Depth <= deepest })
	hadEnded := p.hasEnded()
	p.begin(stepping, func() Stop {
		stop := p.stepOn(SameLine, func() Stop {
			if !hadEnded && p.hasEnded() {
				return Ended
			}
			return 0
		})
		if stop == SameLine && hadEnded { // it has waited for a timer's callback, or for Ctrl-D
			return Ended
		}
		return stop
	})
}

func (p *Player) hasEnded() bool { return p.State().Finished || p.State().Error != nil }

// A walk is slow motion: a step now and then, by the wall clock.
type walk struct {
	every time.Duration // 0 if there is no walk
	next  time.Time
}

// Walk pauses, and then steps into a line every so often, up to a breakpoint or the program's end.
// Any other control of time ends it.
func (p *Player) Walk(every time.Duration) {
	if p.debugger != nil {
		p.Pause()
		p.walk, p.byLines = walk{every: every}, true
	}
}

// Walking reports whether the player needs its ticks for a Walk, although it is paused.
func (p *Player) Walking() bool { return p.walk.every > 0 }

func (p *Player) walkOn() {
	if now := p.Options.Clock(); p.errand.kind == 0 && !now.Before(p.walk.next) {
		p.walk.next = now.Add(p.walk.every)
		p.beginStep(Into)
	}
}
