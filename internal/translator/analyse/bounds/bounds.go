// Package bounds bounds every whole number, so that Python's own //, % and [i] can
// be used wherever nothing is negative. Each cell has an interval that covers all
// that is ever put in it; inside a function, assignments and conditions say more.
package bounds

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"math"
	"slices"
	"unicode"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/analyse/effects"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// A Table has the bounds of each number in a game.
type Table struct {
	src    *tree.Package
	bounds map[ast.Expr]interval
}

// Analyse goes through the whole game again and again until nothing grows.
func Analyse(src *tree.Package, game *reach.Game, cells *cell.Map, changes *effects.Analysis) *Table {
	const exactRounds, mostRounds = 6, 200
	b := &bounder{
		Table: &Table{src, map[ast.Expr]interval{}}, cells: cells, effects: changes,
		stored: map[cell.Cell]interval{}, arrivals: map[arrival]facts{}, paths: map[string]collect.Set[cell.Cell]{},
	}
	for round := range mostRounds {
		b.grew, b.widening = false, round >= exactRounds
		for _, declaration := range game.Declarations {
			if tree.Is[*ast.ValueSpec](declaration) {
				b.assign(declaration, facts{})
			}
		}
		for _, f := range game.Functions {
			b.block(f.Body.List, facts{})
		}
		if !b.grew {
			return b.Table
		}
	}
	return &Table{src: src}
}

// of bounds a number. For an operation or a conversion, that is before it wraps round.
func (b *Table) of(e ast.Expr) interval {
	if value := b.src.ConstantOf(e); value != nil {
		n, _ := constant.Float64Val(constant.ToFloat(value))
		return exactly(n)
	}
	if known, ok := b.bounds[e]; ok {
		return known
	}
	return anyNumber
}

// valuesOf bounds a number as the game sees it.
func (b *Table) valuesOf(e ast.Expr) interval { return wrapped(b.of(e), b.src.TypeOf(e)) }

// IsWithin reports whether a number is surely from low to high.
func (b *Table) IsWithin(e ast.Expr, low, high float64) bool {
	return b.valuesOf(e).within(interval{low, high})
}

func (b *Table) IsNatural(e ast.Expr) bool { return b.IsWithin(e, 0, infinity) }
func (b *Table) IsASCII(e ast.Expr) bool   { return b.IsWithin(e, 0, unicode.MaxASCII) }

// Fits reports whether an operation or a conversion surely does not wrap round.
func (b *Table) Fits(e ast.Expr) bool { return b.of(e).fits(b.src.TypeOf(e)) }

// MayBeHuge reports whether a number has no upper bound.
func (b *Table) MayBeHuge(e ast.Expr) bool { return b.valuesOf(e).high == infinity }

// IsSmall rules out limits such as math.MaxInt, which MicroPython's range cannot hold.
func (b *Table) IsSmall(x ast.Expr) bool {
	const smallInt = 1 << 30
	return !b.valuesOf(x).meet(between(-smallInt, smallInt-2)).isEmpty()
}

// IsInBounds reports whether a cut of an array surely cannot fail.
func (b *Table) IsInBounds(x *ast.SliceExpr) bool {
	array := kind.As[*types.Array](kind.Dereferenced(b.src.TypeOf(x.X)))
	if array == nil {
		return false
	}
	length := float64(array.Len())
	low, high := exactly(0), exactly(length)
	if x.Low != nil {
		low = b.valuesOf(x.Low)
	}
	if x.High != nil {
		high = b.valuesOf(x.High)
	}
	return low.low >= 0 && low.high <= high.low && high.high <= length
}

func wrapped(a interval, t types.Type) interval {
	if a.fits(t) {
		return a
	}
	return limitsOf(t)
}

type bounder struct {
	*Table
	cells    *cell.Map
	effects  *effects.Analysis
	stored   map[cell.Cell]interval
	arrivals map[arrival]facts
	paths    map[string]collect.Set[cell.Cell] // what the value of each path depends on
	widening bool
	grew     bool
}

// An arrival is a point in a loop or a switch that is reached from further on.
type arrival struct {
	statement ast.Stmt
	by        token.Token // BREAK, CONTINUE, or FOR for the top of a loop
}

func (b *bounder) grow(old, more interval) interval {
	if more.within(old) {
		return old
	}
	b.grew = true
	if b.widening {
		return old.widen(more)
	}
	return old.join(more)
}

func (b *bounder) load(c cell.Cell) interval {
	if known, ok := b.stored[c]; ok {
		return known
	}
	if c.Result != nil || c.Variable != nil && kind.IsParameter(c.Variable) {
		return noNumber
	}
	return exactly(0)
}

func (b *bounder) store(to cell.Destination, value interval) {
	for _, c := range to.Cells {
		b.stored[c] = b.grow(b.load(c), value)
	}
}

