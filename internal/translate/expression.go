package translate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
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
		name := e.temporary("action")
		e.define(name, e.functionAt[x])
		return atom("%s", name)
	}
	panic(fmt.Sprintf("translate: the checks let through a %T", x))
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
		return e.readableMap(x.X).method("get", e.expression(x.Index), e.zero(elementType(t)))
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

func (e *emitter) unary(x *ast.UnaryExpr) code {
	operand := e.expression(x.X)
	switch x.Op {
	case token.NOT:
		return not(operand)
	case token.SUB:
		return e.wrap(prefix("-", operand), x)
	case token.XOR:
		return e.wrap(prefix("~", operand), x)
	}
	return operand // +x, and &x, since a struct or an array is an object already
}

// wrap makes the result of x overflow as its type does, unless it surely fits.
func (e *emitter) wrap(result code, x ast.Expr) code {
	if t := e.typeOf(x); e.constantOf(x) == nil && !e.rangeOf(x).fits(t) {
		return e.wrapTo(result, bitsOf(t), hasInfo(t, types.IsUnsigned))
	}
	return result
}

func (e *emitter) wrapTo(result code, bits int, unsigned bool) code {
	if unsigned {
		return infix(code{text: result.at(primary), binds: primary}, "&", numeral("0x"+strings.Repeat("F", bits/4)))
	}
	return e.support("wrapped", result, number(bits))
}

func (e *emitter) binary(x *ast.BinaryExpr) code {
	if x.Op == token.EQL || x.Op == token.NEQ {
		return e.equality(x.X, x.Op, x.Y)
	}
	left, right := e.expression(x.X), e.expression(x.Y)
	if operator := e.plainOperator(x); operator != "" {
		return infix(left, operator, right)
	}
	switch x.Op {
	case token.AND_NOT:
		return infix(left, "&", prefix("~", right))
	case token.REM:
		return e.support("remainder", left, right)
	case token.QUO:
		return e.wrap(e.support("divide", left, right), x)
	}
	return e.wrap(infix(left, x.Op.String(), right), x)
}

// plainOperator is the Python operator that does just what x's does, or "".
func (g *game) plainOperator(x *ast.BinaryExpr) string {
	natural := isInt(g.typeOf(x)) && g.isNatural(x.X) && g.isNatural(x.Y)
	switch x.Op {
	case token.LAND:
		return "and"
	case token.LOR:
		return "or"
	case token.QUO:
		if natural {
			return "//"
		}
	case token.REM:
		if test, ok := g.parent[x].(*ast.BinaryExpr); natural || ok && (test.Op == token.EQL || test.Op == token.NEQ) && g.isConstant(test.Y, 0) {
			return "%"
		}
	case token.ADD, token.SUB, token.MUL, token.SHL:
		if g.rangeOf(x).fits(g.typeOf(x)) {
			return x.Op.String()
		}
	case token.AND_NOT:
	default:
		return x.Op.String()
	}
	return ""
}

func (e *emitter) equality(x ast.Expr, op token.Token, y ast.Expr) code {
	letter, isIndex := x.(*ast.IndexExpr)
	if n, ok := e.constantInt(y); ok && is[*ast.BasicLit](y) && isIndex && isString(e.typeOf(letter.X)) && !e.isWide(letter.X) && exactly(float64(n)).within(ascii) {
		return infix(e.element(letter), op.String(), quoted(string(rune(n))))
	}
	t := e.typeOf(x)
	if e.isNil(x) {
		t = e.typeOf(y)
	}
	return infix(e.expression(x), e.equalityOperator(t, op), e.expression(y))
}

func (e *emitter) equalityOperator(t types.Type, op token.Token) string {
	if !isReference(t) && !isMap(t) && !isButton(t) {
		e.require(t, equalMethod)
		return op.String()
	}
	if op == token.EQL {
		return "is"
	}
	return "is not"
}

func (e *emitter) conversion(x *ast.CallExpr) code {
	operand := x.Args[0]
	from, to, value := e.typeOf(operand), e.typeOf(x), e.expression(operand)
	switch {
	case isString(to) && isInt(from):
		return e.character(operand)
	case isString(to) && isSlice(from) && bitsOf(elementType(from)) == 8:
		return fromBytes(call("bytes", value))
	case isString(to) && isSlice(from):
		return quoted("").method("join", call("map", atom("%s", e.ourName("character")), value))
	case isSlice(to) && isString(from) && bitsOf(elementType(to)) == 8:
		return call("list", toBytes(value))
	case isSlice(to) && isString(from):
		return call("list", call("map", atom("ord"), value))
	case !isInt(to) || bitsOf(to) == bitsOf(from) && hasInfo(to, types.IsUnsigned) == hasInfo(from, types.IsUnsigned):
		return value
	case bitsOf(to) == 64 && e.isNatural(operand):
		return value
	case bitsOf(to) == 0 && bitsOf(from) == 64 && e.valuesOf(operand).high == infinity:
		return e.wrapTo(value, 64, false)
	}
	return e.wrap(value, x)
}

// character gives string(rune(x)).
func (e *emitter) character(x ast.Expr) code {
	const firstSurrogate = 0xD800
	if n, ok := e.constantInt(x); ok && n == int64(rune(n)) {
		return quoted(string(rune(n)))
	}
	if e.valuesOf(x).within(between(0, firstSurrogate-1)) {
		return call("chr", e.expression(x))
	}
	return e.support("character", e.expression(x))
}
