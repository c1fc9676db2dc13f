package live_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/play/live"
	"bitcade/internal/program/catalogue"
	_ "bitcade/internal/support/simtest" // seeds rapid
	"bitcade/sim"
)

const ms = time.Millisecond

// A recorder is a machine that only notes what it is sent, and when.
type recorder struct {
	now    time.Duration
	times  []time.Duration
	inputs []sim.Input
}

func (r *recorder) RunUntil(t time.Duration) { r.now = max(r.now, t) }
func (r *recorder) Now() time.Duration       { return r.now }

func (r *recorder) Send(input sim.Input) {
	r.times, r.inputs = append(r.times, r.now), append(r.inputs, input)
}

func (r *recorder) String() string {
	var parts []string
	for i, input := range r.inputs {
		parts = append(parts, fmt.Sprint(r.times[i].Milliseconds(), " ", input))
	}
	return strings.Join(parts, ", ")
}

// perform does what fingers do, written as "0 tap a, 30 down b, 90 up b, 100 shake -".
func perform(board *recorder, debounced bool, heldKey catalogue.HeldKey, fingers string) {
	s := live.NewHands(board, debounced, heldKey)
	buttons := map[string]sim.Button{"a": sim.A, "b": sim.B, "ab": sim.AB, "logo": sim.Logo}
	for action := range strings.SplitSeq(fingers, ", ") {
		var at time.Duration
		var verb, button string
		if _, err := fmt.Sscanf(action, "%d %s %s", &at, &verb, &button); err != nil {
			panic(err)
		}
		s.RunUntil(at * ms)
		switch verb {
		case "tap":
			s.Tap(sim.Input{Kind: sim.Hold, Button: buttons[button]}, at*ms)
		case "tap-shake":
			s.Tap(sim.Input{Kind: sim.Shake}, at*ms)
		case "down":
			s.Send(sim.Input{Kind: sim.Hold, Button: buttons[button]})
		case "up":
			s.Send(sim.Input{Kind: sim.Release, Button: buttons[button]})
		case "shake":
			s.Send(sim.Input{Kind: sim.Shake})
		}
	}
	s.RunUntil(board.Now() + 30*time.Second)
}

// taps writes a stream of taps on A.
func taps(from, gap, count int) string {
	var actions []string
	for i := range count {
		actions = append(actions, fmt.Sprint(from+i*gap, " tap a"))
	}
	return strings.Join(actions, ", ")
}

func TestWhatFirmwareIsSent(t *testing.T) {
	for _, c := range []struct{ name, fingers, want string }{
		{"a tap lasts as long as a finger's", "10 tap a", "10 hold a, 130 release a"},
		{"a slow press is left alone", "10 down a, 900 up a", "10 hold a, 900 release a"},
		{"a brief press is stretched", "10 down a, 12 up a", "10 hold a, 80 release a"},
		{"taps queue up", "0 tap a, 1 tap a, 2 tap a",
			"0 hold a, 70 release a, 140 hold a, 210 release a, 280 hold a, 400 release a"},
		{"B waits for the A before it", "0 tap a, 1 tap a, 100 tap b",
			"0 hold a, 70 release a, 140 hold a, 210 release a, 239 hold b, 359 release b"},
		{"two fingers are down together", "0 down a, 20 up a, 60 down b, 70 up b",
			"0 hold a, 60 hold b, 130 release a, 130 release b"},
		{"a chord behind a queue stays a chord", "0 tap a, 1 tap a, 21 tap b",
			"0 hold a, 70 release a, 140 hold a, 160 hold b, 260 release a, 280 release b"},
		{"one key for both", "0 tap ab", "0 hold a, 0 hold b, 120 release a, 120 release b"},
		{"a held button does not stop the other", "0 down a, 500 tap b, 900 up a",
			"0 hold a, 500 hold b, 620 release b, 900 release a"},
		{"repeated key-downs are one press", "0 down a, 300 down a, 330 down a, 340 up a, 350 up a", "0 hold a, 340 release a"},
		{"auto-repeat is a hold that ends with it", "0 tap a, " + taps(500, 33, 101),
			"0 hold a, 120 release a, 500 hold a, 3920 release a"},
		{"so is a slow one, once its evenness shows", "0 tap a, " + taps(500, 84, 41),
			"0 hold a, 120 release a, 500 hold a, 584 release a, 654 hold a, 3980 release a"},
		{"a held shake key builds no backlog", "0 shake -, 30 shake -, 60 shake -, 90 shake -", "0 shake, 1000 shake"},
	} {
		board := &recorder{}
		perform(board, true, catalogue.LongPress, c.fingers)
		if got := board.String(); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAGoGameCatchesUpWithABurst(t *testing.T) {
	board := &recorder{}
	perform(board, false, catalogue.LongPress, taps(0, 0, 100))
	if last := board.times[len(board.times)-1]; last > 1300*ms {
		t.Errorf("100 presses took until %v", last)
	}
}

func TestNoPressIsLostOrTooBrief(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := &recorder{}
		s := live.NewHands(board, true, catalogue.LongPress)
		var down sim.Button
		var want []sim.Button
		for range rapid.IntRange(1, 60).Draw(t, "moves") {
			s.RunUntil(board.Now() + time.Duration(rapid.IntRange(0, 200_000).Draw(t, "µs"))*time.Microsecond)
			button := rapid.SampledFrom([]sim.Button{sim.A, sim.B}).Draw(t, "button")
			switch {
			case down&button != 0:
				s.Send(sim.Input{Kind: sim.Release, Button: button})
				down &^= button
				continue
			case rapid.Bool().Draw(t, "tap"):
				s.Tap(sim.Input{Kind: sim.Hold, Button: button}, time.Duration(len(want))*time.Second)
			default:
				s.Send(sim.Input{Kind: sim.Hold, Button: button})
				down |= button
			}
			want = append(want, button)
		}
		s.Send(sim.Input{Kind: sim.Release, Button: down})
		s.RunUntil(board.Now() + time.Minute)

		var got []sim.Button
		changed := map[sim.Button]time.Duration{sim.A: -time.Hour, sim.B: -time.Hour}
		down = 0
		for i, input := range board.inputs {
			at := board.times[i]
			if at%ms != 0 || at-changed[input.Button] < 70*ms || (input.Kind == sim.Hold) == (down&input.Button != 0) {
				t.Fatalf("%v at %v is out of step in %s", input, at, board)
			}
			changed[input.Button], down = at, down^input.Button
			if input.Kind == sim.Hold {
				got = append(got, input.Button)
			}
		}
		if !slices.Equal(got, want) || down != 0 || s.Busy() {
			t.Fatalf("pressed %v, but the board got %s", want, board)
		}
	})
}
