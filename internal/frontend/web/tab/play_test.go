package tab

import (
	"bytes"
	"image/gif"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/games/bug"
	"bitcade/internal/play"
	"bitcade/sim"
)

func TestBoardTimeFollowsTheSpeed(t *testing.T) {
	for speed, want := range map[float64]int64{0.25: 1500, 1: 3000, 20: 41000} {
		p := playingGame(t, "bug", nil)
		p.wait(time.Second)
		p.send("speed", fields{"speed": speed})
		p.wait(2 * time.Second)
		p.send("pause", nil)
		p.wait(time.Second)
		if c := p.clock(); c.Ms != want || !c.Paused || c.Reached != 0 {
			t.Errorf("at %v× the clock is %+v, want %d ms", speed, c, want)
		}
	}
}

func TestAGameDoesNotRaceAfterAStall(t *testing.T) {
	p := playingGame(t, "asteroids", nil)
	p.now = p.now.Add(time.Hour)
	p.send("pause", nil)
	if ms := p.clock().Ms; ms != 250 {
		t.Errorf("the board ran %d ms", ms)
	}
}

func TestASlowComputerOwnsUp(t *testing.T) {
	p := playingGame(t, "bug", nil)
	p.send("speed", fields{"speed": 20})
	p.cost = 4 * time.Millisecond
	p.wait(3 * time.Second)
	if reached := p.clock().Reached; reached <= 0 || reached > 5 {
		t.Errorf("reached %v×", reached)
	}
}

func TestStepStopsAtTheNextPicture(t *testing.T) {
	p := playingGame(t, "asteroids", nil)
	p.wait(300 * time.Millisecond)
	for _, want := range []int64{1000, 2000} {
		before := p.view().Frame
		p.send("step", nil)
		if c := p.clock(); c.Ms != want || !c.Paused || p.view().Frame == before {
			t.Fatalf("stepped to %+v, want %d ms and another picture", c, want)
		}
	}

	still := playingGame(t, "clicker", nil)
	still.send("step", nil)
	if note := latest[string](still, "note"); !strings.Contains(note, "stayed the same for 10s") {
		t.Error(note)
	}
}

func TestAPressWhilePausedCountsAtTheNextStep(t *testing.T) {
	p := playingGame(t, "clicker", nil)
	p.wait(time.Second)
	p.send("pause", nil)
	p.press("a", 1)
	p.send("step", nil)
	if points := p.view().Readout[0].Value; points != 1 {
		t.Errorf("%d points", points)
	}
}

func TestTonesComeWithTheirTimesButNotFromAReplay(t *testing.T) {
	p := playingGame(t, "clicker", map[string]int{"row0": 10})
	p.wait(time.Second)
	p.press("b", 1)
	p.send("seek", fields{"ms": 0})
	p.send("seek", fields{"ms": 1200})
	got := p.replies["tones"]
	if len(got) != 2 || string(got[0]) != `[{"ms":1020,"hz":440}]` || string(got[1]) != `[{"ms":1080,"hz":0}]` {
		t.Errorf("tones: %s", got)
	}
}

func TestASaveIsChosenAgainIfThePageHasAnother(t *testing.T) {
	p := playingGame(t, "clicker", map[string]int{"row0": 5})
	want := func(over, points int) {
		t.Helper()
		if got := latest[saved](p, "saved"); got.Over["row0"] != over || got.Numbers["row0"] != points || got.Always {
			t.Fatalf("saved %+v, want %d over %d", got, points, over)
		}
	}
	p.press("a", 3)
	want(7, 8) // long before the game's own save, which comes after a minute
	p.send("stored", fields{"saved": fields{"row0": 6}})
	want(6, 8)
	p.send("stored", fields{"saved": fields{"row0": 9}})
	if want(9, 0); !slices.Contains(p.view().Notices, play.OutdoneNotice) {
		t.Errorf("the page is told %q", p.view().Notices)
	}
	p.press("a", 2)
	if want(9, 10); len(p.view().Notices) > 0 {
		t.Errorf("the page is still told %q", p.view().Notices)
	}
}

func TestTheScriptAndTheGIFAreOfThePlayUpToThePresent(t *testing.T) {
	p := playingGame(t, "bug", nil)
	p.press("a", 2)
	p.press("ab", 1)
	p.press("b", 4)
	p.send("seek", fields{"ms": 900})

	p.send("export", fields{"format": "script"})
	script := latest[download](p, "download")
	err := sim.Check(bug.Play, string(script.Data)+"expect frame "+p.view().Frame+" within 0s")
	if err != nil || script.Name != "bug-play.txt" || strings.Count(string(script.Data), "hold b") != 3 {
		t.Errorf("%s: %v\n%s", script.Name, err, script.Data)
	}

	p.send("export", fields{"format": "gif"})
	film, err := gif.DecodeAll(bytes.NewReader(latest[download](p, "download").Data))
	if err != nil {
		t.Fatal(err)
	}
	hundredths := 0
	for _, delay := range film.Delay {
		hundredths += delay
	}
	if hundredths < 90 || hundredths > 92 || len(film.Image) < 8 || latest[float64](p, "filming") != 1 {
		t.Errorf("the GIF has %d pictures and lasts %d0 ms", len(film.Image), hundredths)
	}
}

func TestBadMessagesAreRefusedAndChangeNothing(t *testing.T) {
	p := playingGame(t, "clicker", nil)
	p.press("a", 2)
	for message, want := range map[string]string{
		`{`:                                                                 "unexpected end",
		`{"type":"dance"}`:                                                  "unknown message",
		`{"type":"down","button":"c"}`:                                      "no button",
		`{"type":"speed","speed":1000}`:                                     "0.25 to 20",
		`{"type":"light","value":256}`:                                      "0 to 255",
		`{"type":"tilt","x":99999}`:                                         "-16000 to 16000",
		`{"type":"export","format":"mp3"}`:                                  "no format",
		`{"type":"open","game":"tab.go"}`:                                   "no game called",
		`{"type":"open","game":"astroids"}`:                                 "did you mean asteroids?",
		`{"type":"open","served":true}`:                                     "no game called",
		`{"type":"open","board":"v3"}`:                                      "v1 or v2",
		`{"type":"firmware","data":"aGVsbG8"}`:                              "base64",
		`{"type":"open","files":[{"name":"a.hex","data":"aGk="}]}`:          "a.hex",
		`{"type":"open","files":[{"name":"a.docx","data":"aGk="}]}`:         ".py, .hex or .go",
		`{"type":"type","text":"` + strings.Repeat("x", mostTyped+1) + `"}`: "64 KB",
	} {
		delete(p.replies, "refused")
		p.tab.Handle([]byte(message))
		if got := latest[refused](p, "refused").Problem.Text; !strings.Contains(got, want) {
			t.Errorf("%.60s: %q, want %q", message, got, want)
		}
	}
	p.press("a", 1)
	if points := p.view().Readout[0].Value; points != 3 {
		t.Errorf("%d points", points)
	}
}
