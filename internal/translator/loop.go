package translator

import (
	"go/ast"
	"go/token"
	"go/types"

	"bitcade/internal/translator/py"
)

func (e *emitter) forLoop(loop *ast.ForStmt) {
	if counter, numbers, ok := e.counting(loop); ok {
		e.loop(&frame{statement: loop}, py.For(e.variable(counter), numbers), loop.Body.Lbrace, func() { e.block(loop.Body) })
		return
	}
	e.statement(loop.Init)
	condition := py.True
	var before py.Block
	if loop.Cond != nil {
		before = e.aside(func() { condition = e.standalone(loop.Cond) })
	}
	if len(before) > 0 {
		before = append(before, e.aside(func() { e.jumpIf(py.Not(condition), token.BREAK) })...)
		condition = py.True
	}
	e.loop(&frame{statement: loop, post: loop.Post}, py.Compound("while", condition), loop.Body.Lbrace, func() {
		e.place(before)
		e.block(loop.Body)
		e.statement(loop.Post)
	})
}

func (e *emitter) jumpIf(condition py.Expr, jump token.Token) {
	e.open(py.Compound("if", condition), token.NoPos, func() { e.write(py.Simple(jump.String())) })
}

// counting matches `for i := a; i < b; i++` and its kin, where the body changes neither i nor b.
func (e *emitter) counting(loop *ast.ForStmt) (counter *types.Var, numbers py.Expr, ok bool) {
	targets, values := sides(loop.Init)
	test, _ := loop.Cond.(*ast.BinaryExpr)
	post, _ := loop.Post.(*ast.AssignStmt)
	if len(targets) != 1 || !e.declares(targets[0]) || test == nil || e.operation[post] == nil {
		return nil, py.Expr{}, false
	}
	counter = e.variableOf(targets[0])
	step, ok := e.stepOf(e.operation[post], test.Op)
	if !ok || e.variableOf(test.X) != counter || e.variableOf(post.Lhs[0]) != counter || e.captured[counter] {
		return nil, py.Expr{}, false
	}
	if !e.isSteady(loop.Body, counter, test.Y) || e.needsHoisting(values[0], test.Y) || !e.isSmall(values[0]) || !e.isSmall(test.Y) {
		return nil, py.Expr{}, false
	}
	bounds := []py.Expr{e.expression(values[0]), e.stop(test)}
	if step != 1 {
		bounds = append(bounds, py.Int(step))
	} else if py.Equal(bounds[0], py.Int(0)) {
		bounds = bounds[1:]
	}
	return counter, py.Call("range", bounds...), true
}

// isSteady reports whether a loop's body leaves its counter alone, and its limit is the same on every turn.
func (g *game) isSteady(body *ast.BlockStmt, counter *types.Var, limit ast.Expr) bool {
	changed, read, count := g.effectsOf(body).writes, g.effectsOf(limit).reads, cell{variable: counter}
	return !changed[count] && !read[count] && !changed.overlaps(read) && !g.changesAnything(limit)
}

// stepOf finds the constant step of a counter that moves towards its limit and cannot wrap round.
func (g *game) stepOf(post *ast.BinaryExpr, test token.Token) (step int64, ok bool) {
	step, ok = g.constantInt(post.Y)
	if !ok || step <= 0 || !isInt(g.typeOf(post)) || !g.boundsOf(post).fits(g.typeOf(post)) {
		return 0, false
	}
	if post.Op == token.SUB {
		return -step, test == token.GTR || test == token.GEQ
	}
	return step, post.Op == token.ADD && (test == token.LSS || test == token.LEQ)
}

// isSmall rules out limits such as math.MaxInt, which MicroPython's range cannot hold.
func (g *game) isSmall(x ast.Expr) bool {
	const smallInt = 1 << 30
	return !g.valuesOf(x).meet(between(-smallInt, smallInt-2)).isEmpty()
}

// stop gives the first number past a loop's limit.
func (e *emitter) stop(test *ast.BinaryExpr) py.Expr {
	past := map[token.Token]int64{token.LEQ: 1, token.GEQ: -1}[test.Op]
	limit := e.expression(test.Y)
	if n, ok := e.constantInt(test.Y); ok && py.Equal(limit, py.Int(n)) {
		return py.Int(n + past)
	}
	switch past {
	case 1:
		return py.Infix(limit, "+", py.Int(1))
	case -1:
		return py.Infix(limit, "-", py.Int(1))
	}
	return limit
}

func (e *emitter) rangeLoop(loop *ast.RangeStmt) {
	e.prepare(loop.X)
	t, key, value := dereferenced(e.typeOf(loop.X)), e.target(loop.Key), e.target(loop.Value)
	targets, items := py.Commas(key, value), py.Expr{}
	switch {
	case isMap(t) && e.effectsOf(loop.Body).writes[e.elementCell(t)]:
		e.changingMapLoop(loop, key, value)
		return
	case isMap(t) && isBlank(loop.Value):
		targets, items = key, e.readableMap(loop.X).Grouped()
	case isMap(t):
		items = e.readableMap(loop.X).Method("items")
	case isInt(t):
		targets, items = key, py.Call("range", e.expression(loop.X))
	case e.isWide(loop.X):
		items = e.support("runes", e.expression(loop.X))
	case isBlank(loop.Value):
		targets, items = key, py.Call("range", py.Call("len", e.expression(loop.X)))
	case isBlank(loop.Key):
		targets, items = value, e.rangedItems(loop)
	default:
		items = py.Call("enumerate", e.rangedItems(loop))
	}
	e.loop(&frame{statement: loop}, py.For(targets, items), loop.Body.Lbrace, func() { e.rangeBody(loop) })
}

// changingMapLoop goes over a list of the keys, since the body may add or delete some, which Go allows and Python does not.
func (e *emitter) changingMapLoop(loop *ast.RangeStmt, key, value py.Expr) {
	items := e.keep("items", e.readableMap(loop.X))
	if isBlank(loop.Key) {
		key = e.temporary("key")
	}
	e.loop(&frame{statement: loop}, py.For(key, py.Call("list", items)), loop.Body.Lbrace, func() {
		e.jumpIf(py.Infix(key, "not in", items), token.CONTINUE)
		if !isBlank(loop.Value) {
			e.write(py.Assign(value, items.Index(key)))
		}
		e.rangeBody(loop)
	})
}

// rangedItems is a copy if Go's loop, which copies an array first, would miss a change to it.
func (e *emitter) rangedItems(loop *ast.RangeStmt) py.Expr {
	switch t := e.typeOf(loop.X); {
	case isString(t):
		return py.Call("map", py.Name("ord"), e.expression(loop.X))
	case isArray(t) && e.effectsOf(loop.Body).writes.overlaps(e.contentsOf(t)) && !is[*ast.CompositeLit](loop.X):
		return e.copyOf(e.expression(loop.X), t)
	}
	return e.expression(loop.X)
}

func (e *emitter) rangeBody(loop *ast.RangeStmt) {
	for _, target := range e.targetsOf(loop) {
		if v := e.variableOf(target); target == loop.Key && isArray(v.Type()) { // a tuple, as a map's key
			e.write(py.Assign(e.variable(v), py.Call("list", e.variable(v))))
		} else {
			e.ownCopy(v, e.effectsOf(loop.Body))
		}
	}
	e.block(loop.Body)
}
