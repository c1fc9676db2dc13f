package sim_test

import (
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/support/simtest"
	"bitcade/microbit"
	"bitcade/sim"
)

// fidget uses everything that depends on time or chance.
func fidget(b *microbit.Board) {
	for {
		for start := b.RunningTime(); b.RunningTime() < start+7 && !b.ButtonA.IsPressed(); {
		}
		b.Display.SetPixel(b.Random(0, 4), b.Random(0, 4), b.ButtonA.Presses()%9+1)
		b.StartTone(b.Random(0, 900), b.Random(0, 40))
		b.Sleep(b.Random(0, 30))
	}
}

func TestEventsDoNotDependOnHowTimeIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Int64().Draw(t, "seed")
		run := func(step func() time.Duration) (events []sim.Event) {
			m := sim.NewNative(fidget, sim.Options{Seed: seed})
			defer m.Close()
			for i, kind := range []sim.InputKind{sim.Hold, sim.Release, sim.Hold, sim.Release} {
				m.Send(sim.Input{Kind: kind, Button: sim.A})
				for end := time.Duration(i+1) * 100 * time.Millisecond; m.Now() < end; {
					m.RunUntil(min(m.Now()+step(), end))
					events = append(events, m.Events()...)
				}
			}
			return events
		}
		whole := run(func() time.Duration { return time.Hour })
		pieces := run(func() time.Duration {
			return time.Duration(rapid.IntRange(1, 40).Draw(t, "step")) * 500 * time.Microsecond
		})
		if len(whole) < 10 || !slices.Equal(whole, pieces) {
			t.Fatalf("whole:\n%v\nin pieces:\n%v", whole, pieces)
		}
	})
}

func TestTimePassesForAGameThatNeverSleeps(t *testing.T) {
	for name, spin := range map[string]func(b *microbit.Board){
		"polling":    func(b *microbit.Board) { b.ButtonB.WasPressed() },
		"drawing":    func(b *microbit.Board) { b.Display.Clear() },
		"sleeping 0": func(b *microbit.Board) { b.Sleep(0) },
	} {
		m := sim.NewNative(func(b *microbit.Board) {
			for {
				spin(b)
			}
		}, sim.Options{})
		m.RunUntil(time.Second)
		if m.Close(); m.Now() != time.Second {
			t.Errorf("%s: the clock is at %v", name, m.Now())
		}
	}
	err := sim.Check(func(b *microbit.Board) {
		for !b.ButtonA.IsPressed() {
		}
		b.Print(fmt.Sprint(b.RunningTime()))
	}, `wait 2s; press a; expect serial "2001"`)
	if err != nil {
		t.Error(err)
	}
}

func TestAPictureShowsOnlyWhenTimePasses(t *testing.T) {
	events := simtest.Run(t, sim.NewNative(func(b *microbit.Board) {
		for range 3 {
			b.Display.Show(microbit.Heart)
			b.Display.Clear()
			b.Display.SetPixel(1, 0, 5)
			b.Sleep(100)
		}
	}, sim.Options{}), "wait 1s")
	got, err := json.Marshal(events)
	if want := `[{"ms":0,"frame":"05000:00000:00000:00000:00000"},{"ms":300,"finished":true}]`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestCloseSavesAndLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	saved := map[string]int{"visits": 4}
	events := simtest.Run(t, sim.NewNative(func(b *microbit.Board) {
		b.OnQuit(func() { b.Save("visits", b.Load("visits")+1) })
		defer b.Sleep(10)
		b.Sleep(1 << 62)
	}, sim.Options{Saved: saved}), "wait 1s")
	want := []sim.Event{{At: time.Second, Kind: sim.SavedEvent, Text: "visits", Value: 5}}
	if !slices.Equal(events, want) || saved["visits"] != 4 {
		t.Errorf("got %+v and %v", events, saved)
	}
	if after := runtime.NumGoroutine(); after > before {
		t.Errorf("%d goroutines became %d", before, after)
	}
}

// Recorded scripts replay only as long as a seed gives the same numbers.
func TestSeedsKeepTheirNumbers(t *testing.T) {
	dice := func(b *microbit.Board) {
		b.Print(fmt.Sprint(b.Random(1, 6), b.Random(1, 6), b.Random(0, 4), b.Random(-1000, 1000)))
	}
	for _, script := range []string{`expect serial "4 1 3 -953"`, `seed 7; expect serial "2 2 0 -665"`} {
		if err := sim.Check(dice, script); err != nil {
			t.Error(err)
		}
	}
}

func ExampleCheck() {
	light := func(b *microbit.Board) {
		for !b.ButtonA.WasPressed() {
			b.Sleep(10)
		}
		b.Display.SetPixel(2, 2, 5)
	}
	fmt.Println(sim.Check(light, "press a; expect frame .....:.....:00900:.....:00000"))
	// Output:
	// line 1: expect frame .....:.....:00900:.....:00000: not seen within 1s (board time 1.2s)
	//   wanted       seen
	//   . . . . .    0 0 0 0 0
	//   . . . . .    0 0 0 0 0
	//   0 0 9 0 0    0 0 5 0 0  <
	//   . . . . .    0 0 0 0 0
	//   0 0 0 0 0    0 0 0 0 0
}
