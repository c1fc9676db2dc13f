package sim_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"bitcade/microbit"
	"bitcade/sim"
)

const ms = time.Millisecond

// playback is a machine that gives prepared events.
type playback struct {
	diary
	events []sim.Event
}

func (p *playback) Events() []sim.Event {
	n := 0
	for n < len(p.events) && p.events[n].At <= p.now {
		n++
	}
	due := p.events[:n]
	p.events = p.events[n:]
	return due
}

func runOn(events []sim.Event, text string) error {
	script, err := sim.ParseScript(text)
	if err != nil {
		return err
	}
	return script.Run(&playback{events: events}, 0, nil)
}

// wantOutcomes takes a part of each script's error, or "" for none.
func wantOutcomes(t *testing.T, run func(script string) error, outcomes map[string]string) {
	t.Helper()
	for script, want := range outcomes {
		if err := run(script); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s\ngave %v\nwant %q", script, err, want)
		}
	}
}

func TestRepeat(t *testing.T) {
	got := inputsOf(t, "repeat 2 times; shake\nREPEAT 2 # inner\nwait 1s; hold a\nend; end; hold b", 0)
	if want := "0s shake, 1s hold a, 2s hold a, 2s shake, 3s hold a, 4s hold a, 4s hold b, 4s"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	wantOutcomes(t, func(script string) error { return runOn(nil, script) }, map[string]string{
		"repeat 1000; wait 1s; end":                                    "",
		"shake\nrepeat 2; shake":                                       `line 2: repeat 2: this repeat has no "end"`,
		"repeat 2; end; end":                                           `no "repeat" for this to end`,
		"repeat 0; end":                                                "goes from 1 to 1000000",
		"repeat 2; seed 1; end":                                        "seed must be the first",
		"repeat 101; repeat 10; wait 1h; end; end":                     "repeat 101: a script may last up to 1000 hours",
		"repeat 1000000; never tone for 1000h; end":                    "up to 1000 hours",
		strings.Repeat("repeat 1000000;", 90):                          "up to 32 MB",
		"repeat 9999; repeat 9999; end; end":                           "up to 32 MB",
		"repeat 99999\n#" + strings.Repeat("-", 9999) + "\nshake; end": "up to 32 MB",
		strings.Repeat("repeat 1;", 101):                               "nest up to 100 deep",
		"repeat 3\nexpect tone\nend":                                   "line 2: expect tone (turn 1 of 3): not seen",
	})
}

