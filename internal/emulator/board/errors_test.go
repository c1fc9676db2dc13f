package board_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

func TestUncaughtExceptionIsOneError(t *testing.T) {
	for _, test := range []struct {
		name, source, text string
		line               int
		hint               string
	}{
		{"name", "x = 1\nprint(y)", "main.py line 3: NameError: name 'y' ", 3, "spelling"},
		{"in a function", "def f():\n    return 1 // 0\nprint('a', end='')\nf()", "main.py line 3: ZeroDivisionError", 3, "zero"},
		{"syntax", "x = = 1", "main.py line 2: SyntaxError: invalid syntax", 2, "cannot read"},
		{"indentation", "x = 1\n  y = 2", "main.py line 3: IndentationError", 3, "line up"},
		{"pixel", "display.off()\ndisplay.set_pixel(5, 0, 9)", "main.py line 3: ValueError: index out of bounds", 3, "0 to 4"},
		{"own class", "class Oops(Exception): pass\nraise Oops('a\\nb')", "main.py line 3: Oops: a b", 3, ""},
		{"no message", "assert False", "main.py line 2: AssertionError", 2, "assert"},
		{"exec", "exec('\\n\\n\\n[][0]')", "main.py line 2: IndexError", 2, "position"},
		{"recursion", "def f(): f()\nf()", "main.py line 2: RuntimeError: maximum recursion", 2, "stack"},
		{"full heap", "a = None\nwhile True: a = (a, bytearray(200))", "main.py line 3: MemoryError", 3, "memory"},
	} {
		t.Run(test.name, func(t *testing.T) {
			eachPython(t, func(t *testing.T, target target) {
				// Ctrl-C cuts the scrolling message short.
				events := play(t, target.program(t, test.source), `expect serial "Traceback"; wait 300ms; type "\x03"; wait 200ms`)
				errors := events.only(sim.ErrorEvent)
				if len(errors) != 1 {
					t.Fatalf("errors: %+v\nserial: %q", errors, events.serial())
				}
				if e := errors[0]; !strings.HasPrefix(e.Text, test.text) || e.File != "main.py" || e.Line != test.line || !strings.Contains(e.Hint, test.hint) {
					t.Errorf("got %+v", e)
				}
				want(t, "finished", events.texts(sim.FinishedEvent))
			})
		})
	}
}

// With no memory left, MicroPython clips its message, drops the traceback, gives up, hangs or crashes.
func TestFullHeapIsOneWholeError(t *testing.T) {
	const (
		fill      = "a = None\ntry:\n    while True: a = (a, bytearray(%d))\nexcept MemoryError: pass\nnope"
		memory    = `^main.py( line \d)?: MemoryError(: memory allocation failed(, allocating \d+ bytes)?)? \(out of memory`
		recursion = "def f(n):\n  s=[str(n)*(0+9) for i in range(40)]\n  f(n+1)\nf(0)"
	)
	check := func(t *testing.T, target target, source, text string) trace {
		t.Helper()
		events := play(t, target.program(t, source), "wait 1200ms")
		if errors := events.texts(sim.ErrorEvent); len(errors) != 1 || !regexp.MustCompile(text).MatchString(errors[0]) || strings.Contains(errors[0], "FATAL") {
			t.Errorf("%q gave the errors %q\nserial: %q", source, errors, events.serial())
		}
		return events
	}
	eachPython(t, func(t *testing.T, target target) {
		for _, size := range []int{0, 20} {
			check(t, target, fmt.Sprintf("a = None\nwhile True: a = (a, bytearray(%d))", size), memory)
			check(t, target, fmt.Sprintf(fill, size), `^main.py( line 6)?: (Name|Memory)Error`)
		}
	})
	t.Run("clipped", func(t *testing.T) {
		if events := check(t, python212, recursion, memory); !strings.Contains(events.serial(), "allocation faile\r") {
			t.Errorf("the firmware no longer clips its message: %q", events.serial())
		}
	})
	t.Run("stack overflow", func(t *testing.T) {
		for _, size := range []int{9, 10, 11} {
			for _, e := range check(t, python101, fmt.Sprintf("a = None\nwhile True: a = [a] * %d", size), "").only(sim.ErrorEvent) {
				if !strings.Contains(e.Hint, "memory") {
					t.Errorf("got %+v", e)
				}
			}
		}
	})
}

