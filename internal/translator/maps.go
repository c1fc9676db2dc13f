package translator

import (
	"go/ast"
	"go/types"
)

// readableMap gives a dictionary even for a nil map, which is None.
func (e *emitter) readableMap(x ast.Expr) code {
	e.require(as[*types.Map](e.typeOf(x)).Key(), hashMethod)
	if e.isSurelyMade(x) {
		return e.expression(x)
	}
	return infix(e.expression(x), "or", atom("{}"))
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
func (e *emitter) key(x ast.Expr, mapType types.Type) code {
	e.require(as[*types.Map](mapType).Key(), hashMethod)
	if isArray(e.typeOf(x)) {
		return e.sought(x)
	}
	return e.owned(x)
}

// sought gives a key to look up. An array becomes a tuple, since a list cannot be a key.
func (e *emitter) sought(key ast.Expr) code {
	if isArray(e.typeOf(key)) {
		return call("tuple", e.expression(key))
	}
	return e.expression(key)
}

func (g *game) isMapElement(x ast.Expr) bool {
	element, ok := x.(*ast.IndexExpr)
	return ok && isMap(g.typeOf(element.X))
}

func (e *emitter) mapLoop(loop *ast.RangeStmt) {
	key, value, items := e.target(loop.Key), e.target(loop.Value), e.readableMap(loop.X)
	if e.effectsOf(loop.Body).writes[e.elementCell(e.typeOf(loop.X))] {
		e.changingMapLoop(loop, key, value, e.keep("items", items))
		return
	}
	e.inFrame(&frame{statement: loop}, func() {
		if isBlank(loop.Value) {
			e.header(loop.Body, "for %s in %s:", key, items.at(primary))
		} else {
			e.header(loop.Body, "for %s, %s in %s:", key, value, items.method("items"))
		}
		e.indented(func() { e.mapLoopBody(loop, key) })
	})
}

// changingMapLoop goes over a list of the keys, since the body may add or delete some, which Go allows and Python does not.
func (e *emitter) changingMapLoop(loop *ast.RangeStmt, key, value, items code) {
	if isBlank(loop.Key) {
		key = atom("%s", e.temporary("key"))
	}
	e.inFrame(&frame{statement: loop}, func() {
		e.header(loop.Body, "for %s in list(%s):", key, items)
		e.indented(func() {
			e.write("if %s not in %s:", key, items)
			e.indented(func() { e.write("continue") })
			if !isBlank(loop.Value) {
				e.write("%s = %s[%s]", value, items, key)
			}
			e.mapLoopBody(loop, key)
		})
	})
}

func (e *emitter) mapLoopBody(loop *ast.RangeStmt, key code) {
	if !isBlank(loop.Key) && isArray(e.typeOf(loop.Key)) {
		e.write("%s = list(%s)", key, key)
	} else {
		e.ownCopyInLoop(loop.Key, loop)
	}
	e.ownCopyInLoop(loop.Value, loop)
	e.block(loop.Body)
}
