package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"bitcade/internal/translator/py"
)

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

func (e *emitter) zero(t types.Type) py.Expr {
	switch {
	case e.isImageObject(t):
		return e.image("")
	case isInt(t):
		return py.Int(0)
	case isBool(t):
		return py.False
	case isString(t) || isBuilder(t):
		return py.Str("")
	case isSlice(t):
		return py.List()
	case isArray(t):
		return e.zeros(py.Int(as[*types.Array](t).Len()), elementType(t))
	case isStruct(t) && e.names.classOf(t).isList:
		return e.fieldList(e.names.classOf(t), nil)
	case isStruct(t):
		return py.Call(e.names.classOf(t).name)
	}
	return py.None
}

func (e *emitter) zeros(count py.Expr, element types.Type) py.Expr {
	if e.isMutable(element) || carriesSlices(element) {
		return py.Comprehension(e.zero(element), py.Name("_"), py.Call("range", count))
	}
	return py.Infix(py.List(e.zero(element)), "*", count)
}

func (e *emitter) composite(x *ast.CompositeLit) py.Expr {
	t, entries := dereferenced(e.typeOf(x)), e.entriesOf(x)
	switch {
	case isMap(t):
		return py.Dict(e.laidOut(x, entries, func(item entry) py.Expr {
			return py.Pair(e.key(item.key, t), e.owned(item.value))
		}))
	case isStruct(t):
		return e.structLiteral(x, t, entries)
	case len(entries) == 0:
		return e.zero(t)
	}
	return e.listLiteral(x, t, entries)
}

func (e *emitter) structLiteral(x *ast.CompositeLit, t types.Type, entries []entry) py.Expr {
	class := e.names.classOf(t)
	if class.isList {
		return e.fieldList(class, entries)
	}
	entries = slices.DeleteFunc(entries, func(item entry) bool { return isErased(item.field.Type()) || item.field.Name() == "_" })
	return py.Call(class.name, e.laidOut(x, entries, func(item entry) py.Expr {
		if item.key == nil {
			return e.owned(item.value)
		}
		return py.Keyword(class.attributes[item.field.Name()], e.owned(item.value))
	}))
}

func (e *emitter) fieldList(c *class, entries []entry) py.Expr {
	return py.List(mapped(c.fields, func(field *types.Var) py.Expr {
		if i := slices.IndexFunc(entries, func(item entry) bool { return item.field.Name() == field.Name() }); i >= 0 {
			return e.owned(entries[i].value)
		}
		return e.zero(field.Type())
	})...)
}

func (e *emitter) listLiteral(x *ast.CompositeLit, t types.Type, entries []entry) py.Expr {
	length := 0
	for _, item := range entries {
		length = max(length, item.index+1)
	}
	dense := make([]entry, length)
	for _, item := range entries {
		dense[item.index] = item
	}
	list := py.List(e.laidOut(x, dense, func(item entry) py.Expr {
		if item.value == nil {
			return e.zero(elementType(t))
		}
		return e.owned(item.value)
	}))
	if array := as[*types.Array](t); array != nil && int(array.Len()) > length {
		return py.Infix(list, "+", e.zeros(py.Int(int(array.Len())-length), elementType(t)))
	}
	return list
}

// laidOut keeps the line breaks of a literal that has them, and the comments at their ends.
func (e *emitter) laidOut(x *ast.CompositeLit, entries []entry, translate func(entry) py.Expr) py.Expr {
	if len(entries) == 0 || e.lineAt(x.Elts[0].Pos()) == e.lineAt(x.Lbrace) {
		return py.Commas(mapped(entries, translate)...)
	}
	var lines []py.Line
	var items []py.Expr
	previous := token.NoPos
	for _, item := range entries {
		if item.node != nil && previous != token.NoPos && e.lineAt(item.node.Pos()) != e.lineAt(previous) {
			lines, items = append(lines, py.Line{Items: items, Comments: e.takeBeside(previous)}), nil
		}
		if items = append(items, translate(item)); item.node != nil {
			previous = item.node.End()
		}
	}
	return py.Lines(append(lines, py.Line{Items: items, Comments: e.takeBeside(previous)}))
}
