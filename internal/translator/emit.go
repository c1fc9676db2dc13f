package translator

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"bitcade/internal/translator/py"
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
	writer
	required      set[requirement]
	usedConstants set[types.Object]

	temporaries []string
	flags       set[string]
	hoisted     map[ast.Expr]py.Expr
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
	lines   py.Block
}

func (e *emitter) enter(declaration ast.Node) {
	e.declaration, e.origin = declaration, declaration.Pos()
	e.temporaries, e.flags = nil, set[string]{}
}

func (e *emitter) declaredFunction(f *function) {
	e.enter(f.node)
	e.commentsAbove(f.node)
	e.define(e.names.nameOf[f.object], f)
}

func (e *emitter) define(name string, f *function) {
	outer := e.body
	e.body = body{function: f, rebound: set[*types.Var]{}}
	parameters := slices.DeleteFunc(f.parameters(), func(v *types.Var) bool { return isErased(v.Type()) })
	e.open(py.Def(name, mapped(parameters, e.variable)...), f.body.Lbrace, func() {
		lines := e.aside(func() {
			e.prologue(f, parameters)
			e.statements(f.body.List, f.body.Lbrace, f.body.Rbrace)
			if e.generators[f] && !e.yields {
				e.write(py.Simple("return"), commented(py.Simple("yield"), "# makes this a generator"))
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
		e.ownCopy(parameter, e.summaries[f])
	}
	for result := range f.signature.Results().Variables() {
		if e.uses[result] != nil {
			e.write(py.Assign(e.variable(result), e.zero(result.Type())))
		}
	}
}

// ownCopy copies a parameter or a range variable, if it cannot just borrow the struct or array that it is given.
func (e *emitter) ownCopy(v *types.Var, meanwhile *effects) {
	if e.isMutable(v.Type()) && e.uses[v] != nil && (e.modified[v] || e.captured[v] || meanwhile.writes.overlaps(e.contentsOf(v.Type()))) {
		e.write(py.Assign(e.variable(v), e.copyOf(e.variable(v), v.Type())))
	}
}

func (e *emitter) declareRebound(keyword string, belongs func(*types.Var) bool) {
	rebound := slices.DeleteFunc(inSourceOrder(maps.Keys(e.rebound)), func(v *types.Var) bool { return !belongs(v) })
	if len(rebound) > 0 {
		e.write(py.Simple(keyword, mapped(rebound, e.variable)...))
	}
}

// sharedModule holds the package variables of a game that is split.
const sharedModule = "shared"

func (e *emitter) variable(v *types.Var) py.Expr {
	if e.split && v.Parent() == e.pkg.Scope() {
		return py.Name(e.names.ourName(sharedModule)).Dot(e.names.nameOf[v])
	}
	return py.Name(e.names.nameOf[v])
}

// A program is the units of a game, in the order that one file has them.
type program struct {
	heading   py.Block
	layouts   py.Block // a key to the structs that have become lists
	constants py.Block
	support   []unit
	classes   []unit
	variables []unit // those that need no function
	functions []unit
	start     []unit // the other variables, then the calls of init and Play

	shared     string                     // the module that holds the package variables, or ""
	moduleName func(wanted string) string // finds a name that the program leaves free
}

// emit writes a game in one style. It cannot fail.
func (g *game) emit(s style) program {
	e := &emitter{game: g, style: s, required: set[requirement]{}, usedConstants: set[types.Object]{}, hoisted: map[ast.Expr]py.Expr{}}
	e.writer = writer{names: g.chooseNames(s.split), written: set[*ast.Comment]{}, isTerse: s.terse, g: g}
	support := e.supportUnits()
	p := program{heading: e.aside(e.heading), layouts: e.aside(e.listLayouts), moduleName: e.names.ourName}
	p.variables, p.start = e.packageVariables()
	for _, f := range g.functions {
		if is[*ast.FuncDecl](f.node) && !e.names.isInClass(f) {
			p.functions = append(p.functions, unit{e.names.nameOf[f.object], e.aside(func() { e.declaredFunction(f) })})
		}
	}
	for _, f := range append(slices.Clone(g.inits), g.entry) {
		e.origin = f.node.Pos()
		p.start = append(p.start, unit{lines: e.aside(func() { e.write(py.Do(e.resultOf(py.Call(e.names.nameOf[f.object]), f))) })})
	}
	p.classes = e.classUnits(slices.Concat(p.variables, p.functions, p.start))
	p.constants = e.aside(e.constants)
	p.support = needed(slices.Concat(p.classes, p.variables, p.functions, p.start), support)
	p.shared = e.names.ours[sharedModule]
	return p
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
		named = append(named, user.lines.Names()...)
	}
	wanted := reachable(named, func(name string) []string {
		if i := slices.IndexFunc(candidates, func(u unit) bool { return u.defines == name }); i >= 0 {
			return candidates[i].lines.Names()
		}
		return nil
	})
	return slices.DeleteFunc(candidates, func(u unit) bool { return !wanted[u.defines] })
}
