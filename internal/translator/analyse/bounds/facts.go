package bounds

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"strconv"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// facts bound some paths, such as x or g.ball.x, at one point in a function.
// They are nil at a point that is never reached.
type facts map[string]interval

// pathOf names a variable or a chain of fields from one. For anything else it is "".
func (b *bounder) pathOf(e ast.Expr) string {
	path := ""
	if v := b.src.VariableOf(e); v != nil {
		path = strconv.Itoa(int(v.Pos()))
	} else if field, ok := e.(*ast.SelectorExpr); ok && b.src.ContainerOf(e) != nil {
		if path = b.pathOf(field.X); path != "" {
			path += "." + field.Sel.Name
		}
	}
	if path != "" && b.paths[path] == nil {
		b.paths[path] = b.effects.Of(e).Reads
	}
	return path
}

func (b *bounder) learn(known facts, e ast.Expr, value interval) {
	if path := b.pathOf(e); path != "" && kind.IsInt(b.src.TypeOf(e)) {
		known[path] = value
	}
}

func (b *bounder) forget(known facts, written collect.Set[cell.Cell]) {
	b.src.Spend(len(known) * (1 + min(len(written), 4)))
	maps.DeleteFunc(known, func(path string, _ interval) bool { return b.paths[path].Overlaps(written) })
}

// either is what holds where two ways meet.
func either(a, b facts) facts {
	if a == nil {
		return maps.Clone(b)
	}
	if b == nil {
		return maps.Clone(a)
	}
	both := facts{}
	for path, one := range a {
		if other, ok := b[path]; ok {
			both[path] = one.join(other)
		}
	}
	return both
}

// arrive adds a way to reach a point, and returns what holds there.
func (b *bounder) arrive(at arrival, known facts) facts {
	b.src.Spend(4 * len(known))
	old := b.arrivals[at]
	if old == nil && known != nil {
		b.arrivals[at], b.grew = maps.Clone(known), true
	} else if known != nil {
		for path, fact := range old {
			if more, ok := known[path]; ok {
				old[path] = b.grow(fact, more)
			} else {
				delete(old, path)
				b.grew = true
			}
		}
	}
	return maps.Clone(b.arrivals[at])
}

// branch gives what holds when a condition is true, and when it is false.
func (b *bounder) branch(condition ast.Expr, known facts) (yes, no facts) {
	b.src.Spend(4 * len(known)) // each way has its own
	if not, ok := condition.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		no, yes = b.branch(not.X, known)
		return yes, no
	}
	binary, ok := condition.(*ast.BinaryExpr)
	switch {
	case ok && binary.Op == token.LAND:
		first, early := b.branch(binary.X, known)
		yes, no = b.branch(binary.Y, first)
		return yes, either(early, no)
	case ok && binary.Op == token.LOR:
		early, first := b.branch(binary.X, known)
		yes, no = b.branch(binary.Y, first)
		return either(early, yes), no
	case ok && kind.IsInt(b.src.TypeOf(binary.X)) && len(b.effects.Of(condition).Writes) == 0:
		return b.compare(binary.X, binary.Op, binary.Y, known)
	}
	b.evaluate(condition, known)
	return known, maps.Clone(known)
}

func (b *bounder) compare(x ast.Expr, op token.Token, y ast.Expr, known facts) (yes, no facts) {
	left, right := b.value(x, known), b.value(y, known)
	assuming := func(op token.Token) facts {
		then := maps.Clone(known)
		b.learn(then, x, left.given(op, right))
		b.learn(then, y, right.given(mirrored[op], left))
		return then
	}
	return assuming(op), assuming(negated[op])
}

func (b *bounder) block(list []ast.Stmt, known facts) facts {
	for _, s := range list {
		known = b.statement(s, known)
	}
	return known
}

// statement may change the facts that it is given.
func (b *bounder) statement(s ast.Stmt, known facts) facts {
	if known == nil {
		return nil
	}
	b.src.Spend(1 + len(known))
	switch s := s.(type) {
	case *ast.AssignStmt:
		b.assign(s, known)
	case *ast.DeclStmt:
		for _, spec := range tree.VariableSpecs(s) {
			b.assign(spec, known)
		}
	case *ast.ExprStmt:
		b.evaluate(s.X, known)
	case *ast.DeferStmt: // its call has no arguments but constants
		b.evaluate(s.Call, known)
	case *ast.ReturnStmt:
		b.forget(known, b.effects.Of(s).Writes)
		for _, result := range s.Results {
			b.value(result, known)
		}
		return nil
	case *ast.BranchStmt:
		if s.Tok != token.FALLTHROUGH {
			b.arrive(arrival{b.src.JumpTarget(s), s.Tok}, known)
			return nil
		}
	case *ast.BlockStmt:
		return b.block(s.List, known)
	case *ast.LabeledStmt:
		return b.statement(s.Stmt, known)
	case *ast.IfStmt:
		yes, no := b.branch(s.Cond, b.statement(s.Init, known))
		return either(b.statement(s.Body, yes), b.statement(s.Else, no))
	case *ast.ForStmt:
		return b.forLoop(s, known)
	case *ast.RangeStmt:
		return b.rangeLoop(s, known)
	case *ast.SwitchStmt:
		return b.switchStatement(s, known)
	}
	return known
}

