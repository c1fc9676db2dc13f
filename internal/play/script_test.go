package play

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/program"
	"bitcade/sim"
)

func TestTheScriptReplaysThePlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := game(t, rapid.SampledFrom([]string{"asteroids", "bug", "clicker"}).Draw(t, "game"), map[string]int{"row0": 500, "best": 3})
		defer p.Close()
		var played, replayed []sim.Event
		p.Options.OnEvent = func(e sim.Event) { played = append(played, e) }
		for range 80 {
			p.wait(time.Duration(rapid.IntRange(0, 900_000).Draw(t, "µs")) * time.Microsecond)
			p.give(sim.Input{
				Kind:   rapid.SampledFrom([]sim.InputKind{sim.Hold, sim.Release, sim.Shake, sim.Tilt, sim.Type}).Draw(t, "kind"),
				Button: sim.Button(rapid.IntRange(1, 7).Draw(t, "buttons")), X: -300, Text: "a;\"#\r\x03",
			})
		}
		p.wait(time.Second)

		script, err := sim.ParseScript(p.Script())
		if err != nil {
			t.Fatal(err)
		}
		again, _, _ := p.program.Start(program.Options{Seed: script.Seed, Saved: script.Saved})
		defer again.Close()
		if err := script.Run(again, 0, func(e sim.Event) { replayed = append(replayed, e) }); err != nil {
			t.Fatal(err)
		}
		if len(played) == 0 || !slices.Equal(played, replayed) || again.Now() != p.Now() {
			t.Fatalf("played %v\nreplayed %v\nfrom %s", played, replayed, p.Script())
		}
	})
}

func TestTheScriptReadsWell(t *testing.T) {
	p := game(t, "bug", map[string]int{"row1": 2, "best": 9})
	defer p.Close()
	p.Pause()
	p.wait(1500 * time.Millisecond)
	p.Tap(sim.Input{Kind: sim.Hold, Button: sim.B})
	p.wait(70 * time.Second)
	const want = "seed 7\nsaved best 9\nsaved row1 2\nwait 1.5s\nhold b\nwait 120ms\nrelease b\nwait 1m9.88s\n"
	if got := p.Script(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEachOfABurstOfTapsMovesTheBugsCursor(t *testing.T) {
	p := game(t, "bug", nil)
	defer p.Close()
	p.Pause()
	for range 4 {
		p.hands[0].Tap(sim.Input{Kind: sim.Hold, Button: sim.A}, 0)
	}
	if p.wait(time.Second); p.State().Frame[2][3] != 3 { // four to the left of the middle, wrapping round
		t.Errorf("the cursor is not at (3, 2):\n%s", p.State().Frame.Grid())
	}
}
