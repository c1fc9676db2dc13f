package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"bitcade/internal/translator/emit/names"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// nodeSteps is the work of making a piece of Python, and the memory that it keeps.
const nodeSteps = 60

// expression gives the value of x. For a struct or an array that may be the very object that a variable holds: see owned.
func (e *emitter) expression(x ast.Expr) py.Expr {
	e.Src.Spend(nodeSteps)
	if kept, ok := e.hoisted[x]; ok {
		return kept
	}
	if e.Src.ConstantOf(x) != nil {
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
	if e.Src.TestOf(e.Src.Parent[x]) == x {
		wanted = "test"
	}
	name := e.temporary(wanted)
	e.define(name.String(), e.Game.FunctionAt[x])
	return name
}

func (e *emitter) name(x *ast.Ident) py.Expr {
	if e.Src.IsNil(x) {
		if t := e.Cells.DestinationOf(x, 0).T; t != nil && kind.IsSlice(t) {
			return e.zero(t)
		}
		return py.None
	}
	if v := e.Src.VariableOf(x); v != nil {
		return e.variable(v)
	}
	return py.Name(e.names.Of[e.Src.ObjectOf(x)])
}

func (e *emitter) field(x *ast.SelectorExpr) py.Expr {
	if kind.IsErased(e.Src.TypeOf(x.X)) {
		return py.Name(names.SnakeCase(x.Sel.Name)) // a button or a pin
	}
	return e.names.ClassOf(e.Src.TypeOf(x.X)).Field(e.expression(x.X), x.Sel.Name)
}

func (e *emitter) index(x *ast.IndexExpr) py.Expr {
	switch t := e.Src.TypeOf(x.X); {
	case kind.IsMap(t):
		return e.readableMap(x.X).Method("get", e.sought(x.Index), e.zero(kind.ElementType(t)))
	case kind.IsString(t) && !e.Text.IsWide(x.X):
		return py.Call("ord", e.element(x))
	}
	return e.element(x)
}

// element gives x[i] in a form that can also be assigned to, and fails where Go's would.
func (e *emitter) element(x *ast.IndexExpr) py.Expr {
	container := e.measurable(x.X)
	if kind.IsMap(e.Src.TypeOf(x.X)) {
		return container.Index(e.key(x.Index, e.Src.TypeOf(x.X)))
	}
	if e.Cells.IsWindow(e.Src.TypeOf(x.X)) {
		return container.Index(e.expression(x.Index))
	}
	if back, ok := e.countFromEnd(x.X, x.Index); ok {
		return container.Index(py.Int(-back))
	}
	return container.Index(e.natural(x.Index))
}

// countFromEnd matches len(list) - n.
func (e *emitter) countFromEnd(list, index ast.Expr) (n int64, ok bool) {
	difference, ok := index.(*ast.BinaryExpr)
	if !ok || difference.Op != token.SUB || !e.Src.IsLengthOf(difference.X, list) {
		return 0, false
	}
	if _, isHoisted := e.hoisted[difference.X]; isHoisted {
		return 0, false
	}
	n, ok = e.Src.ConstantInt(difference.Y)
	return n, ok && n > 0
}

// natural gives a number that fails if it is negative.
func (e *emitter) natural(x ast.Expr) py.Expr {
	if e.Bounds.IsNatural(x) {
		return e.expression(x)
	}
	return e.support("checked", e.expression(x))
}

// measurable gives a value whose length and indexes are Go's.
func (e *emitter) measurable(x ast.Expr) py.Expr {
	if e.Text.IsWide(x) {
		return toBytes(e.expression(x))
	}
	return e.expression(x)
}

func toBytes(text py.Expr) py.Expr   { return py.Call("bytes", text, py.Str("utf8")) }
func fromBytes(data py.Expr) py.Expr { return py.Call("str", data, py.Str("utf8")) }

func (e *emitter) slice(x *ast.SliceExpr) py.Expr {
	switch {
	case e.Cells.IsWindow(e.Src.TypeOf(x)):
		return e.window(x)
	case x.Low == nil && x.High == nil:
		return e.expression(x.X)
	case x.Low == nil && e.Src.IsConstant(x.High, 0) && !kind.IsString(e.Src.TypeOf(x)) && !tree.Contains(x.X, e.Src.MayAct):
		return py.List()
	case e.Text.IsWide(x.X):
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
	if e.Bounds.IsInBounds(x) {
		return whole.Slice(low, high)
	}
	return e.support("sliced", arguments...)
}

// readableMap gives a dictionary even for a nil map, which is None.
func (e *emitter) readableMap(x ast.Expr) py.Expr {
	e.require(kind.As[*types.Map](e.Src.TypeOf(x)).Key(), names.HashMethod)
	if e.isSurelyMade(x) {
		return e.expression(x)
	}
	return py.Infix(e.expression(x), "or", py.Dict())
}

func (e *emitter) isSurelyMade(x ast.Expr) bool {
	isMade := func(x ast.Expr) bool { return tree.Is[*ast.CompositeLit](x) || e.Src.BuiltIn(x) == "make" }
	v := e.Src.VariableOf(x)
	if v == nil {
		return isMade(x)
	}
	_, values := tree.Sides(e.Src.Parent[e.Game.Definition[v]])
	return !e.Game.Reassigned[v] && len(values) == 1 && isMade(values[0])
}

// key gives a key that a map may keep.
func (e *emitter) key(x ast.Expr, mapType types.Type) py.Expr {
	e.require(kind.As[*types.Map](mapType).Key(), names.HashMethod)
	if kind.IsArray(e.Src.TypeOf(x)) {
		return e.sought(x)
	}
	return e.owned(x)
}

// sought gives a key to look up. An array becomes a tuple, since a list cannot be a key.
func (e *emitter) sought(key ast.Expr) py.Expr {
	if kind.IsArray(e.Src.TypeOf(key)) {
		return py.Call("tuple", e.expression(key))
	}
	return e.expression(key)
}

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
	if t := e.Src.TypeOf(x); e.Src.ConstantOf(x) == nil && !e.Bounds.Fits(x) {
		return e.wrapTo(result, kind.BitsOf(t), kind.HasInfo(t, types.IsUnsigned))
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
		if kind.IsFloat(e.Src.TypeOf(x)) {
			return e.support("ratio", left, right)
		}
		return e.wrap(e.support("divide", left, right), x)
	}
	return e.wrap(py.Infix(left, x.Op.String(), right), x)
}

// plainOperator is the Python operator that does just what x's does, or "".
func (e *emitter) plainOperator(x *ast.BinaryExpr) string {
	natural := kind.IsInt(e.Src.TypeOf(x)) && e.Bounds.IsNatural(x.X) && e.Bounds.IsNatural(x.Y)
	switch x.Op {
	case token.LAND:
		return "and"
	case token.LOR:
		return "or"
	case token.QUO:
		if natural {
			return "//"
		}
		if kind.IsFloat(e.Src.TypeOf(x)) && e.Src.ConstantOf(x.Y) != nil && !e.Src.IsConstant(x.Y, 0) {
			return "/"
		}
	case token.REM:
		test, ok := e.Src.Parent[x].(*ast.BinaryExpr)
		signIsIgnored := ok && (test.Op == token.EQL || test.Op == token.NEQ) && e.Src.IsConstant(test.Y, 0)
		if natural || signIsIgnored {
			return "%"
		}
	case token.ADD, token.SUB, token.MUL, token.SHL:
		if e.Bounds.Fits(x) {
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
	if isIndex && kind.IsString(e.Src.TypeOf(letter.X)) && !e.Text.IsWide(letter.X) && tree.Is[*ast.BasicLit](y) && e.Bounds.IsASCII(y) {
		return py.Infix(e.element(letter), op.String(), e.character(y))
	}
	t := e.Src.TypeOf(x)
	if e.Src.IsNil(x) {
		x, y, t = y, x, e.Src.TypeOf(y)
	}
	if kind.IsSlice(t) {
		return py.Infix(e.expression(x).Dot("items"), e.equalityOperator(types.NewPointer(t), op), py.None)
	}
	return py.Infix(e.expression(x), e.equalityOperator(t, op), e.expression(y))
}

func (e *emitter) equalityOperator(t types.Type, op token.Token) string {
	if !kind.IsReference(t) && !kind.IsMap(t) && !kind.IsButtonOrPin(t) {
		e.require(t, names.EqualMethod)
		return op.String()
	}
	if op == token.EQL {
		return "is"
	}
	return "is not"
}

func (e *emitter) conversion(x *ast.CallExpr) py.Expr {
	operand := x.Args[0]
	from, to, value := e.Src.TypeOf(operand), e.Src.TypeOf(x), e.expression(operand)
	if kind.IsString(to) && e.Cells.IsWindow(from) {
		value = py.Call("list", value)
	}
	switch {
	case kind.IsFloat(to) && !kind.IsFloat(from):
		return py.Call("float", value)
	case kind.IsInt(to) && kind.IsFloat(from):
		return e.wrap(py.Call("int", value), x)
	case kind.IsString(to) && kind.IsInt(from):
		return e.character(operand)
	case kind.IsString(to) && kind.IsSlice(from) && kind.BitsOf(kind.ElementType(from)) == 8:
		return fromBytes(py.Call("bytes", value))
	case kind.IsString(to) && kind.IsSlice(from):
		return py.Str("").Method("join", py.Call("map", py.Name(e.names.Ours("character")), value))
	case kind.IsSlice(to) && kind.IsString(from) && kind.BitsOf(kind.ElementType(to)) == 8:
		return e.asSlice(py.Call("list", toBytes(value)), to)
	case kind.IsSlice(to) && kind.IsString(from):
		return e.asSlice(py.Call("list", py.Call("map", py.Name("ord"), value)), to)
	case !kind.IsInt(to) || kind.BitsOf(to) == kind.BitsOf(from) && kind.HasInfo(to, types.IsUnsigned) == kind.HasInfo(from, types.IsUnsigned):
		return value
	case kind.BitsOf(to) == 64 && e.Bounds.IsNatural(operand):
		return value
	case kind.BitsOf(to) == 0 && kind.BitsOf(from) == 64 && e.Bounds.MayBeHuge(operand):
		return e.wrapTo(value, 64, false)
	}
	return e.wrap(value, x)
}

// character gives string(rune(x)).
func (e *emitter) character(x ast.Expr) py.Expr {
	const firstSurrogate = 0xD800
	if n, ok := e.Src.ConstantInt(x); ok && n == int64(rune(n)) {
		return py.Str(string(rune(n)))
	}
	if e.Bounds.IsWithin(x, 0, firstSurrogate-1) {
		return py.Call("chr", e.expression(x))
	}
	return e.support("character", e.expression(x))
}