// evaluate bounds a whole expression, whose calls may come before any of its reads.
func (b *bounder) evaluate(e ast.Expr, known facts) interval {
	b.forget(known, b.effects.Of(e).Writes)
	return b.value(e, known)
}

func (b *bounder) value(e ast.Expr, known facts) interval {
	var result interval
	if b.src.ConstantOf(e) == nil {
		result = b.operate(e, known)
	}
	if !kind.IsInt(b.src.TypeOf(e)) {
		return anyNumber
	}
	if b.src.ConstantOf(e) != nil {
		result = b.of(e)
	} else if earlier, ok := b.bounds[e]; ok {
		b.bounds[e] = earlier.join(result)
	} else {
		b.bounds[e] = result
	}
	result = wrapped(result, b.src.TypeOf(e))
	b.store(b.cells.DestinationOf(e, 0), result)
	return result
}

func (b *bounder) operate(e ast.Expr, known facts) interval {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		if tree.IsLogical(e) {
			b.branch(e, maps.Clone(known))
			return anyNumber
		}
		return b.value(e.X, known).apply(e.Op, b.value(e.Y, known))
	case *ast.UnaryExpr:
		if from, negates := map[token.Token]float64{token.SUB: 0, token.XOR: -1}[e.Op]; negates { // ^x is -1 - x
			return exactly(from).apply(token.SUB, b.value(e.X, known))
		}
		return b.value(e.X, known)
	case *ast.CallExpr:
		return b.call(e, known)
	case *ast.FuncLit:
		return anyNumber
	}
	for _, operand := range tree.OperandsOf(e) {
		if !b.src.IsType(operand) {
			b.value(operand, known)
		}
	}
	if fact, ok := known[b.pathOf(e)]; ok {
		return fact
	}
	if c, ok := b.cells.Of(e); ok {
		return b.load(c).meet(limitsOf(b.src.TypeOf(e)))
	}
	return b.characters(b.src.TypeOf(e))
}

// characters bounds the bytes or runes of any string.
func (b *bounder) characters(t types.Type) interval {
	return limitsOf(t).meet(between(0, unicode.MaxRune))
}

func (b *bounder) call(call *ast.CallExpr, known facts) interval {
	if !b.src.IsConversion(call) {
		b.value(call.Fun, known)
	}
	arguments := collect.Map(call.Args, func(argument ast.Expr) interval { return b.value(argument, known) })
	if b.src.IsConversion(call) {
		if t := b.src.TypeOf(call); kind.IsSlice(t) && kind.IsString(b.src.TypeOf(call.Args[0])) {
			b.store(b.cells.ElementDestination(t), b.characters(kind.ElementType(t)))
		}
		return arguments[0]
	}
	if b.src.TestOf(call) != nil {
		b.store(cell.Destination{Cells: b.cells.Parameters(call, 0)}, b.load(b.cells.Element(b.src.TypeOf(call.Args[0]))))
	}
	if name := b.src.BuiltIn(call); name != "" {
		return b.builtInBounds(name, call, arguments)
	}
	result := noNumber
	for nth := range b.src.ResultTypes(call) {
		result = noNumber
		for _, c := range b.cells.Results(call, nth) {
			result = result.join(b.load(c))
		}
		b.store(b.cells.DestinationOf(call, nth), result)
	}
	return result
}

func (b *bounder) builtInBounds(name string, call *ast.CallExpr, arguments []interval) interval {
	switch name {
	case "min", "max":
		return extreme(name, arguments)
	case "append", "copy":
		if last := call.Args[len(call.Args)-1]; kind.IsString(b.src.TypeOf(last)) {
			b.store(b.cells.ElementDestination(b.src.TypeOf(call.Args[0])), between(0, 255))
		}
		return nonNegative
	case "len", "cap", "strings.Count", "microbit.Board.RunningTime", "microbit.Button.Presses",
		"microbit.Pin.Level", "microbit.Board.LightLevel", "microbit.Board.SoundLevel", "microbit.Board.Heading":
		return nonNegative
	case "slices.Index", "slices.IndexFunc", "strings.Index":
		return between(-1, infinity)
	case "microbit.Display.Pixel":
		return between(0, 9)
	case "microbit.Board.Random":
		if len(arguments) == 2 {
			return anyNumber.meet(interval{arguments[0].low, arguments[1].high})
		}
	}
	return limitsOf(b.src.TypeOf(call))
}

func extreme(name string, arguments []interval) interval {
	if slices.ContainsFunc(arguments, interval.isEmpty) {
		return noNumber
	}
	pick, result := map[string]func(x, y float64) float64{"min": math.Min, "max": math.Max}[name], arguments[0]
	for _, a := range arguments {
		result = interval{pick(result.low, a.low), pick(result.high, a.high)}
	}
	return result
}
