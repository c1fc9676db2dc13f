package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bitcade/microbit"
	"bitcade/sim"
)

// diary is a machine that writes down its inputs.
type diary struct {
	now   time.Duration
	lines []string
}

func (d *diary) Send(in sim.Input)        { d.lines = append(d.lines, fmt.Sprint(d.now, " ", in)) }
func (d *diary) RunUntil(t time.Duration) { d.now = t }
func (d *diary) Now() time.Duration       { return d.now }
func (d *diary) Events() []sim.Event      { return nil }
func (d *diary) Close()                   {}

func inputsOf(t *testing.T, text string, atLeast time.Duration) string {
	t.Helper()
	script, err := sim.ParseScript(text)
	if err != nil {
		t.Fatal(err)
	}
	d := &diary{}
	if err := script.Run(d, atLeast, nil); err != nil {
		t.Fatal(err)
	}
	return strings.Join(append(d.lines, d.now.String()), ", ")
}

func TestCommands(t *testing.T) {
	for script, want := range map[string]string{
		"":                               "0s",
		"press a":                        "0s hold a, 100ms release a, 200ms",
		"press ab 2s":                    "0s hold ab, 2s release ab, 2.1s",
		"wait 1.5s; hold b":              "1.5s hold b, 1.5s",
		"shake; tilt -1 0 1024":          "0s shake, 0s tilt -1 0 1024, 0s",
		`type "a;#\"\r" # ; shake`:       `0s type "a;#\"\r", 0s`,
		"# don't \"; shake\n;;":          "0s",
		"hold logo; light 9":             "0s hold logo, 0s light 9, 0s",
		"temperature -5; sound 255":      "0s temperature -5, 0s sound 255, 0s",
		"press pin0; hold PIN2":          "0s hold pin0, 100ms release pin0, 200ms hold pin2, 200ms",
		"pin 1 high; pin 20 0":           "0s pin 1 high, 0s pin 20 low, 0s",
		"pin 0 512; pin 0 Free":          "0s pin 0 512, 0s pin 0 free, 0s",
		"magnet 300":                     "0s magnet 300, 0s",
		"heading 90; calibrate":          "0s heading 90, 0s calibrate, 0s",
		`gesture Face  Up; gesture "3g"`: "0s gesture face up, 0s gesture 3g, 0s",

		"\ufeff\tWAIT\t1S\r\n\r\nHold\u00a0AB\rTYPE \"Hi\"": `1s hold ab, 1s type "Hi", 1s`,
		"\xff\xfes\x00h\x00a\x00k\x00e\x00":                 "0s shake, 0s",
	} {
		if got := inputsOf(t, script, 0); got != want {
			t.Errorf("%q gave %s, want %s", script, got, want)
		}
	}
}

func TestARunLastsUntilBothEnds(t *testing.T) {
	if short, long := inputsOf(t, "wait 1s", 3*time.Second), inputsOf(t, "wait 5s", 3*time.Second); short != "3s" || long != "5s" {
		t.Errorf("got %s and %s, want 3s and 5s", short, long)
	}
}

func TestARunEndsOnAClosedMachine(t *testing.T) {
	script, err := sim.ParseScript(`expect text "never"`)
	if err != nil {
		t.Fatal(err)
	}
	m := sim.NewNative(func(*microbit.Board) {}, sim.Options{})
	m.Close()
	if err := script.Run(m, 0, nil); err == nil || !strings.Contains(err.Error(), "stopped") {
		t.Errorf("got %v", err)
	}
}

func TestMistakes(t *testing.T) {
	for script, want := range map[string]string{
		"wait 1s\n\npres a":         `line 3: pres a: unknown command "pres"; did you mean "press"?`,
		"press a+b":                 `unknown button "a+b"; did you mean "ab"?`,
		"sleep 1s":                  `did you mean "wait"?`,
		"press c":                   `unknown button "c"; use one of a, b, ab, logo`,
		"press ba":                  `did you mean "ab"?`,
		"press A + B":               `written "press ab"`,
		"expect scroll 0":           `did you mean "text"?`,
		"press":                     "the button is missing: one of a, b, ab, logo",
		"wait 500":                  "500 needs its unit right after it: 500ms, 500s or 500m",
		"wait 1,5s":                 `"1,5s" is not a time`,
		"wait -1s":                  "a time goes from 0s to 1000h",
		"wait 600h; wait 600h":      "a script may last up to 1000 hours",
		"shake shake":               "put a ; between two commands",
		"tilt 1 2":                  "Z in milli-g is missing",
		"light 256":                 "a light level goes from 0 to 255",
		"pin 17 high":               `there is no pin "17": the pins are 0 to 16, 19 and 20`,
		"pin 1 1024":                "goes from 0 to 1023",
		"pin 1 hihg":                `did you mean "high"?`,
		"pin 1":                     "a level (or high, low or free) is missing",
		"magnet 1001":               "a magnet's field in µT goes from 0 to 1000",
		"heading 400":               "a bearing in degrees goes from 0 to 360",
		"gesture jump":              `unknown gesture "jump"`,
		"gesture up up":             "put a ; between two commands",
		"shake; seed 2":             "seed must be the first command",
		"wait 1s; saved best 3":     "saved must come before the play starts",
		"type “hi”":                 "straight double quotes",
		`type "hi`:                  "no closing quote",
		"expect fram 0":             `did you mean "frame"?`,
		"expect frame 00000":        "five rows of five",
		`expect text "a" withn 1s`:  `did you mean "within"?`,
		"expect line":               "a line, such as 12 or helper.py:12, is missing",
		"expect line 0":             "the first is 1",
		"expect line helper.py 3":   "a line is written 12 or helper.py:12",
		"expect var score":          "takes its name and its value",
		"expect var score == 5":     "with no = before it",
		"expect var row [1, 2":      "the value does not end",
		"expect variable x 1":       `did you mean "var"?`,
		"\x1b[2J":                   "line 1: ␛[2J: unknown command",
		strings.Repeat("#", 33<<20): "up to 32 MB",
	} {
		if _, err := sim.ParseScript(script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %s", script, err, want)
		}
	}
}

