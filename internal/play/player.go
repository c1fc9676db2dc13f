// Package play is the player that every real-time front end drives: it starts a
// program, paces it to the wall clock, winds it back, follows its lines and keeps its saves.
//
// Time, the recording and the reasons to stop belong to the machine as a whole.
// What belongs to one board is in package live. Of several boards one is chosen, and
// whatever speaks of the board, its state, its lines or its sound means that one.
package play

import (
	"math/rand/v2"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play/live"
	"bitcade/internal/play/parts"
	"bitcade/internal/play/timeline"
	"bitcade/internal/program"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/radio"
	"bitcade/sim"
)

// A Program is what a player needs of a [program.Program].
type Program interface {
	Start(program.Options) (sim.Machine, program.Target, error)
	About() catalogue.Game
	Lines(model.Board) []Place
}

// Options say how to play.
type Options struct {
	Board    model.Board
	Seed     *int64  // nil picks a new one at each start
	Loss     float64 // the percentage of radio packets that each board misses
	Firmware firmware.Source
	Clock    func() time.Time // the wall clock

	Lines        bool // run where the lines can be followed, which for a built-in game is a board
	StopAtErrors bool // go back to where an error was raised, and pause there, as a step always does

	Saves     Keeper // of board 1's game; nil keeps none
	SaveAhead bool   // the keeper may be gone by Close, so is told beforehand what the game would save then

	// OnEvent, if set, sees the events of the play, but not those of a replay.
	OnEvent func(sim.Event)
}

// A Player has no goroutine, and is not safe for concurrent use. Its front end
// calls Tick as often as it wants to show something new.
type Player struct {
	Options Options
	round

	speed       float64
	breakpoints map[Place]bool
	covering    bool
	hear        func(time.Duration, []int16)
}

// A round is one play from power-on.
type round struct {
	About  catalogue.Game // this and the next are the chosen board's
	Target program.Target
	Seed   int64

	boards  []Board
	chosen  int // from 1
	program Program
	line    *timeline.Timeline
	hands   live.Crowd
	began   time.Time
	pace    pace
	paused  bool
	errand  errand
	saving  *saving
	closed  bool
	stop    Stop  // for the next Tick to report
	cued    *cued // nil unless a recording is being performed

	lines
	coverage *coverage // nil unless it is covering
	sighting sighting
}

// Start switches a program on. It may take a while, if firmware has to be fetched.
func Start(source Program, o Options) (*Player, error) { return StartAll([]Program{source}, o) }

// StartAll is as Start, with a board for each program.
func StartAll(sources []Program, o Options) (*Player, error) {
	p := &Player{Options: o, speed: 1}
	if err := p.LoadAll(sources); err != nil {
		return nil, err
	}
	return p, nil
}

// Load switches a program on in place of the chosen board's. See LoadAll.
func (p *Player) Load(source Program) error {
	boards := p.Boards()
	boards[p.chosen-1].Program = source
	return p.load(boards, p.chosen)
}

// LoadAll starts a new round with a board for each program. Boards keep their places, and
// the choice if it is still there. The round that is running is left alone if it fails.
func (p *Player) LoadAll(sources []Program) error {
	boards := append(p.Boards(), make([]Board, len(sources))...)[:len(sources)]
	for i, source := range sources {
		boards[i].Program = source
	}
	return p.load(boards, min(max(p.chosen, 1), len(boards)))
}

func (p *Player) load(boards []Board, chosen int) error {
	const seeds = 100_000 // short enough to type
	o := program.Options{Board: p.Options.Board, Lines: p.Options.Lines, Seed: rand.Int64N(seeds), Firmware: p.Options.Firmware}
	if p.Options.Seed != nil {
		o.Seed = *p.Options.Seed
	}
	if p.Options.Saves != nil {
		o.Saved = p.Options.Saves.Numbers()
	}
	loss := p.Options.Loss
	machine, targets, err := program.StartWorld(boards, o, loss)
	if err != nil {
		return err
	}
	if p.line != nil && !p.closed { // the new round starts from what this one saves on quitting
		machine.Close()
		p.Close()
		return p.load(boards, chosen)
	}
	states, settled := make([]live.State, len(boards)), make([]settledBoard, len(boards))
	for i := range boards {
		b := &boards[i]
		b.About, b.Target = b.Program.About(), targets[i]
		states[i].Readout, settled[i] = b.About.Readout, settledBoard{b.Program, b.Target.Board}
	}
	p.round = round{Seed: o.Seed, boards: boards, began: p.Options.Clock(), saving: newSaving(boards[0].About, o.Saved)}
	states[0].Saved, states[0].Notices = o.Saved, p.savingNotices()
	p.line = timeline.New(machine, timeline.Options{
		Seed: o.Seed, States: states, OnEvent: p.observe,
		Start: func() (sim.Machine, error) {
			again, _, err := program.StartWorld(settled, o, loss)
			return again, err
		},
	})
	p.liftHands()
	for i, b := range boards {
		if b.Place != (radio.Place{}) {
			p.line.Send(sim.Input{Kind: sim.Move, X: b.Place.X, Y: b.Place.Y, Board: i + 1})
		}
	}
	p.turnTo(chosen)
	return nil
}

