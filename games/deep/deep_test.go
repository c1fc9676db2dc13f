package deep

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

type rows = [Stars + 1]int

func resume(t *testing.T, script string, saved map[string]int) []sim.Event {
	t.Helper()
	return simtest.Run(t, sim.NewNative(Play, sim.Options{Saved: saved}), script)
}

func TestBuy(t *testing.T) {
	for name, c := range map[string][2]rows{
		"nothing on credit":        {{9}, {9}},
		"prices grow":              {{46}, {1, 3}},
		"the highest level first":  {{0, 10, 2}, {0, 5, 2, 1}},
		"at most half of a row":    {{0, 5}, {0, 5}},
		"a star takes all but one": {{4000, 50, 9, 2}, {0, 1, 0, 0, 1}},
		"the next star is dearer":  {{4000, 50, 9, 2, 1}, {4000, 50, 9, 2, 1}},
	} {
		g := Game{Rows: c[0]}
		if g.Buy(); g.Rows != c[1] {
			t.Errorf("%s: %v became %v, want %v", name, c[0], g.Rows, c[1])
		}
	}
}

func TestEachPowerWorksOnlyFromItsStar(t *testing.T) {
	wait := func(g *Game, seconds int) {
		for range seconds {
			g.Tick()
		}
	}
	for name, c := range map[string]struct {
		star          int
		play          func(*Game)
		before, after int // turns of level 1
	}{
		"drum":         {Drum, func(g *Game) { g.Click(); g.Click(); g.Rows[Points] = 0; wait(g, 2) }, 2, 3},
		"a ripe shake": {Shake, func(g *Game) { wait(g, 32); g.Shake(); g.Shake(); wait(g, 2) }, 34, 34 + Harvest},
		"too early":    {Shake, func(g *Game) { wait(g, 31); g.Shake(); wait(g, 1); g.Shake(); wait(g, 1) }, 33, 33},
		"too late":     {Shake, func(g *Game) { wait(g, 40); g.Shake(); wait(g, 1) }, 41, 41},
		"tilt left":    {Tilt, func(g *Game) { g.Lean = -1; wait(g, 3) }, 3, 6},
		"tilt right":   {Tilt, func(g *Game) { g.Lean = 1; wait(g, 3) }, 3, 0},
		"nap":          {Nap, func(g *Game) { wait(g, NapAfter+2) }, NapAfter + 2, NapAfter + 6},
		"B ends a nap": {Nap, func(g *Game) { wait(g, NapAfter); rows := g.Rows; g.Buy(); g.Rows = rows; wait(g, 2) }, NapAfter + 2, NapAfter + 2},
	} {
		for stars, turns := range map[int]int{c.star - 1: c.before, c.star: c.after} {
			g := Game{Rows: rows{1: 100, Stars: stars}}
			c.play(&g)
			if want := turns * 100 * (1 + stars); g.Rows[Points] != want {
				t.Errorf("%s with %d stars: %d points, want %d", name, stars, g.Rows[Points], want)
			}
		}
	}
}

func TestLeaningRightMakesGenerators(t *testing.T) {
	resume(t, `
		tilt 265 0 -989; wait 5500ms; expect frame 00000:11000:52000:00000:99900 within 0s
		tilt -265 0 -989; wait 1s; expect frame 88000:11000:52000:00000:99900 within 0s`,
		map[string]int{"row1": 1, "row2": 25, "row4": Tilt})
}

func TestTheBottomRowShowsStarsGlowAndNap(t *testing.T) {
	const above = "expect frame .....:.....:.....:.....:"
	resume(t, above+"99990; "+above+"33330 within 6s; "+above+"33338 within 12s; press a; "+
		above+"99998; shake; "+above+"99990; saw tone 1760", map[string]int{"row1": 1, "row4": Nap})
}

func TestTheBoardAnnouncesEachStar(t *testing.T) {
	for stars, word := range []string{"DRUM A", "SHAKE", "TILT", "NAP"} {
		resume(t, `press b; expect frame `+StarPicture+`; expect text "`+word+`" within 15s
			expect frame 00000:10000:00000:00000:9....`, map[string]int{"row0": Most, "row2": 7, "row4": stars})
	}
}

const (
	empty = "00000:00000:00000:00000:00000"
	cup   = "99999:99999:09990:00900:09990"
)

func TestTheEnding(t *testing.T) {
	resume(t, `
		press b; press b; expect frame .....:.....:.....:.....:99999
		expect text "You won in 31 min!" within 30s
		press a; press b; wait 1m; expect frame `+cup+`
		press ab; wait 2s; expect frame `+empty+`
		press a; expect frame 10000:00000:00000:00000:00000`,
		map[string]int{"row0": Most, "row4": Nap, "seconds": 1900})
	resume(t, "expect frame "+cup+" within 30s", map[string]int{"row4": Win})
}

func TestHoldingBothButtonsStartsOver(t *testing.T) {
	resume(t, `
		press ab 2900ms; expect frame .....:.....:.....:.....:99000 within 0s
		press ab 3100ms; wait 5s; expect frame `+empty, map[string]int{"row4": 2})
}

func TestSavesAtAStarOnceAMinuteAndOnQuitting(t *testing.T) {
	var times []time.Duration
	saved := map[string]int{}
	for _, event := range simtest.Only(sim.SavedEvent, resume(t, "press b; wait 100s", map[string]int{"row0": Most, "seconds": 7})) {
		if saved[event.Text] = event.Value; event.Text == "row0" {
			times = append(times, event.At.Truncate(10*time.Second))
		}
	}
	if len(times) != 3 || times[0] != 0 || times[1] != time.Minute || saved["row4"] != 1 || saved["row0"] != 2*(saved["seconds"]-7) {
		t.Errorf("saved %v at %v", saved, times)
	}
	resume(t, "expect frame ..100:10000:00000:00000:90000 within 0s", saved)
}

func TestAnySaveAndAnyPlayStayOnTheGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		saved := rapid.MapOf(rapid.SampledFrom([]string{"row0", "row1", "row2", "row3", "row4", "seconds"}), rapid.Int()).Draw(t, "saved")
		simtest.Run(t, sim.NewNative(Play, sim.Options{Saved: saved}), simtest.RandomPlay().Draw(t, "script"))
	})
}
