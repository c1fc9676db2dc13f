package translator

import (
	"go/ast"
	"go/token"
	"go/types"
)

func (e *emitter) forLoop(loop *ast.ForStmt) {
	if counter, numbers, ok := e.counting(loop); ok {
		e.inFrame(&frame{statement: loop}, func() {
			e.header(loop.Body, "for %s in %s:", e.variable(counter), numbers)
			e.indented(func() { e.block(loop.Body) })
		})
		return
	}
	e.statement(loop.Init)
	condition := atom("True")
	var before []line
	if loop.Cond != nil {
		before = e.aside(func() { condition = e.standalone(loop.Cond) })
	}
	if len(before) > 0 {
		before = append(before, line{0, "if " + not(condition).text + ":", loop.Pos()}, line{1, "break", loop.Pos()})
		condition = atom("True")
	}
	e.inFrame(&frame{statement: loop, post: loop.Post}, func() {
		e.header(loop.Body, "while %s:", condition)
		e.indented(func() {
			e.place(before)
			e.block(loop.Body)
			e.statement(loop.Post)
		})
	})
}

// counting matches `for i := a; i < b; i++` and its kin, where the body changes neither i nor b.
func (e *emitter) counting(loop *ast.ForStmt) (counter *types.Var, numbers code, ok bool) {
	targets, values := sides(loop.Init)
	test, _ := loop.Cond.(*ast.BinaryExpr)
	post, _ := loop.Post.(*ast.AssignStmt)
	if len(targets) != 1 || !e.declares(targets[0]) || test == nil || e.operation[post] == nil {
		return nil, code{}, false
	}
	counter = e.variableOf(targets[0])
	step, ok := e.stepOf(e.operation[post], test.Op)
	if !ok || e.variableOf(test.X) != counter || e.variableOf(post.Lhs[0]) != counter || e.captured[counter] {
		return nil, code{}, false
	}
	if !e.isSteady(loop.Body, counter, test.Y) || e.needsHoisting(values[0], test.Y) || !e.isSmall(values[0]) || !e.isSmall(test.Y) {
		return nil, code{}, false
	}
	bounds := []code{e.expression(values[0]), e.stop(test)}
	if step != 1 {
		bounds = append(bounds, number(step))
	} else if bounds[0].text == "0" {
		bounds = bounds[1:]
	}
	return counter, call("range", bounds...), true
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
func (e *emitter) stop(test *ast.BinaryExpr) code {
	past := map[token.Token]int64{token.LEQ: 1, token.GEQ: -1}[test.Op]
	limit := e.expression(test.Y)
	if n, ok := e.constantInt(test.Y); ok && limit.text == number(n).text {
		return number(n + past)
	}
	switch past {
	case 1:
		return infix(limit, "+", number(1))
	case -1:
		return infix(limit, "-", number(1))
	}
	return limit
}

func (e *emitter) rangeLoop(loop *ast.RangeStmt) {
	e.prepare(loop.X)
	t := dereferenced(e.typeOf(loop.X))
	if isMap(t) {
		e.mapLoop(loop)
		return
	}
	key, value := e.target(loop.Key), e.target(loop.Value)
	targets, items := []code{key}, code{}
	switch {
	case isInt(t):
		items = call("range", e.expression(loop.X))
	case e.isWide(loop.X):
		targets, items = []code{key, value}, e.support("runes", e.expression(loop.X))
	case isBlank(loop.Value):
		items = call("range", call("len", e.expression(loop.X)))
	case isBlank(loop.Key):
		targets, items = []code{value}, e.rangedItems(loop)
	default:
		targets, items = []code{key, value}, call("enumerate", e.rangedItems(loop))
	}
	e.inFrame(&frame{statement: loop}, func() {
		e.header(loop.Body, "for %s in %s:", commas(targets), items)
		e.indented(func() {
			e.ownCopyInLoop(loop.Value, loop)
			e.block(loop.Body)
		})
	})
}

// rangedItems is a copy if Go's loop, which copies an array first, would miss a change to it.
func (e *emitter) rangedItems(loop *ast.RangeStmt) code {
	switch t := e.typeOf(loop.X); {
	case isString(t):
		return call("map", atom("ord"), e.expression(loop.X))
	case isArray(t) && e.effectsOf(loop.Body).writes.overlaps(e.contentsOf(t)) && !is[*ast.CompositeLit](loop.X):
		return e.copyOf(e.expression(loop.X), t)
	}
	return e.expression(loop.X)
}

func (e *emitter) ownCopyInLoop(name ast.Expr, loop *ast.RangeStmt) {
	if v := e.variableOf(name); !isBlank(name) && e.needsOwnCopy(v, e.effectsOf(loop.Body)) {
		e.write("%s = %s", e.variable(v), e.copyOf(e.variable(v), v.Type()))
	}
}
