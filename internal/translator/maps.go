package translator

import (
	"go/ast"
	"go/types"

	"bitcade/internal/translator/py"
)

// readableMap gives a dictionary even for a nil map, which is None.
func (e *emitter) readableMap(x ast.Expr) py.Expr {
	e.require(as[*types.Map](e.typeOf(x)).Key(), hashMethod)
	if e.isSurelyMade(x) {
		return e.expression(x)
	}
	return py.Infix(e.expression(x), "or", py.Dict())
}

func (g *game) isSurelyMade(x ast.Expr) bool {
	isMade := func(x ast.Expr) bool { return is[*ast.CompositeLit](x) || g.builtIn(x) == "make" }
	v := g.variableOf(x)
	if v == nil {
		return isMade(x)
	}
	_, values := sides(g.parent[g.definition[v]])
	return !g.reassigned[v] && len(values) == 1 && isMade(values[0])
}

// key gives a key that a map may keep.
func (e *emitter) key(x ast.Expr, mapType types.Type) py.Expr {
	e.require(as[*types.Map](mapType).Key(), hashMethod)
	if isArray(e.typeOf(x)) {
		return e.sought(x)
	}
	return e.owned(x)
}

// sought gives a key to look up. An array becomes a tuple, since a list cannot be a key.
func (e *emitter) sought(key ast.Expr) py.Expr {
	if isArray(e.typeOf(key)) {
		return py.Call("tuple", e.expression(key))
	}
	return e.expression(key)
}

func (g *game) isMapElement(x ast.Expr) bool {
	element, ok := x.(*ast.IndexExpr)
	return ok && isMap(g.typeOf(element.X))
}
