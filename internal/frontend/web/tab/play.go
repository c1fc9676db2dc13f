package tab

import (
	"time"

	"bitcade/internal/play"
	"bitcade/internal/play/parts"
	"bitcade/internal/program"
	"bitcade/sim"
)

const (
	runningTick = 8 * time.Millisecond // half a display's frame
	restingTick = time.Second
	eagerTick   = 2 * time.Millisecond // while the answer to an input is awaited
	eagerTime   = 120 * time.Millisecond
)

// A playing is a running program, and what the page has been told of it.
type playing struct {
	*play.Player
	count     int              // of the boards
	program   *program.Program // the chosen board's
	follower  *follower        // nil unless the debugger is following its lines
	send      func(kind string, body any)
	pass      func(sim.Packet) // to the room
	lastInput time.Time
	sought    bool // the page awaits the end of a seek
	waiting   bool // for a first button or shake
	best      int
	shown     shown
	saves     pageSaves
	wirings   map[int]parts.Wiring // by board
	wanted    *wants
	sound     sound
}

func (t *Tab) start(r openRequest) (p *playing, err error) {
	p = &playing{
		count: len(t.boards), program: t.opened.program, send: t.send, pass: t.pass, wanted: &t.wanted,
		saves: pageSaves{id: r.ID, stored: r.Saved, send: t.send}, wirings: map[int]parts.Wiring{},
	}
	var programs []play.Program
	for _, s := range t.boards {
		programs = append(programs, s)
	}
	o := play.Options{
		Board: r.Board, Seed: &r.Seed, Loss: t.options.Loss, Clock: t.options.Now,
		Saves: &p.saves, SaveAhead: true, OnEvent: p.hear, Lines: r.Follow != nil,
	}
	if r.Replay != nil {
		return t.startReplay(p, programs, o, *r.Replay)
	}
	if p.Player, err = play.StartAll(programs, o); err != nil {
		return nil, err
	}
	p.Choose(r.Chosen)
	p.SetSpeed(t.speed)
	p.best = r.Saved[p.About.SavedBest]
	for board := 1; board <= p.count; board++ {
		t.around[board].surround(p, board)
	}
	p.place(r.Seats)
	if r.Wait && p.About.Timed && r.Follow == nil {
		p.waitAtFirstPicture()
	}
	return p, nil
}

func (p *playing) waitAtFirstPicture() {
	p.waiting = true
	if p.Pause(); p.State().Frame == (sim.Frame{}) {
		p.NextPicture()
	}
}

// stopWaiting lets a button or a shake start the game. The controls of time do as they always do.
func (p *playing) stopWaiting(request string) {
	switch request {
	case "down", "shake":
		if p.waiting {
			p.Resume()
		}
		p.waiting = false
	case "pause", "resume", "step", "seek", "move":
		p.waiting = false
	}
}

func (p *playing) obey(r request) error {
	p.stopWaiting(r.Type)
	switch r.Type {
	case "pause":
		p.Pause()
	case "resume":
		p.Resume()
	case "stored":
		p.saves.correct(r.ID, r.Saved)
	case "wire":
		p.wire(r.Wiring)
	case "step":
		p.NextPicture()
	case "follow":
		if r.ID == p.saves.id {
			p.follow(r.Follow)
		}
	case "move":
		return p.move(r.Move)
	case "seek":
		err := p.Seek(time.Duration(min(r.Ms, p.End().Milliseconds())) * time.Millisecond)
		p.sought, p.shown = err == nil, shown{}
		return err
	default:
		if r.On < 0 || r.On > p.count {
			return nil // it was meant for a play that has gone
		}
		input, err := p.inputOf(r)
		if err != nil {
			return err
		}
		input.Board = r.On
		p.Send(input)
		p.lastInput = p.Options.Clock()
	}
	return nil
}

func (p *playing) tick() time.Duration {
	p.chooseSound()
	stop := p.Tick()
	if remark := stop.Remark(); remark != "" {
		p.send("note", remark)
	}
	if p.follower != nil {
		p.tickFollower(stop)
	}
	if !p.Seeking() {
		p.show()
	}
	switch {
	case p.Behind():
		return 0
	case p.Paused() && !p.Walking():
		return restingTick
	case p.Options.Clock().Sub(p.lastInput) < eagerTime:
		return eagerTick
	}
	return runningTick
}
