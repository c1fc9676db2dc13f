package asteroids

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

// flight plays with rocks given as pairs of column and level.
func flight(t *testing.T, script string, rocks ...int) []sim.Event {
	t.Helper()
	return simtest.Run(t, sim.NewNative(Play, sim.Options{Random: simtest.Draws(rocks...)}), script)
}

func TestCountdownThenARockFalls(t *testing.T) {
	simtest.WantFilm(t, flight(t, "wait 8s", 0, 6, 4, 3), `
		0      1000   2000   3000   4000
		99999  ..99.  9999.  999..  ..9..
		9....  .9.9.  ...9.  ...9.  .99..
		9999.  9..9.  ..9..  .99..  ..9..
		....9  99999  9..9.  9....  ..9..
		9999.  ...9.  .99..  9999.  .999.

		5000   5500   6000   6500   7000   7500
		6....  .....  .....  .....  .....  ....3
		.....  6....  .....  .....  .....  .....
		.....  .....  6....  .....  .....  .....
		.....  .....  .....  6....  .....  .....
		..9..  ..9..  ..9..  ..9..  6.9..  ..9..`)
}

func TestShipStopsAtTheEdges(t *testing.T) {
	simtest.WantFilm(t, flight(t, "wait 5s"+strings.Repeat("; press a; wait 300ms", 3), 2, 5), `
		5500   6000   6500
		.....  .....  .....
		..5..  .....  .....
		.....  ..5..  .....
		.....  .....  ..5..
		.9...  9....  9....`)
	simtest.WantFilm(t, flight(t, "wait 5s"+strings.Repeat("; press b; wait 300ms", 3), 2, 5), `
		5500   6000   6500
		.....  .....  .....
		..5..  .....  .....
		.....  ..5..  .....
		.....  .....  ..5..
		...9.  ....9  ....9`)
}

func TestCrash(t *testing.T) {
	simtest.WantFilm(t, flight(t, `expect text "Score: 0" within 17s`, 2, 7), `
		7000   7500   7700   7900   8100   8300
		.....  .....  .....  .....  .....  .....
		.....  .....  .....  .....  .....  .....
		.....  .....  9.9.9  8.8.8  7.7.7  6.6.6
		.....  .999.  .....  .....  .....  .....
		..7..  .9.9.  9...9  8...8  7...7  6...6

		8500   8700   8900   9100   9300   9500   10000  10500
		.....  .....  .....  .....  .....  .....  .....  .....
		.....  .....  .....  .....  .....  .....  .9.9.  ....9
		5.5.5  4.4.4  3.3.3  2.2.2  1.1.1  .....  .....  .....
		.....  .....  .....  .....  .....  .....  .999.  .....
		5...5  4...4  3...3  2...2  1...1  .....  9...9  ....9`)
}

func TestSparksStayOnTheGrid(t *testing.T) {
	simtest.WantFilm(t, flight(t, "wait 5s; press a; wait 3s", 1, 7), `
		7500   7700
		.....  .....
		.....  .....
		.....  .9.9.
		999..  .....
		9.9..  ...9.`)
}

func TestSpeedsUpFromTenPoints(t *testing.T) {
	frames := simtest.Only(sim.FrameEvent, flight(t, "wait 70s", 0, 5))[5:]
	for score, want := range map[int]int64{0: 500, 9: 500, 10: 480, 11: 460, 23: 220, 24: 200, 30: 200} {
		if got := (frames[score*5+1].At - frames[score*5].At).Milliseconds(); got != want {
			t.Errorf("at %d points a row takes %d ms, want %d", score, got, want)
		}
	}
}

func TestBestScoreAndStartingAgain(t *testing.T) {
	events := flight(t, `
		wait 13s; press b # during the explosion, which starts nothing
		expect text "Score: 2" within 10s; expect text "Best: 2" within 10s
		wait 10s; expect frame 00900:09000:99999:09000:00900
		press a; expect frame 99999:90000:99990:00009:99990 within 0s
		expect text "Score: 0" within 20s; expect text "Best: 2" within 10s`,
		0, 5, 4, 5, 2, 5, 2, 5)
	if saves := simtest.Only(sim.SavedEvent, events); len(saves) != 1 || saves[0].Text != "best" || saves[0].Value != 2 {
		t.Errorf("saved %+v, want best 2 once", saves)
	}
	if err := sim.Check(Play, `saved best 99; expect text "Best: 99" within 10m`); err != nil {
		t.Error(err)
	}
}

func TestRandomPlayStaysOnTheGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := sim.NewNative(Play, sim.Options{Seed: rapid.Int64().Draw(t, "seed")})
		simtest.Run(t, m, simtest.RandomPlay().Draw(t, "script")+"\n"+`press a; expect text "Score" within 10m`)
	})
}