func (b *bounder) assign(n ast.Node, known facts) {
	targets, values := tree.Sides(n)
	for call := range tree.All[*ast.CallExpr](n) {
		b.forget(known, b.effects.Of(call).Writes)
	}
	if s, ok := n.(*ast.AssignStmt); ok && b.src.Operation[s] != nil {
		values = []ast.Expr{b.src.Operation[s]}
	}
	for _, target := range targets {
		if !tree.Is[*ast.Ident](target) {
			b.value(target, known)
		}
	}
	results := collect.Map(values, func(value ast.Expr) interval { return b.value(value, known) })
	b.forget(known, b.effects.Of(n).Writes)
	for _, target := range targets {
		b.forget(known, collect.SetOf(b.cells.PlaceDestination(target).Cells...))
	}
	for i, target := range targets {
		switch {
		case len(values) == 0:
			b.learn(known, target, exactly(0))
		case len(values) == len(targets):
			b.store(b.cells.PlaceDestination(target), results[i])
			// Of several targets, two may be the same place.
			if len(targets) == 1 || b.src.Declares(target) {
				b.learn(known, target, results[i])
			}
		}
	}
}

func (b *bounder) forLoop(loop *ast.ForStmt, known facts) facts {
	top := arrival{loop, token.FOR}
	inside, done := b.arrive(top, b.statement(loop.Init, known)), facts(nil)
	if loop.Cond != nil {
		inside, done = b.branch(loop.Cond, inside)
	}
	end := either(b.statement(loop.Body, inside), b.arrivals[arrival{loop, token.CONTINUE}])
	b.arrive(top, b.statement(loop.Post, end))
	return either(done, b.arrivals[arrival{loop, token.BREAK}])
}

func (b *bounder) rangeLoop(loop *ast.RangeStmt, known facts) facts {
	key, value := b.rangeVariables(loop, b.evaluate(loop.X, known))
	top := arrival{loop, token.FOR}
	done := b.arrive(top, known)
	inside := maps.Clone(done)
	for _, target := range b.src.TargetsOf(loop) {
		values, place := value, b.cells.PlaceDestination(target)
		if target == loop.Key {
			values = key
		}
		b.store(place, values)
		b.forget(inside, collect.SetOf(place.Cells...))
		b.learn(inside, target, values)
	}
	b.arrive(top, either(b.statement(loop.Body, inside), b.arrivals[arrival{loop, token.CONTINUE}]))
	return either(done, b.arrivals[arrival{loop, token.BREAK}])
}

func (b *bounder) rangeVariables(loop *ast.RangeStmt, count interval) (key, value interval) {
	t := kind.Dereferenced(b.src.TypeOf(loop.X))
	switch under := t.Underlying().(type) {
	case *types.Array:
		return nonNegative.given(token.LSS, exactly(float64(under.Len()))), b.load(b.cells.Element(t))
	case *types.Slice:
		return nonNegative, b.load(b.cells.Element(t))
	case *types.Map:
		return limitsOf(under.Key()), b.load(b.cells.Element(t))
	}
	return nonNegative.given(token.LSS, count), b.characters(types.Typ[types.Rune])
}

func (b *bounder) switchStatement(s *ast.SwitchStmt, known facts) facts {
	known = b.statement(s.Init, known)
	if s.Tag != nil {
		b.evaluate(s.Tag, known)
	}
	matches := make([]facts, len(s.Body.List))
	for i, clause := range tree.ClausesOf(s) {
		for _, test := range clause.List {
			var yes facts
			if s.Tag == nil {
				yes, known = b.branch(test, known)
			} else {
				b.evaluate(test, known)
				yes = known
			}
			b.src.Spend(4 * len(known))
			matches[i] = either(matches[i], yes)
		}
	}
	var after, fallen facts
	unmatched := known
	for i, clause := range tree.ClausesOf(s) {
		if clause.List == nil {
			matches[i], unmatched = known, nil
		}
		end := b.block(clause.Body, either(matches[i], fallen))
		if fallen = nil; tree.FallsThrough(clause) {
			fallen = end
		} else {
			after = either(after, end)
		}
	}
	return either(either(after, unmatched), b.arrivals[arrival{s, token.BREAK}])
}
