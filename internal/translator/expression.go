package translator

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
)

// expression gives the value of x. For a struct or an array that may be the very object that a variable holds: see owned.
func (e *emitter) expression(x ast.Expr) code {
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
func (e *emitter) functionLiteral(x *ast.FuncLit) code {
	wanted := "action"
	if e.testOf(e.parent[x]) == x {
		wanted = "test"
	}
	name := e.temporary(wanted)
	e.define(name, e.functionAt[x])
	return atom("%s", name)
}

func (e *emitter) name(x *ast.Ident) code {
	if e.isNil(x) {
		if t := e.destinationOf(x, 0).t; t != nil && isSlice(t) {
			return atom("[]")
		}
		return atom("None")
	}
	if v := e.variableOf(x); v != nil {
		return e.variable(v)
	}
	return atom("%s", e.nameOf[e.objectOf(x)])
}

func (e *emitter) field(x *ast.SelectorExpr) code {
	if isErased(e.typeOf(x.X)) {
		return atom("%s", snakeCase(x.Sel.Name)) // button_a or button_b
	}
	return e.classOf(e.typeOf(x.X)).field(e.expression(x.X), x.Sel.Name)
}

func (e *emitter) index(x *ast.IndexExpr) code {
	switch t := e.typeOf(x.X); {
	case isMap(t):
		return e.readableMap(x.X).method("get", e.sought(x.Index), e.zero(elementType(t)))
	case isString(t) && !e.isWide(x.X):
		return call("ord", e.element(x))
	}
	return e.element(x)
}

// element gives x[i] in a form that can also be assigned to.
func (e *emitter) element(x *ast.IndexExpr) code {
	container := e.measurable(x.X).at(primary)
	if isMap(e.typeOf(x.X)) {
		return atom("%s[%s]", container, e.key(x.Index, e.typeOf(x.X)))
	}
	return atom("%s[%s]", container, e.subscript(x.X, x.Index))
}

// subscript gives an index that fails where Go's would.
func (e *emitter) subscript(list, index ast.Expr) code {
	if back, ok := e.countFromEnd(list, index); ok {
		return number(-back)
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
func (e *emitter) natural(x ast.Expr) code {
	if e.isNatural(x) {
		return e.expression(x)
	}
	return e.support("checked", e.expression(x))
}

// measurable gives a value whose length and indexes are Go's.
func (e *emitter) measurable(x ast.Expr) code {
	if e.isWide(x) {
		return toBytes(e.expression(x))
	}
	return e.expression(x)
}

func toBytes(text code) code   { return call("bytes", text, quoted("utf8")) }
func fromBytes(data code) code { return call("str", data, quoted("utf8")) }

func (e *emitter) slice(x *ast.SliceExpr) code {
	switch {
	case x.Low == nil && x.High == nil:
		return e.expression(x.X)
	case x.Low == nil && e.isConstant(x.High, 0) && !isString(e.typeOf(x)) && !contains(x.X, e.mayAct):
		return atom("[]")
	case e.isWide(x.X):
		return fromBytes(e.cut(x))
	}
	return e.cut(x)
}

func (e *emitter) cut(x *ast.SliceExpr) code {
	whole, bounds := e.measurable(x.X), []code{number(0)}
	if x.Low != nil {
		bounds[0] = e.expression(x.Low)
	}
	if x.High != nil {
		bounds = append(bounds, e.expression(x.High))
	}
	if !e.isInBounds(x) {
		return e.support("sliced", append([]code{whole}, bounds...)...)
	}
	if x.Low == nil {
		bounds[0] = code{}
	}
	return atom("%s[%s:%s]", whole.at(primary), bounds[0], commas(bounds[1:]))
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
