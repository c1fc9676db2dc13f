package translate

import (
	"go/ast"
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

func (g *game) isNil(e ast.Expr) bool {
	_, ok := g.objectOf(e).(*types.Nil)
	return ok
}

func (g *game) isConversion(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && g.info.Types[call.Fun].IsType()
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
	return a != nil && b != nil && g.objectOf(a) == g.objectOf(b) && types.ExprString(a) == types.ExprString(b) && slices.Equal(objects(a), objects(b)) &&
		!contains(a, func(n ast.Node) bool { return is[*ast.CompositeLit](n) || g.isCall(n) && g.builtIn(n) != "len" })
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

// An entry is one element of a composite literal.
type entry struct {
	node  ast.Expr
	field *types.Var // in a struct
	index int        // in an array or a slice
	key   ast.Expr   // if one is written
	value ast.Expr
}

func (g *game) entriesOf(literal *ast.CompositeLit) []entry {
	fields := as[*types.Struct](dereferenced(g.typeOf(literal)))
	entries := make([]entry, len(literal.Elts))
	index := 0
	for i, element := range literal.Elts {
		e := entry{node: element, index: index, value: element}
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			e.key, e.value = pair.Key, pair.Value
			e.field, _ = g.objectOf(pair.Key).(*types.Var)
			if n, ok := g.constantInt(pair.Key); ok {
				e.index = int(n)
			}
		} else if fields != nil && i < fields.NumFields() {
			e.field = fields.Field(i)
		}
		entries[i], index = e, e.index+1
	}
	return entries
}
