package tab

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"bitcade/internal/play"
)

const (
	slowMotion = 700 * time.Millisecond // for each line, at a speed of 1×
	longSearch = 400 * time.Millisecond // after which the page is told of it
)

// A follow is what the page's debugger asks for while it is open.
type follow struct {
	Breakpoints []play.Place `json:"breakpoints"`
	AtFirstLine bool         `json:"atFirstLine"` // of a play that is being opened
}

// followed answers a follow.
type followed struct {
	NoLines    string  `json:"noLines"`    // why there are none
	NeedsBoard bool    `json:"needsBoard"` // there will be, if it is opened again
	Moved      []moved `json:"moved"`
}

// moved is a breakpoint on a line with no code.
type moved struct {
	play.Place
	To int `json:"to"` // the next line that has some, or 0
}

// A follower is a play's side of the debugger.
type follower struct {
	runnable []play.Place
	stop     play.Stop // that the page has not been told of
	walkedAt float64   // the speed of slow motion
	movedAt  time.Time // zero once the move has ended
}

// follow opens the debugger, changes its breakpoints, or with nil closes it.
func (p *playing) follow(f *follow) {
	p.Options.StopAtErrors = f != nil
	p.Cover(f != nil)
	if f == nil {
		p.SetBreakpoints(nil)
		if p.follower = nil; p.Walking() {
			p.Resume()
		}
		return
	}
	if err := p.NoLines(); err != nil {
		p.send("followed", followed{err.Error(), errors.Is(err, play.ErrNeedsBoard), []moved{}})
		return
	}
	if p.follower == nil {
		p.follower, p.shown.stack = &follower{runnable: p.program.Lines(p.Target.Board)}, shownStack{}
	}
	places, moves := onRunnableLines(f.Breakpoints, p.follower.runnable)
	p.SetBreakpoints(places)
	p.send("followed", followed{Moved: moves})
	if f.AtFirstLine {
		p.Step(play.Into)
	}
}

func onRunnableLines(asked, runnable []play.Place) (places []play.Place, moves []moved) {
	moves = []moved{}
	for _, place := range asked {
		to := play.Place{}
		if i := slices.IndexFunc(runnable, func(r play.Place) bool { return r.File == place.File && r.Line >= place.Line }); i >= 0 {
			to = runnable[i]
			places = append(places, to)
		}
		if to != place {
			moves = append(moves, moved{place, to.Line})
		}
	}
	return places, moves
}

// A move is a request to go somewhere by lines.
type move struct {
	To    string `json:"to"`
	Scope scope  `json:"scope"` // change
	Name  string `json:"name"`
}

func (p *playing) move(m move) error {
	if p.follower == nil {
		return nil
	}
	if !p.Moving() {
		p.follower.movedAt = p.Options.Clock()
	}
	switch m.To {
	case "over":
		p.Step(play.Over)
	case "into":
		p.Step(play.Into)
	case "out":
		p.Step(play.Out)
	case "back":
		p.StepBack()
	case "breakpoint":
		p.BackToBreakpoint()
	case "change":
		p.backToChange(m.Scope, m.Name)
	case "slowly":
		p.walk()
	default:
		return fmt.Errorf("there is no move %q", m.To)
	}
	return nil
}

func (p *playing) walk() {
	speed, _ := p.Speed()
	p.follower.walkedAt = speed
	p.Walk(time.Duration(float64(slowMotion) / speed))
}

// backToChange looks for the scope again, since the program may have gone on since the page was shown it.
func (p *playing) backToChange(s scope, name string) {
	if p.Seeking() {
		return
	}
	p.Pause()
	calls := p.Calls()
	for i, call := range calls {
		isLocal := slices.ContainsFunc(call.Vars, func(v play.Variable) bool { return v.Name == name })
		if isLocal && s.is(scopeOf(calls, i)) || !isLocal && call.Globals != nil && s.is(scope{File: call.File}) {
			p.BackToChange(i, name)
			return
		}
	}
	p.send("note", fmt.Sprintf("The program cannot see that %s from where it is now.", name))
}

// tickFollower notes why the board has stopped, and has slow motion keep to the chosen speed.
func (p *playing) tickFollower(stop play.Stop) {
	if stop != 0 {
		p.follower.stop = stop
	}
	if speed, _ := p.Speed(); p.Walking() && speed != p.follower.walkedAt {
		p.walk()
	}
	p.ownUpToSearch()
}

// ownUpToSearch tells the page of a long search, during which it is shown nothing else.
func (p *playing) ownUpToSearch() {
	f, c := p.follower, &p.shown.clock
	if !p.Seeking() {
		f.movedAt = time.Time{}
	} else if !c.Searching && !f.movedAt.IsZero() && p.Options.Clock().Sub(f.movedAt) >= longSearch {
		c.Paused, c.Searching = true, true
		p.send("clock", *c)
	}
}
