package translate

import (
	"go/ast"
	"go/token"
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
	isGiven := v.Kind() == types.ParamVar || v.Kind() == types.RecvVar || is[*ast.RangeStmt](g.parent[g.definition[v]])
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

func (e *emitter) zero(t types.Type) code {
	switch {
	case e.isImageObject(t):
		return e.image("")
	case isInt(t):
		return number(0)
	case isBool(t):
		return atom("False")
	case isString(t) || isBuilder(t):
		return quoted("")
	case isSlice(t):
		return atom("[]")
	case isArray(t):
		return e.zeros(number(as[*types.Array](t).Len()), elementType(t))
	case isStruct(t) && e.classOf(t).isList:
		return e.fieldList(e.classOf(t), nil)
	case isStruct(t):
		return call(e.classOf(t).name)
	}
	return atom("None")
}

func (e *emitter) zeros(count code, element types.Type) code {
	if e.isMutable(element) || carriesSlices(element) {
		return atom("[%s for _ in range(%s)]", e.zero(element), count)
	}
	return infix(atom("[%s]", e.zero(element)), "*", count)
}

func (e *emitter) composite(x *ast.CompositeLit) code {
	t, entries := dereferenced(e.typeOf(x)), e.entriesOf(x)
	switch {
	case isMap(t):
		return atom("{%s}", e.laidOut(x, entries, func(item entry) code {
			return atom("%s: %s", e.key(item.key, t), e.owned(item.value))
		}))
	case isStruct(t):
		return e.structLiteral(x, t, entries)
	case len(entries) == 0:
		return e.zero(t)
	}
	return e.listLiteral(x, t, entries)
}

func (e *emitter) key(x ast.Expr, mapType types.Type) code {
	e.require(as[*types.Map](mapType).Key(), hashMethod)
	return e.owned(x)
}

func (e *emitter) structLiteral(x *ast.CompositeLit, t types.Type, entries []entry) code {
	class := e.classOf(t)
	if class.isList {
		return e.fieldList(class, entries)
	}
	entries = slices.DeleteFunc(entries, func(item entry) bool { return isErased(item.field.Type()) || item.field.Name() == "_" })
	return atom("%s(%s)", class.name, e.laidOut(x, entries, func(item entry) code {
		if item.key == nil {
			return e.owned(item.value)
		}
		return atom("%s=%s", class.attributes[item.field.Name()], e.owned(item.value))
	}))
}

func (e *emitter) fieldList(c *class, entries []entry) code {
	return atom("[%s]", commas(mapped(c.fields, func(field *types.Var) code {
		if i := slices.IndexFunc(entries, func(item entry) bool { return item.field.Name() == field.Name() }); i >= 0 {
			return e.owned(entries[i].value)
		}
		return e.zero(field.Type())
	})))
}

func (e *emitter) listLiteral(x *ast.CompositeLit, t types.Type, entries []entry) code {
	length := 0
	for _, item := range entries {
		length = max(length, item.index+1)
	}
	dense := make([]entry, length)
	for _, item := range entries {
		dense[item.index] = item
	}
	list := atom("[%s]", e.laidOut(x, dense, func(item entry) code {
		if item.value == nil {
			return e.zero(elementType(t))
		}
		return e.owned(item.value)
	}))
	if array := as[*types.Array](t); array != nil && int(array.Len()) > length {
		return infix(list, "+", e.zeros(number(int(array.Len())-length), elementType(t)))
	}
	return list
}

// laidOut keeps the line breaks of a literal that has them, and the comments at their ends.
func (e *emitter) laidOut(x *ast.CompositeLit, entries []entry, translate func(entry) code) string {
	if len(entries) == 0 || e.lineAt(x.Elts[0].Pos()) == e.lineAt(x.Lbrace) {
		return commas(mapped(entries, translate))
	}
	var text strings.Builder
	previous, separator := token.NoPos, "\n"
	for _, item := range entries {
		if item.node != nil && previous != token.NoPos && e.lineAt(item.node.Pos()) != e.lineAt(previous) {
			separator = e.besideText(previous) + "\n"
		}
		text.WriteString(separator + translate(item).text + ",")
		if separator = " "; item.node != nil {
			previous = item.node.End()
		}
	}
	return strings.ReplaceAll(text.String()+e.besideText(previous), "\n", "\n"+indentation) + "\n"
}
