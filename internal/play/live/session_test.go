package live_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/games/asteroids"
	"bitcade/games/bug"
	"bitcade/games/clicker"
	"bitcade/internal/play/live"
	_ "bitcade/internal/support/simtest" // seeds rapid
	"bitcade/sim"
)

func TestTheScriptReplaysThePlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := rapid.SampledFrom([]sim.Game{asteroids.Play, bug.Play, clicker.Play}).Draw(t, "game")
		seed, saved := rapid.Int64().Draw(t, "seed"), map[string]int{"row0": 500, "best": 3}
		var played, replayed []sim.Event
		s := live.New(sim.NewNative(game, sim.Options{Seed: seed, Saved: saved}), live.Options{
			Seed: seed, Saved: saved, Native: true, OnEvent: func(e sim.Event) { played = append(played, e) },
		})
		defer s.Close()
		for range 80 {
			s.RunUntil(s.Now() + time.Duration(rapid.IntRange(0, 900_000).Draw(t, "µs"))*time.Microsecond)
			s.Send(sim.Input{
				Kind:   rapid.SampledFrom([]sim.InputKind{sim.Hold, sim.Release, sim.Shake, sim.Tilt, sim.Type}).Draw(t, "kind"),
				Button: sim.Button(rapid.IntRange(1, 7).Draw(t, "buttons")), X: -300, Text: "a;\"#\r\x03",
			})
		}
		s.RunUntil(s.Now() + time.Second)

		script, err := sim.ParseScript(s.Script())
		if err != nil {
			t.Fatal(err)
		}
		again := sim.NewNative(game, sim.Options{Seed: script.Seed, Saved: script.Saved})
		defer again.Close()
		if err := script.Run(again, 0, func(e sim.Event) { replayed = append(replayed, e) }); err != nil {
			t.Fatal(err)
		}
		if len(played) == 0 || !slices.Equal(played, replayed) || again.Now() != s.Now() {
			t.Fatalf("played %v\nreplayed %v\nfrom %s", played, replayed, s.Script())
		}
	})
}

func TestTheScriptReadsWell(t *testing.T) {
	s := live.New(&recorder{}, live.Options{Seed: 7, Saved: map[string]int{"row1": 2, "best": 9}})
	perform(s, "1500 tap b")
	const want = "seed 7\nsaved best 9\nsaved row1 2\nwait 1.5s\nhold b\nwait 120ms\nrelease b\nwait 29.88s\n"
	if got := s.Script(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEachOfABurstOfTapsMovesTheBugsCursor(t *testing.T) {
	s := live.New(sim.NewNative(bug.Play, sim.Options{Seed: 1}), live.Options{Native: true})
	defer s.Close()
	for range 4 {
		s.Tap(sim.A, 0)
	}
	s.RunUntil(time.Second)
	if s.Frame[2][3] != 3 { // four to the left of the middle, wrapping round
		t.Errorf("the cursor is not at (3, 2):\n%s", s.Frame.Grid())
	}
}

func TestCloseReportsWhatTheGameSavesOnQuitting(t *testing.T) {
	saved := map[string]int{}
	s := live.New(sim.NewNative(clicker.Play, sim.Options{}), live.Options{Native: true, OnEvent: func(e sim.Event) {
		if e.Kind == sim.SavedEvent {
			saved[e.Text] = e.Value
		}
	}})
	perform(s, taps(0, 0, 7))
	s.Close()
	if saved["row0"] != 7 {
		t.Errorf("saved %v", saved)
	}
}

func TestStateIsBoundedAndAnErrorLastsUntilASoftReboot(t *testing.T) {
	board := &recorder{}
	s := live.New(board, live.Options{})
	for i := range 5000 {
		board.events = append(board.events,
			sim.Event{Kind: sim.TextEvent, Text: fmt.Sprint(i)},
			sim.Event{Kind: sim.NoticeEvent, Text: "no radio"},
			sim.Event{Kind: sim.SerialEvent, Text: fmt.Sprintln(i)})
	}
	board.events = append(board.events, sim.Event{Kind: sim.ErrorEvent, Text: "NameError"})
	s.RunUntil(ms)
	if len(s.Texts) > 8 || s.Texts[len(s.Texts)-1] != "4999" || len(s.Notices) != 1 || len(s.Serial.Lines()) > 1000 {
		t.Errorf("texts %v, notices %v, %d serial lines", s.Texts, s.Notices, len(s.Serial.Lines()))
	}
	if s.Send(sim.Input{Kind: sim.Type, Text: "1\r"}); s.Error == nil {
		t.Error("typing cleared the error")
	}
	if s.Send(sim.Input{Kind: sim.Type, Text: "\x04"}); s.Error != nil {
		t.Error("Ctrl-D left the error")
	}
}

func TestAForkGoesItsOwnWay(t *testing.T) {
	first, second := &recorder{}, &recorder{}
	s := live.New(first, live.Options{})
	first.events = []sim.Event{{Kind: sim.SerialEvent, Text: "one\r\ntwo"}}
	s.RunUntil(ms)
	fork := s.Fork(second)
	second.events = []sim.Event{{Kind: sim.SerialEvent, Text: "\rT\n"}}
	fork.Replay(sim.Input{Kind: sim.Shake})
	fork.RunUntil(2 * ms)
	s.Send(sim.Input{Kind: sim.Light, Value: 1})

	for session, want := range map[*live.Session]string{
		s:    "[one two] seed 0 wait 1ms light 1 ",
		fork: "[one Two ] seed 0 wait 1ms shake wait 1ms ",
	} {
		if got := fmt.Sprint(session.Serial.Lines(), " ", strings.ReplaceAll(session.Script(), "\n", " ")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
