package translate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"unicode"
)

// findRanges bounds every whole number, so that Python's own //, % and [i] can
// be used wherever nothing is negative. Each cell has an interval that covers all
// that is ever put in it; inside a function, assignments and conditions say more.
// The whole game is gone through again and again until nothing grows.
func (g *game) findRanges() {
	const exactRounds, mostRounds = 6, 200
	g.ranges = map[ast.Expr]interval{}
	r := &ranger{game: g, stored: map[cell]interval{}, arrivals: map[arrival]facts{}, paths: map[string]set[cell]{}}
	for round := range mostRounds {
		r.grew, r.widening = false, round >= exactRounds
		for _, declaration := range g.declarations {
			if is[*ast.ValueSpec](declaration) {
				r.assign(declaration, facts{})
			}
		}
		for _, f := range g.functions {
			r.block(f.body.List, facts{})
		}
		if !r.grew {
			return
		}
	}
	clear(g.ranges)
}

// rangeOf bounds a number. For an operation or a conversion, that is before it wraps round.
func (g *game) rangeOf(e ast.Expr) interval {
	if value := g.constantOf(e); value != nil {
		n, _ := constant.Float64Val(constant.ToFloat(value))
		return exactly(n)
	}
	if known, ok := g.ranges[e]; ok {
		return known
	}
	return anyNumber
}

// valuesOf bounds a number as the game sees it.
func (g *game) valuesOf(e ast.Expr) interval { return wrapped(g.rangeOf(e), g.typeOf(e)) }

func (g *game) isNatural(e ast.Expr) bool { return g.valuesOf(e).within(nonNegative) }

func wrapped(a interval, t types.Type) interval {
	if a.fits(t) {
		return a
	}
	return limitsOf(t)
}

type ranger struct {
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

func (r *ranger) grow(old, more interval) interval {
	if more.within(old) {
		return old
	}
	r.grew = true
	if r.widening {
		return old.widen(more)
	}
	return old.join(more)
}

func (r *ranger) load(c cell) interval {
	if known, ok := r.stored[c]; ok {
		return known
	}
	if c.result != nil || c.variable != nil && (c.variable.Kind() == types.ParamVar || c.variable.Kind() == types.RecvVar) {
		return noNumber
	}
	return exactly(0)
}

func (r *ranger) store(to destination, value interval) {
	for _, c := range to.cells {
		r.stored[c] = r.grow(r.load(c), value)
	}
}

// evaluate bounds a whole expression, whose calls may come before any of its reads.
func (r *ranger) evaluate(e ast.Expr, known facts) interval {
	r.forget(known, r.effectsOf(e).writes)
	return r.value(e, known)
}

func (r *ranger) value(e ast.Expr, known facts) interval {
	var result interval
	if r.constantOf(e) == nil {
		result = r.operate(e, known)
	}
	if !isInt(r.typeOf(e)) {
		return anyNumber
	}
	if r.constantOf(e) != nil {
		result = r.rangeOf(e)
	} else if earlier, ok := r.ranges[e]; ok {
		r.ranges[e] = earlier.join(result)
	} else {
		r.ranges[e] = result
	}
	result = wrapped(result, r.typeOf(e))
	r.store(r.destinationOf(e, 0), result)
	return result
}

func (r *ranger) operate(e ast.Expr, known facts) interval {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			r.branch(e, maps.Clone(known))
			return anyNumber
		}
		return r.value(e.X, known).apply(e.Op, r.value(e.Y, known))
	case *ast.UnaryExpr:
		return unaryRange(e.Op, r.value(e.X, known))
	case *ast.CallExpr:
		return r.call(e, known)
	case *ast.FuncLit:
		return anyNumber
	}
	ast.Inspect(e, func(n ast.Node) bool {
		operand, ok := n.(ast.Expr)
		if ok && operand != e && !r.info.Types[operand].IsType() {
			r.value(operand, known)
		}
		return n == e
	})
	if fact, ok := known[r.pathOf(e)]; ok {
		return fact
	}
	if c, ok := r.cellOf(e); ok {
		return r.load(c).meet(limitsOf(r.typeOf(e)))
	}
	return r.characters(r.typeOf(e))
}

func unaryRange(op token.Token, operand interval) interval {
	switch op {
	case token.SUB:
		return exactly(0).apply(token.SUB, operand)
	case token.XOR:
		return exactly(-1).apply(token.SUB, operand)
	}
	return operand
}

// characters bounds the bytes or runes of any string.
func (r *ranger) characters(t types.Type) interval {
	return limitsOf(t).meet(between(0, unicode.MaxRune))
}

func (r *ranger) call(call *ast.CallExpr, known facts) interval {
	if !r.isConversion(call) {
		r.value(call.Fun, known)
	}
	arguments := mapped(call.Args, func(argument ast.Expr) interval { return r.value(argument, known) })
	if r.isConversion(call) {
		if t := r.typeOf(call); isSlice(t) && isString(r.typeOf(call.Args[0])) {
			r.store(r.elementDestination(t), r.characters(elementType(t)))
		}
		return arguments[0]
	}
	if name := r.builtIn(call); name != "" {
		return r.builtInRange(name, call, arguments)
	}
	result := noNumber
	for nth := range r.resultTypes(call) {
		result = noNumber
		for _, c := range r.resultCells(call, nth) {
			result = result.join(r.load(c))
		}
		r.store(r.destinationOf(call, nth), result)
	}
	return result
}

func (r *ranger) builtInRange(name string, call *ast.CallExpr, arguments []interval) interval {
	switch name {
	case "min", "max":
		return extreme(name, arguments)
	case "append", "copy":
		if last := call.Args[len(call.Args)-1]; isString(r.typeOf(last)) {
			r.store(r.elementDestination(r.typeOf(call.Args[0])), between(0, 255))
		}
		return nonNegative
	case "len", "microbit.Board.RunningTime", "microbit.Button.Presses":
		return nonNegative
	case "slices.Index":
		return between(-1, infinity)
	case "microbit.Display.Pixel":
		return between(0, 9)
	case "microbit.Board.Random":
		if len(arguments) == 2 {
			return anyNumber.meet(interval{arguments[0].low, arguments[1].high})
		}
	}
	return limitsOf(r.typeOf(call))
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
