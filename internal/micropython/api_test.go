package micropython_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
)

// samples makes a value of each type that has no name of its own.
var samples = map[string]string{
	"Image": "microbit.Image(5, 5)", "NeoPixel": "neopixel.NeoPixel(microbit.pin0, 1)", "AudioFrame": "audio.AudioFrame()", "SoundEffect": "audio.SoundEffect()",
	"str": "''", "bytes": "b''", "bytearray": "bytearray()", "tuple": "()", "list": "[]", "dict": "{}", "set": "set()",
}

const imports = "import microbit, neopixel, audio\ni = __import__\n"

// owners gives the members of everything in the table, by an expression for it.
func (p python) owners() map[string][]*api.Entry {
	owners := map[string][]*api.Entry{}
	var visit func(expression string, t *api.Type)
	visit = func(expression string, t *api.Type) {
		if _, seen := owners[expression]; seen {
			return
		}
		owners[expression] = slices.DeleteFunc(slices.Clone(t.Members), func(e *api.Entry) bool { return e.In&p.release == 0 })
		for _, e := range owners[expression] {
			if e.Type != nil && (e.Signature != "" || samples[e.Type.Name] != "") {
				visit(samples[e.Type.Name], e.Type)
			} else if e.Type != nil {
				visit(expression+"."+e.Name, e.Type)
			}
		}
	}
	for _, module := range api.Modules().Members {
		if module.In&p.release != 0 && module.Type != nil {
			visit("i('"+module.Name+"')", module.Type)
		}
	}
	return owners
}

func words(serial string) []string {
	return slices.DeleteFunc(strings.Fields(strings.Trim(serial, "\x00")), func(name string) bool { return name[0] == '_' })
}

func TestTheTableHasWhatDirLists(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		owners, source := p.owners(), imports+"def show(o):\n for name in dir(o): print(name)\n print('|')\n"
		order := slices.Sorted(maps.Keys(owners))
		for _, owner := range order {
			source += "show(" + owner + ")\n"
		}
		serial, end := p.run(t, source+"help('modules')")
		lists := strings.Split(serial, "|")
		if len(lists) != len(order)+1 {
			t.Fatalf("the program ends with %q", end.Text)
		}
		for i, owner := range order {
			members, listed := owners[owner], words(lists[i])
			for _, e := range members {
				if !slices.Contains(listed, e.Name) || e.Help == "" {
					t.Errorf("%s lacks %s, or that lacks help", owner, e.Name)
				}
			}
			for _, name := range listed {
				onSomePins := p.release == api.OldV1 && name == "get_analog_period_microseconds"
				if !slices.ContainsFunc(members, func(e *api.Entry) bool { return e.Name == name }) && !onSomePins {
					t.Errorf("the table lacks %s.%s", owner, name)
				}
			}
		}
		modules, _, _ := strings.Cut(lists[len(order)], "Plus")
		for _, name := range words(modules) {
			if e := api.Modules().Member(name); e == nil || e.In&p.release == 0 {
				t.Errorf("the table lacks the module %s", name)
			}
		}
	})
}

// A call with the fewest or the most arguments that the table allows may fail for their values, but not for their number.
// One with fewer or more must fail, since check says so.
func TestTheTableCountsArgumentsAsTheFirmwareDoes(t *testing.T) {
	const caller = `def call(name, count, owner):
    try: getattr(owner, name)(*[None] * count); print('@', name, count, 'none')
    except TypeError as e: print('@', name, count, 'number' if 'argument' in str(e) else 'other')
    except BaseException: print('@', name, count, 'other')
`
	const mostAtOnce = 60 // for a V1's heap
	// These stop the program, take long, speak of arguments when given None, or take fewer in 1.0.1.
	unfit := strings.Fields("NeoPixel bytes bytearray super heap_unlock reset panic input calibrate heading off deep_sleep disable_irq heap_lock init help mem_info qstr_info delete")
	eachPython(t, func(t *testing.T, p python) {
		tried := map[*api.Entry]bool{}
		for owner, members := range p.owners() {
			fits := map[string]bool{}
			for _, e := range members {
				if e.Signature == "" || tried[e] || e.Name == "enumerate" { // with no argument it crashes a V1
					continue
				}
				tried[e] = true
				fewest, most := countArguments(e.Signature)
				for _, count := range slices.Compact([]int{fewest - 1, fewest, max(most, fewest), most + 1}) {
					fit := fewest <= count && (count <= most || most < 0)
					if count >= 0 && (!fit || !slices.Contains(unfit, e.Name)) {
						fits[fmt.Sprint(e.Name, " ", count)] = fit
					}
				}
			}
			for calls := range slices.Chunk(slices.Sorted(maps.Keys(fits)), mostAtOnce) {
				serial, end := p.run(t, fmt.Sprintf("%s%sfor c in %q.split(','): call(c.split()[0], int(c.split()[1]), %s)", imports, caller, strings.Join(calls, ","), owner))
				for _, call := range calls {
					_, rest, _ := strings.Cut(serial, "@ "+call+" ")
					outcome, _, _ := strings.Cut(rest, "\r")
					if outcome == "" {
						t.Fatalf("%s.%s ends the program with %q", owner, call, end.Text)
					} else if fits[call] && outcome == "number" || !fits[call] && outcome == "none" {
						t.Errorf("%s.%s gives the error %q", owner, call, outcome)
					}
				}
			}
		}
	})
}

// countArguments gives -1 for no most.
func countArguments(signature string) (fewest, most int) {
	function := syntax.Parse("def f"+signature+": pass", 0).Scopes[1].Node
	for _, n := range function.Kids {
		switch {
		case n.Text == "*" && len(n.Kids) > 0:
			return fewest, -1
		case n.Op != syntax.Parameter:
			return fewest, most
		case len(n.Kids) == 0:
			fewest++
		}
		most++
	}
	return fewest, most
}
