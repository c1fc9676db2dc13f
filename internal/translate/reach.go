package translate

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// reached is the part of a package that runs on the board.
type reached struct {
	entry        *function
	inits        []*function
	declarations []ast.Node  // *ast.FuncDecl, *ast.ValueSpec and *ast.TypeSpec, in source order
	functions    []*function // literals too, in source order

	functionAt    map[ast.Node]*function
	functionNamed map[types.Object]*function // with the locals that only ever name one literal
	owner         map[*types.Var]*function   // of each local variable
	uses          map[types.Object][]*ast.Ident
	definition    map[*types.Var]*ast.Ident
	captured      set[*types.Var] // used by a function inside its owner
	reassigned    set[*types.Var] // after its declaration
}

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

// reach finds the declarations that the entry function, the init functions and
// the calls that set package variables need.
func (g *game) reach(entry string) {
	declarationOf := map[types.Object]ast.Node{}
	var roots []ast.Node
	for _, declaration := range g.topLevel() {
		for _, name := range declaredNames(declaration) {
			declarationOf[g.info.Defs[name]] = declaration
		}
		if g.runsAtStart(declaration) {
			roots = append(roots, declaration)
		}
	}
	delete(declarationOf, nil)
	play, _ := declarationOf[g.pkg.Scope().Lookup(entry)].(*ast.FuncDecl)
	if g.checkEntry(entry, play) {
		roots = append(roots, play)
	}
	needed := closure(roots, func(declaration ast.Node) (next []ast.Node) {
		for name := range all[*ast.Ident](declaration) {
			if used := declarationOf[g.info.Uses[name]]; used != nil {
				next = append(next, used)
			}
		}
		return next
	})
	g.declarations = slices.SortedFunc(maps.Keys(needed), func(a, b ast.Node) int { return cmp.Compare(a.Pos(), b.Pos()) })
	g.listFunctions()
	g.listUses()
	g.entry = g.functionAt[play]
}

// setAside leaves some declarations out of the later passes, so that those can still report on the others.
func (g *game) setAside(faulty set[ast.Node]) {
	g.declarations = slices.DeleteFunc(g.declarations, func(declaration ast.Node) bool { return faulty[declaration] })
	g.listFunctions()
	g.listUses()
	g.entry = g.functionAt[g.entry.node]
}

func (g *game) topLevel() (declarations []ast.Node) {
	for _, file := range g.files {
		for _, declaration := range file.Decls {
			group, ok := declaration.(*ast.GenDecl)
			if !ok {
				declarations = append(declarations, declaration)
			} else if group.Tok == token.VAR || group.Tok == token.TYPE {
				for _, spec := range group.Specs {
					declarations = append(declarations, spec)
				}
			}
		}
	}
	return declarations
}

func declaredNames(declaration ast.Node) []*ast.Ident {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		return []*ast.Ident{d.Name}
	case *ast.TypeSpec:
		return []*ast.Ident{d.Name}
	case *ast.ValueSpec:
		return d.Names
	}
	return nil
}

func isInit(n ast.Node) bool {
	f, ok := n.(*ast.FuncDecl)
	return ok && f.Recv == nil && f.Name.Name == "init"
}

func (g *game) runsAtStart(declaration ast.Node) bool {
	calls := false
	if is[*ast.ValueSpec](declaration) {
		inspectBody(declaration, func(n ast.Node) bool {
			if call, ok := n.(*ast.CallExpr); ok && g.isOwnCall(call) && isFunc(g.typeOf(call.Fun)) {
				calls = true
			}
			return true
		})
	}
	return calls || isInit(declaration)
}

func (g *game) checkEntry(name string, play *ast.FuncDecl) bool {
	advice := "A game starts at func " + name + "(b *microbit.Board), with " + microbitPath + " imported."
	if play == nil {
		g.refuse(g.files[0].Name, "there is no function "+name, advice)
		return false
	}
	signature := as[*types.Signature](g.typeOf(play.Name))
	if signature == nil || signature.Results().Len() != 0 || signature.Params().Len() != 1 ||
		g.typeName(types.Unalias(signature.Params().At(0).Type())) != "*microbit.Board" {
		g.refuse(play.Name, name+" must take the board and return nothing", advice)
	}
	return true
}

// each yields the nodes of one kind in all the code that is reached.
func each[T ast.Node](g *game) func(yield func(T) bool) {
	return func(yield func(T) bool) {
		for _, declaration := range g.declarations {
			for n := range all[T](declaration) {
				if !yield(n) {
					return
				}
			}
		}
	}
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

func (g *game) listUses() {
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
		if len(targets) != 1 || len(values) != 1 || f.outer == nil || isBlank(targets[0]) || !g.declares(targets[0]) || g.reassigned[g.variableOf(targets[0])] {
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

func (g *game) isCalled(e ast.Expr) bool {
	call, ok := g.parent[e].(*ast.CallExpr)
	return ok && call.Fun == e
}

// callees lists the functions of the game that a call may run.
func (g *game) callees(call *ast.CallExpr) (callees []*function) {
	if !g.isOwnCall(call) {
		return nil
	}
	if f := cmp.Or(g.functionNamed[g.objectOf(call.Fun)], g.functionAt[call.Fun]); f != nil {
		return []*function{f}
	}
	if _, isSetAside := g.objectOf(call.Fun).(*types.Func); isSetAside {
		return nil
	}
	for _, f := range g.functions {
		if f.isValue && f.signature != nil && types.Identical(f.signature, g.typeOf(call.Fun).Underlying()) {
			callees = append(callees, f)
		}
	}
	return callees
}

// jumpTarget is the loop or switch that a break or a continue is for.
func (g *game) jumpTarget(jump *ast.BranchStmt) ast.Stmt {
	for n := g.parent[jump]; n != nil; n = g.parent[n] {
		if !isLoop(n) && (jump.Tok == token.CONTINUE || !is[*ast.SwitchStmt](n)) {
			continue
		}
		labelled, _ := g.parent[n].(*ast.LabeledStmt)
		if jump.Label == nil || labelled != nil && labelled.Label.Name == jump.Label.Name {
			return n.(ast.Stmt)
		}
	}
	return nil
}