func TestCommandsAreWrittenOut(t *testing.T) {
	script, err := sim.ParseScript("repeat 2\nshake\nend; wait 1s")
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for line, command := range script.Commands() {
		got += fmt.Sprint(line, " ", command, ";")
	}
	if want := "2 shake;2 shake;3 wait 1s;"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConditions(t *testing.T) {
	events := []sim.Event{
		{At: 100 * ms, Kind: sim.FrameEvent, Frame: sim.Frame{{}, {1: 3, 3: 5}, {}, {0: 9, 4: 9}, {1: 9, 2: 9, 3: 9}}},
		{At: 200 * ms, Kind: sim.ToneEvent, Value: 440},
		{At: 300 * ms, Kind: sim.ToneEvent},
		{At: 400*ms + 1, Kind: sim.PinEvent, Pin: 1, Value: 1023},
		{At: 400*ms + 9000, Kind: sim.PinEvent, Pin: 1},
		{At: 500 * ms, Kind: sim.PinEvent, Value: 77, Pulse: 1500 * time.Microsecond, Period: 20 * ms},
		{At: 600 * ms, Kind: sim.PixelsEvent, Pin: 2, Text: "000000ff00a0"},
		{At: 700 * ms, Kind: sim.SerialEvent, Text: "b a b c"},
	}
	wantOutcomes(t, func(script string) error { return runOn(events, script) }, map[string]string{
		"expect image blank within 0s; expect image Happy; expect image Image.HAPPY": "",
		"expect image 00000:01010:00000:10001:01110":                                 "",
		"expect tone; expect tone 460 within 0s; expect tone 0":                      "",
		"expect pin 1 low within 0s; expect pin 1 high; expect pin 0 87":             "",
		"expect servo 0 95; expect pixel 2 1 FF00A0; expect pixel 2 0 000000":        "",
		"expect tone 1 or image sad or tone within 200ms":                            "",
		"never tone for 199ms; wait 101ms; never tone or image heart for 2s":         "",
		"saw no tone; wait 1s; saw tone 440; saw pin 1 high; saw no pin 2 high":      "",
		`wait 1s; expect serial "c"; saw serial "b a"; never serial "a" for 1s`:      "",
		`wait 1s; repeat 3; expect serial "a" or serial "b"; end; expect serial "c"`: "",
		`expect serial "a"; repeat 1; expect serial "b"; end; expect serial "c"`:     "",

		"expect image sad":                         "0 9 9 9 0    9 0 0 0 9  <",
		"expect image sad or image heart":          `the picture "Sad face" or the picture "Heart"`,
		"expect tone 470 within 250ms":             "wanted  a tone of 470 Hz\n  seen    a tone of 440 Hz",
		"expect pin 0 88":                          "wanted  pin 0 at 88\n  seen    pin 0 at 77",
		"expect servo 0 96":                        "seen    a servo on pin 0 at 90°",
		"expect servo 1 0":                         "seen    pin 1 low, with no pulses",
		"expect pixel 2 1 ff0000":                  "seen    NeoPixel 1 on pin 2 with the colour ff00a0",
		"expect pixel 2 2 000000":                  "only NeoPixels 0 to 1 on pin 2",
		"never pin 1 high for 1s":                  "seen at board time 400ms\n  wanted  never pin 1 high",
		"wait 1s; saw no tone":                     "seen at board time 200ms\n  wanted  never a tone\n  seen    a tone of 440 Hz",
		"saw tone; wait 1s":                        "not seen since power-on",
		`wait 1s; saw serial "d"`:                  `seen    "b a b c"`,
		`wait 1s; never serial "c" for 0s`:         "seen at",
		`repeat 3; expect serial "b"; end`:         "(turn 3 of 3)",
		"saw line 3":                               "the program has no lines here",
		"expect image hart":                        `did you mean "heart"?`,
		"expect image .9.9.:99999:99999:09990:009": "five rows of five digits",
		"expect pixel 0 0 #ff0000":                 "with no # before them",
		"expect servo 0 181":                       "goes from 0 to 180",
		"expect pin 17 low":                        `there is no pin "17"`,
		"expect tone or":                           "the thing to expect is missing",
		"never tone":                               `as in "never tone for 2s"`,
		`expect shown ""`:                          "shown takes a word or a number",
	})
}

func TestAFailureHasItsParts(t *testing.T) {
	got, _ := errors.AsType[*sim.ScriptError](runOn(nil, "press a\nexpect image yes or tone within 2s"))
	want := sim.ScriptError{
		Line: 2, Command: "expect image yes or tone within 2s", Problem: got.Problem, Step: 1,
		Wanted: `the picture "Tick" or a tone`, Seen: "a blank display; silence", After: "press a", At: 2200 * ms,
	}
	if *got != want {
		t.Errorf("got %#v", *got)
	}
}

func TestUnmatchedTextIsLimited(t *testing.T) {
	var flood []sim.Event
	for text := strings.Repeat("x", 1<<20); len(flood) < 20; {
		flood = append(flood, sim.Event{Kind: sim.SerialEvent, Text: text})
	}
	flood = append(flood, sim.Event{Kind: sim.SerialEvent, Text: "end"})
	wantOutcomes(t, func(script string) error { return runOn(flood, script) }, map[string]string{
		`expect serial "end"; saw serial "xe"`: "",
		`never serial "end" for 1s`:            "over 16 MB",
	})
}

// spell shows each character for a while, and leaves the last.
func spell(b *microbit.Board, text string, pace time.Duration) {
	for _, char := range text {
		b.Display.ShowText(string(char))
		b.Sleep(int(pace.Milliseconds()))
	}
}

func TestShown(t *testing.T) {
	for _, c := range []struct {
		text    string
		pace    time.Duration // 0 for a scroll
		yes, no string
	}{
		{"Score: 42!", 0, "42|Score|Score: 42|42!|4 2 or 42", "4|2|core|S|score"},
		{"-4 1.5 21C 3-7 8.", 0, "-4|1.5|21|C|3|7|8", "4|1|5|2"},
		{"GO 1O", 0, "G0|GO|10", "0|G|1"},
		{"42", 400 * ms, "42", "4|2|24|422"},
		{"42", 200 * ms, "42", "4|2"},
		{"7", 400 * ms, "7", "77"},
		{"0", 400 * ms, "0|O", "00"},
		{"HELLO YOU", 400 * ms, "HELLO|YOU|HELLO YOU", "HE|H|Y|HELLLO"},
		{"321", time.Second, "3|2|1|321", "33|31"},
		{"35264", 80 * ms, "4", "1"},
		{"21212121", 400 * ms, "21", "2|1"},
		{"0-1-1-1", 400 * ms, "0|-1", "1"},
		{"3-7", 400 * ms, "3-7|3", "37"},
	} {
		game := func(b *microbit.Board) {
			if c.pace == 0 {
				b.Display.Scroll(c.text)
			} else {
				spell(b, c.text, c.pace)
			}
		}
		outcomes := map[string]string{}
		for word := range strings.SplitSeq(c.yes, "|") {
			is := `shown "` + strings.ReplaceAll(word, " or ", `" or shown "`) + `"`
			outcomes["expect "+is+" within 20s"], outcomes["wait 20s; saw "+is+"; repeat 1; expect "+is+"; end"] = "", ""
		}
		for word := range strings.SplitSeq(c.no, "|") {
			outcomes[`never shown "`+word+`" for 20s; saw no shown "`+word+`"`] = ""
		}
		t.Run(c.text, func(t *testing.T) {
			wantOutcomes(t, func(script string) error { return sim.Check(game, script) }, outcomes)
		})
	}
}

func TestShownCounter(t *testing.T) {
	counter := func(b *microbit.Board) {
		for n := '1'; ; b.Sleep(10) {
			if b.ButtonA.WasPressed() {
				spell(b, string(n), 0)
				n++
			}
		}
	}
	wantOutcomes(t, func(script string) error { return sim.Check(counter, script) }, map[string]string{
		`repeat 3; press a; end; expect shown "3"`:        "",
		`press a; expect shown "1"; expect shown "1"`:     "seen    nothing",
		`press a; press a; expect shown "3" or shown "4"`: `seen    "1", "2"`,
	})
}
