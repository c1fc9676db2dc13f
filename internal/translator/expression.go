package translator

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"bitcade/internal/translator/py"
)

// expression gives the value of x. For a struct or an array that may be the very object that a variable holds: see owned.
func (e *emitter) expression(x ast.Expr) py.Expr {
	if kept, ok := e.hoisted[x]; ok {
		return kept
	}
	if e.constantOf(x) != nil {
		return e.constant(x)
	}
	switch x := x.(type) {
	case *ast.Ident:
		return e.name(x)
	case *ast.SelectorExpr:
		return e.field(x)
	case *ast.IndexExpr:
		return e.index(x)
	case *ast.SliceExpr:
		return e.slice(x)
	case *ast.StarExpr:
		return e.expression(x.X)
	case *ast.UnaryExpr:
		return e.unary(x)
	case *ast.BinaryExpr:
		return e.binary(x)
	case *ast.CallExpr:
		return e.call(x)
	case *ast.CompositeLit:
		return e.composite(x)
	case *ast.FuncLit:
		return e.functionLiteral(x)
	}
	panic(fmt.Sprintf("translate: the checks let through a %T", x))
}

// functionLiteral defines the function ahead of the statement, since a lambda can hold no statements.
func (e *emitter) functionLiteral(x *ast.FuncLit) py.Expr {
	wanted := "action"
	if e.testOf(e.parent[x]) == x {
		wanted = "test"
	}
	name := e.temporary(wanted)
	e.define(name.String(), e.functionAt[x])
	return name
}

func (e *emitter) name(x *ast.Ident) py.Expr {
	if e.isNil(x) {
		if t := e.destinationOf(x, 0).t; t != nil && isSlice(t) {
			return py.List()
		}
		return py.None
	}
	if v := e.variableOf(x); v != nil {
		return e.variable(v)
	}
	return py.Name(e.names.nameOf[e.objectOf(x)])
}

func (e *emitter) field(x *ast.SelectorExpr) py.Expr {
	if isErased(e.typeOf(x.X)) {
		return py.Name(snakeCase(x.Sel.Name)) // button_a or button_b
	}
	return e.names.classOf(e.typeOf(x.X)).field(e.expression(x.X), x.Sel.Name)
}

func (e *emitter) index(x *ast.IndexExpr) py.Expr {
	switch t := e.typeOf(x.X); {
	case isMap(t):
		return e.readableMap(x.X).Method("get", e.sought(x.Index), e.zero(elementType(t)))
	case isString(t) && !e.isWide(x.X):
		return py.Call("ord", e.element(x))
	}
	return e.element(x)
}

// element gives x[i] in a form that can also be assigned to.
func (e *emitter) element(x *ast.IndexExpr) py.Expr {
	container := e.measurable(x.X)
	if isMap(e.typeOf(x.X)) {
		return container.Index(e.key(x.Index, e.typeOf(x.X)))
	}
	return container.Index(e.subscript(x.X, x.Index))
}

// subscript gives an index that fails where Go's would.
func (e *emitter) subscript(list, index ast.Expr) py.Expr {
	if back, ok := e.countFromEnd(list, index); ok {
		return py.Int(-back)
	}
	return e.natural(index)
}

// countFromEnd matches len(list) - n.
func (e *emitter) countFromEnd(list, index ast.Expr) (n int64, ok bool) {
	difference, ok := index.(*ast.BinaryExpr)
	if !ok || difference.Op != token.SUB || !e.isLengthOf(difference.X, list) {
		return 0, false
	}
	if _, isHoisted := e.hoisted[difference.X]; isHoisted {
		return 0, false
	}
	n, ok = e.constantInt(difference.Y)
	return n, ok && n > 0
}

// natural gives a number that fails if it is negative.
func (e *emitter) natural(x ast.Expr) py.Expr {
	if e.isNatural(x) {
		return e.expression(x)
	}
	return e.support("checked", e.expression(x))
}

// measurable gives a value whose length and indexes are Go's.
func (e *emitter) measurable(x ast.Expr) py.Expr {
	if e.isWide(x) {
		return toBytes(e.expression(x))
	}
	return e.expression(x)
}

func toBytes(text py.Expr) py.Expr   { return py.Call("bytes", text, py.Str("utf8")) }
func fromBytes(data py.Expr) py.Expr { return py.Call("str", data, py.Str("utf8")) }

func (e *emitter) slice(x *ast.SliceExpr) py.Expr {
	switch {
	case x.Low == nil && x.High == nil:
		return e.expression(x.X)
	case x.Low == nil && e.isConstant(x.High, 0) && !isString(e.typeOf(x)) && !contains(x.X, e.mayAct):
		return py.List()
	case e.isWide(x.X):
		return fromBytes(e.cut(x))
	}
	return e.cut(x)
}

func (e *emitter) cut(x *ast.SliceExpr) py.Expr {
	whole, low, high := e.measurable(x.X), py.Expr{}, py.Expr{}
	arguments := []py.Expr{whole, py.Int(0)}
	if x.Low != nil {
		low = e.expression(x.Low)
		arguments[1] = low
	}
	if x.High != nil {
		high = e.expression(x.High)
		arguments = append(arguments, high)
	}
	if e.isInBounds(x) {
		return whole.Slice(low, high)
	}
	return e.support("sliced", arguments...)
}

func (g *game) isInBounds(x *ast.SliceExpr) bool {
	array := as[*types.Array](dereferenced(g.typeOf(x.X)))
	if array == nil {
		return false
	}
	length := float64(array.Len())
	low, high := exactly(0), exactly(length)
	if x.Low != nil {
		low = g.valuesOf(x.Low)
	}
	if x.High != nil {
		high = g.valuesOf(x.High)
	}
	return low.low >= 0 && low.high <= high.low && high.high <= length
}
