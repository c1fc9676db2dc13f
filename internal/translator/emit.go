package translator

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A style is a way to write the same program.
type style struct {
	// split prepares for modules, and spares a V1's heap and stack: structs become lists,
	// methods functions, constants their values, and package variables attributes of one module.
	split bool

	generators set[*function] // see depth.go
	terse      bool           // leaves out the comments
}

// An emitter writes the Python for a game that has passed every check.
type emitter struct {
	*game
	style
	names
	classes       []*class
	usedConstants set[types.Object]
	written       set[*ast.Comment]

	lines  []line
	depth  int
	origin token.Pos

	declaration ast.Node
	temporaries []string
	flags       set[string]
	hoisted     map[ast.Expr]code
	body
}

// body is the state of the function being written.
type body struct {
	function *function
	rebound  set[*types.Var]
	frames   []*frame
	yields   bool
}

// A unit is one definition at the top level of the Python, or a statement there.
type unit struct {
	defines string // "" if other units cannot need it by name
	lines   []line
}

// write adds a line, or several if an expression in it has line breaks.
func (e *emitter) write(format string, args ...any) {
	for text := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		e.lines = append(e.lines, line{e.depth, text, e.origin})
	}
}

func (e *emitter) blankLine() {
	if len(e.lines) > 0 && e.lines[len(e.lines)-1].text != "" {
		e.write("")
	}
}

// indented writes the block after a colon.
func (e *emitter) indented(block func()) {
	start, origin := len(e.lines), e.origin
	e.depth++
	block()
	if !slices.ContainsFunc(e.lines[start:], line.isCode) {
		e.write("pass")
	}
	e.depth--
	e.origin = origin
}

// aside returns what write would have added, indented from zero.
func (e *emitter) aside(write func()) []line {
	lines, depth := e.lines, e.depth
	e.lines, e.depth = nil, 0
	write()
	lines, e.lines, e.depth = e.lines, lines, depth
	return lines
}

func (e *emitter) place(lines []line) {
	for _, l := range lines {
		l.depth += e.depth
		e.lines = append(e.lines, l)
	}
}

func (e *emitter) enter(declaration ast.Node) {
	e.declaration, e.origin = declaration, declaration.Pos()
	e.temporaries, e.flags = nil, set[string]{}
}

func (e *emitter) declaredFunction(f *function) {
	e.enter(f.node)
	e.commentsAbove(f.node)
	e.define(e.nameOf[f.object], f)
}

func (e *emitter) define(name string, f *function) {
	outer := e.body
	e.body = body{function: f, rebound: set[*types.Var]{}}
	parameters := slices.DeleteFunc(f.parameters(), func(v *types.Var) bool { return isErased(v.Type()) })
	e.write("def %s(%s):", name, commas(mapped(parameters, e.variable)))
	e.commentBeside(f.body.Lbrace)
	e.indented(func() {
		lines := e.aside(func() {
			e.prologue(f, parameters)
			e.statements(f.body.List, f.body.Lbrace, f.body.Rbrace)
			if e.generators[f] && !e.yields {
				e.write("return\nyield  # makes this a generator")
			}
		})
		e.origin = f.node.Pos()
		e.declareRebound("global", func(v *types.Var) bool { return e.owner[v] == nil && !e.split })
		e.declareRebound("nonlocal", func(v *types.Var) bool { return e.owner[v] != nil && e.owner[v] != f })
		e.place(lines)
	})
	e.body = outer
}

func (e *emitter) prologue(f *function, parameters []*types.Var) {
	for _, parameter := range parameters {
		if e.needsOwnCopy(parameter, e.summaries[f]) {
			e.write("%s = %s", e.variable(parameter), e.copyOf(e.variable(parameter), parameter.Type()))
		}
	}
	for result := range f.signature.Results().Variables() {
		if e.uses[result] != nil {
			e.write("%s = %s", e.variable(result), e.zero(result.Type()))
		}
	}
}

// needsOwnCopy reports whether a parameter or a range variable cannot just borrow the struct or array that it is given.
func (g *game) needsOwnCopy(v *types.Var, meanwhile *effects) bool {
	return g.isMutable(v.Type()) && g.uses[v] != nil &&
		(g.modified[v] || g.captured[v] || meanwhile.writes.overlaps(g.contentsOf(v.Type())))
}

