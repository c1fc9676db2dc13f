package balance

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bitcade/games/deep"
	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

var deepReport = sync.OnceValue(NewDeepReport)

func TestEffortPays(t *testing.T) {
	r := deepReport()
	if r.Idle.Ending == nil || *r.Idle.Ending > 120*minute || 3**r.Busy.Ending > 2**r.Idle.Ending {
		t.Errorf("\n%s", r.Text())
	}
}

func TestThoughtPaysMore(t *testing.T) {
	r := deepReport()
	if planned := *r.Planner.Ending; planned < 15*minute || 4*planned > 3**r.Rhythm.Ending {
		t.Errorf("\n%s", r.Text())
	}
	for second, m := range r.plan {
		if presses := strings.Count(m.line(), "press"); presses > fastestHand {
			t.Fatalf("%d presses in second %d", presses, second)
		}
	}
}

// The way to each star is planned with the newest power and without it.
func TestEachPowerChangesTheBestPlay(t *testing.T) {
	for power := deep.Drum; power <= deep.Nap; power++ {
		var game deep.Game
		game.Begin(power)
		with, without := person.toNextStar(game), planner{person.patience, power - 1}.toNextStar(game)
		if power == deep.Drum { // the planner always clicks, but until then a click is only a point
			without = withLateClicksLeftOut(with)
		}
		if got := secondsToStar(game, without); 20*len(with) > 19*got {
			t.Errorf("%s: %d s with it, and %d s without", starNames[power], len(with), got)
		}
	}
	first := person.toNextStar(deep.Game{})
	if got := secondsToStar(deep.Game{}, withLateClicksLeftOut(first)); got > len(first)+5 {
		t.Errorf("before the drum, late clicks are worth %d s", got-len(first))
	}
}

func withLateClicksLeftOut(moves []move) []move {
	moves = slices.Clone(moves)
	for i := len(moves) - 20; i < len(moves); i++ {
		moves[i].clicks, moves[i].buy = 0, false
	}
	return moves
}

// secondsToStar makes some moves, and then waits until it can pay.
func secondsToStar(game deep.Game, moves []move) int {
	for i := 0; ; i++ {
		m := move{buy: canBuyStar(&game)}
		if i < len(moves) {
			m = moves[i]
		}
		if m.make(&game) {
			return i + 1
		}
	}
}

// These are whole plays of the real game, by the board's clock, with the announcements.
func TestEveryPlayerMeetsSomethingNewWithinTenMinutesAndWins(t *testing.T) {
	r := deepReport()
	scripts := map[string]string{
		"planner": r.Script(),
		"busy":    "repeat 1800; press a; press a; press a; press a; press b; end",
	}
	for _, late := range []string{"1ms", "2500ms", "5s", "7500ms"} {
		scripts["idle after "+late] = "wait " + late + "; repeat 10; press a; end; repeat 300; press b; wait 9800ms; end"
	}
	won := map[string]time.Duration{}
	for name, script := range scripts {
		var news []string
		var newAt time.Duration
		level := 1
		for _, event := range simtest.Run(t, sim.NewNative(deep.Play, sim.Options{}), script) {
			switch {
			case event.Kind == sim.TextEvent:
				news = append(news, event.Text)
			case event.Kind == sim.ToneEvent && level < deep.Stars && event.Value == 220*(level+1): // the first of a level is bought
				level++
			default:
				continue
			}
			if event.At-newAt >= 10*time.Minute {
				t.Errorf("%s: nothing new from %v to %v", name, newAt, event.At)
			}
			newAt = event.At
		}
		if won[name] = newAt; !strings.HasPrefix(strings.Join(news, ", "), "DRUM A, SHAKE, TILT, NAP, You won in ") {
			t.Errorf("%s: the board said %q", name, news)
		}
	}
	if 3*won["busy"] > 2*won["idle after 1ms"] {
		t.Errorf("the games took %v", won)
	}
	if planned := time.Duration(*r.Planner.Ending) * time.Second; won["planner"] < planned || won["planner"] > planned+time.Minute {
		t.Errorf("the plan takes %v, and its script %v", planned, won["planner"])
	}
}

func BenchmarkDeepReport(b *testing.B) {
	for b.Loop() {
		NewDeepReport()
	}
}
