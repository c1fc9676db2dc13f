package translator

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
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

func plainLine(format string, args ...any) line { return line{text: fmt.Sprintf(format, args...)} }

// among picks the names that are used.
func among(used set[string], names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !used[name] })
}

func importLines(modules []string) []line {
	return mapped(modules, func(module string) line { return plainLine("import %s", module) })
}

// paragraphs joins runs of lines, with blank lines between them.
func paragraphs(gap int, runs ...[]line) (lines []line) {
	for _, run := range runs {
		if len(lines) > 0 && len(run) > 0 {
			lines = append(lines, make([]line, gap)...)
		}
		for len(run) > 0 && run[len(run)-1].text == "" {
			run = run[:len(run)-1]
		}
		lines = append(lines, run...)
	}
	return lines
}

// spaced puts two blank lines around each definition, as Python's style has it.
func spaced(units []unit) []line {
	var runs [][]line
	for i, u := range units {
		if i > 0 && u.defines == "" && units[i-1].defines == "" {
			runs[len(runs)-1] = append(runs[len(runs)-1], u.lines...)
		} else {
			runs = append(runs, slices.Clone(u.lines))
		}
	}
	return paragraphs(2, runs...)
}

func (g *game) oneFile(s style) []line {
	_, p := g.emit(s)
	code := spaced(slices.Concat(p.support, p.classes, p.variables, p.functions, p.start))
	imports := append([]line{plainLine("from microbit import *")}, importLines(among(setOf(tokensOf(code)...), boardModules))...)
	return paragraphs(2, paragraphs(1, slices.Concat(p.heading, imports), p.constants), code)
}

// A module is a file of a game that is split.
type module struct {
	name  string
	units []unit
}

// modules splits a game so that each module needs only those before it.
// main.py has the end, since it is compiled first, while the heap is empty.
func (g *game) modules(s style) Python {
	e, p := g.emit(s)
	units := inOrderOfNeed(slices.Concat(p.support, p.classes, p.functions), slices.Concat(p.variables, p.start))
	var modules []module
	for i, group := range grouped(units) {
		modules = append(modules, module{e.ourName(fmt.Sprint("part", i+1)), group})
	}
	last := len(modules) - 1
	python := Python{origins: map[string][]token.Position{}}
	notice := plainLine("# It is packed to fit a micro:bit V1. For Python to read, build a .py file.")
	imports := importLines(mapped(modules[:last], func(m module) string { return m.name }))
	opening := slices.Concat(p.heading, []line{notice}, e.listLayouts(), imports)
	g.addFile(&python, mainFile, append(opening, e.moduleLines(modules[last], modules[:last])...))
	for i, m := range modules[:last] {
		g.addFile(&python, m.name+".py", e.moduleLines(m, modules[:i]))
	}
	if shared := e.ours[sharedModule]; shared != "" {
		g.addFile(&python, shared+".py", []line{plainLine("# The other parts keep the game's variables here.")})
	}
	return python
}

// moduleLines imports only the names that are used, as each takes heap.
func (e *emitter) moduleLines(m module, earlier []module) []line {
	code := spaced(m.units)
	used := setOf(tokensOf(code)...)
	imports := importLines(among(used, append(slices.Clone(boardModules), e.ours[sharedModule])))
	from := func(module string, names []string) {
		if names = among(used, names); len(names) > 0 {
			imports = append(imports, plainLine("from %s import %s", module, strings.Join(names, ", ")))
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
		for _, name := range tokensOf(user.lines) {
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
	tokens := mapped(units, func(u unit) []string { return tokensOf(u.lines) })
	firstUse := map[string]int{}
	for i := range slices.Backward(units) {
		for _, name := range tokens[i] {
			firstUse[name] = i
		}
	}
	end, size, tiedTo := len(units), 0, len(units)
	for i, u := range slices.Backward(units) {
		if size > 0 && tiedTo > i && size+len(tokens[i]) > moduleTokens {
			groups, end, size = append(groups, units[i+1:end]), i+1, 0
		}
		if size += len(tokens[i]); u.defines != "" {
			tiedTo = min(tiedTo, firstUse[u.defines])
		}
	}
	groups = append(groups, units[:end])
	slices.Reverse(groups)
	return groups
}

func (g *game) addFile(python *Python, name string, lines []line) {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.String() + "\n")
		python.origins[name] = append(python.origins[name], g.position(l.origin))
	}
	python.Files = append(python.Files, File{Name: name, Data: []byte(text.String())})
}

func (g *game) asMain(lines []line) Python {
	python := Python{origins: map[string][]token.Position{}}
	g.addFile(&python, mainFile, lines)
	return python
}

// forBoard gives the most readable form that a V1 has room for.
func (g *game) forBoard(oneFile []line) (python Python) {
	depth := g.deepest()
	s := style{split: len(tokensOf(oneFile)) > oneFileTokens || depth+g.classDepth() > v1Depth}
	if depth > v1Depth {
		s.generators = g.generatorsOver(plainDepth)
	}
	for _, s.terse = range []bool{false, true} {
		if s.split {
			python = g.modules(s)
		} else {
			python = g.asMain(g.oneFile(s))
		}
		if python.size() <= flashRoom {
			break
		}
	}
	return python
}

func (p Python) size() (bytes int) {
	for _, file := range p.Files {
		bytes += len(file.Data)
	}
	return bytes
}
