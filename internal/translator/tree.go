package translator

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
)

// tree is what it takes to find one's way about the syntax.
type tree struct {
	parent map[ast.Node]ast.Node

	// operation has the `x + y` of each `x += y`. It is no part of the syntax, but its operands are.
	operation map[*ast.AssignStmt]*ast.BinaryExpr
}

func is[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}

// all yields the nodes of one kind under root, root included, in source order.
func all[T ast.Node](root ast.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for n := range ast.Preorder(root) {
			if found, ok := n.(T); ok && !yield(found) {
				return
			}
		}
	}
}

func contains[T ast.Node](root ast.Node, matches func(T) bool) bool {
	for n := range all[T](root) {
		if matches(n) {
			return true
		}
	}
	return false
}

// inSourceOrder sorts nodes, or the objects that they declare.
func inSourceOrder[T interface{ Pos() token.Pos }](items iter.Seq[T]) []T {
	return slices.SortedFunc(items, func(a, b T) int { return cmp.Compare(a.Pos(), b.Pos()) })
}

// inspectBody is ast.Inspect, but stays out of function literals, whose code runs at another time.
func inspectBody(root ast.Node, visit func(ast.Node) bool) {
	ast.Inspect(root, func(n ast.Node) bool { return n != nil && !is[*ast.FuncLit](n) && visit(n) })
}

// enclosing is the nearest T above n, or T's zero value.
func enclosing[T ast.Node](g *game, n ast.Node) (found T) {
	for n = g.parent[n]; n != nil; n = g.parent[n] {
		if found, ok := n.(T); ok {
			return found
		}
	}
	return found
}

func (g *game) isInside(n, outer ast.Node) bool {
	for n != nil && n != outer {
		n = g.parent[n]
	}
	return n != nil
}

func isLoop(n ast.Node) bool { return is[*ast.ForStmt](n) || is[*ast.RangeStmt](n) }

func isBlank(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return e == nil || ok && name.Name == "_"
}

// objectOf finds what a name, or the name after a dot, stands for.
func (g *game) objectOf(e ast.Expr) types.Object {
	switch e := e.(type) {
	case *ast.Ident:
		return g.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return g.info.Uses[e.Sel]
	}
	return nil
}

// variableOf is the variable that e names, or nil.
func (g *game) variableOf(e ast.Expr) *types.Var {
	if v, ok := g.objectOf(e).(*types.Var); ok && !v.IsField() {
		return v
	}
	return nil
}

// declares reports whether e is the name in a declaration, as x is in `x := 1`.
func (g *game) declares(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && g.info.Defs[name] != nil
}

func (g *game) isType(e ast.Expr) bool { return g.info.Types[e].IsType() }

func (g *game) isNil(e ast.Expr) bool {
	_, ok := g.objectOf(e).(*types.Nil)
	return ok
}

func (g *game) isConversion(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && g.isType(call.Fun)
}

// isCall reports whether n calls something at run time.
func (g *game) isCall(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && !g.isConversion(call) && g.constantOf(call) == nil
}

// isOwnCall reports whether n calls a function of the game.
func (g *game) isOwnCall(n ast.Node) bool { return g.isCall(n) && g.builtIn(n) == "" }

// receiverOf is the x of x.method(), or nil.
func (g *game) receiverOf(call *ast.CallExpr) ast.Expr {
	if method, ok := g.objectOf(call.Fun).(*types.Func); ok && method.Signature().Recv() != nil {
		return call.Fun.(*ast.SelectorExpr).X
	}
	return nil
}

// containerOf is what a field or an element is part of, or nil.
func (g *game) containerOf(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return e.X
	case *ast.SelectorExpr:
		if field, ok := g.objectOf(e).(*types.Var); ok && field.IsField() {
			return e.X
		}
	}
	return nil
}

// baseOf is what a place is reached through: the x of x.field, x[i] or *x. For anything else it is nil.
func (g *game) baseOf(place ast.Expr) ast.Expr {
	if pointer, ok := place.(*ast.StarExpr); ok {
		return pointer.X
	}
	return g.containerOf(place)
}

// outermost climbs from a field or an element to the whole value that it lies in:
// a variable, or something reached through a pointer, a slice or a map.
func (g *game) outermost(e ast.Expr) ast.Expr {
	for container := g.containerOf(e); container != nil && isAggregate(g.typeOf(container)); container = g.containerOf(e) {
		e = container
	}
	return e
}

