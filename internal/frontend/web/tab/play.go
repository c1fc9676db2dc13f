package tab

import (
	"fmt"
	"time"

	"bitcade/internal/play/timeline"
	"bitcade/internal/program"
	"bitcade/sim"
)

const (
	runningTick = 8 * time.Millisecond // half a display's frame
	restingTick = time.Second
	eagerTick   = 2 * time.Millisecond // while the answer to an input is awaited
	eagerTime   = 120 * time.Millisecond
	tickWork    = 10 * time.Millisecond // the longest that a key waits for the board to stop
	longestStep = 10 * time.Second      // of board time, in search of another picture
)

// A play is a running program, paced to the wall clock.
type play struct {
	*timeline.Timeline
	id     int
	target program.Target
	again  func() (sim.Machine, error) // starts a machine like the first
	send   func(kind string, body any)
	now    func() time.Time

	pace      pace
	paused    bool
	lastInput time.Time
	step      *step // nil unless the next picture is being sought
	shown     shown
	saves     saves
}

type step struct {
	from     sim.Frame
	deadline time.Duration
}

func (t *Tab) start(r openRequest) (*play, error) {
	source, options := t.program, program.Options{Board: r.Board, Seed: r.Seed, Saved: r.Saved, Firmware: t.firmware}
	machine, target, err := source.Start(options)
	if err != nil {
		return nil, err
	}
	p := &play{id: r.ID, target: target, send: t.send, now: t.options.Now}
	p.again = func() (sim.Machine, error) {
		machine, _, err := source.Start(options)
		return machine, err
	}
	o := timeline.Options{Start: p.again, Seed: r.Seed, Saved: r.Saved, Native: target.Board == 0, OnEvent: p.hear}
	if g, ok := gameOf(source); ok {
		o.Readout = g.NewReadout()
	}
	p.Timeline = timeline.New(machine, o)
	p.saves.reported = r.Saved
	p.pace.restart(t.speed, p.now(), 0)
	return p, nil
}

func (p *play) obey(r request) error {
	switch r.Type {
	case "pause":
		p.run()
		p.paused, p.step = true, nil
	case "resume":
		p.PlayOn()
		p.paused, p.step = false, nil
		p.setSpeed(p.pace.speed)
	case "step":
		p.paused, p.step = true, &step{p.State().Frame, p.Now() + longestStep}
	case "seek":
		return p.seek(time.Duration(min(r.Ms, p.End().Milliseconds())) * time.Millisecond)
	default:
		input, err := inputOf(r)
		if err != nil {
			return err
		}
		p.run() // so that the input lands at the moment it was made
		p.Send(input)
		p.lastInput = p.now()
	}
	return nil
}

func (p *play) setSpeed(speed float64) { p.pace.restart(speed, p.now(), p.Now()) }

func (p *play) seek(to time.Duration) error {
	p.reportSaves()
	p.paused, p.step = true, nil
	if err := p.Seek(to); err != nil {
		return err
	}
	p.saves.reported = p.Saves()
	p.shown = shown{}
	p.show()
	p.send("sought", nil)
	return nil
}

func (p *play) tick() time.Duration {
	behind := p.run()
	if p.step != nil {
		behind = p.stepOn()
	}
	p.show()
	p.reportSavesIfDue()
	switch {
	case behind:
		return 0
	case p.paused:
		return restingTick
	case p.now().Sub(p.lastInput) < eagerTime:
		return eagerTick
	}
	return runningTick
}

// run catches up with the wall clock, and reports whether it ran out of time.
func (p *play) run() (behind bool) {
	if p.paused {
		return false
	}
	const slice = 4 * time.Millisecond // of board time, between looks at the wall clock
	began := p.now()
	due := p.pace.due(began, p.Now())
	for p.Now() < due {
		if p.now().Sub(began) >= tickWork {
			return true
		}
		p.RunUntil(min(p.Now()+time.Duration(float64(slice)*max(p.pace.speed/4, 1)), due))
	}
	return false
}

// stepOn reports whether the step needs more time.
func (p *play) stepOn() bool {
	for began := p.now(); p.State().Frame == p.step.from; p.RunUntil(p.Now() + time.Millisecond) {
		if p.Now() >= p.step.deadline {
			p.send("note", fmt.Sprintf("The picture stayed the same for %v.", longestStep))
			break
		}
		if p.now().Sub(began) >= tickWork {
			return true
		}
	}
	p.step = nil
	return false
}

func (p *play) close() {
	p.reportSaves()
	p.Close()
}
