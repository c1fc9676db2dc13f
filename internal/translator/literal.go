package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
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