// Restart is as if the power had been off.
func (p *Player) Restart() error { return p.load(p.Boards(), p.chosen) }

// Close switches the board off, and keeps what the game saves on quitting.
func (p *Player) Close() {
	if p.closed {
		return
	}
	if p.dropErrand(); p.native() && !p.paused {
		p.hands.Drain() // clicks made just before still count
	}
	p.liftHands()
	p.line.Close()
	p.closed = true
	p.save()
}

// native is true of every board or of none.
func (p *Player) native() bool { return p.boards[0].Target.Board == 0 }

func (p *Player) liftHands() {
	p.hands = nil
	for i, b := range p.boards {
		p.hands = append(p.hands, live.NewHands(seat{p.line, i + 1}, !p.native(), b.About.HeldKey))
	}
}

func (p *Player) observe(event sim.Event) {
	p.saving.stale = p.saving.stale || event.Kind == sim.SavedEvent || p.Options.SaveAhead && p.saving.game.SavesAtQuit
	if p.Options.OnEvent != nil {
		p.Options.OnEvent(event)
	}
}

// Send gives the board a person's input, which takes the place of any recorded future.
// An input that names no Board is for the chosen one.
func (p *Player) Send(input sim.Input) {
	board := input.Board
	input.Board = 0
	if p.Rewound() && (input.Kind == sim.Release || input == parts.Release(input.Pin)) { // of a finger that landed before the rewind
		return
	}
	p.takeOver()
	for _, hands := range p.handsOn(board) {
		hands.Send(input)
	}
}

// Tap is a Hold or a Shake from a keyboard that reports no key-ups.
func (p *Player) Tap(key sim.Input) {
	board := key.Board
	key.Board = 0
	p.takeOver()
	for _, hands := range p.handsOn(board) {
		hands.Tap(key, p.Options.Clock().Sub(p.began))
	}
}

func (p *Player) takeOver() {
	p.reachPresent()
	p.playOn()
	p.cued = nil
	p.saving.played = true
}

// playOn begins a new line of play, if the present has been reached by rewinding.
func (p *Player) playOn() {
	if p.Rewound() {
		p.line.PlayOn()
		p.cued = nil
		p.saving.had = p.numbers()
		if p.coverage != nil {
			p.coverage.cut(p.Now())
		}
		if raisedAt(p.raised) > p.Now() {
			p.raised = nil
		}
	}
}

// Busy reports whether a finger is down, or an input is waiting for its time.
func (p *Player) Busy() bool {
	for i, hands := range p.hands {
		if hands.Busy() || p.StateOf(i+1).Pressed != 0 {
			return true
		}
	}
	return false
}

// State is what there is to show of the present.
func (p *Player) State() *live.State { return p.line.State(p.chosen) }

// Now is the board time of the present.
func (p *Player) Now() time.Duration { return p.line.Now() }

// End is the latest moment that has been played.
func (p *Player) End() time.Duration { return p.line.End() }

// Rewound reports whether the present is a moment of the recording, whose future is still whole.
func (p *Player) Rewound() bool { return p.line.Rewound() }

// Debugger returns that of the machine as it is now, or says why it has none.
func (p *Player) Debugger() (sim.Debugger, error) { return p.line.Debugger(p.chosen) }

// Script returns a script that replays the round up to the present.
func (p *Player) Script() string {
	p.settle()
	return p.line.Script()
}

// Replay returns the round up to the present, to be run again on a new machine that is seen through wrap.
func (p *Player) Replay(wrap func(sim.Machine) sim.Machine) (*timeline.Timeline, error) {
	p.settle()
	return p.line.Replay(wrap)
}
