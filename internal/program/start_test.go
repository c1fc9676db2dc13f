package program

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bitcade/internal/firmware"
	"bitcade/internal/hexfile"
	"bitcade/internal/hexfile/hextest"
	"bitcade/internal/testenv"
	"bitcade/sim"
)

func standIns(t testing.TB, boards ...hexfile.Board) (set firmware.Set) {
	for _, board := range boards {
		set = append(set, hextest.Firmware(t, hextest.StandIn(board, "9.9")))
	}
	return set
}

func realFirmware(t testing.TB, paths ...string) (set firmware.Set) {
	for _, path := range paths {
		set = append(set, hextest.Firmware(t, hextest.Load(t, path).Images[0]))
	}
	return set
}

func debianV1(t testing.TB) firmware.Set { return realFirmware(t, testenv.MicroPython101(t)) }

func python(t testing.TB, source string) *Program {
	return must(FromFile("game.py", []byte(source)))(t)
}

// outcome runs a program until it ends, and returns what it printed and its last event.
func outcome(t *testing.T, p *Program, o Options) (serial string, end sim.Event) {
	machine, _, err := p.Start(o)
	if err != nil {
		t.Error(err)
		return "", end
	}
	defer machine.Close()
	for machine.Now() < 5*time.Second {
		machine.RunUntil(machine.Now() + time.Millisecond)
		for _, event := range machine.Events() {
			switch event.Kind {
			case sim.SerialEvent:
				serial += event.Text
			case sim.ErrorEvent, sim.FinishedEvent:
				return serial, event
			}
		}
	}
	return serial, end
}

func TestChoiceOfBoard(t *testing.T) {
	const v1, v2 = hexfile.V1, hexfile.V2
	hexOf := func(images ...*hexfile.Image) *Program { return must(FromFile("a.hex", hextest.With(t, images)))(t) }
	bare := func(code ...byte) *Program { // with its stack low in RAM, which shows no board
		image := &hexfile.Image{Segments: []hexfile.Segment{{Data: append([]byte{0, 8, 0, 0x20, 9, 0, 0, 0}, code...)}}}
		return must(FromFile("a.hex", (&hexfile.Hex{Images: []*hexfile.Image{image}}).Bytes()))(t)
	}
	both := hextest.BothStandIns()
	for name, c := range map[string]struct {
		program *Program
		options Options
		want    Target
	}{
		"built-in":      {must(Open("Bug"))(t), Options{}, Target{}},
		"Python":        {python(t, ""), Options{Firmware: standIns(t, v1, v2)}, Target{v2, "MicroPython 9.9", ""}},
		"Python, asked": {python(t, ""), Options{Board: v1, Firmware: standIns(t, v1, v2)}, Target{v1, "MicroPython 9.9", ""}},
		"Python, no V2": {python(t, ""), Options{Firmware: standIns(t, v1)},
			Target{v1, "MicroPython 9.9", `Running on a V1: MicroPython for V2 is not installed (see "bitcade firmware").`}},
		"universal hex":        {hexOf(both...), Options{}, Target{v2, "MicroPython 2.1.2", ""}},
		"universal hex, asked": {hexOf(both...), Options{Board: v1}, Target{v1, "MicroPython 1.1.1", ""}},
		"V1 hex":               {hexOf(both[0]), Options{}, Target{v1, "MicroPython 1.1.1", ""}},
		"an M0's code": {bare(0xFE, 0xE7), Options{}, // b .
			Target{v1, "", "Running on a V1, going by the hex's machine code (--board chooses)."}},
		"an M4's code": {bare(0xFF, 0xF7, 0xFE, 0xBF), Options{}, // b.w .
			Target{v2, "", "Running on a V2, going by the hex's machine code (--board chooses)."}},
	} {
		machine, target, err := c.program.Start(c.options)
		if err != nil || target != c.want {
			t.Fatalf("%s: got %+v, %v", name, target, err)
		}
		if _, ok := machine.(interface{ Snapshot() any }); ok != (target.Board != 0) {
			t.Errorf("%s: having snapshots is %v", name, ok)
		}
		machine.Close()
	}

	_, _, err := hexOf(both[1]).Start(Options{Board: v1})
	wantError(t, err, "a.hex: this hex is for a micro:bit V2 only, not a V1")
	_, _, err = python(t, "").Start(Options{})
	if missing := (*firmware.MissingError)(nil); !errors.As(err, &missing) || missing.Board != 0 {
		t.Errorf("with no firmware: %v", err)
	}
}

