package translator_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/watch"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/translator"
	"bitcade/sim"
)

// A runtime is one MicroPython on its board.
type runtime struct {
	name  string
	model model.Board
	path  func(testing.TB) string

	// clockSettles is when a game can start that keeps its timing for 40 s. MicroPython 1.1.1's
	// clock jumps back at about 6 s and 47 s, which cuts a sleep short (docs/emulator.md).
	clockSettles time.Duration
}

var runtimes = []runtime{
	{"1.0.1", model.V1, testenv.MicroPython101, 0},
	{"1.1.1", model.V1, testenv.MicroPython111, 7 * time.Second},
	{"2.1.2", model.V2, testenv.MicroPython212, 0},
}

func onEachRuntime(t *testing.T, test func(*testing.T, runtime)) {
	for _, r := range runtimes {
		t.Run(r.name, func(t *testing.T) {
			r.path(t)
			t.Parallel()
			test(t, r)
		})
	}
}

var firmwares sync.Map

func (r runtime) start(t testing.TB, seed int64, files ...translator.File) *board.Board {
	t.Helper()
	return r.startWatched(t, seed, watch.Program{}, files)
}

func (r runtime) startWatched(t testing.TB, seed int64, watched watch.Program, files []translator.File) *board.Board {
	t.Helper()
	firmware, ok := firmwares.Load(r.name)
	if !ok {
		firmware = hextest.LoadFirmware(t, r.path(t))
		firmwares.Store(r.name, firmware)
	}
	image, err := firmware.(*hexfile.MicroPython).With(files...)
	if err != nil {
		t.Fatal(err)
	}
	watched.Board, watched.Files = r.model, image.FilesIn
	b, err := board.New(board.Config{Model: r.model, Segments: image.Segments, Seed: seed, Watch: watched.Watch})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

var (
	traceback = regexp.MustCompile(`(?s)Traceback \(most.*`)
	banner    = regexp.MustCompile(`(?s)MicroPython v\d.*`)
)

// output runs a program to its end. An exception shows as the word panic, and in full as failure.
func output(t testing.TB, m sim.Machine) (printed, failure string) {
	t.Helper()
	for m.Now() < time.Minute {
		m.RunUntil(m.Now() + 50*time.Millisecond)
		for _, event := range m.Events() {
			switch event.Kind {
			case sim.SerialEvent:
				printed += strings.ReplaceAll(event.Text, "\r\n", "\n")
			case sim.FinishedEvent:
				return banner.ReplaceAllString(printed, ""), ""
			case sim.ErrorEvent:
				return traceback.ReplaceAllString(printed, "") + "panic\n", event.Text
			}
		}
	}
	t.Fatalf("the program did not end; it printed:\n%s", printed)
	return "", ""
}

// A sample is a small game from a file of them.
type sample struct{ name, source string }

// samples reads each section of each archive in a folder.
func samples(t testing.TB, folder string) (found []sample) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*.txtar"))
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			found = append(found, sample{file.Name, completed(string(file.Data))})
		}
	}
	if len(found) == 0 {
		t.Fatalf("no samples in %s", folder)
	}
	return found
}

var playFunction = regexp.MustCompile(`(?m)^func `)

// completed adds, on the first line, the package clause and the imports that a
// sample needs. One with no function is the body of Play.
func completed(source string) string {
	opening := `package game; import "bitcade/microbit"; `
	for _, pkg := range strings.Fields("cmp errors fmt iter maps math math/bits math/rand slices sort strconv strings time unicode") {
		if regexp.MustCompile(`\b`+path.Base(pkg)+`\.[A-Z]`).MatchString(regexp.MustCompile(`//.*`).ReplaceAllString(source, "")) &&
			!strings.Contains(source, `import "`+pkg) {
			opening += fmt.Sprintf("import %q; ", pkg)
		}
	}
	if !playFunction.MatchString(source) {
		return opening + "func Play(b *microbit.Board) {" + source + "}\n"
	}
	return opening + source
}

func (s sample) files() []translator.File {
	return []translator.File{{Name: "game.go", Data: []byte(s.source)}}
}

func readFolder(t testing.TB, folder string) (files []translator.File) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, translator.File{Name: filepath.Base(path), Data: data})
	}
	return files
}

func translated(t testing.TB, files []translator.File, entry string) *translator.Translation {
	t.Helper()
	translation, err := translator.Translate(t.Context(), files, entry)
	if err != nil {
		t.Fatal(err)
	}
	return translation
}

func listing(python translator.Python) (text string) {
	for _, file := range python.Files {
		text += fmt.Sprintf("--- %s\n%s", file.Name, file.Data)
	}
	return text
}
