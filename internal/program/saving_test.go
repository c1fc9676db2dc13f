package program

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/sim"
)

func TestTranslatedGameReportsItsSaves(t *testing.T) {
	const game = `package game

import "bitcade/microbit"

func Play(b *microbit.Board) {
	for {
		b.Sleep(700)
		b.Save("count", b.Load("count")+1)
	}
}
`
	p := must(FromFile("game.go", []byte(game)))(t)
	machine, _, err := p.Start(Options{Firmware: debianV1(t), Saved: map[string]int{"count": 40, "other": 1}})
	if err != nil {
		t.Fatal(err)
	}
	saves := func(step time.Duration) (found []string) {
		for machine.Now() < 2*time.Second {
			machine.RunUntil(machine.Now() + step)
			for _, event := range machine.Events() {
				if event.Kind == sim.SavedEvent {
					found = append(found, fmt.Sprintf("%v %s=%d", event.At, event.Text, event.Value))
				}
			}
		}
		return found
	}
	rewinder := machine.(interface {
		Snapshot() any
		Restore(any)
	})
	start := rewinder.Snapshot()
	inOneStep := saves(2 * time.Second)
	if len(inOneStep) != 2 || !strings.HasSuffix(inOneStep[0], " count=41") || !strings.HasSuffix(inOneStep[1], " count=42") {
		t.Errorf("got %q", inOneStep)
	}
	rewinder.Restore(start)
	if got := saves(16 * time.Millisecond); !slices.Equal(got, inOneStep) {
		t.Errorf("in small steps got %q, in one %q", got, inOneStep)
	}
}
