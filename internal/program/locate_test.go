package program

import (
	"path/filepath"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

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
	build := must(python(t, "music.stop()").Hex(Options{Board: model.V1, Firmware: debianV1(t)}))(t)
	if _, end := outcome(t, must(FromFile("game.hex", build.Bytes()))(t), Options{}); !strings.Contains(end.Hint, "import music") {
		t.Errorf("got %+v", end)
	}
}

func TestGoErrorsAreExplainedInGoTerms(t *testing.T) {
	for body, want := range map[string]string{
		"var p *struct{ x int }; b.Sleep(p.x)": "nil",
		"var m map[int]int; m[1] = 2":          "needs make",
		"b.Sleep(b.Random(5, 1))":              "low may not be more than high",
		"b.Tone(9000, 10)":                     "3906 Hz",
	} {
		source := "package game\nimport \"bitcade/microbit\"\nfunc Play(b *microbit.Board) { " + body + " }"
		if _, end := outcome(t, must(FromFile("game.go", []byte(source)))(t), Options{Firmware: debianV1(t)}); !strings.Contains(end.Hint, want) {
			t.Errorf("%s gives %q with the hint %q", body, end.Text, end.Hint)
		}
	}
}

const dividingGame = `package game

import "bitcade/microbit"

func Play(b *microbit.Board) {
	n := b.Load("best")
	b.Sleep(10)
	b.Sleep(100 / (n - 7))
}
`

func TestGoErrorNamesTheGoLine(t *testing.T) {
	p := must(FromFile("game.go", []byte(dividingGame)))(t)
	if _, end := outcome(t, p, Options{Firmware: debianV1(t), Saved: map[string]int{"best": 8}}); end.Kind != sim.FinishedEvent {
		t.Errorf("with 8 saved: %+v", end)
	}
	_, end := outcome(t, p, Options{Firmware: debianV1(t), Saved: map[string]int{"best": 7}})
	if !strings.HasPrefix(end.Text, "game.go line 8: ZeroDivisionError") || end.File != "game.go" || end.Line != 8 {
		t.Errorf("with 7 saved: %+v", end)
	}
}

func TestErrorIsNotTakenForOneInTheMainPyBeside(t *testing.T) {
	dir := onDisk(t, "game.py", "music.stop()", "main.py", "music.stop()")
	for name, want := range map[string]string{
		"game.py": "That is in game.py, which is main.py on the board. music is a module",
		"main.py": "music is a module",
	} {
		if _, end := outcome(t, must(Open(filepath.Join(dir, name)))(t), Options{Firmware: debianV1(t)}); !strings.HasPrefix(end.Hint, want) {
			t.Errorf("%s has the hint %q", name, end.Hint)
		}
	}
}
