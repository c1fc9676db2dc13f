package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"bitcade/internal/translator/py"
)

// owned gives a value that can be stored: a copy, if x is a struct or an array that lives somewhere already.
func (e *emitter) owned(x ast.Expr) py.Expr {
	if e.isConversion(x) && isAggregate(e.typeOf(x)) {
		return e.owned(x.(*ast.CallExpr).Args[0])
	}
	if is[*ast.CompositeLit](x) || e.isOwnCall(x) || e.isLastUse(x) {
		return e.expression(x)
	}
	return e.copyOf(e.expression(x), e.typeOf(x))
}

// isLastUse reports whether x is a local variable that can give up its object.
func (g *game) isLastUse(x ast.Expr) bool {
	v := g.variableOf(x)
	if v == nil || !isAggregate(v.Type()) || !g.isLocal(v) || g.isPinned(v.Type()) || g.isBorrowed(v) {
		return false
	}
	at := g.siteOf(x)
	return !g.liveAfter(v)[at] && !slices.ContainsFunc(g.uses[v], func(use *ast.Ident) bool {
		return use != x && g.isInside(use, at.node) || g.isPointedInto(use) || g.isRangedOver(use)
	})
}

func (g *game) isBorrowed(v *types.Var) bool {
	isGiven := isParameter(v) || is[*ast.RangeStmt](g.parent[g.definition[v]])
	return isGiven && !g.modified[v]
}

func (g *game) isPointedInto(use ast.Expr) bool {
	for _, e := range g.partsNamedFrom(use) {
		if g.isAddressed(e) && !g.areShortLived(g.downstream(g.addressHolders(e))) {
			return true
		}
	}
	return false
}

func (g *game) isRangedOver(use ast.Expr) bool {
	return slices.ContainsFunc(g.partsNamedFrom(use), func(e ast.Expr) bool { return is[*ast.RangeStmt](g.parent[e]) })
}

// partsNamedFrom gives a, a.b and a.b[i] for the a of a.b[i].
func (g *game) partsNamedFrom(e ast.Expr) []ast.Expr {
	if parent, ok := g.parent[e].(ast.Expr); ok && g.containerOf(parent) == e {
		return append(g.partsNamedFrom(parent), e)
	}
	return []ast.Expr{e}
}

func (e *emitter) copyOf(value py.Expr, t types.Type) py.Expr {
	switch {
	case !e.isMutable(t):
		return value
	case isArray(t):
		return e.copyOfList(value, elementType(t))
	case e.isFlatList(t):
		return value.Whole()
	case e.names.classOf(t).isList:
		return e.once(value, func(value py.Expr) py.Expr { return py.List(e.names.classOf(t).eachField(value, e.copyOf)...) })
	}
	e.require(t, copyMethod)
	return value.Method(copyMethod)
}

// isFlatList reports whether a t is a list with nothing in it that needs copying.
func (e *emitter) isFlatList(t types.Type) bool {
	return (isArray(t) || isStruct(t) && e.names.classOf(t).isList) && !slices.ContainsFunc(componentsOf(t), e.isMutable)
}

// once lets use mention a value several times, though it is worked out only once.
func (e *emitter) once(value py.Expr, use func(py.Expr) py.Expr) py.Expr {
	if value.IsPlain() {
		return use(value)
	}
	defer e.release(len(e.temporaries))
	name := e.temporary("value")
	return py.Lambda(name, use(name)).Call(value)
}

func (e *emitter) copyOfList(list py.Expr, element types.Type) py.Expr {
	if !e.isMutable(element) {
		return list.Whole()
	}
	if e.split && e.isFlatList(element) {
		return py.Call("list", py.Call("map", py.Name("list"), list)) // unlike a comprehension, this is no deeper a call
	}
	return e.comprehension(list, func(item py.Expr) py.Expr { return e.copyOf(item, element) })
}

func (e *emitter) comprehension(list py.Expr, each func(item py.Expr) py.Expr) py.Expr {
	defer e.release(len(e.temporaries))
	item := e.temporary("item")
	return py.Comprehension(each(item), item, list)
}

// elementsOf gives the elements of a slice, to be stored in another.
func (e *emitter) elementsOf(x ast.Expr) py.Expr {
	t := e.typeOf(x)
	switch {
	case isString(t):
		return py.Call("list", toBytes(e.expression(x)))
	case e.isNil(x):
		return py.List()
	case is[*ast.CompositeLit](x) || !e.isMutable(elementType(t)):
		return e.expression(x)
	}
	return e.copyOfList(e.expression(x), elementType(t))
}

// setInPlace gives an object the contents of another, for the sake of those who point to it.
func (e *emitter) setInPlace(target, value py.Expr, t types.Type) {
	switch {
	case isStruct(t) && !e.names.classOf(t).isList:
		e.require(t, setMethod)
		e.write(py.Do(target.Method(setMethod, value)))
	case isStruct(t) && slices.ContainsFunc(componentsOf(t), e.isMutable):
		e.setFields(e.names.classOf(t), e.keep("whole", target), e.keep("source", value))
	case isArray(t) && e.isPinned(elementType(t)):
		to, from := e.temporary("item"), e.temporary("source")
		e.open(py.For(py.Commas(to, from), py.Call("zip", target, value)), token.NoPos, func() { e.setInPlace(to, from, elementType(t)) })
	case isArray(t) && e.isMutable(elementType(t)):
		e.write(py.Assign(target.Whole(), e.copyOf(value, t)))
	default:
		e.write(py.Assign(target.Whole(), value))
	}
}

func (e *emitter) setFields(c *class, target, source py.Expr) {
	for _, field := range c.fields {
		if to, from := c.field(target, field.Name()), c.field(source, field.Name()); e.isPinned(field.Type()) {
			e.setInPlace(to, from, field.Type())
		} else {
			e.write(py.Assign(to, e.copyOf(from, field.Type())))
		}
	}
}
