package board_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/micropython/watch"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// A target is a board and a version of MicroPython for it.
type target struct {
	name  string
	model model.Board
	path  func(testing.TB) string
}

var (
	python101 = target{"MicroPython 1.0.1", model.V1, testenv.MicroPython101}
	python111 = target{"MicroPython 1.1.1", model.V1, testenv.MicroPython111}
	python212 = target{"MicroPython 2.1.2", model.V2, testenv.MicroPython212}

	firmwares sync.Map // by path
)

func eachPython(t *testing.T, test func(*testing.T, target)) {
	for _, target := range []target{python101, python111, python212} {
		t.Run(target.name, func(t *testing.T) { test(t, target) })
	}
}

func eachModel(t *testing.T, test func(*testing.T, model.Board)) {
	t.Run("V1", func(t *testing.T) { test(t, model.V1) })
	t.Run("V2", func(t *testing.T) { test(t, model.V2) })
}

func (g target) firmware(t testing.TB) *hexfile.MicroPython {
	t.Helper()
	path := g.path(t)
	firmware, ok := firmwares.Load(path)
	if !ok {
		firmware = hextest.Firmware(t, hextest.Load(t, path).Image(g.model))
		firmwares.Store(path, firmware)
	}
	return firmware.(*hexfile.MicroPython)
}

func (g target) files(t testing.TB, files ...userfile.File) board.Config {
	t.Helper()
	image, err := g.firmware(t).With(files...)
	if err != nil {
		t.Fatal(err)
	}
	return configFor(g.model, image)
}

// program puts source on the board as main.py, with an import as its line 1.
func (g target) program(t testing.TB, source string) board.Config {
	t.Helper()
	return g.files(t, userfile.File{Name: hexfile.MainPy, Data: []byte("from microbit import *\n" + strings.TrimPrefix(source, "\n"))})
}

func hexFile(t testing.TB, version model.Board, path string) board.Config {
	t.Helper()
	return configFor(version, hextest.Load(t, path).Image(version))
}

func makeCode(t testing.TB, version model.Board, source string) board.Config {
	t.Helper()
	return hexFile(t, version, testenv.MakeCode(t, source))
}

func configFor(version model.Board, image *hexfile.Image) board.Config {
	explain := func(e *sim.Event, b model.Board) { e.Hint = advice.Explain(*e.Exception, b, nil) }
	return board.Config{Model: version, Segments: image.Segments, Seed: 1, Watch: watch.Program{Board: version, Explain: explain}.Watch}
}

func sharedProgram(t testing.TB, name string) string {
	t.Helper()
	return readFile(t, filepath.Join("..", "..", "..", "testdata", "programs", name))
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func start(t testing.TB, config board.Config) *board.Board {
	t.Helper()
	b, err := board.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// A trace is the events of a run.
type trace []sim.Event

// play runs a script, whose expectations must hold.
func play(t testing.TB, config board.Config, script string) trace {
	t.Helper()
	return playOn(t, start(t, config), script)
}

func playOn(t testing.TB, b *board.Board, script string) (events trace) {
	t.Helper()
	parsed, err := sim.ParseScript(script)
	if err == nil {
		err = parsed.Run(b, 0, func(e sim.Event) { events = append(events, e) })
	}
	if err != nil {
		t.Fatalf("%v\nserial: %q\nerrors: %q", err, events.serial(), events.texts(sim.ErrorEvent))
	}
	return events
}

func runUntil(b *board.Board, end time.Duration) trace {
	b.RunUntil(end)
	return slices.Clone(b.Events())
}

func pick[T any](events trace, kind sim.EventKind, field func(sim.Event) T) (values []T) {
	for _, e := range events {
		if e.Kind == kind {
			values = append(values, field(e))
		}
	}
	return values
}

func (events trace) only(kind sim.EventKind) trace {
	return pick(events, kind, func(e sim.Event) sim.Event { return e })
}

func (events trace) texts(kind sim.EventKind) []string {
	return pick(events, kind, func(e sim.Event) string { return e.Text })
}

func (events trace) frames() []string {
	return pick(events, sim.FrameEvent, func(e sim.Event) string { return e.Frame.String() })
}

func (events trace) tones() []int {
	return pick(events, sim.ToneEvent, func(e sim.Event) int { return e.Value })
}

func (events trace) serial() string { return strings.Join(events.texts(sim.SerialEvent), "") }

func want[T any](t testing.TB, what string, got []T, wanted ...T) {
	t.Helper()
	if !slices.EqualFunc(got, wanted, func(a, b T) bool { return reflect.DeepEqual(a, b) }) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, wanted)
	}
}

// wantNotices wants one notice about each subject, in order.
func wantNotices(t testing.TB, events trace, subjects ...string) {
	t.Helper()
	if notices := events.texts(sim.NoticeEvent); !slices.EqualFunc(notices, subjects, strings.Contains) {
		t.Errorf("notices %q, want them about %q", notices, subjects)
	}
}

// wantTones allows each pitch to be off by some parts in a hundred, as the firmware's own rounding makes it.
func wantTones(t testing.TB, events trace, percent int, wanted ...int) {
	t.Helper()
	near := func(got, hz int) bool { return 100*max(got-hz, hz-got) <= percent*hz }
	if got := events.tones(); !slices.EqualFunc(got, wanted, near) {
		t.Errorf("tones %v, want %v within %d%%", got, wanted, percent)
	}
}
