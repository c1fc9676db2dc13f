package debug_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

var programs = flag.Int("programs", 4, "how many generated and class programs each test tries on each firmware")

// A writer makes a random program, in which each line first prints its number and the variables that it can see.
type writer struct {
	*rand.Rand
	lines     []string
	printed   map[int][]string // by line
	functions []string
	names     int
}

func (w *writer) add(depth int, format string, args ...any) {
	w.lines = append(w.lines, strings.Repeat(" ", depth)+fmt.Sprintf(format, args...))
}

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) newName() string {
	w.names++
	return fmt.Sprint(string(rune('a'+w.IntN(26))), w.names)
}

// report is the call of print for the next line.
func (w *writer) report(known []string) string {
	line := len(w.lines) + 1
	w.printed[line] = known[max(len(known)-3, 0):] // more would not fit a V1
	return fmt.Sprintf("print(%d, [%s])", line, strings.Join(w.printed[line], ", "))
}

func (w *writer) value(known []string) string {
	v := w.pick(known...)
	return w.pick(fmt.Sprint(w.IntN(9)-3), fmt.Sprintf("%d / 7", w.IntN(999)), "3**40", "None", "'it\\'s'", "b'\\n'", "{1, 'a'}", "range(4)",
		"not "+v, "len(repr("+v+"))", "str("+v+")[:5]", "{'k': repr("+v+")[:3]}", "("+v+" is None, 2.5)")
}

func (w *writer) block(depth, length int, known []string) []string {
	for range length {
		test := w.report(known) + " or len(repr(" + w.pick(known...) + ")) % 2"
		switch choice := w.IntN(12); {
		case choice == 0 && depth < 3:
			w.add(depth, "if %s:", test)
			w.block(depth+1, 1, known)
			w.add(depth, "elif %s or %s:", w.report(known), w.pick(known...))
			w.block(depth+1, 1, known)
		case choice == 1 && depth < 3:
			counter := w.newName()
			w.add(depth, "%s; %s = 0", w.report(known), counter)
			known = append(slices.Clone(known), counter)
			w.add(depth, "while %s or %s < 2:", w.report(known), counter)
			w.add(depth+1, "%s; %s += 1", w.report(known), counter)
			w.block(depth+1, 1, known)
		case choice == 2 && depth < 3:
			item := w.newName()
			delete(w.printed, len(w.lines)+1)
			w.add(depth, "for %s in %s:", item, w.pick("range(2)", "'ab'", "(x for x in (1, 2.5))"))
			w.block(depth+1, 1, append(slices.Clone(known), item))
		case choice == 3 && depth < 2:
			known = w.function(depth, known)
		case choice < 7 && len(w.functions) > 0:
			w.add(depth, "%s; %s(%s)", w.report(known), w.pick(w.functions...), w.value(known))
		default:
			name := w.newName()
			w.add(depth, "%s; %s = %s", w.report(known), name, w.value(known))
			known = append(slices.Clone(known), name)
		}
	}
	return known
}

// function defines one that sees the variables around it, and calls it. It fails once its fuse has burnt down.
func (w *writer) function(depth int, known []string) []string {
	name, parameter := w.newName(), w.newName()
	delete(w.printed, len(w.lines)+1)
	w.add(depth, "def %s(%s):", name, parameter)
	outer := w.functions
	inner := w.block(depth+1, 2, append(slices.Clone(known), parameter))
	w.add(depth+1, "%s; fuse.pop()", w.report(inner))
	if w.functions = outer; depth == 0 {
		w.functions = append(outer, name)
	}
	w.add(depth, "%s; %s(%s)", w.report(known), name, w.value(known))
	return known
}

func generate(seed int) *writer {
	for attempt := uint64(0); ; attempt++ {
		w := &writer{Rand: rand.New(rand.NewPCG(uint64(seed), attempt)), printed: map[int][]string{}}
		w.add(0, "fuse, start = [0] * %d, 1", 1+w.IntN(4))
		w.block(0, 3, w.function(0, []string{"start"}))
		w.add(0, "while True: %s(0)", w.functions[0])
		if len(w.lines) <= 22 { // for a V1
			return w
		}
	}
}