func TestLongMessageIsWholeOrEndsInAnEllipsis(t *testing.T) {
	const lead = "main.py line 2: ValueError: "
	for source, message := range map[string]string{
		`"0123456789" * 150`:  strings.Repeat("0123456789", 150),
		`"line\n" * 300`:      strings.Repeat("line ", 299) + "line",
		`"a" + "\xe9" * 1050`: "a" + strings.Repeat("é", 999) + "…",
		`"0123456789" * 600`:  strings.Repeat("0123456789", 200) + "…",
	} {
		t.Run(source, func(t *testing.T) {
			events := play(t, python212.program(t, "raise ValueError("+source+")"), "wait 900ms")
			want(t, "errors", events.texts(sim.ErrorEvent), lead+message)
		})
	}
}

func TestErrorInAModuleNamesIt(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		config := target.files(t,
			userfile.File{Name: "main.py", Data: []byte("import helper\nhelper.f()\n")},
			userfile.File{Name: "helper.py", Data: []byte("\n\ndef f():\n    return {}['k']\n")})
		events := play(t, config, "wait 500ms")
		want(t, "errors", events.texts(sim.ErrorEvent), "helper.py line 4: KeyError: k")
		stack := []sim.Call{{File: "helper.py", Line: 4, Function: "f"}, {File: "main.py", Line: 2, Function: "<module>"}}
		want(t, "stacks", pick(events, sim.ErrorEvent, func(e sim.Event) []sim.Call { return e.Exception.Stack }), stack)
	})
}

func TestProgramTooBigToCompile(t *testing.T) {
	events := play(t, python101.program(t, strings.Repeat("x = [1, 2, 3, 4, 5]\n", 400)), "wait 3s")
	if errors := events.texts(sim.ErrorEvent); len(errors) != 1 || !strings.Contains(errors[0], "out of memory") {
		t.Errorf("errors: %q\nserial: %q", errors, events.serial())
	}
}

func TestWhatIsNotTheProgramsError(t *testing.T) {
	const traceback = `print('Traceback (most recent call last):\n  File "main.py", line 2, in <module>\nNameError: made up')`
	for _, test := range []struct {
		name, source, script string
		finishes             int
	}{
		{"printed at the end", traceback, `expect serial ">>>"`, 1},
		{"printed on the way", traceback + "\nsleep(200)", `expect serial ">>>"`, 1},
		{"caught and printed", "try: bytearray(99999)\nexcept MemoryError as e: print('MemoryError:', e)\nsleep(200)", `expect serial ">>>"`, 1},
		{"caught and scrolled", "try: int('x')\nexcept ValueError as e:\n  print('ValueError:', e)\n  display.scroll('ValueError ' + str(e), wait=False)\nsleep(200)", `expect serial ">>>"`, 1},
		{"typed at the prompt", "", `type "nope\r"; expect serial "NameError"`, 1},
		{"Ctrl-C", "while True: pass", `wait 300ms; type "\x03"; expect serial "KeyboardInterrupt"; expect serial ">>>"`, 0},
		{"Ctrl-C during boot", "while True: sleep(10)", `type "\x03"; expect serial "KeyboardInterrupt"`, 0},
		{"exit", "raise SystemExit", `expect serial ">>>"`, 1},
		{"soft reboot", "print('again')", `expect serial ">>>"; type "\x04"; expect serial "again"; expect serial ">>>"`, 2},
	} {
		t.Run(test.name, func(t *testing.T) {
			eachPython(t, func(t *testing.T, target target) {
				events := play(t, target.program(t, test.source), test.script+"; wait 100ms")
				want(t, "errors", events.texts(sim.ErrorEvent))
				if got := len(events.only(sim.FinishedEvent)); got != test.finishes {
					t.Errorf("finished %d times, want %d", got, test.finishes)
				}
			})
		})
	}
}

func TestPanicIsReportedEvenIfTheRunEndsFirst(t *testing.T) {
	b := start(t, python101.program(t, "panic(20)"))
	want(t, "errors so far", runUntil(b, 300*time.Millisecond).texts(sim.ErrorEvent))
	b.Close()
	if events := b.Events(); len(events) != 1 || events[0].Text != "panic 020: out of memory" || events[0].At != b.Now() {
		t.Errorf("closing gave %+v", events)
	}
}
