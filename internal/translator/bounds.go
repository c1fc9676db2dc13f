package translator

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"unicode"
)

// findBounds bounds every whole number, so that Python's own //, % and [i] can
// be used wherever nothing is negative. Each cell has an interval that covers all
// that is ever put in it; inside a function, assignments and conditions say more.
// The whole game is gone through again and again until nothing grows.
func (g *game) findBounds() {
	const exactRounds, mostRounds = 6, 200
	g.bounds = map[ast.Expr]interval{}
	b := &bounder{game: g, stored: map[cell]interval{}, arrivals: map[arrival]facts{}, paths: map[string]set[cell]{}}
	for round := range mostRounds {
		b.grew, b.widening = false, round >= exactRounds
		for _, declaration := range g.declarations {
			if is[*ast.ValueSpec](declaration) {
				b.assign(declaration, facts{})
			}
		}
		for _, f := range g.functions {
			b.block(f.body.List, facts{})
		}
		if !b.grew {
			return
		}
	}
	clear(g.bounds)
}

// boundsOf bounds a number. For an operation or a conversion, that is before it wraps round.
func (g *game) boundsOf(e ast.Expr) interval {
	if value := g.constantOf(e); value != nil {
		n, _ := constant.Float64Val(constant.ToFloat(value))
		return exactly(n)
	}
	if known, ok := g.bounds[e]; ok {
		return known
	}
	return anyNumber
}

// valuesOf bounds a number as the game sees it.
func (g *game) valuesOf(e ast.Expr) interval { return wrapped(g.boundsOf(e), g.typeOf(e)) }

func (g *game) isNatural(e ast.Expr) bool { return g.valuesOf(e).within(nonNegative) }

func wrapped(a interval, t types.Type) interval {
	if a.fits(t) {
		return a
	}
	return limitsOf(t)
}

type bounder struct {
	*game
	stored   map[cell]interval
	arrivals map[arrival]facts
	paths    map[string]set[cell] // what the value of each path depends on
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

func (b *bounder) load(c cell) interval {
	if known, ok := b.stored[c]; ok {
		return known
	}
	if c.result != nil || c.variable != nil && isParameter(c.variable) {
		return noNumber
	}
	return exactly(0)
}

func (b *bounder) store(to destination, value interval) {
	for _, c := range to.cells {
		b.stored[c] = b.grow(b.load(c), value)
	}
}

// evaluate bounds a whole expression, whose calls may come before any of its reads.
func (b *bounder) evaluate(e ast.Expr, known facts) interval {
	b.forget(known, b.effectsOf(e).writes)
	return b.value(e, known)
}

func (b *bounder) value(e ast.Expr, known facts) interval {
	var result interval
	if b.constantOf(e) == nil {
		result = b.operate(e, known)
	}
	if !isInt(b.typeOf(e)) {
		return anyNumber
	}
	if b.constantOf(e) != nil {
		result = b.boundsOf(e)
	} else if earlier, ok := b.bounds[e]; ok {
		b.bounds[e] = earlier.join(result)
	} else {
		b.bounds[e] = result
	}
	result = wrapped(result, b.typeOf(e))
	b.store(b.destinationOf(e, 0), result)
	return result
}

func (b *bounder) operate(e ast.Expr, known facts) interval {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		if isLogical(e) {
			b.branch(e, maps.Clone(known))
			return anyNumber
		}
		return b.value(e.X, known).apply(e.Op, b.value(e.Y, known))
	case *ast.UnaryExpr:
		return unaryBounds(e.Op, b.value(e.X, known))
	case *ast.CallExpr:
		return b.call(e, known)
	case *ast.FuncLit:
		return anyNumber
	}
	for _, operand := range operandsOf(e) {
		if !b.isType(operand) {
			b.value(operand, known)
		}
	}
	if fact, ok := known[b.pathOf(e)]; ok {
		return fact
	}
	if c, ok := b.cellOf(e); ok {
		return b.load(c).meet(limitsOf(b.typeOf(e)))
	}
	return b.characters(b.typeOf(e))
}

func unaryBounds(op token.Token, operand interval) interval {
	switch op {
	case token.SUB:
		return exactly(0).apply(token.SUB, operand)
	case token.XOR:
		return exactly(-1).apply(token.SUB, operand)
	}
	return operand
}

// characters bounds the bytes or runes of any string.
func (b *bounder) characters(t types.Type) interval {
	return limitsOf(t).meet(between(0, unicode.MaxRune))
}

func (b *bounder) call(call *ast.CallExpr, known facts) interval {
	if !b.isConversion(call) {
		b.value(call.Fun, known)
	}
	arguments := mapped(call.Args, func(argument ast.Expr) interval { return b.value(argument, known) })
	if b.isConversion(call) {
		if t := b.typeOf(call); isSlice(t) && isString(b.typeOf(call.Args[0])) {
			b.store(b.elementDestination(t), b.characters(elementType(t)))
		}
		return arguments[0]
	}
	if b.testOf(call) != nil {
		b.store(destination{cells: b.parameterCells(call, 0)}, b.load(b.elementCell(b.typeOf(call.Args[0]))))
	}
	if name := b.builtIn(call); name != "" {
		return b.builtInBounds(name, call, arguments)
	}
	result := noNumber
	for nth := range b.resultTypes(call) {
		result = noNumber
		for _, c := range b.resultCells(call, nth) {
			result = result.join(b.load(c))
		}
		b.store(b.destinationOf(call, nth), result)
	}
	return result
}

func (b *bounder) builtInBounds(name string, call *ast.CallExpr, arguments []interval) interval {
	switch name {
	case "min", "max":
		return extreme(name, arguments)
	case "append", "copy":
		if last := call.Args[len(call.Args)-1]; isString(b.typeOf(last)) {
			b.store(b.elementDestination(b.typeOf(call.Args[0])), between(0, 255))
		}
		return nonNegative
	case "len", "strings.Count", "microbit.Board.RunningTime", "microbit.Button.Presses":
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
	return limitsOf(b.typeOf(call))
}

func extreme(name string, arguments []interval) interval {
	result := arguments[0]
	for _, a := range arguments[1:] {
		switch {
		case a.isEmpty() || result.isEmpty():
			result = noNumber
		case name == "min":
			result = interval{min(result.low, a.low), min(result.high, a.high)}
		default:
			result = interval{max(result.low, a.low), max(result.high, a.high)}
		}
	}
	return result
}