func TestVariablesAgreeWithGeneratedPrograms(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		for seed := range 3 * *programs {
			w := generate(seed)
			source := strings.Join(w.lines, "\n")
			r, read := p.start(source), ""
			r.each(func(step sim.Step) {
				if names, prints := w.printed[step.Line]; prints {
					var values []string
					for _, name := range names {
						values = append(values, valueOf(r.Stack(), name))
					}
					read += fmt.Sprintf("%d [%s]\r\n", step.Line, strings.Join(values, ", "))
				}
			})
			x := r.finish(t, "IndexError")
			printed, traceback, _ := strings.Cut(r.serial, "Traceback")
			want(t, source+"\nvariables", read, printed)
			wantTraceback(t, x, traceback)
			want(t, source+"\nthe fuse", x.Used[len(x.Used)-1].Value, "[]")
		}
	})
}

var tracebackLine = regexp.MustCompile(`line (\d+), in (\S+)`)

func wantTraceback(t *testing.T, x *sim.Exception, traceback string) {
	t.Helper()
	var read, printed []string
	for _, call := range slices.Backward(x.Stack) {
		read = append(read, fmt.Sprint(call.Line, " ", call.Function))
	}
	for _, match := range tracebackLine.FindAllStringSubmatch(traceback, -1) {
		printed = append(printed, match[1]+" "+match[2])
	}
	if x.RaisedAt == 0 || !slices.Equal(read, printed) {
		t.Fatalf("the stack at %v is %q, but the traceback has %q", x.RaisedAt, read, printed)
	}
}

// reporter prints the plain globals. It shares the last line with nothing, and is imported on the first.
const reporter = `def say(line, all):
    print('@', line, end='')
    for name in sorted(all):
        if name[0] != '_' and type(all[name]) in (int, float, str, bool, list, tuple): print('', name, repr(all[name]), end='')
    print()
`

var plainValue = regexp.MustCompile(`^([-\d'"\[(]|True|False)`)

// reporting makes each line that starts with a simple statement report first, and fail after some hundreds.
func reporting(source string) (changed string, reports map[int]bool) {
	lines := strings.Split("from helper import say as _say; _fuse = [0] * 150\n"+source, "\n")
	reports = map[int]bool{}
	for _, line := range syntax.Lines(source) {
		first := line.Tokens[0]
		if n := first.Line + 1; first.Kind == syntax.Name || first.Text == "return" {
			text := strings.TrimLeft(lines[n-1], " \t")
			lines[n-1] = fmt.Sprintf("%s_say(%d, globals()); _fuse.pop(); %s", strings.TrimSuffix(lines[n-1], text), n, text)
			reports[n] = true
		}
	}
	return strings.Join(lines, "\n"), reports
}

func TestVariablesAgreeWithClassPrograms(t *testing.T) {
	paths := must(filepath.Glob(testenv.Path(t, "../shared/class/*.py")))
	if len(paths) == 0 {
		t.Skip("needs the class's programs in ../shared/class")
	}
	eachPython(t, func(t *testing.T, p python) {
		for _, path := range paths[:min(*programs, len(paths))] {
			t.Run(filepath.Base(path), func(t *testing.T) { compareWithReports(t, p, string(must(os.ReadFile(path)))) })
		}
	})
}

func compareWithReports(t *testing.T, p python, source string) {
	source, reports := reporting(source)
	r, read := p.start(source, reporter), ""
	r.each(func(step sim.Step) {
		if step.File != "main.py" || !reports[step.Line] {
			return
		}
		read += fmt.Sprint("@ ", step.Line)
		stack := r.Stack()
		for _, v := range stack[len(stack)-1].Vars {
			if v.Name[0] != '_' && plainValue.MatchString(v.Value) {
				read += " " + v.Name + " " + v.Value
			}
		}
		read += "\r\n"
	})
	for turn := 0; r.end.Kind == 0 && r.Now() < time.Minute; turn++ {
		r.Send(sim.Input{Kind: []sim.InputKind{sim.Hold, sim.Release}[turn%2], Button: []sim.Button{sim.A, sim.B, sim.AB}[turn/2%3]})
		r.runFor(150 * time.Millisecond)
	}
	if x := r.end.Exception; x != nil && x.RaisedAt == 0 && read == "" {
		t.Skipf("it does not compile: %s", r.end.Text)
	}
	printed, traceback, raised := strings.Cut(r.serial, "Traceback")
	want(t, "variables", read, strings.Join(regexp.MustCompile(`@ .*\n`).FindAllString(printed, -1), ""))
	if raised {
		wantTraceback(t, r.end.Exception, traceback)
	}
}
