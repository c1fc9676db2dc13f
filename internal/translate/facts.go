package translate

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"strconv"
)

// facts bound some paths, such as x or g.ball.x, at one point in a function.
// They are nil at a point that is never reached.
type facts map[string]interval

// pathOf names a variable or a chain of fields from one. For anything else it is "".
func (r *ranger) pathOf(e ast.Expr) string {
	path := ""
	if v := r.variableOf(e); v != nil {
		path = strconv.Itoa(int(v.Pos()))
	} else if field, ok := e.(*ast.SelectorExpr); ok && r.containerOf(e) != nil && r.pathOf(field.X) != "" {
		path = r.pathOf(field.X) + "." + field.Sel.Name
	}
	if path != "" && r.paths[path] == nil {
		r.paths[path] = r.effectsOf(e).reads
	}
	return path
}

func (r *ranger) learn(known facts, e ast.Expr, value interval) {
	if path := r.pathOf(e); path != "" && isInt(r.typeOf(e)) {
		known[path] = value
	}
}

func (r *ranger) forget(known facts, written set[cell]) {
	maps.DeleteFunc(known, func(path string, _ interval) bool { return r.paths[path].overlaps(written) })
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
func (r *ranger) arrive(at arrival, known facts) facts {
	old := r.arrivals[at]
	if old == nil && known != nil {
		r.arrivals[at], r.grew = maps.Clone(known), true
	} else if known != nil {
		for path, fact := range old {
			if more, ok := known[path]; ok {
				old[path] = r.grow(fact, more)
			} else {
				delete(old, path)
				r.grew = true
			}
		}
	}
	return maps.Clone(r.arrivals[at])
}

// branch gives what holds when a condition is true, and when it is false.
func (r *ranger) branch(condition ast.Expr, known facts) (yes, no facts) {
	if not, ok := condition.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		no, yes = r.branch(not.X, known)
		return yes, no
	}
	binary, ok := condition.(*ast.BinaryExpr)
	switch {
	case ok && binary.Op == token.LAND:
		first, early := r.branch(binary.X, known)
		yes, no = r.branch(binary.Y, first)
		return yes, either(early, no)
	case ok && binary.Op == token.LOR:
		early, first := r.branch(binary.X, known)
		yes, no = r.branch(binary.Y, first)
		return either(early, yes), no
	case ok && isInt(r.typeOf(binary.X)) && len(r.effectsOf(condition).writes) == 0:
		return r.compare(binary.X, binary.Op, binary.Y, known)
	}
	r.evaluate(condition, known)
	return known, maps.Clone(known)
}

func (r *ranger) compare(x ast.Expr, op token.Token, y ast.Expr, known facts) (yes, no facts) {
	left, right := r.value(x, known), r.value(y, known)
	assuming := func(op token.Token) facts {
		then := maps.Clone(known)
		r.learn(then, x, left.given(op, right))
		r.learn(then, y, right.given(mirrored[op], left))
		return then
	}
	return assuming(op), assuming(negated[op])
}

func (r *ranger) block(list []ast.Stmt, known facts) facts {
	for _, s := range list {
		known = r.statement(s, known)
	}
	return known
}

// statement may change the facts that it is given.
func (r *ranger) statement(s ast.Stmt, known facts) facts {
	if known == nil {
		return nil
	}
	switch s := s.(type) {
	case *ast.AssignStmt:
		r.assign(s, known)
	case *ast.DeclStmt:
		for _, spec := range variableSpecs(s) {
			r.assign(spec, known)
		}
	case *ast.ExprStmt:
		r.evaluate(s.X, known)
	case *ast.ReturnStmt:
		r.forget(known, r.effectsOf(s).writes)
		for _, result := range s.Results {
			r.value(result, known)
		}
		return nil
	case *ast.BranchStmt:
		if s.Tok != token.FALLTHROUGH {
			r.arrive(arrival{r.jumpTarget(s), s.Tok}, known)
			return nil
		}
	case *ast.BlockStmt:
		return r.block(s.List, known)
	case *ast.LabeledStmt:
		return r.statement(s.Stmt, known)
	case *ast.IfStmt:
		yes, no := r.branch(s.Cond, r.statement(s.Init, known))
		return either(r.statement(s.Body, yes), r.statement(s.Else, no))
	case *ast.ForStmt:
		return r.forLoop(s, known)
	case *ast.RangeStmt:
		return r.rangeLoop(s, known)
	case *ast.SwitchStmt:
		return r.switchStatement(s, known)
	}
	return known
}

func variableSpecs(s *ast.DeclStmt) (specs []*ast.ValueSpec) {
	if group := s.Decl.(*ast.GenDecl); group.Tok == token.VAR {
		for _, spec := range group.Specs {
			specs = append(specs, spec.(*ast.ValueSpec))
		}
	}
	return specs
}

