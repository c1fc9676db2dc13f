package translator

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// A function is a declared function, a method or a literal.
type function struct {
	node      ast.Node
	object    types.Object // nil for a literal with no name
	signature *types.Signature
	body      *ast.BlockStmt
	outer     *function
	calls     []*ast.CallExpr // of it
	callees   []*function
	isValue   bool // is used other than by calling it
}

// parameters starts with the receiver, if there is one.
func (f *function) parameters() []*types.Var {
	parameters := tupleVars(f.signature.Params())
	if receiver := f.signature.Recv(); receiver != nil {
		return append([]*types.Var{receiver}, parameters...)
	}
	return parameters
}

// survey fills in all that is known of the declarations that are reached.
func (g *game) survey(entry ast.Node) {
	g.listFunctions()
	g.listVariables()
	g.listCalls()
	g.entry = g.functionAt[entry]
}

func (g *game) listFunctions() {
	g.functions, g.inits = nil, nil
	g.functionAt, g.functionNamed = map[ast.Node]*function{}, map[types.Object]*function{}
	for n := range each[ast.Node](g) {
		f := &function{node: n}
		switch n := n.(type) {
		case *ast.FuncDecl:
			f.object, f.signature, f.body = g.info.Defs[n.Name], as[*types.Signature](g.typeOf(n.Name)), n.Body
			g.functionNamed[f.object] = f
		case *ast.FuncLit:
			f.signature, f.body, f.outer = as[*types.Signature](g.typeOf(n)), n.Body, g.functionAround(n)
		default:
			continue
		}
		if isInit(n) {
			g.inits = append(g.inits, f)
		}
		g.functionAt[n] = f
		g.functions = append(g.functions, f)
	}
	delete(g.functionNamed, nil)
}

// functionAround is nil outside any function.
func (g *game) functionAround(n ast.Node) *function {
	for n = g.parent[n]; n != nil; n = g.parent[n] {
		if f := g.functionAt[n]; f != nil {
			return f
		}
	}
	return nil
}

// listVariables finds where each variable is declared, used and assigned to.
func (g *game) listVariables() {
	g.owner, g.uses = map[*types.Var]*function{}, map[types.Object][]*ast.Ident{}
	g.definition = map[*types.Var]*ast.Ident{}
	g.captured, g.reassigned = set[*types.Var]{}, set[*types.Var]{}
	for name := range each[*ast.Ident](g) {
		if used := g.info.Uses[name]; used != nil {
			g.uses[used] = append(g.uses[used], name)
		} else if v := g.variableOf(name); v != nil {
			g.definition[v] = name
			if owner := g.functionAround(name); owner != nil {
				g.owner[v] = owner
			}
		}
	}
	for v, owner := range g.owner {
		g.captured[v] = slices.ContainsFunc(g.uses[v], func(use *ast.Ident) bool { return g.functionAround(use) != owner })
	}
	for n := range each[ast.Node](g) {
		for _, target := range g.targetsOf(n) {
			if v := g.variableOf(target); v != nil && !g.declares(target) {
				g.reassigned[v] = true
			}
		}
	}
}

// listCalls finds who calls whom.
func (g *game) listCalls() {
	for _, f := range g.functions {
		g.noteHowUsed(f)
	}
	for call := range each[*ast.CallExpr](g) {
		for _, callee := range g.callees(call) {
			callee.calls = append(callee.calls, call)
			if caller := g.functionAround(call); caller != nil {
				caller.callees = append(caller.callees, callee)
			}
		}
	}
}

// noteHowUsed lets `draw := func() {…}` count as a function called draw.
func (g *game) noteHowUsed(f *function) {
	if literal, ok := f.node.(*ast.FuncLit); ok {
		targets, values := sides(g.parent[literal])
		isNamed := len(targets) == 1 && len(values) == 1 && !isBlank(targets[0]) && g.declares(targets[0])
		if !isNamed || f.outer == nil || g.reassigned[g.variableOf(targets[0])] {
			f.isValue = !g.isCalled(literal)
			return
		}
		f.object = g.objectOf(targets[0])
		g.functionNamed[f.object] = f
	}
	if f.signature != nil && f.signature.Recv() == nil {
		f.isValue = slices.ContainsFunc(g.uses[f.object], func(use *ast.Ident) bool { return !g.isCalled(use) })
	}
}

// callees lists the functions of the game that a call may run, itself or as its test.
func (g *game) callees(call *ast.CallExpr) (callees []*function) {
	called := g.testOf(call)
	if g.isOwnCall(call) {
		called = call.Fun
	}
	if f := cmp.Or(g.functionNamed[g.objectOf(called)], g.functionAt[called]); f != nil {
		return []*function{f}
	}
	if _, isSetAside := g.objectOf(called).(*types.Func); isSetAside || called == nil {
		return nil
	}
	for _, f := range g.functions {
		if f.isValue && f.signature != nil && types.Identical(f.signature, g.typeOf(called).Underlying()) {
			callees = append(callees, f)
		}
	}
	return callees
}
