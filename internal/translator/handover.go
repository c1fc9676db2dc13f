package translator

import (
	"go/ast"
	"slices"
)

// isOnlyRead reports whether a slice is used on the spot, with no one left holding it.
func (g *game) isOnlyRead(e ast.Expr, c chain) bool {
	if c.resizes && contains(e, func(n ast.Expr) bool { return is[*ast.CallExpr](n) && g.resizedBy(n) != nil }) {
		return false
	}
	switch parent := g.parent[e].(type) {
	case *ast.CallExpr:
		name := g.builtIn(parent)
		changesPart := c.resizes && (name == "clear" || name == "slices.Sort" || name == "slices.Reverse")
		mayChange := g.isOwnCall(parent) || changesPart || g.testOf(parent) != nil && len(g.effectsOf(parent).writes) > 0
		return !mayChange && (isFormatting(name) || len(g.destinationOf(e, 0).cells) == 0)
	case *ast.RangeStmt:
		return isBlank(parent.Value) || g.isRefillLoop(parent)
	case ast.Expr:
		return g.containerOf(parent) == e && !c.resizes
	}
	return false
}

// isHandedOver reports whether the place that a slice comes from has no more use for it.
func (g *game) isHandedOver(e ast.Expr, c chain) bool {
	if isArray(dereferenced(g.typeOf(c.root))) && isSlice(g.typeOf(e)) {
		return false
	}
	if is[*ast.CallExpr](c.root) {
		return true
	}
	at, call := g.siteOf(e), g.callTaking(e)
	if v := g.variableOf(c.root); v != nil && g.isLocal(v) {
		if g.liveAfter(v)[at] && !g.overwrites(at, v) {
			return false
		}
	} else if !g.isReplacedBy(c.root, e, call) {
		return false
	}
	// The rest of the statement may look at it, but not after a change.
	harmless := at.node
	if call != nil {
		harmless = call
	} else if c.overwrites {
		harmless = e
	}
	return !contains(at.node, func(other ast.Expr) bool {
		return other != c.root && g.isValue(other) && g.same(other, c.root) && (g.isKept(other) || !g.isInside(other, harmless))
	})
}

// callTaking is the call to a function of the game that e is an argument or the receiver of, or nil.
func (g *game) callTaking(e ast.Expr) *ast.CallExpr {
	parent := g.parent[e]
	if is[*ast.SelectorExpr](parent) {
		parent = g.parent[parent]
	}
	if g.isOwnCall(parent) {
		return parent.(*ast.CallExpr)
	}
	return nil
}

// isReplacedBy reports whether a place is given a new value before anything reads the one that is taken from it:
// by the same statement, as in `place = call(value)`, or by one that soon follows.
func (g *game) isReplacedBy(place, value ast.Expr, call *ast.CallExpr) bool {
	c, isPlace := g.cellOf(place)
	statement, ok := g.siteOf(value).node.(*ast.AssignStmt)
	if !ok || !isPlace || contains(statement, func(other *ast.CallExpr) bool {
		return g.calleesRead(other, c) && (other == call || !g.isInside(other, value))
	}) {
		return false
	}
	if g.replaces(statement, place) {
		return true
	}
	next := g.nextConcerning(statement, place)
	_, values := sides(next)
	return g.replaces(next, place) &&
		!slices.ContainsFunc(values, func(e ast.Expr) bool { return g.effectsOf(e).reads[c] || g.changesAnything(e) })
}

func (g *game) calleesRead(call *ast.CallExpr, c cell) bool {
	return slices.ContainsFunc(g.callees(call), func(f *function) bool { return g.summaries[f].reads[c] })
}

// nextConcerning is the first later statement of a block that may jump away, or read, change or move one of the places.
// It is nil if there is none.
func (g *game) nextConcerning(statement ast.Node, places ...ast.Expr) ast.Stmt {
	for _, next := range g.statementsAfter(statement) {
		meanwhile := g.effectsOf(next)
		leaves := contains(next, func(n ast.Node) bool { return is[*ast.ReturnStmt](n) || is[*ast.BranchStmt](n) })
		if leaves || slices.ContainsFunc(places, func(place ast.Expr) bool {
			c, _ := g.cellOf(place)
			return meanwhile.reads[c] || meanwhile.writes.overlaps(g.effectsOf(place).reads)
		}) {
			return next
		}
	}
	return nil
}

// replaces reports whether a statement assigns to a place, or to a struct that it is a field of.
func (g *game) replaces(statement ast.Stmt, place ast.Expr) bool {
	return is[*ast.AssignStmt](statement) && slices.ContainsFunc(g.targetsOf(statement), func(target ast.Expr) bool {
		if pointer, ok := target.(*ast.StarExpr); ok {
			return g.same(pointer.X, g.containerOf(place))
		}
		return g.same(target, place) || isStruct(g.typeOf(target)) && g.same(target, g.containerOf(place))
	})
}

// isKept reports whether a mention of a slice, or of something with one inside, may hand that slice on.
func (g *game) isKept(e ast.Expr) bool {
	for parent, ok := g.parent[e].(ast.Expr); ok; parent, ok = g.parent[e].(ast.Expr) {
		if g.containerOf(parent) == e && isSlice(g.typeOf(e)) {
			return false
		}
		if g.containerOf(parent) != e && g.operandOf(parent) != e {
			break
		}
		e = parent
	}
	return carriesSlices(g.typeOf(e)) && !g.isOnlyRead(e, g.chainOf(e))
}
