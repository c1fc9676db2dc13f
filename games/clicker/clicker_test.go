package clicker

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

func resume(t *testing.T, game sim.Game, script string, saved map[string]int) []sim.Event {
	t.Helper()
	return simtest.Run(t, sim.NewNative(game, sim.Options{Saved: saved}), script)
}

func TestTenPointsBuyAGeneratorThatMakesOneASecond(t *testing.T) {
	script := strings.Repeat("press a\n", 9) + "press b; press a; press b; wait 2s"
	for _, game := range []sim.Game{Play, PlayOriginal} {
		simtest.WantFilm(t, resume(t, game, script, nil), `
			1420   1620   2020   2220   3000   4000
			8....  9....  .1...  .....  1....  2....
			.....  .....  .....  1....  1....  1....
			.....  .....  .....  .....  .....  .....
			.....  .....  .....  .....  .....  .....
			.....  .....  .....  .....  .....  .....`)
	}
}

func TestUnitsAreOnTheLeft(t *testing.T) {
	simtest.WantFilm(t, resume(t, Play, "wait 1s", map[string]int{"row0": 2914, "row1": 63, "row2": 3}), `
		0      1000
		4192.  7792.
		36...  66...
		3....  3....
		.....  .....
		.....  .....`)
}

func TestAFullRowStaysFull(t *testing.T) {
	simtest.WantFilm(t, resume(t, Play, "press a; press a; wait 1s", map[string]int{"row0": 99998, "row1": 1 << 40, "row2": 7, "row3": -4}), `
		0      20
		89999  99999
		99999  99999
		7....  7....
		.....  .....
		.....  .....`)
}

func TestBuy(t *testing.T) {
	type rows = [Levels + 1]int
	for name, c := range map[string]struct {
		rules         Rules
		before, after rows
	}{
		"nothing on credit":         {Paced(), rows{9}, rows{9}},
		"prices grow":               {Paced(), rows{40}, rows{7, 3}},
		"the highest level first":   {Paced(), rows{0, 400, 21}, rows{0, 55, 7, 1}},
		"until nothing is left":     {Paced(), rows{90}, rows{4, 2, 1}},
		"one of each":               {Original(), rows{50, 50, 50, 50}, rows{40, 41, 41, 41, 1}},
		"ten generators is too few": {Original(), rows{0, 10}, rows{0, 10}},
		"eleven is enough":          {Original(), rows{0, 11}, rows{0, 1, 1}},
		"not into a full row":       {Original(), rows{50, Most, Most, Most, Most}, rows{50, Most, Most, Most, Most}},
	} {
		g := Game{Rules: c.rules, Rows: c.before}
		if g.Buy(); g.Rows != c.after {
			t.Errorf("%s: %v became %v, want %v", name, c.before, g.Rows, c.after)
		}
	}
}

func TestUpperLevelsAreSlower(t *testing.T) {
	g := Game{Rules: Paced(), Rows: [Levels + 1]int{3: 1, 4: 1}}
	for range 30 {
		g.Tick()
	}
	if g.Rows[2] != 15 || g.Rows[3] != 2 {
		t.Errorf("after 30 s: %v", g.Rows)
	}
}

const empty = "00000:00000:00000:00000:00000"

func TestTheEnding(t *testing.T) {
	events := resume(t, Play, `
		press b; expect frame .....:.....:.....:.....:01000
		expect text "You won in 31 min!" within 30s
		press a; press b; wait 1m; expect frame 99999:99999:09990:00900:09990
		press ab; expect frame `+empty+`
		press a; expect frame 10000:00000:00000:00000:00000`,
		map[string]int{"row3": 29, "row4": 9, "seconds": 1900})
	simtest.WantFilm(t, events, `
		1020   1170   1320   1470   1620
		..1..  .151.  15951  59595  95159
		.151.  15951  59595  95159  51.15
		15951  59595  95159  51.15  1...1
		.151.  15951  59595  95159  51.15
		..1..  .151.  15951  59595  95159`)
}

func TestHoldingBothButtonsStartsOver(t *testing.T) {
	resume(t, Play, `
		press ab 2900ms; expect frame .....:.....:.....:.....:30000 within 0s
		press ab 3100ms; wait 5s; expect frame `+empty, map[string]int{"row4": 3})
}

func TestSavesOnceAMinuteAndOnQuitting(t *testing.T) {
	var times []time.Duration
	saved := map[string]int{}
	for _, event := range simtest.Only(sim.SavedEvent, resume(t, Play, "wait 150s", map[string]int{"row1": 2, "seconds": 59})) {
		if saved[event.Text] = event.Value; event.Text == "row0" {
			times = append(times, event.At)
		}
	}
	if len(times) != 3 || times[0] != time.Minute || times[1] != 2*time.Minute || saved["row0"] != 300 || saved["seconds"] != 209 {
		t.Errorf("saved %v at %v", saved, times)
	}
	resume(t, Play, "expect frame 00300:20000:00000:00000:00000 within 0s", saved)
}

func TestCountsStayInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := Game{Rules: rapid.SampledFrom([]Rules{Paced(), Original()}).Draw(t, "rules")}
		for row := range g.Rows {
			g.Rows[row] = rapid.IntRange(0, Most).Draw(t, "count")
		}
		t.Repeat(map[string]func(*rapid.T){
			"click": func(t *rapid.T) { g.Click(rapid.IntRange(0, 20).Draw(t, "presses")) },
			"buy":   func(*rapid.T) { g.Buy() },
			"tick":  func(*rapid.T) { g.Tick() },
			"": func(t *rapid.T) {
				for _, count := range g.Rows {
					if count < 0 || count > Most {
						t.Fatalf("the rows are %v", g.Rows)
					}
				}
			},
		})
	})
}

func TestRandomPlayStaysOnTheGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		saved := rapid.MapOf(rapid.SampledFrom([]string{"row0", "row1", "row3", "row4", "seconds"}), rapid.Int()).Draw(t, "saved")
		simtest.Run(t, sim.NewNative(Play, sim.Options{Saved: saved}), simtest.RandomPlay().Draw(t, "script"))
	})
}