func TestHexIsForTheBoardsAtHand(t *testing.T) {
	p := python(t, "print(1)")
	for want, set := range map[string]firmware.Set{
		"V1 (MicroPython 9.9) and V2 (MicroPython 9.9); ":   standIns(t, hexfile.V2, hexfile.V1),
		"V1 (MicroPython 9.9); This hex is for a V1 only: ": standIns(t, hexfile.V1),
		"V2 (MicroPython 9.9); This hex is for a V2 only: ": standIns(t, hexfile.V2),
	} {
		build := must(p.Hex(Options{Firmware: set}))(t)
		if got := build.String() + "; " + build.Note; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		if h := must(hexfile.Parse(build.Bytes()))(t); len(h.Images) != len(set) {
			t.Errorf("%s has %d images", want, len(h.Images))
		}
	}
}

func TestTooBigForTheFlash(t *testing.T) {
	options := Options{Firmware: append(debianV1(t), standIns(t, hexfile.V2)...)}
	_, err := python(t, strings.Repeat("#", 16_000)).Hex(options)
	wantError(t, err, "game.py: too big for V1")
	wantError(t, err, "--board v2")
	_, err = python(t, strings.Repeat("#", 30_000)).Hex(options)
	if wantError(t, err, "too big for V1"); strings.Contains(err.Error(), "--board") {
		t.Errorf("offers a V2 that has no room either: %v", err)
	}
}

func TestOneProgramStartsManyMachinesAtOnce(t *testing.T) {
	p := must(FromFiles("game", files("main.py", "# café ☕\nimport b\nprint(b.x, open('c.txt').read())", "b.py", "x = 6", "c.txt", "seven")))(t)
	options := Options{Firmware: debianV1(t)}
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if serial, end := outcome(t, p, options); !strings.Contains(serial, "6 seven") || end.Kind != sim.FinishedEvent {
				t.Errorf("got %q, %+v", serial, end)
			}
		})
	}
	runs.Wait()
}

func TestHintsThatNeedTheSource(t *testing.T) {
	for source, want := range map[string]string{
		"print(“hi”)":                           "curly quote",
		"if 1:\n\u00A0\u00A0print(1)":           "no-break",
		"x = 3 – 1":                             "a dash",
		"#\nimport\u00A0os\n\nif 1:\n  x = 0\n": "Line 2 has a no-break",
		"while 1\n  pass":                       "Line 1 needs a colon",
		"from microbit import *\nImage.heart":   "Did you mean Image.HEART?",
		"from microbit import *\nspeaker.on()":  "Only a micro:bit V2",
		"import helper":                         "To take helper.py too",
	} {
		p := must(Open(filepath.Join(onDisk(t, "game.py", source, "helper.py", ""), "game.py")))(t)
		if _, end := outcome(t, p, Options{Firmware: debianV1(t)}); !strings.Contains(end.Hint, want) {
			t.Errorf("%q gives %q with the hint %q", source, end.Text, end.Hint)
		}
	}
	if _, end := outcome(t, python(t, "print('“' 1) # ’"), Options{Firmware: debianV1(t)}); end.Kind != sim.ErrorEvent || strings.Contains(end.Hint, "curly") {
		t.Errorf("quotes in a string give %+v", end)
	}
}

func TestHintsUseTheSourceInAHex(t *testing.T) {
	build := must(python(t, "music.stop()").Hex(Options{Board: hexfile.V1, Firmware: debianV1(t)}))(t)
	if _, end := outcome(t, must(FromFile("game.hex", build.Bytes()))(t), Options{}); !strings.Contains(end.Hint, "import music") {
		t.Errorf("got %+v", end)
	}
}

func TestGoErrorsAreExplainedInGoTerms(t *testing.T) {
	for body, want := range map[string]string{
		"var p *struct{ x int }; b.Sleep(p.x)": "nil",
		"b.Sleep(b.Random(5, 1))":              "low may not be more than high",
		"b.Tone(9000, 10)":                     "3906 Hz",
	} {
		source := "package game\nimport \"bitcade/microbit\"\nfunc Play(b *microbit.Board) { " + body + " }"
		if _, end := outcome(t, must(FromFile("game.go", []byte(source)))(t), Options{Firmware: debianV1(t)}); !strings.Contains(end.Hint, want) {
			t.Errorf("%s gives %q with the hint %q", body, end.Text, end.Hint)
		}
	}
}

const savingGame = `package game

import "bitcade/microbit"

func Play(b *microbit.Board) {
	n := b.Load("best")
	b.Sleep(10)
	b.Sleep(100 / (n - 7))
}
`

