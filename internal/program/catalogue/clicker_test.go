package catalogue

import (
	"slices"
	"testing"

	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

func TestReadout(t *testing.T) {
	readout := clickerGame.Readout
	readout = readout.After(sim.Event{Kind: sim.FrameEvent, Frame: sim.Frame{{4, 1, 9, 2}, {3, 6}, {4}}})
	want := []Reading{
		{Label: "Points", Value: 2914, Brief: "A earns"},
		{Label: "Level 1", Value: 63, Price: 73, Needs: 73, Advice: "needs 73 points", Brief: "B buys", CanBuy: true},
		{Label: "Level 2", Value: 4, Price: 65, Needs: 66, Advice: "needs 66 of level 1", Brief: "needs 66"},
	}
	if got := readout.Rows()[:3]; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if bugGame.Readout != nil {
		t.Error("Catch the Bug shows no numbers")
	}
}

func TestReadoutSitsOutTheEnding(t *testing.T) {
	m := sim.NewNative(clickerGame.Play, sim.Options{Saved: map[string]int{"row3": 29, "row4": 9}})
	readout := clickerGame.Readout
	var seen [][2]int
	for _, event := range simtest.Run(t, m, "press b; wait 1m; press ab; press a") {
		readout = readout.After(event)
		rows := readout.Rows()
		seen = append(seen, [2]int{rows[0].Value, rows[4].Value})
	}
	if got, want := slices.Compact(seen), [][2]int{{0, 9}, {0, 10}, {0, 0}, {1, 0}}; !slices.Equal(got, want) {
		t.Errorf("points and level 4 went %v, want %v", got, want)
	}
}