// same reports whether two expressions mean the same thing, so long as no variable in them changes.
func (g *game) same(a, b ast.Expr) bool {
	objects := func(e ast.Expr) []types.Object { return mapped(slices.Collect(all[*ast.Ident](e)), g.info.ObjectOf) }
	mayDiffer := func(n ast.Node) bool { return is[*ast.CompositeLit](n) || g.isCall(n) && g.builtIn(n) != "len" }
	return a != nil && b != nil && g.objectOf(a) == g.objectOf(b) &&
		types.ExprString(a) == types.ExprString(b) && slices.Equal(objects(a), objects(b)) && !contains(a, mayDiffer)
}

// sides gives the targets and values of an assignment or a var declaration.
func sides(n ast.Node) (targets, values []ast.Expr) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs, n.Rhs
	case *ast.ValueSpec:
		return mapped(n.Names, func(name *ast.Ident) ast.Expr { return name }), n.Values
	}
	return nil, nil
}

// targetsOf lists what a statement assigns to, leaving out blanks.
func (g *game) targetsOf(n ast.Node) []ast.Expr {
	targets, _ := sides(n)
	if loop, ok := n.(*ast.RangeStmt); ok {
		targets = []ast.Expr{loop.Key, loop.Value}
	}
	if call, ok := n.(*ast.CallExpr); ok && g.changesBuilder(call) {
		targets = []ast.Expr{g.receiverOf(call)}
	}
	return slices.DeleteFunc(slices.Clone(targets), isBlank)
}

func (g *game) changesBuilder(call *ast.CallExpr) bool {
	receiver := g.receiverOf(call)
	return receiver != nil && isBuilder(g.typeOf(receiver)) && g.builtIn(call) != builderText
}

func variableSpecs(s *ast.DeclStmt) (specs []*ast.ValueSpec) {
	if group := s.Decl.(*ast.GenDecl); group.Tok == token.VAR {
		for _, spec := range group.Specs {
			specs = append(specs, spec.(*ast.ValueSpec))
		}
	}
	return specs
}

func clausesOf(s *ast.SwitchStmt) []*ast.CaseClause {
	return mapped(s.Body.List, func(clause ast.Stmt) *ast.CaseClause { return clause.(*ast.CaseClause) })
}

func fallsThrough(clause *ast.CaseClause) bool {
	return slices.ContainsFunc(clause.Body, func(s ast.Stmt) bool {
		jump, ok := s.(*ast.BranchStmt)
		return ok && jump.Tok == token.FALLTHROUGH
	})
}

func (g *game) statementsAfter(statement ast.Node) []ast.Stmt {
	var list []ast.Stmt
	switch parent := g.parent[statement].(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	}
	return list[slices.IndexFunc(list, func(s ast.Stmt) bool { return s == statement })+1:]
}

func (g *game) isCalled(e ast.Expr) bool {
	call, ok := g.parent[e].(*ast.CallExpr)
	return ok && call.Fun == e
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

func isLogical(n ast.Node) bool {
	binary, ok := n.(*ast.BinaryExpr)
	return ok && (binary.Op == token.LAND || binary.Op == token.LOR)
}

func operandsOf(e ast.Expr) (operands []ast.Expr) {
	ast.Inspect(e, func(n ast.Node) bool {
		if operand, ok := n.(ast.Expr); ok && operand != e {
			operands = append(operands, operand)
		}
		return n == e
	})
	return operands
}

func (g *game) isLengthOf(e, list ast.Expr) bool {
	return g.builtIn(e) == "len" && len(e.(*ast.CallExpr).Args) == 1 && g.same(e.(*ast.CallExpr).Args[0], list)
}

func isDeclaredIn(v *types.Var, scope ast.Node) bool {
	return v != nil && scope != nil && scope.Pos() <= v.Pos() && v.Pos() < scope.End()
}

// isValue reports whether e is worked out when the game runs, unlike a type, a constant or a name being declared.
func (g *game) isValue(e ast.Expr) bool {
	if g.isType(e) || g.declares(e) || is[*ast.KeyValueExpr](e) || slices.Contains(g.targetsOf(g.parent[e]), e) {
		return false
	}
	if field, ok := g.objectOf(e).(*types.Var); ok && field.IsField() && is[*ast.Ident](e) {
		return false
	}
	for n := ast.Node(e); n != nil && !is[ast.Stmt](n); n = g.parent[n] {
		if inner, ok := n.(ast.Expr); ok && (g.constantOf(inner) != nil || g.isType(inner)) || is[*ast.FieldList](n) {
			return false
		}
	}
	return !isBlank(e) && !is[*ast.FuncDecl](g.parent[e])
}
