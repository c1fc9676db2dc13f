package live_test

import (
	"strings"
	"testing"

	"bitcade/internal/program/catalogue"
)

func TestFastTypingIsNotTakenForAutoRepeat(t *testing.T) {
	for _, fingers := range []string{
		taps(0, 0, 50), taps(0, 5, 50), taps(0, 30, 50), taps(0, 90, 50), taps(0, 200, 50),
		"0 tap a, " + taps(400, 2, 49),
		taps(0, 30, 25) + ", " + taps(1200, 30, 25),
		"0 tap a, 300 tap a, 390 tap a, 500 tap a, 580 tap a, " + taps(700, 130, 45),
	} {
		for i, heldKey := range []catalogue.HeldKey{catalogue.LongPress, catalogue.LongPress, catalogue.OnePress} {
			board := &recorder{}
			perform(board, i == 0, heldKey, fingers)
			if got := strings.Count(board.String(), "hold a"); got != 50 {
				t.Errorf("%d presses of 50 came from %s", got, fingers)
			}
		}
	}
}

func TestWhatAHeldKeyComesTo(t *testing.T) {
	for heldKey, want := range map[catalogue.HeldKey]int{catalogue.LongPress: 2, catalogue.ManyPresses: 50, catalogue.OnePress: 1} {
		board := &recorder{}
		perform(board, false, heldKey, "0 tap a, "+taps(400, 30, 49))
		if got := strings.Count(board.String(), "hold a"); got != want {
			t.Errorf("held key %d: %d presses, want %d", heldKey, got, want)
		}
	}
}

func TestOnePressDelaysOnlyTheTapsInDoubt(t *testing.T) {
	held := "0 tap a, " + taps(500, 33, 20)
	heldSlowly := "0 tap a, " + taps(420, 84, 9)
	for _, c := range []struct{ name, fingers, want string }{
		{"a first tap and quick ones go at once", "0 tap a, 200 tap a, 400 tap a, 700 tap b", "0 hold a, 200 hold a, 400 hold a, 700 hold b"},
		{"a slower one waits a moment", "0 tap a, 400 tap a", "0 hold a, 455 hold a"},
		{"but not once another finger lands", "0 tap a, 400 tap a, 420 tap b", "0 hold a, 420 hold a, 420 hold b"},
		{"nor once the keyboard is known", held + ", 3000 tap a, 3400 tap a", "0 hold a, 3000 hold a, 3400 hold a"},
		{"unless it keeps the keyboard's time", held + ", 3000 tap a, 3500 tap a", "0 hold a, 3000 hold a, 3553 hold a"},
		{"a slow keyboard takes one hold to learn", heldSlowly + ", 3000 tap a, " + taps(3425, 84, 9),
			"0 hold a, 475 hold a, 565 hold a, 3000 hold a"},
		{"a held shake key is one shake", strings.ReplaceAll(held, "tap a", "tap-shake -"), "0 shake"},
	} {
		board := &recorder{}
		perform(board, false, catalogue.OnePress, c.fingers)
		var got []string
		for input := range strings.SplitSeq(board.String(), ", ") {
			if !strings.Contains(input, "release") {
				got = append(got, input)
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, strings.Join(got, ", "), c.want)
		}
	}
}
