package emit

import (
	"go/ast"
	"go/token"
	"go/types"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

func (e *emitter) forLoop(loop *ast.ForStmt) {
	if counter, numbers, ok := e.counting(loop); ok {
		e.loop(&frame{statement: loop}, turn(py.For(e.variable(counter), numbers)), loop.Body.Lbrace, func() { e.block(loop.Body) })
		return
	}
	// The loop's line is one step on the way in and one for each turn: its first and last parts, or else its test.
	f := &frame{statement: loop, post: loop.Post, postIsTurn: loop.Init != nil && loop.Post != nil}
	if f.postIsTurn {
		e.statement(loop.Init)
	} else {
		e.quietly(func() { e.statement(loop.Init) })
	}
	condition := py.True
	var before py.Block
	if loop.Cond != nil {
		e.origin = loop.Cond.Pos()
		before = e.aside(func() { condition = e.standalone(loop.Cond) })
	}
	if len(before) > 0 {
		before = append(before, e.aside(func() { e.jumpIf(py.Not(condition), token.BREAK) })...)
		condition = py.True
	}
	header := turn(py.Compound("while", condition))
	if f.postIsTurn {
		quiet(header)
	}
	e.loop(f, header, loop.Body.Lbrace, func() {
		e.quietly(func() { e.place(before) })
		e.block(loop.Body)
		e.post(f)
	})
}

func (e *emitter) jumpIf(condition py.Expr, jump token.Token) {
	e.open(py.Compound("if", condition), token.NoPos, func() { e.write(py.Simple(jump.String())) })
}

// counting matches `for i := a; i < b; i++` and its kin, where the body changes neither i nor b.
func (e *emitter) counting(loop *ast.ForStmt) (counter *types.Var, numbers py.Expr, ok bool) {
	targets, values := tree.Sides(loop.Init)
	test, _ := loop.Cond.(*ast.BinaryExpr)
	post, _ := loop.Post.(*ast.AssignStmt)
	if len(targets) != 1 || !e.Src.Declares(targets[0]) || test == nil || e.Src.Operation[post] == nil {
		return nil, py.Expr{}, false
	}
	counter = e.Src.VariableOf(targets[0])
	step, ok := e.stepOf(e.Src.Operation[post], test.Op)
	if !ok || e.Src.VariableOf(test.X) != counter || e.Src.VariableOf(post.Lhs[0]) != counter || e.Game.Captured[counter] {
		return nil, py.Expr{}, false
	}
	if !e.isSteady(loop.Body, counter, test.Y) || e.Effects.NeedsHoisting(values[0], test.Y) || !e.Bounds.IsSmall(values[0]) || !e.Bounds.IsSmall(test.Y) {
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
func (e *emitter) isSteady(body *ast.BlockStmt, counter *types.Var, limit ast.Expr) bool {
	changed, read, count := e.Effects.Of(body).Writes, e.Effects.Of(limit).Reads, cell.Cell{Variable: counter}
	return !changed[count] && !read[count] && !changed.Overlaps(read) && !e.Effects.ChangesAnything(limit)
}

// stepOf finds the constant step of a counter that moves towards its limit and cannot wrap round.
func (e *emitter) stepOf(post *ast.BinaryExpr, test token.Token) (step int64, ok bool) {
	step, ok = e.Src.ConstantInt(post.Y)
	if !ok || step <= 0 || !kind.IsInt(e.Src.TypeOf(post)) || !e.Bounds.Fits(post) {
		return 0, false
	}
	if post.Op == token.SUB {
		return -step, test == token.GTR || test == token.GEQ
	}
	return step, post.Op == token.ADD && (test == token.LSS || test == token.LEQ)
}

// stop gives the first number past a loop's limit.
func (e *emitter) stop(test *ast.BinaryExpr) py.Expr {
	past := map[token.Token]int64{token.LEQ: 1, token.GEQ: -1}[test.Op]
	limit := e.expression(test.Y)
	if n, ok := e.Src.ConstantInt(test.Y); ok && py.Equal(limit, py.Int(n)) {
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
	e.quietly(func() { e.prepare(loop.X) })
	t, key, value := kind.Dereferenced(e.Src.TypeOf(loop.X)), e.target(loop.Key), e.target(loop.Value)
	targets := py.Commas(key, value)
	var items py.Expr
	switch {
	case kind.IsMap(t) && e.Effects.Of(loop.Body).Writes[e.Cells.Element(t)]:
		e.changingMapLoop(loop, key, value)
		return
	case kind.IsMap(t) && tree.IsBlank(loop.Value):
		targets, items = key, e.readableMap(loop.X).Grouped()
	case kind.IsMap(t):
		items = e.readableMap(loop.X).Method("items")
	case kind.IsInt(t):
		targets, items = key, py.Call("range", e.expression(loop.X))
	case e.Text.IsWide(loop.X):
		items = e.support("runes", e.expression(loop.X))
	case tree.IsBlank(loop.Value):
		targets, items = key, py.Call("range", py.Call("len", e.expression(loop.X)))
	case tree.IsBlank(loop.Key):
		targets, items = value, e.rangedItems(loop)
	default:
		items = py.Call("enumerate", e.rangedItems(loop))
	}
	e.loop(&frame{statement: loop}, turn(py.For(targets, items)), loop.Body.Lbrace, func() { e.rangeBody(loop) })
}

// changingMapLoop goes over a list of the keys, since the body may add or delete some, which Go allows and Python does not.
func (e *emitter) changingMapLoop(loop *ast.RangeStmt, key, value py.Expr) {
	var items py.Expr
	e.quietly(func() { items = e.keep("items", e.readableMap(loop.X)) })
	if tree.IsBlank(loop.Key) {
		key = e.temporary("key")
	}
	e.loop(&frame{statement: loop}, turn(py.For(key, py.Call("list", items))), loop.Body.Lbrace, func() {
		e.jumpIf(py.Infix(key, "not in", items), token.CONTINUE)
		if !tree.IsBlank(loop.Value) {
			e.write(py.Assign(value, items.Index(key)))
		}
		e.rangeBody(loop)
	})
}

// rangedItems is a copy if Go's loop, which copies an array first, would miss a change to it.
func (e *emitter) rangedItems(loop *ast.RangeStmt) py.Expr {
	switch t := e.Src.TypeOf(loop.X); {
	case kind.IsString(t):
		return py.Call("map", py.Name("ord"), e.expression(loop.X))
	case kind.IsArray(t) && e.Effects.Of(loop.Body).Writes.Overlaps(e.Cells.ContentsOf(t)) && !tree.Is[*ast.CompositeLit](loop.X):
		return e.copyOf(e.expression(loop.X), t)
	}
	return e.expression(loop.X)
}

func (e *emitter) rangeBody(loop *ast.RangeStmt) {
	for _, target := range e.Src.TargetsOf(loop) {
		if v := e.Src.VariableOf(target); target == loop.Key && kind.IsArray(v.Type()) { // a tuple, as a map's key
			e.write(py.Assign(e.variable(v), py.Call("list", e.variable(v))))
		} else {
			e.ownCopy(v, e.Effects.Of(loop.Body))
		}
	}
	e.block(loop.Body)
}
