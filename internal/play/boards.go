package play

import (
	"cmp"
	"errors"
	"slices"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play/live"
	"bitcade/internal/play/timeline"
	"bitcade/internal/program"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/support/radio"
	"bitcade/sim"
)

// A Board is one of a round's. A round keeps its boards from power-on, so that one
// command line replays it: to add, remove or change one starts them all again.
type Board struct {
	Program
	About  catalogue.Game
	Target program.Target
	Place  radio.Place // which an input of the kind Move changes
}

// A settledBoard starts on the model that it was first given, whatever firmware has come since.
type settledBoard struct {
	Program
	model model.Board
}

func (b settledBoard) Start(o program.Options) (sim.Machine, program.Target, error) {
	o.Board = b.model
	return b.Program.Start(o)
}

// A seat is the timeline as one board's hands see it.
type seat struct {
	*timeline.Timeline
	board int
}

func (s seat) Send(input sim.Input) {
	input.Board = s.board
	s.Timeline.Send(input)
}

func (p *Player) handsOn(board int) live.Crowd {
	switch board = cmp.Or(board, p.chosen); {
	case board == sim.AllBoards:
		return p.hands
	case p.has(board):
		return p.hands[board-1 : board]
	}
	return nil
}

func (p *Player) has(board int) bool { return 1 <= board && board <= len(p.boards) }

// Boards returns them all as they are at present. The first is board 1.
func (p *Player) Boards() []Board {
	boards := slices.Clone(p.boards)
	for i := range boards {
		moved := p.StateOf(i + 1).Senses[sim.Move]
		boards[i].Place = radio.Place{X: moved.X, Y: moved.Y}
	}
	return boards
}

// Targets says what each board runs on.
func (p *Player) Targets() (targets []program.Target) {
	for _, b := range p.boards {
		targets = append(targets, b.Target)
	}
	return targets
}

// StateOf is what there is to show of one of the Boards.
func (p *Player) StateOf(board int) *live.State { return p.line.State(board) }

// Packets is the radio's log up to the present.
func (p *Player) Packets() *live.PacketLog { return p.line.Packets() }

// Chosen is the number of the chosen board.
func (p *Player) Chosen() int { return p.chosen }

// Choose turns to another board, if it is there, and gives up any step. Breakpoints
// are the chosen board's alone, so they are dropped unless it has the same program.
func (p *Player) Choose(board int) {
	if board == p.chosen || !p.has(board) {
		return
	}
	p.settle()
	p.dropErrand()
	p.stopWatching()
	p.listen(nil)
	if p.boards[board-1].Program != p.program {
		p.breakpoints = nil
	}
	p.turnTo(board)
}

func (p *Player) turnTo(board int) {
	b := p.boards[board-1]
	p.chosen, p.program, p.About, p.Target = board, b.Program, b.About, b.Target
	p.lines, p.coverage, p.sighting = lines{setOff: p.Now()}, nil, sighting{}
	p.debugger, p.noLines = p.Debugger()
	p.listen(p.hear)
	p.Cover(p.covering)
	p.watch(nil)
}

// Add starts a new round with one more board, which is then the chosen one.
func (p *Player) Add(source Program) error {
	if err := p.load(append(p.Boards(), Board{Program: source}), p.chosen); err != nil {
		return err
	}
	p.Choose(len(p.boards))
	return nil
}

// Remove starts a new round without a board, so those after it are numbered one lower.
// If another game becomes board 1, nothing is saved from then on.
func (p *Player) Remove(board int) error {
	if !p.has(board) || len(p.boards) == 1 {
		return errors.New("there is no such board, or it is the only one")
	}
	boards, chosen := slices.Delete(p.Boards(), board-1, board), p.chosen
	if chosen > board || chosen > len(boards) {
		chosen--
	}
	if boards[0].About.Save != p.saving.game.Save {
		p.Close()
		p.Options.Saves = nil
	}
	if boards[chosen-1].Program != p.program {
		p.breakpoints = nil
	}
	return p.load(boards, chosen)
}

// Hear gives every board a packet from outside, as a recorded input. It
// is missed while the play is paused, so it never replaces a recorded future.
func (p *Player) Hear(packet sim.Packet) {
	if !p.paused && !p.closed {
		p.line.Send(sim.Input{Kind: sim.RadioPacket, Packet: &packet, Board: sim.AllBoards})
	}
}
