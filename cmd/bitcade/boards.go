package main

import (
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/program"
	"bitcade/sim"
)

// boardsArgs are the programs of a command that can run several boards.
type boardsArgs struct {
	Programs []string `arg:"" name:"program" help:"asteroids, clicker-deep, bug, a .py, .hex or .go file, or a folder. Each has a board, in radio range of the others."`
	radioFlags
}

type radioFlags struct {
	Copies int     `default:"1" placeholder:"N" help:"Put each program on this many boards."`
	Loss   float64 `placeholder:"PERCENT" help:"Have each board miss this share of the radio's packets."`
}

// open returns the program of each board. A program's copies are neighbours.
func (f radioFlags) open(names []string) (programs []*program.Program, err error) {
	switch {
	case f.Copies < 1 || f.Copies > sim.MaxBoards:
		return nil, fmt.Errorf("--copies goes from 1 to %d", sim.MaxBoards)
	case f.Copies*len(names) > sim.MaxBoards:
		return nil, fmt.Errorf("that makes %d boards, and there can be up to %d", f.Copies*len(names), sim.MaxBoards)
	case !(0 <= f.Loss && f.Loss <= 100):
		return nil, fmt.Errorf("--loss is a percentage from 0 to 100, not %v", f.Loss)
	}
	opened := map[string]*program.Program{}
	for _, name := range names {
		if opened[name] == nil {
			if opened[name], err = program.Open(name); err != nil {
				return nil, err
			}
		}
		programs = append(programs, slices.Repeat([]*program.Program{opened[name]}, f.Copies)...)
	}
	return programs, nil
}

// typed gives them as on a command line.
func (a boardsArgs) typed() string {
	var words []string
	for _, name := range a.Programs {
		words = append(words, shellWord(name))
	}
	if a.Copies != 1 {
		words = append(words, fmt.Sprint("--copies ", a.Copies))
	}
	if a.Loss != 0 {
		words = append(words, fmt.Sprint("--loss ", a.Loss))
	}
	return strings.Join(words, " ")
}

// onBoard starts a line about an event of a world with its board.
func onBoard(event sim.Event, line string) string {
	if event.Board == 0 {
		return line
	}
	return fmt.Sprintf("board %d: %s", event.Board, line)
}
