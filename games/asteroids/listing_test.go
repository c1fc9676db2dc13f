package asteroids_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"bitcade/games/asteroids"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/simtest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

// The listing is its author's, so it is not in this repository.
const listingPath = "../../../shared/sources/asteroids_listing.py"

func TestSameFramesAsTheListing(t *testing.T) {
	if _, err := os.Stat(listingPath); err != nil {
		testenv.Missing(t, "the Tiny Asteroids listing at "+listingPath)
	}
	listing, err := program.Open(listingPath)
	if err != nil {
		t.Fatal(err)
	}
	// Not on 1.1.1, whose clock now and then cuts a sleep too short for a press (see docs/emulator.md).
	for name, c := range map[string]struct {
		board model.Board
		path  func(testing.TB) string
	}{
		"1.0.1": {model.V1, testenv.MicroPython101},
		"2.1.2": {model.V2, testenv.MicroPython212},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			microPython := hextest.LoadFirmware(t, c.path(t))
			options := program.Options{Board: c.board, Firmware: firmware.Set{microPython}}
			for seed, score := range []int{0, 3, 10} {
				options.Seed = int64(seed)
				board, _, err := listing.Start(options)
				if err != nil {
					t.Fatal(err)
				}
				want := fly(t, board, score)
				got := fly(t, sim.NewNative(asteroids.Play, sim.Options{Random: simtest.Draws(want.rocks...)}), score)
				compare(t, want, got)
			}
		})
	}
}

// A flight is what a pilot saw.
type flight struct {
	frames []sim.Frame
	rocks  []int // column and level of each
	text   string
}

func compare(t *testing.T, want, got flight) {
	for i := range min(len(want.frames), len(got.frames)) {
		if want.frames[i] != got.frames[i] {
			t.Fatalf("picture %d of the listing:\n%s\nof the game:\n%s", i, want.frames[i].Grid(), got.frames[i].Grid())
		}
	}
	if len(want.frames) != len(got.frames) || want.text != got.text {
		t.Fatalf("the listing showed %d pictures and %q, the game %d and %q", len(want.frames), want.text, len(got.frames), got.text)
	}
}

// fly dodges a number of rocks and steers into the next. It acts on each picture
// that has lasted 60 ms, so it does the same on any machine that shows the same.
func fly(t *testing.T, m sim.Machine, score int) (seen flight) {
	defer m.Close()
	whim := rand.New(rand.NewPCG(1, uint64(score)))
	var showing sim.Event
	for seen.text == "" {
		m.RunUntil(m.Now() + 10*time.Millisecond)
		for _, event := range m.Events() {
			switch event.Kind {
			case sim.FrameEvent:
				showing = event
			case sim.TextEvent:
				seen.text = event.Text
			case sim.ErrorEvent:
				t.Fatal(event.Text)
			default:
			}
		}
		switch age := (m.Now() - showing.At).Truncate(10 * time.Millisecond); {
		case m.Now() > 2*time.Minute:
			t.Fatal("the flight did not end")
		case age == 60*time.Millisecond && showing.Kind == sim.FrameEvent:
			seen.frames = append(seen.frames, showing.Frame)
			m.Send(sim.Input{Kind: sim.Hold, Button: seen.steer(showing.Frame, score, whim)})
		case age == 160*time.Millisecond:
			m.Send(sim.Input{Kind: sim.Release, Button: sim.AB})
		}
	}
	if len(seen.rocks) != 2*(score+1) {
		t.Fatalf("met %d rocks on the way to %q, want %d", len(seen.rocks)/2, seen.text, score+1)
	}
	return seen
}

// steer notes a new rock, and returns the buttons to press.
func (f *flight) steer(frame sim.Frame, score int, whim *rand.Rand) sim.Button {
	ship := slices.Index(frame[4][:], 9)
	for y, row := range frame[:4] {
		rock := slices.IndexFunc(row[:], func(level uint8) bool { return level >= 3 && level <= 8 })
		if rock < 0 || ship < 0 {
			continue
		}
		if y == 0 {
			f.rocks = append(f.rocks, rock, int(row[rock]))
		}
		switch crash := len(f.rocks) > 2*score; {
		case crash && rock < ship, !crash && y == 3 && rock == ship && ship > 0:
			return sim.A
		case crash && rock > ship, !crash && y == 3 && rock == ship:
			return sim.B
		case !crash && y < 2:
			return sim.Button(whim.IntN(4)) // none, A, B or both
		}
	}
	return 0
}
