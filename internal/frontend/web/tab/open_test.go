package tab

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
)

func (p *page) wantPrinted(line string) {
	p.t.Helper()
	p.wait(time.Second)
	if lines := latest[serial](p, "serial").Lines; !slices.Contains(lines, line) {
		p.t.Fatalf("the console has %q, want %q", lines, line)
	}
}

// ask returns the answer to a question about a program.
func ask[T any](p *page, question string, request fields) T {
	p.t.Helper()
	request = maps.Clone(request)
	request["asked"] = 1
	p.send(question, request)
	a := latest[struct {
		Value   T
		Problem *problem
	}](p, "answer")
	if a.Problem != nil {
		p.t.Fatal(a.Problem.Text)
	}
	return a.Value
}

func TestPythonWaitsForFirmware(t *testing.T) {
	p := newPage(t, Options{})
	request := oneFile("mine.py", "print(6 * 7)\r\n")
	p.send("open", request)
	if o := latest[opened](p, "opened"); !o.Problems[0].NeedsFirmware {
		t.Fatalf("%+v", o)
	}
	if r := ask[reading](p, "read", request); r.Sources[0].Text != "print(6 * 7)\n" || r.ReadOnly != "" {
		t.Fatalf("%+v", r)
	}
	p.press("a", 1)

	p.send("firmware", fields{"data": debianFirmware(t)[0].Hex().Bytes()})
	if added := latest[[]firmware.File](p, "firmware"); len(added) != 1 || added[0].Board != model.V1 {
		t.Fatalf("added %d", len(added))
	}
	p.send("open", request)
	p.wantPrinted("42")
	p.send("type", fields{"text": "'RE' + 'PL'\r"})
	p.wantPrinted("'REPL'")

	built := p.build("hex", request)
	again, err := program.FromFile(built.Name, built.Data)
	if err != nil {
		t.Fatal(err)
	}
	hextest.WantFlashes(t, built.Data, hextest.Parse(t, built.Data).Images...)
	if python, _ := again.Python(); built.Name != "mine.hex" || string(python) != "print(6 * 7)\n" {
		t.Errorf("%s holds %q", built.Name, python)
	}
}

func TestAnOlderEncodingIsNamed(t *testing.T) {
	const want = "line 2: a character is not saved as UTF-8"
	p, ansi := newPage(t, Options{}), []byte("x = 1\nprint('Ol\xe9')\n")
	for _, name := range []string{"main.py", "game.go"} {
		p.send("open", fields{"files": []file{{name, ansi}}})
		if got := latest[refused](p, "refused").Problem.Text; !strings.Contains(got, name+": "+want) {
			t.Errorf("got %q", got)
		}
	}
	hex := hextest.With(t, hextest.BothStandIns(), program.File{Name: "main.py", Data: ansi})
	if r := ask[reading](p, "read", fields{"files": []file{{"mine.hex", hex}}}); !strings.Contains(r.ReadOnly, want) {
		t.Errorf("got %+v", r)
	}
}

func TestAnErrorNamesItsLine(t *testing.T) {
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	p.send("open", oneFile("main.py", "x = 1\n\nprint(y)\n"))
	p.wait(time.Second)
	if e := p.view().Error; e == nil || e.Line != 3 || !strings.Contains(e.Text, "NameError") {
		t.Errorf("%+v", e)
	}
}

func TestAnEditedHexRunsOnItsOwnFirmware(t *testing.T) {
	images := hextest.Load(t, testenv.MicroPython101(t)).Images
	request := oneFile("mine.hex", string(hextest.With(t, images, userfile.File{Name: "main.py", Data: []byte("print('old')")})))
	p := newPage(t, Options{})
	p.send("open", request)
	p.wantPrinted("old")

	p.send("export", fields{"format": "script"})
	const command = `# bitcade run "mine.hex" --script "mine-play.txt" --board v1` + "\n"
	if script := string(latest[download](p, "download").Data); !strings.HasPrefix(script, command+"seed ") {
		t.Errorf("the script of the program as it came:\n%s", script)
	}

	request["edits"] = []source{{"main.py", "print('new')"}}
	p.send("open", request)
	p.wantPrinted("new")
	if file := p.build("py", request); file.Name != "mine.py" || string(file.Data) != "print('new')" {
		t.Errorf("%s holds %q", file.Name, file.Data)
	}
}

func TestAMakeCodeHexShowsItsSourceReadOnly(t *testing.T) {
	build, err := userfile.Read(testenv.MakeCode(t, `serial.writeLine("made")`))
	if err != nil {
		t.Fatal(err)
	}
	p := newPage(t, Options{})
	request := oneFile("made.hex", string(build))
	request["board"] = "v1"
	p.send("open", request)
	if o := latest[opened](p, "opened"); o.Board != model.V1 || len(o.Problems) > 0 {
		t.Errorf("%+v", o)
	}
	if r := ask[reading](p, "read", request); !strings.Contains(r.ReadOnly, "MakeCode") {
		t.Errorf("%+v", r)
	}
}

func TestAGoGameIsTranslatedAndItsMistakesAreMarked(t *testing.T) {
	const game = "package mine\n\nimport \"bitcade/microbit\"\n\nfunc Play(b *microbit.Board) {\n\tb.Display.SetPixel(1, 0, 7)\n}\n"
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	request := oneFile("mine.go", game)
	p.send("open", request)
	p.wait(time.Second)
	if frame, python := p.view().Frame, ask[string](p, "python", request); !strings.HasPrefix(frame, "07000") || !strings.Contains(python, "set_pixel") {
		t.Errorf("%s from\n%s", frame, python)
	}

	request["edits"] = []source{{"mine.go", strings.Replace(game, "b.Disp", "go b.Disp", 1)}}
	p.send("open", request)
	if found := latest[opened](p, "opened").Problems; len(found) != 1 || found[0].File != "mine.go" || found[0].Line != 6 || found[0].Hint == "" {
		t.Errorf("%+v", found)
	}
}

func TestATabThatHasGoneTranslatesNoFurther(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := newPage(t, Options{Context: ctx, Firmware: debianFirmware(t)})
	cancel()
	p.send("open", fields{"game": "clicker", "board": "v1"})
	if found := latest[opened](p, "opened").Problems; len(found) != 1 || !strings.Contains(found[0].Text, "canceled") {
		t.Errorf("%+v", found)
	}
}

func TestAPageOfTheFirstReleaseIsToldToReload(t *testing.T) {
	p := newPage(t, Options{})
	p.send("open", fields{"id": 1, "game": "bug", "edits": nil})
	p.send("open", fields{"id": 2, "game": "bug", "edits": fields{"revision": "1", "texts": fields{"bug.go": ""}}})
	for _, words := range []string{latest[string](p, "note"), latest[refused](p, "refused").Problem.Text} {
		if !strings.Contains(words, "Reload it") {
			t.Errorf("it is told %q", words)
		}
	}
}
