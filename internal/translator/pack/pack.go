// Package pack arranges a game's Python as one file, or to fit the heap, stack and flash of a V1, and prints it.
package pack

import (
	"fmt"
	"maps"
	"slices"

	"bitcade/internal/support/userfile"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/emit"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/symbols"
)

// A V1 compiles a file in one go, in a 10 KB heap that also holds all that it
// has compiled before. On MicroPython 1.0.1, one file of 680 tokens left 2.8 KB
// to spare and one of 1,100 did not compile; modules of 300 left the clicker the most room.
const (
	oneFileTokens = 700
	moduleTokens  = 300
)

// flashRoom is the text that fits in the smallest file system, that of MicroPython 1.0.1, with room left for saved numbers.
const flashRoom = 11 << 10

const mainFile = "main.py"

// Python is the files of a program, main.py first, and the Go behind them.
type Python struct {
	Files []userfile.File
	*symbols.Table

	tokens, bytes int
}

// As writes a game in one style, and prints it.
func As(facts emit.Facts, s emit.Style) Python {
	arrange := oneFile
	if s.Split {
		arrange = inModules
	}
	program := emit.Game(facts, s)
	table := symbols.NewBuilder(facts, program)
	python := Python{Table: table.Table}
	for _, f := range arrange(program) {
		text := table.Print(f.name, f.lines)
		python.Files = append(python.Files, userfile.File{Name: f.name, Data: text})
		python.tokens, python.bytes = python.tokens+f.lines.Size(), python.bytes+len(text)
	}
	return python
}

// ForV1 gives the most readable form that a V1 has room for.
func ForV1(facts emit.Facts, oneFile Python) Python {
	depth := slices.Max(slices.Collect(maps.Values(depthsOfCalls(facts))))
	s := emit.Style{Split: oneFile.tokens > oneFileTokens || depth+float64(classDepth(facts)) > v1Depth}
	if depth > v1Depth {
		s.Generators = GeneratorsOver(facts, plainDepth)
	}
	if python := As(facts, s); python.bytes <= flashRoom {
		return python
	}
	s.Terse = true
	return As(facts, s)
}

// The names that come with MicroPython.
var (
	boardNames   = []string{"Image", "accelerometer", "button_a", "button_b", "display", "running_time", "sleep"}
	boardModules = []string{"math", "microbit", "music", "random"}

	borrowedModules = []string{"neopixel", "radio"}
)

// comeWith gives those, and the ones that a game has borrowed.
func comeWith(p emit.Program) (names, modules []string) {
	names, modules = slices.Clone(boardNames), slices.Clone(boardModules)
	for _, name := range slices.Sorted(maps.Keys(p.Names.Borrowed)) {
		if slices.Contains(borrowedModules, name) {
			modules = append(modules, name)
		} else {
			names = append(names, name)
		}
	}
	return names, modules
}

// among picks the names that are used.
func among(used collect.Set[string], names []string) []string {
	return collect.Filter(names, func(name string) bool { return used[name] })
}

func importLines(modules []string) py.Block {
	return collect.Map(modules, func(module string) *py.Stmt { return py.Simple("import", py.Name(module)) })
}

// paragraphs joins runs of lines, with blank lines between them.
func paragraphs(gap int, runs ...py.Block) (lines py.Block) {
	for _, run := range runs {
		if len(lines) > 0 && len(run) > 0 {
			lines = append(lines, slices.Repeat(py.Block{{}}, gap)...)
		}
		lines = append(lines, run.Trimmed()...)
	}
	return lines
}

// spaced puts two blank lines around each definition, as Python's style has it.
func spaced(units []emit.Unit) py.Block {
	var runs []py.Block
	for i, u := range units {
		if i > 0 && u.Defines == "" && units[i-1].Defines == "" {
			runs[len(runs)-1] = append(runs[len(runs)-1], u.Lines...)
		} else {
			runs = append(runs, slices.Clone(u.Lines))
		}
	}
	return paragraphs(2, runs...)
}

// A file is a file of Python, yet to be printed.
type file struct {
	name  string
	lines py.Block
}

func oneFile(p emit.Program) []file {
	code := spaced(slices.Concat(p.Support, p.Classes, p.Variables, p.Functions, p.Start))
	_, modules := comeWith(p)
	imports := append(py.Block{py.ImportFrom("microbit", py.Name("*"))}, importLines(among(collect.SetOf(code.Names()...), modules))...)
	return []file{{mainFile, paragraphs(2, paragraphs(1, slices.Concat(p.Heading, imports), p.Constants), code)}}
}

// A module is a file of a game that is split.
type module struct {
	name  string
	units []emit.Unit
}

// inModules splits a game so that each module needs only those before it.
// main.py has the end, since it is compiled first, while the heap is empty.
func inModules(p emit.Program) []file {
	statements := slices.Concat(p.Variables, p.Start)
	units := append(emit.InOrderOfNeed(slices.Concat(p.Support, p.Classes, p.Functions), statements), statements...)
	var modules []module
	for i, group := range grouped(units) {
		modules = append(modules, module{p.Names.Ours(fmt.Sprint("part", i+1)), group})
	}
	last := len(modules) - 1
	notice := py.Comment("# It is packed to fit a micro:bit V1. For Python to read, build a .py file.")
	imports := importLines(collect.Map(modules[:last], func(m module) string { return m.name }))
	opening := slices.Concat(p.Heading, py.Block{notice}, p.Layouts, imports)
	files := []file{{mainFile, holdingFirstBlock(append(opening, modules[last].lines(modules[:last], p)...), p)}}
	for i, m := range modules[:last] {
		files = append(files, file{m.name + ".py", m.lines(modules[:i], p)})
	}
	if p.Shared != "" {
		files = append(files, file{p.Shared + ".py", py.Block{py.Comment("# The other parts keep the game's variables here.")}})
	}
	return files
}

// lines imports only the names that are used, as each takes heap.
func (m module) lines(earlier []module, p emit.Program) py.Block {
	names, modules := comeWith(p)
	code := spaced(m.units)
	used := collect.SetOf(code.Names()...)
	imports := importLines(among(used, append(modules, p.Shared)))
	from := func(module string, names []string) {
		if names = among(used, names); len(names) > 0 {
			imports = append(imports, py.ImportFrom(module, collect.Map(names, py.Name)...))
		}
	}
	from("microbit", names)
	for _, other := range earlier {
		from(other.name, collect.Map(other.units, func(u emit.Unit) string { return u.Defines }))
	}
	return paragraphs(2, imports, code)
}

// grouped fills modules from the end. Functions that call each other stay together.
// A long Play goes in main.py, since anywhere else it would be compiled last, with the least room.
func grouped(units []emit.Unit) (groups [][]emit.Unit) {
	firstUse := map[string]int{}
	for i, u := range slices.Backward(units) {
		for _, name := range u.Lines.Names() {
			firstUse[name] = i
		}
	}
	end, size, tiedTo := len(units), 0, len(units)
	for i, u := range slices.Backward(units) {
		room := moduleTokens
		if u.Defines != "" && i+1 < len(units) && units[i+1].Defines == "" && end == len(units) && u.Lines.Size() > moduleTokens/2 {
			room = oneFileTokens
		}
		if size > 0 && tiedTo > i && size+u.Lines.Size() > room {
			groups, end, size = append(groups, units[i+1:end]), i+1, 0
		}
		if size += u.Lines.Size(); u.Defines != "" {
			tiedTo = min(tiedTo, firstUse[u.Defines])
		}
	}
	groups = append(groups, units[:end])
	slices.Reverse(groups)
	return groups
}
