package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"bitcade/internal/translator/py"
)

func (e *emitter) unary(x *ast.UnaryExpr) py.Expr {
	operand := e.expression(x.X)
	switch x.Op {
	case token.NOT:
		return py.Not(operand)
	case token.SUB:
		return e.wrap(py.Prefix("-", operand), x)
	case token.XOR:
		return e.wrap(py.Prefix("~", operand), x)
	}
	return operand // +x, and &x, since a struct or an array is an object already
}

// wrap makes the result of x overflow as its type does, unless it surely fits.
func (e *emitter) wrap(result py.Expr, x ast.Expr) py.Expr {
	if t := e.typeOf(x); e.constantOf(x) == nil && !e.boundsOf(x).fits(t) {
		return e.wrapTo(result, bitsOf(t), hasInfo(t, types.IsUnsigned))
	}
	return result
}

func (e *emitter) wrapTo(result py.Expr, bits int, unsigned bool) py.Expr {
	if unsigned {
		return py.Infix(result.Grouped(), "&", py.Numeral("0x"+strings.Repeat("F", bits/4)))
	}
	return e.support("wrapped", result, py.Int(bits))
}

func (e *emitter) binary(x *ast.BinaryExpr) py.Expr {
	if x.Op == token.EQL || x.Op == token.NEQ {
		return e.equality(x.X, x.Op, x.Y)
	}
	left, right := e.expression(x.X), e.expression(x.Y)
	if operator := e.plainOperator(x); operator != "" {
		return py.Infix(left, operator, right)
	}
	switch x.Op {
	case token.AND_NOT:
		return py.Infix(left, "&", py.Prefix("~", right))
	case token.REM:
		return e.support("remainder", left, right)
	case token.QUO:
		return e.wrap(e.support("divide", left, right), x)
	}
	return e.wrap(py.Infix(left, x.Op.String(), right), x)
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
		test, ok := g.parent[x].(*ast.BinaryExpr)
		signIsIgnored := ok && (test.Op == token.EQL || test.Op == token.NEQ) && g.isConstant(test.Y, 0)
		if natural || signIsIgnored {
			return "%"
		}
	case token.ADD, token.SUB, token.MUL, token.SHL:
		if g.boundsOf(x).fits(g.typeOf(x)) {
			return x.Op.String()
		}
	case token.AND_NOT:
	default:
		return x.Op.String()
	}
	return ""
}

func (e *emitter) equality(x ast.Expr, op token.Token, y ast.Expr) py.Expr {
	// text[i] == '#' reads better without ord on both sides.
	letter, isIndex := x.(*ast.IndexExpr)
	if isIndex && isString(e.typeOf(letter.X)) && !e.isWide(letter.X) && is[*ast.BasicLit](y) && e.valuesOf(y).within(ascii) {
		return py.Infix(e.element(letter), op.String(), e.character(y))
	}
	t := e.typeOf(x)
	if e.isNil(x) {
		t = e.typeOf(y)
	}
	return py.Infix(e.expression(x), e.equalityOperator(t, op), e.expression(y))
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

func (e *emitter) conversion(x *ast.CallExpr) py.Expr {
	operand := x.Args[0]
	from, to, value := e.typeOf(operand), e.typeOf(x), e.expression(operand)
	switch {
	case isString(to) && isInt(from):
		return e.character(operand)
	case isString(to) && isSlice(from) && bitsOf(elementType(from)) == 8:
		return fromBytes(py.Call("bytes", value))
	case isString(to) && isSlice(from):
		return py.Str("").Method("join", py.Call("map", py.Name(e.names.ourName("character")), value))
	case isSlice(to) && isString(from) && bitsOf(elementType(to)) == 8:
		return py.Call("list", toBytes(value))
	case isSlice(to) && isString(from):
		return py.Call("list", py.Call("map", py.Name("ord"), value))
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
func (e *emitter) character(x ast.Expr) py.Expr {
	const firstSurrogate = 0xD800
	if n, ok := e.constantInt(x); ok && n == int64(rune(n)) {
		return py.Str(string(rune(n)))
	}
	if e.valuesOf(x).within(between(0, firstSurrogate-1)) {
		return py.Call("chr", e.expression(x))
	}
	return e.support("character", e.expression(x))
}