func TestGoErrorNamesTheGoLine(t *testing.T) {
	p := must(FromFile("game.go", []byte(savingGame)))(t)
	if _, end := outcome(t, p, Options{Firmware: debianV1(t), Saved: map[string]int{"best": 8}}); end.Kind != sim.FinishedEvent {
		t.Errorf("with 8 saved: %+v", end)
	}
	_, end := outcome(t, p, Options{Firmware: debianV1(t), Saved: map[string]int{"best": 7}})
	if !strings.HasPrefix(end.Text, "game.go line 8: ZeroDivisionError") || end.File != "game.go" || end.Line != 8 {
		t.Errorf("with 7 saved: %+v", end)
	}
}

func TestBuiltInGamesPassTheTrialAndBuildTheSameTwice(t *testing.T) {
	options := Options{Firmware: debianV1(t)}
	for _, name := range append(builtInNames(), "clicker-original") {
		first, second := must(must(Open(name))(t).Hex(options))(t), must(must(Open(name))(t).Hex(options))(t)
		if failure := first.Trial(); failure != nil {
			t.Errorf("%s %v", name, failure)
		}
		if !bytes.Equal(first.Bytes(), second.Bytes()) {
			t.Errorf("%s builds differently each time", name)
		}
	}
}

func TestTrialSeesALatePanic(t *testing.T) {
	p := python(t, "from microbit import *\nsleep(2500)\npanic(42)")
	failure := must(p.Hex(Options{Board: hexfile.V1, Firmware: debianV1(t)}))(t).Trial()
	if failure == nil || !strings.HasPrefix(failure.Event.Text, "panic 042") {
		t.Errorf("got %v", failure)
	}
}

func TestTrialOfAUniversalHex(t *testing.T) {
	options := Options{Firmware: realFirmware(t, testenv.MicroPython111(t), testenv.MicroPython212(t))}
	for source, want := range map[string]string{
		"x = bytearray(20000)":                      "is too big for V1: main.py line 1: MemoryError",
		"x = bytearray(90000)":                      "is too big for V1 and V2: main.py line 1: MemoryError",
		"no_such_name":                              "fails on V1 and V2: main.py line 1: NameError",
		"import microphone_test":                    "fails on V1 and V2: main.py line 1: ImportError",
		"from microbit import *\nspeaker.off()":     "--board v2",
		"import os\nassert '51' in os.uname()[4]\n": "fails on V2: main.py line 2: AssertionError",
	} {
		failure := must(python(t, source).Hex(options))(t).Trial()
		if failure == nil || !failure.Certain() || !strings.Contains(failure.Error(), want) {
			t.Errorf("%q gives %v, want %q", source, failure, want)
		}
	}
}

// BenchmarkBuild is all that `bitcade build asteroids -o F.hex` does, but for writing the file.
func BenchmarkBuild(b *testing.B) {
	v1, v2 := testenv.MicroPython111(b), testenv.MicroPython212(b)
	for b.Loop() {
		build := must(must(Open("asteroids"))(b).Hex(Options{Firmware: realFirmware(b, v1, v2)}))(b)
		if failure := build.Trial(); failure != nil || len(build.Bytes()) == 0 {
			b.Fatal(failure)
		}
	}
}

func TestTranslatedGameReportsItsSaves(t *testing.T) {
	const game = `package game

import "bitcade/microbit"

func Play(b *microbit.Board) {
	for {
		b.Sleep(700)
		b.Save("count", b.Load("count")+1)
	}
}
`
	p := must(FromFile("game.go", []byte(game)))(t)
	machine, _, err := p.Start(Options{Firmware: debianV1(t), Saved: map[string]int{"count": 40, "other": 1}})
	if err != nil {
		t.Fatal(err)
	}
	saves := func(step time.Duration) (found []string) {
		for machine.Now() < 2*time.Second {
			machine.RunUntil(machine.Now() + step)
			for _, event := range machine.Events() {
				if event.Kind == sim.SavedEvent {
					found = append(found, fmt.Sprintf("%v %s=%d", event.At, event.Text, event.Value))
				}
			}
		}
		return found
	}
	rewinder := machine.(interface {
		Snapshot() any
		Restore(any)
	})
	start := rewinder.Snapshot()
	inOneStep := saves(2 * time.Second)
	if len(inOneStep) != 2 || !strings.HasSuffix(inOneStep[0], " count=41") || !strings.HasSuffix(inOneStep[1], " count=42") {
		t.Errorf("got %q", inOneStep)
	}
	rewinder.Restore(start)
	if got := saves(16 * time.Millisecond); !slices.Equal(got, inOneStep) {
		t.Errorf("in small steps got %q, in one %q", got, inOneStep)
	}
}
