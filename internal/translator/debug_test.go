package translator_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bitcade/internal/micropython/watch"
	"bitcade/internal/program/asgo"
	"bitcade/internal/translator"
	"bitcade/sim"
)

// forms gives a sample as one file, packed, and packed with as many generators as can be.
func forms(t *testing.T, s sample) []translator.Python {
	return []translator.Python{translated(t, s.files(), "").OneFile, translator.Split(s.files(), 1<<30), translator.Split(s.files(), 0)}
}

// follow runs a program to its end, and gives what it printed.
func (r runtime) follow(t *testing.T, python translator.Python, step func(sim.Step, sim.Debugger)) (printed, failure string) {
	m := r.startWatched(t, 1, watch.Program{Translation: asgo.Game{Table: python.Table}.Translation()}, python.Files)
	d, err := sim.DebuggerOf(m)
	if err != nil {
		t.Fatal(err)
	}
	d.Watch(func(s sim.Step) bool {
		step(s, d)
		return false
	})
	return output(t, m)
}

func TestStepsAreGosInEveryForm(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, r runtime) {
		for _, s := range samples(t, "steps") {
			_, want, _ := strings.Cut(strings.TrimSuffix(s.source, "}\n"), "\n// ")
			for i, python := range forms(t, s) {
				var got []string
				r.follow(t, python, func(step sim.Step, _ sim.Debugger) {
					got = append(got, fmt.Sprint(strings.Repeat("<", max(2-step.Depth, 0)), strings.Repeat(">", max(step.Depth-2, 0)), step.Line))
				})
				if !slices.Equal(got, strings.Fields(want)) {
					t.Errorf("%s, form %d:\ngot  %v\nwant %v\n%s", s.name, i, got, strings.Fields(want), listing(python))
				}
			}
		}
	})
}

// TestStacksAreTheSameInEveryForm holds the packed forms, with their lists and generators, to the plain one at every step.
func TestStacksAreTheSameInEveryForm(t *testing.T) {
	const mostSteps = 200
	r, all := runtimes[0], samples(t, "prints")
	if *generated > len(all) {
		r = runtimes[2] // which has room for every sample as one file
	}
	for i := range min(*generated, len(all)) {
		s := all[i*len(all)/min(*generated, len(all))]
		if strings.Contains(s.source, "time.Now") { // which each form reads at another moment
			continue
		}
		var want []string
		for form, python := range forms(t, s) {
			var got []string
			_, failure := r.follow(t, python, func(step sim.Step, d sim.Debugger) {
				if stack := d.Stack(); len(stack) != step.Depth || stack[0].Line != step.Line {
					t.Fatalf("%s, form %d: at %+v the stack is %+v", s.name, form, step, stack)
				} else if len(got) < mostSteps {
					got = append(got, described(stack))
				}
			})
			if ourFault.MatchString(failure) { // a form may be too big or too deep
				continue
			}
			if want == nil {
				want = got
			}
			for n := range max(len(got), len(want)) {
				if n >= min(len(got), len(want)) || got[n] != want[n] {
					t.Errorf("%s, form %d, from step %d:\ngot  %q\nwant %q", s.name, form, n, got[n:min(n+1, len(got))], want[n:min(n+1, len(want))])
					break
				}
			}
		}
	}
}

// described leaves out the values that are cut short, which may end at different places.
func described(stack []sim.Call) (text string) {
	for _, call := range stack {
		text += fmt.Sprintf("%s:%d", call.Function, call.Line)
		for _, v := range call.Vars {
			if text += " " + v.Name; len(v.Value) < 100 {
				text += "=" + v.Value
			}
		}
		text += "; "
	}
	return text
}

func TestVariablesAreWhatTheGamePrints(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, r runtime) {
		for seed := range max(*generated/6, 1) {
			s := sample{source: completed(generator{rand.New(rand.NewPCG(uint64(seed), 0))}.program())}
			line := strings.Count(s.source[:strings.Index(s.source, "fmt.Println(i, x, y, z, cells[1])")], "\n") + 1
			for _, python := range forms(t, s) {
				var read []string
				printed, _ := r.follow(t, python, func(step sim.Step, d sim.Debugger) {
					if step.Line == line {
						values := map[string]string{}
						for _, v := range d.Stack()[0].Vars {
							values[v.Name] = v.Value
						}
						read = append(read, strings.Join([]string{values["i"], values["x"], values["y"], values["z"], strings.Trim(values["cells"][3:], " ]")}, " "))
					}
				})
				said := slices.DeleteFunc(strings.Split(printed, "\n"), func(line string) bool { return strings.Count(line, " ") != 4 })
				if len(read) == 0 || !slices.Equal(read, said) {
					t.Errorf("seed %d: read %q, but it printed %q", seed, read, said)
				}
			}
		}
	})
}
