package emit

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"strconv"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// isFloatConstant leaves a whole number with no type whole, since it may be used as either.
func isFloatConstant(value constant.Value, t types.Type) bool {
	return kind.IsFloat(t) && (!kind.HasInfo(t, types.IsUntyped) || constant.ToInt(value).Kind() != constant.Int)
}

// floatLiteral keeps exact what a board can hold exactly. MicroPython reads
// decimals by multiplying with tenths, which spoils a number such as 0.375.
func floatLiteral(value constant.Value) py.Expr {
	const largest, exactWhole, finestPart = 3.4e38, 1 << 20, 1 << 10
	f, _ := constant.Float64Val(constant.ToFloat(value))
	f = max(min(f, largest), -largest)
	parts := 1.0
	for parts < finestPart && f*parts != math.Trunc(f*parts) {
		parts *= 2
	}
	switch whole := f * parts; {
	case whole != math.Trunc(whole) || math.Abs(whole) >= 1<<30:
	case parts == 1 && math.Abs(f) >= exactWhole:
		return py.Call("float", py.Int(int(f)))
	case parts > 2:
		return py.Infix(py.Int(int(whole)), "/", py.Int(int(parts)))
	default:
		return py.Numeral(strconv.FormatFloat(f, 'f', 1, 64))
	}
	text := strconv.FormatFloat(f, 'g', -1, 32)
	if !strings.ContainsAny(text, ".e") { // rounding has made it whole
		text += ".0"
	}
	return py.Numeral(text)
}

// asFloat converts a named whole number that is used as a float, unless a float beside it sees to that.
func (e *emitter) asFloat(name py.Expr, object types.Object, use ast.Expr) py.Expr {
	if !kind.IsFloat(e.Src.TypeOf(use)) || isFloatConstant(e.Src.ConstantOf(use), object.Type()) || tree.Is[*ast.BinaryExpr](e.Src.Parent[use]) {
		return name
	}
	return py.Call("float", name)
}

func (e *emitter) mathCall(x *ast.CallExpr, name string) py.Expr {
	arguments := collect.Map(x.Args, e.expression)
	switch name = strings.ToLower(name); name {
	case "abs", "max", "min":
		return py.Call(name, arguments...)
	case "ceil", "floor", "trunc":
		return e.support("rounded", py.Name("math").Dot(name), arguments[0])
	case "inf":
		return py.Call("float", py.Conditional(py.Str("-inf"), py.Infix(arguments[0], "<", py.Int(0)), py.Str("inf")))
	case "nan":
		return py.Call("float", py.Str("nan"))
	case "mod":
		name = "fmod"
	}
	return py.Name("math").Method(name, arguments...)
}

// fixedPoint gives %f, which MicroPython rounds in another way.
func (e *emitter) fixedPoint(p tree.Piece) (verb string, value py.Expr) {
	width, places, _ := strings.Cut(p.Flags, ".")
	arguments := []py.Expr{e.expression(p.Argument), py.Numeral(cmp.Or(places, "6"))}
	if padded, hasZeros := strings.CutPrefix(width, "0"); hasZeros {
		width, arguments = padded, append(arguments, py.Numeral(padded))
	}
	return "%" + width + "s", e.support("fixed_point", arguments...)
}
