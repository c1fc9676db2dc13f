package bug

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

// round plays with the bug's cells given as pairs of x and y.
func round(t *testing.T, script string, cells ...int) []sim.Event {
	t.Helper()
	return simtest.Run(t, sim.NewNative(Play, sim.Options{Random: simtest.Draws(cells...)}), script)
}

func TestTheBugDoesNotStartOnTheCursor(t *testing.T) {
	simtest.WantFilm(t, round(t, "", 2, 2, 4, 0), `
		0
		....9
		.....
		..3..
		.....
		.....`)
}

func TestMovesWrap(t *testing.T) {
	simtest.WantFilm(t, round(t, "press a; press a; press a; press b", 1, 0), `
		90     290    490    690
		.9...  .9...  .9...  .9...
		.....  .....  .....  .....
		.3...  3....  ....3  3....
		.....  .....  .....  .....
		.....  .....  .....  .....`)
	simtest.WantFilm(t, round(t, "press ab; press ab; press ab; shake; wait 1s", 1, 0), `
		10     210    410    610
		.9...  .9...  .93..  .9...
		.....  .....  .....  .....
		.....  .....  .....  .....
		..3..  .....  .....  .....
		.....  ..3..  .....  ..3..`)
}

func TestFingersNeedNotLandTogether(t *testing.T) {
	for start := range 20 {
		for gap := range 81 {
			for _, order := range [][2]string{{"a", "b"}, {"b", "a"}} {
				script := fmt.Sprintf("wait %dms; hold %s; wait %dms; hold %s; wait 300ms; release ab; wait 1s", start, order[0], gap, order[1])
				frames := simtest.Only(sim.FrameEvent, round(t, script, 0, 0))
				if len(frames) != 2 || frames[1].Frame != (sim.Frame{0: {9}, 3: {2: 3}}) {
					t.Fatalf("%s: wanted one move down, got %v", script, frames)
				}
			}
		}
	}
}

func TestAHeldButtonIsOneMove(t *testing.T) {
	if frames := simtest.Only(sim.FrameEvent, round(t, "press b 3s", 0, 0)); len(frames) != 2 {
		t.Errorf("wanted the start and one move, got %v", frames)
	}
}

func TestACatchFlashesBeepsAndMovesTheBug(t *testing.T) {
	events := round(t, `press a; expect text "SCORE: 1" within 30s`, 1, 2, 1, 2, 4, 4)
	simtest.WantFilm(t, events, `
		0      90     190
		.....  99999  .....
		.....  99999  .....
		.93..  99999  .3...
		.....  99999  .....
		.....  99999  ....9`)
	if tones := simtest.Only(sim.ToneEvent, events); len(tones) != 2 || tones[0].Value != 880 {
		t.Errorf("got the tones %v, want one beep", tones)
	}
}

// aLeftEachTime puts every bug just left of the cursor.
var aLeftEachTime = []int{1, 2, 0, 2, 4, 2, 3, 2, 2, 2}

const (
	happy = "00000:09090:00000:90009:09990"
	sad   = "00000:09090:00000:09990:90009"
)

func TestTheFaceTurnsHappyAtFive(t *testing.T) {
	for catches, face := range map[int]string{0: sad, 4: sad, 5: happy, 12: happy} {
		script := strings.Repeat("press a\n", catches) + fmt.Sprintf(`
			expect text "SCORE: %d\n" within 30s; expect frame %s within 0s
			wait 1m; expect frame %[2]s within 0s`, catches, face)
		round(t, script, aLeftEachTime...)
	}
}

func TestARoundLastsTwentySeconds(t *testing.T) {
	if frames := simtest.Only(sim.FrameEvent, round(t, "wait 21s", 0, 0)); frames[1].At != 20*time.Second {
		t.Errorf("the picture first changed at %v", frames[1].At)
	}
}

func TestTheHighScoreOutlastsAWorseRound(t *testing.T) {
	round(t, `
		press a; press a; wait 20s; press b # too late for the round, too early for the next
		expect text "SCORE: 2" within 10s; expect text "BEST: 2" within 10s; wait 5s; expect frame `+sad+`
		press a; expect frame .....:.....:00390:.....:.....
		expect text "SCORE: 0" within 30s; expect text "BEST: 2" within 10s`, aLeftEachTime...)
}

func TestTheBugJumpsEverySecondInTheHardRound(t *testing.T) {
	simtest.WantFilm(t, round(t, "wait 40s; press b; wait 3s", 0, 0, 4, 0, 4, 0, 2, 2, 0, 4), `
		40090  41090  42090
		....9  .....  9....
		.....  .....  .....
		..3..  ..3..  ..3..
		.....  .....  .....
		.....  9....  .....`)
}

func TestTheBugIsNeverOnTheCursor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := sim.NewNative(Play, sim.Options{Seed: rapid.Int64().Draw(t, "seed")})
		hard := rapid.Bool().Draw(t, "hard")
		script, start := simtest.RandomPlay().Draw(t, "script"), time.Duration(0)
		if hard {
			script, start = "wait 40s; press b\n"+script, 40*time.Second
		}
		for _, event := range simtest.Only(sim.FrameEvent, simtest.Run(t, m, script)) {
			levels := strings.NewReplacer("0", "", ":", "").Replace(event.Frame.String())
			inRound := event.At >= start && event.At < start+20*time.Second
			if inRound && levels != "39" && levels != "93" && levels != strings.Repeat("9", 25) {
				t.Fatalf("at %v:\n%s", event.At, event.Frame.Grid())
			}
		}
	})
}
