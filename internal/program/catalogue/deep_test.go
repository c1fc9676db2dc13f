package catalogue

import (
	"slices"
	"strings"
	"testing"

	"bitcade/games/deep"
	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

func TestNoPowerIsToldOfBeforeItIsFound(t *testing.T) {
	told := strings.ToLower(strings.Join(append([]string{deepGame.Tagline, deepGame.HowTo}, deepGame.Rules...), " "))
	for _, power := range deepPowers[:deep.Nap] {
		if name, _, _ := strings.Cut(strings.ToLower(power), ":"); strings.Contains(told, name) {
			t.Errorf("the rules give away %q", name)
		}
	}
}

func TestDeepReadoutSitsOutEachAnnouncement(t *testing.T) {
	for stars := range deep.Win {
		m := sim.NewNative(deep.Play, sim.Options{Saved: map[string]int{"row0": deep.Most, "row2": 3, "row4": stars}})
		readout := deepGame.Readout
		var seen [][3]int
		for _, event := range simtest.Run(t, m, "wait 500ms; press b; wait 30s; press ab 4s; wait 1s") {
			readout = readout.After(event)
			rows := readout.Rows()
			seen = append(seen, [3]int{rows[2].Value, rows[deep.Stars].Value, len(readout.Found())})
		}
		if got, want := slices.Compact(seen), [][3]int{{3, stars, stars}, {0, stars + 1, stars + 1}, {}}; !slices.Equal(got, want) {
			t.Errorf("level 2, the stars and the rules found went %v, want %v", got, want)
		}
	}
}

func TestDeepReadoutSaysWhatToDo(t *testing.T) {
	for frame, want := range map[sim.Frame]string{
		{{2, 1}, {}, {}, {}, {}}:           "A earns, B buys, needs 6, needs 2, needs 4000",
		{{0, 0, 0, 4}, {1}, {}, {}, {}}:    "A earns, needs 13, needs 6, needs 2, B buys",
		{{}, {1}, {}, {}, {9, 9, 8}}:       "A earns, needs 13, needs 6, needs 2, Shake now",
		{{}, {1}, {}, {}, {3, 3, 3, 3, 6}}: "napping, needs 13, needs 6, needs 2, needs 99999",
		{{}, {1}, {}, {}, {9, 9, 9, 9, 9}}: "A earns, needs 13, needs 6, needs 2, You won",
	} {
		var briefs []string
		for _, row := range deepGame.Readout.After(sim.Event{Kind: sim.FrameEvent, Frame: frame}).Rows() {
			briefs = append(briefs, row.Brief)
		}
		if got := strings.Join(briefs, ", "); got != want {
			t.Errorf("%v: got %q, want %q", frame, got, want)
		}
	}
}
