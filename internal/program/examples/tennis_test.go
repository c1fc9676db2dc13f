package examples_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"bitcade/internal/program"
	"bitcade/internal/program/examples/lessons/tennis"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

func TestTennisNatively(t *testing.T) {
	if err := sim.Check(tennis.Play, testdata(t, "tennis.txt")); err != nil {
		t.Error(err)
	}
	// Only one of them has the ball to serve, and with no more moves one of them soon misses it.
	serve := "wait 1s; on all; press b; on 1; expect image sad or shown \"1\" within 9s"
	if err := sim.CheckTogether(serve, tennis.Play, tennis.Play); err != nil {
		t.Error(err)
	}
}

func TestTennisShrinksTheLeadersBatAndTellsTheLoserTheScore(t *testing.T) {
	const start = `wait 1s; radio "hello 9999999"; wait 100ms; `
	const win = `radio "m%d"; wait 1s; press b; wait 2500ms; `
	const lose = `radio "b%d0100"; expect image sad within 4s; wait 1s; `
	for _, script := range []string{
		start + fmt.Sprintf(win+`expect frame 00000:00000:00000:00000:00440; `+win+`expect frame 00000:00000:00000:00000:00040`, 1, 2),
		start + fmt.Sprintf(strings.Repeat(lose, 5)+`expect text "0-5" within 4s`, 1, 2, 3, 4, 5),
	} {
		if err := sim.Check(tennis.Play, script); err != nil {
			t.Error(err)
		}
	}
}

func TestTennisMatchesEndThoughPacketsAreLost(t *testing.T) {
	for seed := range int64(10) {
		world := sim.NewWorld(sim.WorldOptions{Seed: seed, Loss: 40},
			sim.NewNative(tennis.Play, sim.Options{Seed: seed}), sim.NewNative(tennis.Play, sim.Options{Seed: sim.BoardSeed(seed, 2)}))
		playMatches(t, world, seed, 2)
	}
}

func TestTennisMatchOnBoards(t *testing.T) {
	p, err := program.Open("lessons/tennis")
	if err != nil {
		t.Fatal(err)
	}
	set := firmware.Set{hextest.LoadFirmware(t, testenv.MicroPython101(t))}
	world, _, err := program.StartWorld([]*program.Program{p, p}, program.Options{Seed: 1, Firmware: set}, 10)
	if err != nil {
		t.Fatal(err)
	}
	playMatches(t, world, 1, 1)
}

// playMatches has two players chase the ball, each with a press every so often, until enough matches have been won.
func playMatches(t *testing.T, world sim.Machine, seed int64, matches int) {
	t.Helper()
	defer world.Close()
	choices := rand.New(rand.NewPCG(uint64(seed), 0))
	var frames [2]sim.Frame
	for matches > 0 {
		if world.Now() > 10*time.Minute {
			t.Fatalf("with seed %d the play is stuck at\n%v", seed, frames)
		}
		board := choices.IntN(2)
		button := chase(frames[board], choices)
		for _, kind := range []sim.InputKind{sim.Hold, sim.Release} {
			world.Send(sim.Input{Kind: kind, Button: button, Board: board + 1})
			world.RunUntil(world.Now() + 80*time.Millisecond)
		}
		for _, event := range world.Events() {
			switch {
			case event.Kind == sim.ErrorEvent:
				t.Fatal(event.Text)
			case event.Kind == sim.FrameEvent:
				frames[event.Board-1] = event.Frame
			case event.Kind == sim.TextEvent && event.Text == "WIN":
				matches--
			}
		}
	}
}

// chase picks a button that brings the bat under the ball, or now and then one to serve with.
func chase(frame sim.Frame, choices *rand.Rand) sim.Button {
	ball, bat := -1, -1
	for y := range frame {
		for x, level := range frame[y] {
			if level == 9 {
				ball = x
			} else if level != 0 && bat < 0 {
				bat = x
			}
		}
	}
	switch {
	case ball < 0 || bat < 0:
		return 0
	case ball < bat:
		return sim.A
	case ball > bat+1:
		return sim.B
	}
	return []sim.Button{sim.A, sim.B, 0, 0, 0, 0}[choices.IntN(6)]
}
