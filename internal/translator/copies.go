package translator

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// owned gives a value that can be stored: a copy, if x is a struct or an array that lives somewhere already.
func (e *emitter) owned(x ast.Expr) code {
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

func (e *emitter) copyOf(value code, t types.Type) code {
	switch {
	case !e.isMutable(t):
		return value
	case isArray(t):
		return e.copyOfList(value, elementType(t))
	case e.isFlatList(t):
		return atom("%s[:]", value.at(primary))
	case e.classOf(t).isList:
		return e.once(value, func(value code) code { return atom("[%s]", commas(e.classOf(t).eachField(value, e.copyOf))) })
	}
	e.require(t, copyMethod)
	return value.method(copyMethod)
}

// isFlatList reports whether a t is a list with nothing in it that needs copying.
func (e *emitter) isFlatList(t types.Type) bool {
	return (isArray(t) || isStruct(t) && e.classOf(t).isList) && !slices.ContainsFunc(componentsOf(t), e.isMutable)
}

// once lets use mention a value several times, though it is worked out only once.
func (e *emitter) once(value code, use func(code) code) code {
	if !strings.Contains(value.text, "(") && !strings.HasPrefix(value.text, "[") {
		return use(value)
	}
	defer e.release(len(e.temporaries))
	name := atom("%s", e.temporary("value"))
	return atom("(lambda %s: %s)(%s)", name, use(name), value)
}

func (e *emitter) copyOfList(list code, element types.Type) code {
	if !e.isMutable(element) {
		return atom("%s[:]", list.at(primary))
	}
	if e.split && e.isFlatList(element) {
		return call("list", call("map", atom("list"), list)) // unlike a comprehension, this is no deeper a call
	}
	return e.comprehension(list, func(item code) code { return e.copyOf(item, element) })
}

func (e *emitter) comprehension(list code, each func(item code) code) code {
	defer e.release(len(e.temporaries))
	item := atom("%s", e.temporary("item"))
	return atom("[%s for %s in %s]", each(item), item, list.at(disjunction))
}

// elementsOf gives the elements of a slice, to be stored in another.
func (e *emitter) elementsOf(x ast.Expr) code {
	t := e.typeOf(x)
	switch {
	case isString(t):
		return call("list", toBytes(e.expression(x)))
	case e.isNil(x):
		return atom("[]")
	case is[*ast.CompositeLit](x) || !e.isMutable(elementType(t)):
		return e.expression(x)
	}
	return e.copyOfList(e.expression(x), elementType(t))
}

// setInPlace gives an object the contents of another, for the sake of those who point to it.
func (e *emitter) setInPlace(target, value code, t types.Type) {
	switch {
	case isStruct(t) && !e.classOf(t).isList:
		e.require(t, setMethod)
		e.write("%s", target.method(setMethod, value))
	case isStruct(t) && slices.ContainsFunc(componentsOf(t), e.isMutable):
		e.setFields(e.classOf(t), e.keep("whole", target), e.keep("source", value))
	case isStruct(t):
		e.write("%s[:] = %s", target.at(primary), value)
	case e.isPinned(elementType(t)):
		to, from := atom("%s", e.temporary("item")), atom("%s", e.temporary("source"))
		e.write("for %s, %s in zip(%s, %s):", to, from, target, value)
		e.indented(func() { e.setInPlace(to, from, elementType(t)) })
	case e.isMutable(elementType(t)):
		e.write("%s[:] = %s", target.at(primary), e.copyOf(value, t))
	default:
		e.write("%s[:] = %s", target.at(primary), value)
	}
}

func (e *emitter) setFields(c *class, target, source code) {
	for _, field := range c.fields {
		if to, from := c.field(target, field.Name()), c.field(source, field.Name()); e.isPinned(field.Type()) {
			e.setInPlace(to, from, field.Type())
		} else {
			e.write("%s = %s", to, e.copyOf(from, field.Type()))
		}
	}
}
