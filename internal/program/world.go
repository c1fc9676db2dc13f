package program

import (
	"fmt"
	"slices"

	"bitcade/sim"
)

// A Starter is what a world needs of a [Program].
type Starter interface {
	Start(Options) (sim.Machine, Target, error)
}

// StartWorld switches on a board for each program, in radio range of one another, and says what each runs on.
// loss is a percentage. Board 1 is as Start would make it, and alone finds the saved numbers.
func StartWorld[P Starter](programs []P, o Options, loss float64) (sim.Machine, []Target, error) {
	if len(programs) < 1 || len(programs) > sim.MaxBoards {
		return nil, nil, fmt.Errorf("there can be from 1 to %d boards, not %d", sim.MaxBoards, len(programs))
	}
	var boards []sim.Machine
	var targets []Target
	closeAll := func() {
		for _, board := range boards {
			board.Close()
		}
	}
	for i, p := range programs {
		own := o
		if own.Number, own.Seed = i+1, sim.BoardSeed(o.Seed, i+1); i > 0 {
			own.Saved = nil
		}
		board, target, err := p.Start(own)
		if err != nil {
			closeAll()
			return nil, nil, err
		}
		boards, targets = append(boards, board), append(targets, target)
	}
	// Beside an emulated board a built-in game runs on one too, so that the world has snapshots.
	if !o.Lines && slices.ContainsFunc(targets, Target.HasSerial) && slices.Contains(targets, Target{}) {
		closeAll()
		o.Lines = true
		return StartWorld(programs, o, loss)
	}
	return sim.NewWorld(sim.WorldOptions{Seed: o.Seed, Loss: loss}, boards...), targets, nil
}

// Notes returns the targets' notes, each once.
func Notes(targets []Target) (notes []string) {
	for _, t := range targets {
		if t.Note != "" && !slices.Contains(notes, t.Note) {
			notes = append(notes, t.Note)
		}
	}
	return notes
}

// Flags are what a command needs, after a space, to run on the same targets. Boards of two kinds were not asked for, so need none.
func Flags(targets []Target) string {
	if slices.ContainsFunc(targets, func(t Target) bool { return t.Board != targets[0].Board }) {
		return ""
	}
	return targets[0].Flags()
}
