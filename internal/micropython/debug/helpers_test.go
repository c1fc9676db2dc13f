package debug_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/micropython/watch"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/simtest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// A python is a build of MicroPython.
type python struct{ *hexfile.MicroPython }

var builds = []struct {
	name string
	path func(testing.TB) string
}{
	{"1.0.1", testenv.MicroPython101},
	{"2.1.2", testenv.MicroPython212},
	{"1.1.1", testenv.MicroPython111},
	{"1.0.1-released", older("1.0.1.hex")},
	{"1.1.0", older("1.1.0.hex")},
	{"2.1.0", older("2.1.0.hex")},
	{"2.1.1", older("2.1.1.hex")},
}

// older is for firmware that the official editor once put in its hexes.
func older(name string) func(testing.TB) string {
	return func(t testing.TB) string { return testenv.OptionalHex(t, name) }
}

func eachPython(t *testing.T, test func(*testing.T, python)) {
	for _, build := range builds {
		t.Run(build.name, func(t *testing.T) {
			t.Parallel()
			test(t, python{hextest.LoadFirmware(t, build.path(t))})
		})
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A rig is a board with a debugger.
type rig struct {
	*board.Board
	sim.Debugger
	ram []byte

	serial string
	end    sim.Event // the error or the finish, once it has come
}

// image takes main.py, and then helper.py if there is one.
func (p python) image(sources ...string) *hexfile.Image {
	var files []userfile.File
	for i, source := range sources {
		files = append(files, userfile.File{Name: []string{"main.py", "helper.py"}[i], Data: []byte(source)})
	}
	return must(p.With(files...))
}

func (p python) start(sources ...string) *rig { return start(p.image(sources...), false) }

func start(image *hexfile.Image, plain bool) *rig {
	r := new(rig)
	r.Board = must(board.New(board.Config{
		Model: image.Board, Segments: image.Segments, Seed: 1, Plain: plain,
		Watch: func(probe board.Probe) board.Watcher {
			r.ram = probe.CPU().RAM()
			return watch.Program{Board: image.Board, Files: image.FilesIn}.Watch(probe)
		},
	}))
	r.Debugger = must(r.Board.Debugger())
	return r
}

// each has a function called at every step.
func (r *rig) each(see func(sim.Step)) {
	r.Watch(func(step sim.Step) bool {
		see(step)
		return false
	})
}

func (r *rig) runFor(length time.Duration) {
	r.RunUntil(r.Now() + length)
	for _, e := range r.Events() {
		switch e.Kind {
		case sim.SerialEvent:
			r.serial += e.Text
		case sim.ErrorEvent, sim.FinishedEvent:
			r.end = e
		default:
		}
	}
}

// finish runs the program to its end, which is an error of the given type or else none.
func (r *rig) finish(t simtest.TB, errorType string) *sim.Exception {
	t.Helper()
	for r.end = (sim.Event{}); r.end.Kind == 0 && r.Now() < time.Minute; {
		r.runFor(10 * time.Millisecond)
	}
	if x := r.end.Exception; errorType == "" && r.end.Kind != sim.FinishedEvent || errorType != "" && (x == nil || x.Type != errorType) {
		t.Fatalf("it ended with %+v, having printed:\n%s", r.end, r.serial)
	}
	return r.end.Exception
}

// runToLine halts at the next start of a line.
func (r *rig) runToLine(t simtest.TB, line int) {
	t.Helper()
	reached := false
	r.Watch(func(step sim.Step) bool {
		reached = step.Line == line
		return reached
	})
	if r.runFor(2 * time.Second); !reached {
		t.Fatalf("line %d did not start; the board printed:\n%s", line, r.serial)
	}
	r.Watch(nil)
}

// describe gives a stack as in "f:2 a=1 | <module>:4 b=2".
func describe(stack []sim.Call) string {
	var calls []string
	for _, call := range stack {
		text := fmt.Sprintf("%s:%d", call.Function, call.Line)
		for _, v := range call.Vars {
			text += " " + v.Name + "=" + v.Value
		}
		calls = append(calls, text)
	}
	return strings.Join(calls, " | ")
}

// valueOf finds a local variable, or else a global.
func valueOf(stack []sim.Call, name string) string {
	for _, call := range []sim.Call{stack[0], stack[len(stack)-1]} {
		for _, v := range call.Vars {
			if v.Name == name {
				return v.Value
			}
		}
	}
	return "no " + name
}

func want[T comparable](t simtest.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, wanted)
	}
}
