package translator_test

import (
	"bytes"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"bitcade/internal/support/simtest"
	"bitcade/internal/translator"
	"bitcade/sim"
)

var update = flag.Bool("update", false, "rewrite the Python in testdata")

// TestPythonForPeople keeps the look of the output in view: a change to it shows in these files.
func TestPythonForPeople(t *testing.T) {
	for folder, path := range map[string]string{"../../games/bug": "testdata/bug.py", "testdata/games/snake": "testdata/snake.py"} {
		got := translated(t, readFolder(t, folder), "").OneFile.Files[0].Data
		if *update {
			if err := os.WriteFile(path, got, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s differs; if this is better, run the test with -update:\n%s", path, got)
		}
	}
}

func TestBugIsOneFileWithTheAssignmentsNames(t *testing.T) {
	translation := translated(t, readFolder(t, "../../games/bug"), "")
	python := translation.OneFile.Files[0].Data
	if listing(translation.Modules) != listing(translation.OneFile) {
		t.Error("the file that people paste is not the one that is tried on firmware")
	}
	for _, name := range []string{"player_x", "player_y", "bug_x", "bug_y", "score", "start_time", "GAME_LENGTH"} {
		assigned := regexp.MustCompile(`(?m)^ *(\w+, )?` + name + `(, \w+)? = `)
		used := regexp.MustCompile(`(?m)^ *(if|while|display)[^#\n]*\b` + name + `\b`)
		if !assigned.Match(python) || !used.Match(python) {
			t.Errorf("%s is not both assigned and used", name)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	files := readFolder(t, "testdata/games/tetris")
	want := listing(translated(t, files, "").Modules)
	files[0], files[1] = files[1], files[0]
	for i := range files {
		files[i].Data = []byte("\uFEFF" + strings.NewReplacer("\n", "\r\n", "package tetris", "package main").Replace(string(files[i].Data)))
	}
	files = append(files, translator.File{Name: "tetris_test.go", Data: []byte("not Go")})
	if got := listing(translated(t, files, "").Modules); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestLocateFindsTheGoLine(t *testing.T) {
	python := translated(t, readFolder(t, "testdata/games/tetris"), "").Modules
	for _, file := range python.Files {
		if before, _, found := strings.Cut(string(file.Data), "turned.append"); found {
			if at, ok := python.Locate(file.Name, strings.Count(before, "\n")+1); !ok || at.Filename != "piece.go" || at.Line != 26 {
				t.Errorf("located at %v", at)
			}
			return
		}
	}
	t.Error("the line is in no module")
}

func TestBoardCalls(t *testing.T) {
	const source = `
		b.Print(fmt.Sprint(b.Load("best"), b.Load("damaged"), b.Load("missing")))
		b.Save("best", -12345678901)
		b.Save("main", 3)
		b.Print(fmt.Sprint(b.Load("best"), b.Load("main"), b.Random(4, 4), b.RunningTime() >= 0))
		for !b.ButtonA.IsPressed() {
			b.Sleep(10)
		}
		b.Sleep(100)
		sensor := b.Accelerometer
		fmt.Println(b.ButtonA.Presses(), b.ButtonB.WasPressed(), sensor.X() > 400, sensor.Y() < -200, sensor.Z() < -700, sensor.WasShaken())
		var blank microbit.Image
		for _, image := range []microbit.Image{microbit.ArrowNE, "9", blank, microbit.Clock12} {
			b.Display.Show(image)
			fmt.Print(b.Display.Pixel(0, 0), b.Display.Pixel(2, 0), ";")
		}
		b.Tone(440, 100)
		b.StartTone(880, 100)
		b.Display.ShowText("1")
	`
	const script = `expect serial "7 0 0\r\n-12345678901 3 4 true" within 3s; tilt 500 -300 -800; hold a
		expect serial "1 false true true true false\r\n0 9;9 0;0 0;0 9;"; expect frame 00900:09900:00900:00900:09990`
	files := translated(t, sample{source: completed(source)}.files(), "").Modules.Files
	files = append(files, translator.SavedFile("best", 7), translator.File{Name: translator.SavedFile("damaged", 0).Name, Data: []byte("1\xff!")})
	onEachRuntime(t, func(t *testing.T, r runtime) {
		if tones := simtest.Only(sim.ToneEvent, simtest.Run(t, r.start(t, 1, files...), script+"; wait 300ms")); len(tones) < 3 {
			t.Errorf("wanted two tones and silence, got %v", tones)
		}
	})
}

// TestEveryImageHasItsMicroPythonName asks the firmware for each by name.
func TestEveryImageHasItsMicroPythonName(t *testing.T) {
	declarations, err := os.ReadFile("check/parse/declarations/microbit.txt")
	if err != nil {
		t.Fatal(err)
	}
	source, want := "for _, image := range []microbit.Image{", ""
	for _, image := range regexp.MustCompile(`(\w+) +Image = "(.*)"`).FindAllStringSubmatch(string(declarations), -1) {
		source, want = source+"microbit."+image[1]+",", want+strings.ReplaceAll(image[2], ":", "")
	}
	source += "} { b.Display.Show(image); for i := range 25 { fmt.Print(b.Display.Pixel(i%5, i/5)) } }; fmt.Println()"
	python := translated(t, sample{source: completed(source)}.files(), "").Modules
	if printed, failure := output(t, runtimes[0].start(t, 1, python.Files...)); printed != want+"\n" || strings.Contains(listing(python), "Image(") {
		t.Errorf("got %s%s\nwant %s\n%s", printed, failure, want, listing(python))
	}
}

func BenchmarkTranslateClicker(b *testing.B) {
	files := readFolder(b, "../../games/clicker")
	for b.Loop() {
		translated(b, files, "")
	}
}