func (e *emitter) declareRebound(keyword string, belongs func(*types.Var) bool) {
	rebound := slices.DeleteFunc(inSourceOrder(maps.Keys(e.rebound)), func(v *types.Var) bool { return !belongs(v) })
	if len(rebound) > 0 {
		e.write("%s %s", keyword, commas(mapped(rebound, e.variable)))
	}
}

// sharedModule holds the package variables of a game that is split.
const sharedModule = "shared"

func (e *emitter) variable(v *types.Var) code {
	if e.split && v.Parent() == e.pkg.Scope() {
		return atom("%s.%s", e.ourName(sharedModule), e.nameOf[v])
	}
	return atom("%s", e.nameOf[v])
}

// A program is the units of a game, in the order that one file has them.
type program struct {
	heading   []line
	constants []line
	support   []unit
	classes   []unit
	variables []unit // those that need no function
	functions []unit
	start     []unit // the other variables, then the calls of init and Play
}

func (g *game) emit(s style) (*emitter, program) {
	e := &emitter{game: g, style: s, usedConstants: set[types.Object]{}, written: set[*ast.Comment]{}, hoisted: map[ast.Expr]code{}}
	e.chooseNames()
	var p program
	p.heading = e.aside(e.heading)
	p.variables, p.start = e.packageVariables()
	for _, f := range g.functions {
		if is[*ast.FuncDecl](f.node) && !e.isInClass(f) {
			p.functions = append(p.functions, unit{e.nameOf[f.object], e.aside(func() { e.declaredFunction(f) })})
		}
	}
	for _, f := range append(slices.Clone(g.inits), g.entry) {
		p.start = append(p.start, unit{lines: []line{{text: e.resultOf(call(e.nameOf[f.object]), f).text, origin: f.node.Pos()}}})
	}
	p.classes = e.classUnits(slices.Concat(p.variables, p.functions, p.start))
	p.constants = e.aside(e.constants)
	p.support = e.supportUnits(slices.Concat(p.classes, p.variables, p.functions, p.start))
	return e, p
}

// packageVariables sets the variables in Go's order: zero values first, then as they depend on each other.
func (e *emitter) packageVariables() (early, late []unit) {
	specOf := map[*types.Var]*ast.ValueSpec{}
	for _, declaration := range e.declarations {
		spec, ok := declaration.(*ast.ValueSpec)
		if !ok {
			continue
		}
		for _, name := range spec.Names {
			specOf[e.variableOf(name)] = spec
		}
		if targets, _ := sides(spec); spec.Values == nil {
			early = append(early, e.packageVariable(spec, targets, nil))
		}
	}
	for _, step := range e.info.InitOrder {
		spec := specOf[step.Lhs[0]]
		if spec == nil {
			continue
		}
		targets, values := sides(spec)
		if len(values) > 1 {
			targets = targets[slices.Index(values, step.Rhs):][:1]
		}
		u := e.packageVariable(spec, targets, []ast.Expr{step.Rhs})
		if late == nil && !contains(step.Rhs, func(name *ast.Ident) bool { return e.functionNamed[e.info.Uses[name]] != nil }) {
			early = append(early, u)
		} else {
			late = append(late, u)
		}
	}
	return early, late
}

func (e *emitter) packageVariable(spec *ast.ValueSpec, targets, values []ast.Expr) unit {
	e.enter(spec)
	e.body = body{rebound: set[*types.Var]{}}
	return unit{lines: e.aside(func() {
		e.commentsAbove(spec)
		e.assign(targets, values)
		e.commentBeside(spec.End())
	})}
}

// needed picks the candidates that the users name, and those that they in turn name.
func needed(users, candidates []unit) []unit {
	var named []string
	for _, user := range users {
		named = append(named, tokensOf(user.lines)...)
	}
	wanted := reachable(named, func(name string) []string {
		if i := slices.IndexFunc(candidates, func(u unit) bool { return u.defines == name }); i >= 0 {
			return tokensOf(candidates[i].lines)
		}
		return nil
	})
	return slices.DeleteFunc(candidates, func(u unit) bool { return !wanted[u.defines] })
}
