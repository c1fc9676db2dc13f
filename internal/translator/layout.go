package translator

import (
	"fmt"
	"go/token"
	"slices"

	"bitcade/internal/translator/py"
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

// The names that come with MicroPython.
var (
	boardNames   = []string{"Image", "accelerometer", "button_a", "button_b", "display", "running_time", "sleep"}
	boardModules = []string{"music", "random"}
)

// among picks the names that are used.
func among(used set[string], names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !used[name] })
}

func importLines(modules []string) py.Block {
	return mapped(modules, func(module string) *py.Stmt { return py.Simple("import", py.Name(module)) })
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
func spaced(units []unit) py.Block {
	var runs []py.Block
	for i, u := range units {
		if i > 0 && u.defines == "" && units[i-1].defines == "" {
			runs[len(runs)-1] = append(runs[len(runs)-1], u.lines...)
		} else {
			runs = append(runs, slices.Clone(u.lines))
		}
	}
	return paragraphs(2, runs...)
}

// A file is a file of Python, yet to be printed.
type file struct {
	name  string
	lines py.Block
}

func oneFile(p program) []file {
	code := spaced(slices.Concat(p.support, p.classes, p.variables, p.functions, p.start))
	imports := append(py.Block{py.ImportFrom("microbit", py.Name("*"))}, importLines(among(setOf(code.Names()...), boardModules))...)
	return []file{{mainFile, paragraphs(2, paragraphs(1, slices.Concat(p.heading, imports), p.constants), code)}}
}

// A module is a file of a game that is split.
type module struct {
	name  string
	units []unit
}

// inModules splits a game so that each module needs only those before it.
// main.py has the end, since it is compiled first, while the heap is empty.
func inModules(p program) []file {
	units := inOrderOfNeed(slices.Concat(p.support, p.classes, p.functions), slices.Concat(p.variables, p.start))
	var modules []module
	for i, group := range grouped(units) {
		modules = append(modules, module{p.moduleName(fmt.Sprint("part", i+1)), group})
	}
	last := len(modules) - 1
	notice := py.Comment("# It is packed to fit a micro:bit V1. For Python to read, build a .py file.")
	imports := importLines(mapped(modules[:last], func(m module) string { return m.name }))
	opening := slices.Concat(p.heading, py.Block{notice}, p.layouts, imports)
	files := []file{{mainFile, append(opening, modules[last].lines(modules[:last], p.shared)...)}}
	for i, m := range modules[:last] {
		files = append(files, file{m.name + ".py", m.lines(modules[:i], p.shared)})
	}
	if p.shared != "" {
		files = append(files, file{p.shared + ".py", py.Block{py.Comment("# The other parts keep the game's variables here.")}})
	}
	return files
}

// lines imports only the names that are used, as each takes heap.
func (m module) lines(earlier []module, shared string) py.Block {
	code := spaced(m.units)
	used := setOf(code.Names()...)
	imports := importLines(among(used, append(slices.Clone(boardModules), shared)))
	from := func(module string, names []string) {
		if names = among(used, names); len(names) > 0 {
			imports = append(imports, py.ImportFrom(module, mapped(names, py.Name)...))
		}
	}
	from("microbit", boardNames)
	for _, other := range earlier {
		from(other.name, mapped(other.units, func(u unit) string { return u.defines }))
	}
	return paragraphs(2, imports, code)
}

// inOrderOfNeed puts each definition after those that it names, as far as recursion allows, and the statements last.
func inOrderOfNeed(definitions, statements []unit) (ordered []unit) {
	waiting := map[string]unit{}
	for _, u := range definitions {
		waiting[u.defines] = u
	}
	var visit func(unit)
	visit = func(user unit) {
		for _, name := range user.lines.Names() {
			if u, ok := waiting[name]; ok {
				delete(waiting, name)
				visit(u)
				ordered = append(ordered, u)
			}
		}
	}
	for _, statement := range statements {
		visit(statement)
	}
	return append(ordered, statements...)
}

// grouped fills modules from the end. Functions that call each other stay together.
func grouped(units []unit) (groups [][]unit) {
	firstUse := map[string]int{}
	for i, u := range slices.Backward(units) {
		for _, name := range u.lines.Names() {
			firstUse[name] = i
		}
	}
	end, size, tiedTo := len(units), 0, len(units)
	for i, u := range slices.Backward(units) {
		if size > 0 && tiedTo > i && size+u.lines.Size() > moduleTokens {
			groups, end, size = append(groups, units[i+1:end]), i+1, 0
		}
		if size += u.lines.Size(); u.defines != "" {
			tiedTo = min(tiedTo, firstUse[u.defines])
		}
	}
	groups = append(groups, units[:end])
	slices.Reverse(groups)
	return groups
}

// pack writes a game in one style, and prints it.
func (g *game) pack(s style) Python {
	arrange := oneFile
	if s.split {
		arrange = inModules
	}
	python := Python{origins: map[string][]token.Position{}}
	for _, f := range arrange(g.emit(s)) {
		var text []byte
		f.lines.Print(func(line string, of *py.Stmt) {
			text = append(text, line+"\n"...)
			python.origins[f.name] = append(python.origins[f.name], g.position(of.Origin))
		})
		python.Files = append(python.Files, File{Name: f.name, Data: text})
		python.tokens, python.bytes = python.tokens+f.lines.Size(), python.bytes+len(text)
	}
	return python
}

// forBoard gives the most readable form that a V1 has room for.
func (g *game) forBoard(oneFile Python) Python {
	depth := g.deepest()
	s := style{split: oneFile.tokens > oneFileTokens || depth+g.classDepth() > v1Depth}
	if depth > v1Depth {
		s.generators = g.generatorsOver(plainDepth)
	}
	if python := g.pack(s); python.bytes <= flashRoom {
		return python
	}
	s.terse = true
	return g.pack(s)
}