func TestANativeGameHasNoLines(t *testing.T) {
	for _, script := range []string{"step", "inspect", "expect line 1", "expect var x 1"} {
		if err := sim.Check(func(*microbit.Board) {}, "wait 1s; "+script); err == nil || !strings.Contains(err.Error(), script+": the program has no lines here") {
			t.Errorf("%q gave %v", script, err)
		}
	}
}

func TestAMissExplainsTheEnterKey(t *testing.T) {
	for typed, explained := range map[string]bool{`hi\n`: true, `hi\r`: false, `hi\r\n`: false} {
		err := sim.Check(func(*microbit.Board) {}, `type "`+typed+`"; expect serial "ok"`)
		if err == nil || strings.Contains(err.Error(), "Enter key") != explained {
			t.Errorf("typing %s gave %v", typed, err)
		}
	}
}

func TestJSONOfPinsPixelsAndRows(t *testing.T) {
	for want, event := range map[string]sim.Event{
		`"pin":1,"value":1023`:                                 {Kind: sim.PinEvent, Pin: 1, Value: 1023},
		`"pin":0,"value":77,"pulse_us":1500,"period_us":20000`: {Kind: sim.PinEvent, Value: 77, Pulse: 1500 * time.Microsecond, Period: 20 * time.Millisecond},
		`"pin":0,"pixels":["ff0000","000000"]`:                 {Kind: sim.PixelsEvent, Text: "ff0000000000"},
		`"log":{"temp":"21","a\"":""}`:                         {Kind: sim.LogEvent, Row: &[]sim.Variable{{Name: "temp", Value: "21"}, {Name: `a"`}}},
	} {
		if got, err := event.MarshalJSON(); err != nil || string(got) != `{"ms":0,`+want+`}` {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestJSONEscapesControlsButNotThePrompt(t *testing.T) {
	got, err := sim.Event{Kind: sim.SerialEvent, Text: "<a> & \x1b\u009bé\n>>> "}.MarshalJSON()
	if want := `{"ms":0,"serial":"<a> & \u001b\u009bé\n>>> "}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestExpect(t *testing.T) {
	chatter := func(b *microbit.Board) {
		b.Print(fmt.Sprint("best ", b.Load("best")))
		for range 20000 {
			b.Print("noise")
		}
		b.Display.Scroll("Score: 3")
		b.Display.Show(microbit.Heart)
	}
	for script, want := range map[string]string{
		`saved best 7; wait 1m; expect serial "best 7"; expect serial "noise\r\nnoise"`: "",
		`expect text "Score" within 10s; expect text "3" within 0s`:                     "",
		`expect frame .9.9.:99999:.....:.....:..... within 10s`:                         "",

		`expect text "Score"`:                                  "not seen within 1s (board time 1s)\n  wanted  \"Score\"\n  seen    nothing",
		`wait 10s; expect text "Sco"; expect text "Sco"`:       `seen    "re: 3\n"`,
		`expect serial "noise"; expect serial "best"`:          `seen    …"`,
		`wait 10s; expect frame 00000:00000:00000:00000:00000`: "0 0 0 0 0    0 9 0 9 0  <",
	} {
		err := sim.Check(chatter, script)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v\nwant %q", script, err, want)
		}
	}
}

func FuzzParseScript(f *testing.F) {
	f.Add("seed 7\nsaved best 3; press a 2s # comment\ntype \"a\\r\"; expect frame 0.000:00000:00000:00000:00000 within 1s")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := sim.ParseScript(text); err != nil && strings.ContainsRune(err.Error(), '\x1b') {
			t.Errorf("the message %q holds an escape code", err)
		}
	})
}