func (r *ranger) assign(n ast.Node, known facts) {
	targets, values := sides(n)
	for call := range all[*ast.CallExpr](n) {
		r.forget(known, r.effectsOf(call).writes)
	}
	if s, ok := n.(*ast.AssignStmt); ok && r.operation[s] != nil {
		values = []ast.Expr{r.operation[s]}
	}
	for _, target := range targets {
		if !is[*ast.Ident](target) {
			r.value(target, known)
		}
	}
	results := mapped(values, func(value ast.Expr) interval { return r.value(value, known) })
	r.forget(known, r.effectsOf(n).writes)
	for _, target := range targets {
		r.forget(known, setOf(r.placeDestination(target).cells...))
	}
	for i, target := range targets {
		switch {
		case len(values) == 0:
			r.learn(known, target, exactly(0))
		case len(values) == len(targets):
			r.store(r.placeDestination(target), results[i])
			// Of several targets, two may be the same place.
			if len(targets) == 1 || r.declares(target) {
				r.learn(known, target, results[i])
			}
		}
	}
}

func (r *ranger) forLoop(loop *ast.ForStmt, known facts) facts {
	top := arrival{loop, token.FOR}
	inside, done := r.arrive(top, r.statement(loop.Init, known)), facts(nil)
	if loop.Cond != nil {
		inside, done = r.branch(loop.Cond, inside)
	}
	end := either(r.statement(loop.Body, inside), r.arrivals[arrival{loop, token.CONTINUE}])
	r.arrive(top, r.statement(loop.Post, end))
	return either(done, r.arrivals[arrival{loop, token.BREAK}])
}

func (r *ranger) rangeLoop(loop *ast.RangeStmt, known facts) facts {
	key, value := r.rangeVariables(loop, r.evaluate(loop.X, known))
	top := arrival{loop, token.FOR}
	done := r.arrive(top, known)
	inside := maps.Clone(done)
	for _, target := range r.targetsOf(loop) {
		values, place := value, r.placeDestination(target)
		if target == loop.Key {
			values = key
		}
		r.store(place, values)
		r.forget(inside, setOf(place.cells...))
		r.learn(inside, target, values)
	}
	r.arrive(top, either(r.statement(loop.Body, inside), r.arrivals[arrival{loop, token.CONTINUE}]))
	return either(done, r.arrivals[arrival{loop, token.BREAK}])
}

func (r *ranger) rangeVariables(loop *ast.RangeStmt, count interval) (key, value interval) {
	t := dereferenced(r.typeOf(loop.X))
	switch under := t.Underlying().(type) {
	case *types.Array:
		return nonNegative.given(token.LSS, exactly(float64(under.Len()))), r.load(r.elementCell(t))
	case *types.Slice:
		return nonNegative, r.load(r.elementCell(t))
	case *types.Map:
		return limitsOf(under.Key()), r.load(r.elementCell(t))
	}
	return nonNegative.given(token.LSS, count), r.characters(types.Typ[types.Rune])
}

func (r *ranger) switchStatement(s *ast.SwitchStmt, known facts) facts {
	known = r.statement(s.Init, known)
	if s.Tag != nil {
		r.evaluate(s.Tag, known)
	}
	matches := make([]facts, len(s.Body.List))
	for i, clause := range clausesOf(s) {
		for _, test := range clause.List {
			var yes facts
			if s.Tag == nil {
				yes, known = r.branch(test, known)
			} else {
				r.evaluate(test, known)
				yes = known
			}
			matches[i] = either(matches[i], yes)
		}
	}
	var after, fallen facts
	unmatched := known
	for i, clause := range clausesOf(s) {
		if clause.List == nil {
			matches[i], unmatched = known, nil
		}
		end := r.block(clause.Body, either(matches[i], fallen))
		if fallen = nil; fallsThrough(clause) {
			fallen = end
		} else {
			after = either(after, end)
		}
	}
	return either(either(after, unmatched), r.arrivals[arrival{s, token.BREAK}])
}

func clausesOf(s *ast.SwitchStmt) []*ast.CaseClause {
	return mapped(s.Body.List, func(clause ast.Stmt) *ast.CaseClause { return clause.(*ast.CaseClause) })
}

func fallsThrough(clause *ast.CaseClause) bool {
	return contains(clause, func(jump *ast.BranchStmt) bool {
		return jump.Tok == token.FALLTHROUGH && !contains(clause, func(inner *ast.SwitchStmt) bool {
			return inner.Pos() < jump.Pos() && jump.End() <= inner.End()
		})
	})
}
