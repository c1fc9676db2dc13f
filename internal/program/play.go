package program

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

const (
	playTime  = time.Minute
	pressTime = 100 * time.Millisecond // as in a script

	// littleHeap is about what a V1 needs to scroll a score or to grow a list, once its heap is in pieces.
	littleHeap = 1000
)

// A TrialPlay is what came of working a program's controls at random on one board.
type TrialPlay struct {
	Board   model.Board
	Failure *Failure // nil if there was none

	// Script has what was done up to the failure, which it brings about again.
	Script []string

	HeapLeft int // the fewest bytes that were seen free, or -1 if that is not known
}

// Play runs the build for a board minute on each of its boards. The presses are the same each time.
func (b *Build) Play() []TrialPlay {
	plays := make([]TrialPlay, len(b.images))
	var playing sync.WaitGroup
	for i, image := range b.images {
		playing.Go(func() { plays[i] = image.play() })
	}
	playing.Wait()
	return plays
}

// aMove picks something to do to a board, and the release that ends it, if it needs one.
func aMove(choices *rand.Rand) (command string, inputs []sim.Input) {
	move := sim.Input{Kind: sim.Shake}
	switch n := choices.IntN(12); {
	case n < 9:
		i := n / 4
		button := []sim.Button{sim.A, sim.B, sim.AB}[i]
		return "press " + []string{"a", "b", "ab"}[i], []sim.Input{{Kind: sim.Hold, Button: button}, {Kind: sim.Release, Button: button}}
	case n < 11:
		move = sim.Input{Kind: sim.Tilt, X: 600 * (choices.IntN(3) - 1), Y: 600 * (choices.IntN(3) - 1), Z: -600}
	}
	return move.String(), []sim.Input{move}
}

func (image boardImage) play() TrialPlay {
	play := TrialPlay{Board: image.board, HeapLeft: -1}
	machine, err := image.start(trialSeed)
	if err != nil {
		return play // which the trial boot reports
	}
	defer machine.Close()
	debugger, _ := machine.Debugger() // without one, the heap is not known
	ended := false
	pass := func(length time.Duration) {
		for end := machine.Now() + length; machine.Now() < end && !ended; {
			machine.RunUntil(machine.Now() + pressTime)
			if play.Failure, ended = image.ending(machine.Events()); debugger == nil || ended {
				continue
			}
			if live, size := debugger.Heap(); size > 0 && (play.HeapLeft < 0 || size-live < play.HeapLeft) {
				play.HeapLeft = size - live
			}
		}
	}
	choices := rand.New(rand.NewPCG(trialSeed, 0))
	for pause := trialTime; ; pause = time.Duration(1+choices.IntN(8)) * pressTime {
		play.Script = append(play.Script, "wait "+pause.String())
		if pass(pause); ended || machine.Now() >= playTime {
			return play
		}
		command, inputs := aMove(choices)
		play.Script = append(play.Script, command)
		if machine.Send(inputs[0]); len(inputs) > 1 {
			pass(pressTime)
			machine.Send(inputs[1])
		}
	}
}

// Warning continues a sentence that starts with the program's name. It is "" if all went well.
func (p TrialPlay) Warning() string {
	switch {
	case p.Failure != nil:
		problem, advice, _ := strings.Cut(p.Failure.Error(), "\n")
		return strings.TrimSpace(fmt.Sprintf("%s\nThat came after %.1f s of random play.\n%s", problem, p.Failure.Event.At.Seconds(), advice))
	case 0 <= p.HeapLeft && p.HeapLeft < littleHeap:
		return fmt.Sprintf("leaves a %v little heap, and may run out of it in a longer game.", p.Board)
	}
	return ""
}
