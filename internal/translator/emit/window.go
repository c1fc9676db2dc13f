package emit

import (
	"go/ast"
	"go/token"
	"go/types"

	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// Where a list cannot stand for a slice, the slice is a window on a list: the class Slice of support.py.

// asSlice gives a new list as a value of its type.
func (e *emitter) asSlice(list py.Expr, t types.Type) py.Expr {
	if e.Cells.IsWindow(t) {
		return e.support("Slice", list)
	}
	return list
}

// listed gives a value to something of Python's that only reads it, and may need a list.
func (e *emitter) listed(x ast.Expr) py.Expr {
	switch {
	case e.Src.IsNil(x):
		return py.List()
	case e.Cells.IsWindow(e.Src.TypeOf(x)):
		return py.Call("list", e.expression(x))
	}
	return e.expression(x)
}

func (e *emitter) window(x *ast.SliceExpr) py.Expr {
	whole := e.expression(x.X)
	if !kind.IsSlice(e.Src.TypeOf(x.X)) {
		whole = e.support("Slice", whole)
	}
	if x.Low == nil && x.High == nil {
		return whole
	}
	arguments := []py.Expr{whole, py.Int(0)}
	if x.Low != nil {
		arguments[1] = e.expression(x.Low)
	}
	for _, bound := range []ast.Expr{x.High, x.Max} {
		if bound != nil {
			arguments = append(arguments, e.expression(bound))
		}
	}
	if element := kind.ElementType(e.Src.TypeOf(x)); x.High != nil && e.Effects.IsMutable(element) && !e.Bounds.IsInBounds(x) && !e.Src.IsConstant(x.High, 0) {
		return e.support("window_filled", append([]py.Expr{py.Lambda(py.Commas(), e.zero(element))}, arguments...)...)
	}
	return e.support("window", arguments...)
}

func (e *emitter) isWindowCall(x *ast.CallExpr, name string) bool {
	switch name {
	case "append", "cap", "clear", "copy", "make", "slices.Clone", "slices.Delete", tree.DeleteFunc, "slices.Insert", "slices.Reverse", "slices.Sort":
		return e.Cells.IsWindow(e.Src.TypeOf(x.Args[0]))
	}
	return false
}

func (e *emitter) windowCall(x *ast.CallExpr, name string) py.Expr {
	element := kind.ElementType(e.Src.TypeOf(x.Args[0]))
	if name == "make" {
		room := e.natural(x.Args[len(x.Args)-1])
		whole := e.support("Slice", e.zeros(room, element))
		if e.Src.IsConstant(x.Args[1], 0) && e.Effects.IsMutable(element) {
			whole = e.support("Slice", py.Infix(py.List(py.None), "*", room))
		}
		if len(x.Args) == 2 {
			return whole
		}
		return e.support("window", whole, py.Int(0), e.expression(x.Args[1]))
	}
	s := e.expression(x.Args[0])
	switch name {
	case "cap":
		return s.Dot("room")
	case "append":
		return e.support("appended", e.withElements(element, s, e.extraElements(x, 1))...)
	case "slices.Delete":
		return e.support("window_deleted", e.withElements(element, s, e.expression(x.Args[1]), e.expression(x.Args[2]))...)
	case "slices.Insert":
		return e.support("window_inserted", e.withElements(element, s, e.expression(x.Args[1]), e.extraElements(x, 2))...)
	case tree.DeleteFunc: // whose slice has no calls in it, and so can be worked out twice
		return e.support("appended", append(e.withElements(element, s, e.testingCall(x, name)), py.Keyword("kept", py.Int(0)))...)
	case "copy":
		return e.support("overwrite", append([]py.Expr{s, e.elementsOf(x.Args[1])}, e.assigner(element)...)...)
	}
	assigner := e.assigner(element)
	return e.once(s, func(s py.Expr) py.Expr {
		values := e.copyOfList(py.Call("list", s), element)
		switch name {
		case "slices.Clone":
			return py.Conditional(s, py.Infix(s.Dot("items"), "is", py.None), e.support("Slice", values))
		case "slices.Reverse":
			values = py.Call("list", py.Call("reversed", values))
		case "slices.Sort":
			values = py.Call("sorted", s)
		default:
			values = e.zeros(py.Call("len", s), element)
		}
		return e.support("overwrite", append([]py.Expr{s, values}, assigner...)...)
	})
}

// withElements adds to some arguments what a support function needs to know of the elements: their zero, and how to copy and to assign one.
func (e *emitter) withElements(element types.Type, arguments ...py.Expr) []py.Expr {
	arguments = append(arguments, e.zero(element))
	if e.Effects.IsMutable(element) {
		item := py.Name("_")
		arguments = append(arguments, py.Lambda(item, e.copyOf(item, element)))
	}
	return append(arguments, e.assigner(element)...)
}

// assigner defines a function that gives one element the contents of another, if something may point to it.
func (e *emitter) assigner(element types.Type) []py.Expr {
	if !e.Sharing.IsPinned(element) {
		return nil
	}
	name, target, source := e.temporary("assign"), e.temporary("target"), e.temporary("source")
	defer func(origin token.Pos) { e.origin = origin }(e.origin)
	e.origin = token.NoPos
	e.open(py.Def(name.String(), target, source), token.NoPos, func() { e.setInPlace(target, source, element) })
	return []py.Expr{name}
}
