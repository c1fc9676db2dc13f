// Package emit writes a tree of Python for a game that has passed every check.
package emit

import (
	"cmp"
	_ "embed"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"bitcade/internal/translator/analyse/bounds"
	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/analyse/effects"
	"bitcade/internal/translator/analyse/sharing"
	"bitcade/internal/translator/analyse/text"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/emit/names"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// Facts are the results of the passes before this one.
type Facts struct {
	Src     *tree.Package
	Game    *reach.Game
	Cells   *cell.Map
	Effects *effects.Analysis
	Sharing *sharing.Analysis
	Bounds  *bounds.Table
	Text    *text.Analysis
}

// A Style is a way to write the same program.
type Style struct {
	// Split prepares for modules, and spares a V1's heap and stack: structs become lists,
	// methods functions, constants their values, and package variables attributes of one module.
	Split bool

	Generators collect.Set[*reach.Function] // which yield the calls that they want made, for a V1's stack
	Terse      bool                         // leaves out the comments
}

// An emitter has a method for each construct of Go.
type emitter struct {
	Facts
	Style
	writer
	shared        string // the name of sharedModule, once that is used
	definitions   map[string][]*reach.Function
	required      collect.Set[requirement]
	usedConstants collect.Set[types.Object]

	temporaries []string
	flags       collect.Set[string]
	hoisted     map[ast.Expr]py.Expr
	body
}

// body is the state of the function being written.
type body struct {
	function *reach.Function
	rebound  collect.Set[*types.Var]
	frames   []*frame
	yields   bool
}

// A Unit is one definition at the top level of the Python, or a statement there.
type Unit struct {
	Defines string // "" if other units cannot need it by name
	Lines   py.Block
}

func (e *emitter) enter(declaration ast.Node) {
	e.declaration, e.origin = declaration, declaration.Pos()
	e.temporaries, e.flags = nil, collect.Set[string]{}
}

func (e *emitter) declaredFunction(f *reach.Function) {
	e.enter(f.Node)
	e.commentsAbove(f.Node)
	e.define(e.names.Of[f.Object], f).Step = py.Never
}

func (e *emitter) define(name string, f *reach.Function) *py.Stmt {
	defer func(outer body) { e.body = outer }(e.body)
	e.body, e.definitions[name] = body{function: f, rebound: collect.Set[*types.Var]{}}, append(e.definitions[name], f)
	parameters := slices.DeleteFunc(f.Parameters(), func(v *types.Var) bool { return kind.IsErased(v.Type()) })
	bound := collect.Map(e.Sharing.Bound[f], func(v *types.Var) py.Expr { return py.Keyword(e.names.Of[v], e.variable(v)) })
	def := py.Def(name, append(collect.Map(parameters, e.variable), bound...)...)
	e.open(def, f.Body.Lbrace, func() {
		e.origin = f.Body.Lbrace
		lines := e.aside(func() {
			e.quietly(func() { e.prologue(f, parameters) })
			e.statements(f.Body.List, f.Body.Lbrace, f.Body.Rbrace)
			if e.origin = f.Body.Rbrace; e.Generators[f] && !e.yields {
				e.write(quiet(py.Simple("return")), quiet(commented(py.Simple("yield"), "# makes this a generator")))
			}
		})
		e.origin = f.Body.Lbrace
		e.declareRebound("global", func(v *types.Var) bool { return e.Game.Owner[v] == nil && !e.Split })
		e.declareRebound("nonlocal", func(v *types.Var) bool { return e.Game.Owner[v] != nil && e.Game.Owner[v] != f })
		e.place(lines)
	})
	return def
}

func (e *emitter) prologue(f *reach.Function, parameters []*types.Var) {
	for _, parameter := range parameters {
		e.ownCopy(parameter, e.Effects.Summaries[f])
	}
	for result := range f.Signature.Results().Variables() {
		if e.Game.Uses[result] != nil {
			e.write(py.Assign(e.variable(result), e.zero(result.Type())))
		}
	}
}

// ownCopy copies a parameter or a range variable, if it cannot just borrow the struct or array that it is given.
func (e *emitter) ownCopy(v *types.Var, meanwhile *effects.Set) {
	mayPart := e.Effects.Modified[v] || e.Game.Captured[v] || meanwhile.Writes.Overlaps(e.Cells.ContentsOf(v.Type()))
	if mayPart && e.Effects.IsMutable(v.Type()) && e.Game.Uses[v] != nil {
		e.write(py.Assign(e.variable(v), e.copyOf(e.variable(v), v.Type())))
	}
}

func (e *emitter) declareRebound(keyword string, belongs func(*types.Var) bool) {
	if rebound := collect.Filter(tree.InSourceOrder(maps.Keys(e.rebound)), belongs); len(rebound) > 0 {
		e.write(quiet(py.Simple(keyword, collect.Map(rebound, e.variable)...)))
	}
}

// sharedModule holds the package variables of a game that is split.
const sharedModule = "shared"

func (e *emitter) variable(v *types.Var) py.Expr {
	if e.Split && v.Parent() == e.Src.Types.Scope() {
		e.shared = e.names.Ours(sharedModule)
		return py.Name(e.shared).Dot(e.names.Of[v])
	}
	return py.Name(e.names.Of[v])
}

// A Program is the units of a game, in the order that one file has them.
type Program struct {
	Heading   py.Block
	Layouts   py.Block // a key to the structs that have become lists
	Constants py.Block
	Support   []Unit
	Classes   []Unit
	Variables []Unit // those that need no function
	Functions []Unit
	Start     []Unit // the other variables, then the calls of init and Play

	Names       *names.Table
	Definitions map[string][]*reach.Function // under each name of Python
	Shared      string                       // the module that holds the package variables, or ""
	Runner      string                       // the function that runs the generators, or ""
}

// Game writes a game in one style. It cannot fail.
func Game(facts Facts, s Style) Program {
	e := &emitter{
		Facts: facts, Style: s, definitions: map[string][]*reach.Function{},
		required: collect.Set[requirement]{}, usedConstants: collect.Set[types.Object]{}, hoisted: map[ast.Expr]py.Expr{},
	}
	e.writer = writer{src: e.Src, names: names.Choose(e.Src, e.Game, e.Cells, s.Split)}
	if !s.Terse {
		e.unwritten = slices.Clone(e.Src.Comments)
	}
	support := e.supportUnits()
	p := Program{Heading: e.aside(e.heading), Layouts: e.aside(e.listLayouts)}
	p.Variables, p.Start = e.packageVariables()
	for _, f := range e.Game.Functions {
		if tree.Is[*ast.FuncDecl](f.Node) && !e.names.IsInClass(f) {
			p.Functions = append(p.Functions, Unit{e.names.Of[f.Object], e.aside(func() { e.declaredFunction(f) })})
		}
	}
	for _, f := range append(slices.Clone(e.Game.Inits), e.Game.Entry) {
		e.origin = f.Node.Pos()
		p.Start = append(p.Start, Unit{Lines: e.aside(func() { e.write(quiet(py.Do(e.resultOf(py.Call(e.names.Of[f.Object]), f)))) })})
	}
	p.Classes = e.classUnits(slices.Concat(p.Variables, p.Functions, p.Start))
	p.Constants = e.aside(e.constants)
	p.Support = needed(slices.Concat(p.Classes, p.Variables, p.Functions, p.Start), support)
	p.Names, p.Definitions, p.Shared = e.names, e.definitions, e.shared
	if len(s.Generators) > 0 {
		p.Runner = e.names.Ours(e.runner())
	}
	return p
}

// packageVariables sets the variables in Go's order: zero values first, then as they depend on each other.
func (e *emitter) packageVariables() (early, late []Unit) {
	for _, declaration := range e.Game.Declarations {
		if targets, values := tree.Sides(declaration); targets != nil && values == nil {
			early = append(early, e.packageVariable(declaration, targets, nil))
		}
	}
	for _, step := range e.Src.Info.InitOrder {
		spec := e.Src.Parent[e.Game.Definition[step.Lhs[0]]]
		if spec == nil {
			continue
		}
		targets, values := tree.Sides(spec)
		if len(values) > 1 {
			targets = targets[slices.Index(values, step.Rhs):][:1]
		}
		u := e.packageVariable(spec, targets, []ast.Expr{step.Rhs})
		if late == nil && !tree.Contains(step.Rhs, func(name *ast.Ident) bool { return e.Game.FunctionNamed[e.Src.Info.Uses[name]] != nil }) {
			early = append(early, u)
		} else {
			late = append(late, u)
		}
	}
	return early, late
}

func (e *emitter) packageVariable(spec ast.Node, targets, values []ast.Expr) Unit {
	e.enter(spec)
	e.body = body{rebound: collect.Set[*types.Var]{}}
	return Unit{Lines: e.aside(func() { e.withComments(spec, func() { e.assign(targets, values) }) })}
}

// needed picks the candidates that the users name, and those that they in turn name.
func needed(users, candidates []Unit) []Unit {
	wanted := collect.SetOf(collect.Map(InOrderOfNeed(candidates, users), func(u Unit) string { return u.Defines })...)
	return collect.Filter(candidates, func(u Unit) bool { return wanted[u.Defines] })
}

// InOrderOfNeed gives the definitions that the users need, each after those that it names, as far as recursion allows.
func InOrderOfNeed(definitions, users []Unit) (ordered []Unit) {
	waiting := map[string]Unit{}
	for _, u := range definitions {
		waiting[u.Defines] = u
	}
	var visit func(Unit)
	visit = func(user Unit) {
		for _, name := range user.Lines.Names() {
			if u, ok := waiting[name]; ok {
				delete(waiting, name)
				visit(u)
				ordered = append(ordered, u)
			}
		}
	}
	for _, user := range users {
		visit(user)
	}
	return ordered
}

// supportSource is what Python needs in order to behave as Go. A program gets the functions that it calls.
// Those that call a test have a second form, for a test that is a generator.
//
//go:embed support.py
var supportSource string

const yielding = "_yielding"

// runner names the support function that runs generators. With a defer in the game, it must hand a panic on to each.
func (e *emitter) runner() string {
	for range reach.Each[*ast.DeferStmt](e.Game) {
		return "run_calls_unwinding"
	}
	return "run_calls"
}

func (e *emitter) support(name string, arguments ...py.Expr) py.Expr {
	return py.Call(e.names.Ours(name), arguments...)
}

// supportUnits gives all the support functions, under names that the game leaves free.
func (e *emitter) supportUnits() []Unit {
	functions := collect.Map(strings.Split(strings.TrimSpace(supportSource+"\n\n"+boardSource), "\n\n\n"), py.Read)
	ours := map[string]string{}
	for _, f := range functions {
		ours[f.Names()[0]] = e.names.Ours(f.Names()[0])
	}
	return collect.Map(functions, func(f py.Block) Unit {
		f.Rename(func(name string) string { return cmp.Or(ours[name], name) })
		return Unit{f.Names()[0], f}
	})
}
