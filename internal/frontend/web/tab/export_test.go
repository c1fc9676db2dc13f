package tab

import (
	"archive/zip"
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/simtest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

func (p *page) build(format string, request fields) download {
	p.t.Helper()
	request["format"] = format
	return ask[download](p, "build", request)
}

// saveIn puts a download in a folder, and unpacks a zip as Windows and macOS do.
func saveIn(t *testing.T, dir string, d download) {
	path := filepath.Join(dir, d.Name)
	err := os.WriteFile(path, d.Data, 0o644)
	if archive, notZip := zip.NewReader(bytes.NewReader(d.Data), int64(len(d.Data))); notZip == nil {
		err = os.CopyFS(strings.TrimSuffix(path, ".zip"), archive)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAScriptNamesWhatItsAdviceSaysToDownload(t *testing.T) {
	images := hextest.Load(t, testenv.MicroPython101(t)).Images
	hex := hextest.With(t, images, userfile.File{Name: "main.py", Data: []byte("print('old')")})
	const game = "package clicker\nimport \"bitcade/microbit\"\nfunc Play(b *microbit.Board) {}\n" +
		"func PlayOriginal(b *microbit.Board) { b.Display.SetPixel(0, 0, 9) }"
	const lit = "from microbit import *\ndisplay.set_pixel(0, 0, 9)"
	for _, c := range []struct {
		format, words string
		request       fields
	}{
		{"py", "Python file", fields{"name": "a/b $c", "edits": []source{{"main.py", lit}}}},
		{"zip", "zip", fields{"name": "bug", "files": []file{{"game.py", []byte("import helper")}, {"helper.py", []byte(lit)}}}},
		{"hex", "hex file", fields{"name": "mine.hex", "files": []file{{"mine.hex", hex}}, "edits": []source{{"main.py", lit}}}},
		{"hex", "hex file", fields{"game": "clicker-original", "edits": []source{{"game.go", game}}}},
	} {
		format, request := c.format, c.request
		p, dir := newPage(t, Options{Firmware: debianFirmware(t)}), t.TempDir()
		p.send("open", request)
		p.wait(time.Second)
		request["name"] = cmp.Or(request["name"], any("renamed since"))
		p.send("export", fields{"format": "script", "name": request["name"]})
		script := latest[download](p, "download")
		if !strings.Contains(script.Note, "download the "+c.words) {
			t.Errorf("%s: the advice is %q", format, script.Note)
		}
		saveIn(t, dir, p.build(format, request))

		command := regexp.MustCompile(`^# bitcade run "(.*)" --script "(.*)" --board v1\n`).FindSubmatch(script.Data)
		if command == nil || string(command[2]) != script.Name {
			t.Fatalf("%s: %s starts %.80q", format, script.Name, script.Data)
		}
		t.Chdir(dir)
		again, err := program.Open(string(command[1]))
		if err != nil {
			t.Fatal(err)
		}
		machine, _, err := again.Start(program.Options{Firmware: debianFirmware(t)})
		if err != nil {
			t.Fatal(err)
		}
		if frames := simtest.Only(sim.FrameEvent, simtest.Run(t, machine, string(script.Data))); len(frames) != 1 {
			t.Errorf("%s: the replay shows %v", format, frames)
		}
	}
}

func TestAHexIsForTheBoardsThatHaveRoom(t *testing.T) {
	var both firmware.Set
	for _, path := range []string{testenv.MicroPython111(t), testenv.MicroPython212(t)} {
		both = append(both, hextest.LoadFirmware(t, path))
	}
	p := newPage(t, Options{Firmware: both})
	built := p.build("hex", oneFile("big.py", strings.Repeat("#", 23_000)))
	if set, _ := firmware.Parse(built.Data); len(set) != 1 || set[0].Board != model.V1 || !strings.Contains(built.Note, "a V2 has no room") {
		t.Errorf("%d boards, and %q", len(set), built.Note)
	}
}

func TestSourceIsDownloadedWhateverIsWrongWithIt(t *testing.T) {
	p := newPage(t, Options{})
	if got := p.build("py", fields{"name": "v1.2", "edits": []source{{"main.py", "<html>"}}}); got.Name != "v1.2.py" || string(got.Data) != "<html>" {
		t.Errorf("%s holds %q", got.Name, got.Data)
	}

	request := fields{
		"files": []file{{"main.py", []byte("open('a.bin')")}, {"gone.py", nil}, {"a.bin", []byte{0}}},
		"edits": []source{{"main.py", "<html>"}, {"new.py", ""}},
	}
	packed := p.build("py", request)
	archive, err := zip.NewReader(bytes.NewReader(packed.Data), int64(len(packed.Data)))
	if err != nil {
		t.Fatal(err)
	}
	names := packed.Name
	for _, f := range archive.File {
		names += " " + f.Name
	}
	if names != "main.zip main.py new.py a.bin" {
		t.Errorf("got %s", names)
	}
}
