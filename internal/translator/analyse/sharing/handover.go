package sharing

import (
	"go/ast"
	"go/types"
	"slices"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// isOnlyRead reports whether a slice is used on the spot, with no one left holding it.
func (a *Analysis) isOnlyRead(e ast.Expr, c chain) bool {
	if c.resizes && tree.Contains(e, func(n ast.Expr) bool { return tree.Is[*ast.CallExpr](n) && a.src.ResizedBy(n) != nil }) {
		return false
	}
	switch parent := a.src.Parent[e].(type) {
	case *ast.CallExpr:
		name := a.src.BuiltIn(parent)
		changesPart := c.resizes && (name == "clear" || name == "slices.Sort" || name == "slices.Reverse")
		mayChange := a.src.IsOwnCall(parent) || changesPart || a.src.TestOf(parent) != nil && len(a.effects.Of(parent).Writes) > 0
		return !mayChange && (tree.IsFormatting(name) || len(a.cells.DestinationOf(e, 0).Cells) == 0)
	case *ast.RangeStmt:
		return tree.IsBlank(parent.Value) || a.refilling[parent]
	case ast.Expr:
		return a.src.ContainerOf(parent) == e && !c.resizes
	}
	return false
}

// isHandedOver reports whether the place that a slice comes from has no more use for it.
func (a *Analysis) isHandedOver(e ast.Expr, c chain) bool {
	if kind.IsArray(kind.Dereferenced(a.src.TypeOf(c.root))) && kind.IsSlice(a.src.TypeOf(e)) {
		return false
	}
	if tree.Is[*ast.CallExpr](c.root) {
		return true
	}
	at, call := a.live.SiteOf(e), a.callTaking(e)
	if v := a.src.VariableOf(c.root); v != nil && a.game.IsLocal(v) {
		if a.live.After(v)[at] && !a.live.Overwrites(at, v) {
			return false
		}
	} else if !a.isReplacedBy(c.root, e, call) {
		return false
	}
	// The rest of the statement may look at it, but not after a change.
	harmless := at.Node
	if call != nil {
		harmless = call
	} else if c.overwrites {
		harmless = e
	}
	return !tree.Contains(at.Node, func(other ast.Expr) bool {
		return other != c.root && a.src.IsValue(other) && a.src.Same(other, c.root) && (a.isKept(other) || !a.src.IsInside(other, harmless))
	})
}

// callTaking is the call to a function of the game that e is an argument or the receiver of, or nil.
func (a *Analysis) callTaking(e ast.Expr) *ast.CallExpr {
	parent := a.src.Parent[e]
	if tree.Is[*ast.SelectorExpr](parent) {
		parent = a.src.Parent[parent]
	}
	if a.src.IsOwnCall(parent) {
		return parent.(*ast.CallExpr)
	}
	return nil
}

// isReplacedBy reports whether a place is given a new value before anything reads the one that is taken from it:
// by the same statement, as in `place = call(value)`, or by one that soon follows.
func (a *Analysis) isReplacedBy(place, value ast.Expr, call *ast.CallExpr) bool {
	c, isPlace := a.cells.Of(place)
	statement, ok := a.live.SiteOf(value).Node.(*ast.AssignStmt)
	if !ok || !isPlace || tree.Contains(statement, func(other *ast.CallExpr) bool {
		return a.calleesRead(other, c) && (other == call || !a.src.IsInside(other, value))
	}) {
		return false
	}
	if a.replaces(statement, place) {
		return true
	}
	next := a.nextConcerning(statement, place)
	_, values := tree.Sides(next)
	return a.replaces(next, place) &&
		!slices.ContainsFunc(values, func(e ast.Expr) bool { return a.effects.Of(e).Reads[c] || a.effects.ChangesAnything(e) })
}

func (a *Analysis) calleesRead(call *ast.CallExpr, c cell.Cell) bool {
	return slices.ContainsFunc(a.game.Callees(call), func(f *reach.Function) bool { return a.effects.Summaries[f].Reads[c] })
}

// nextConcerning is the first later statement of a block that may jump away, or read, change or move one of the places.
// It is nil if there is none.
func (a *Analysis) nextConcerning(statement ast.Node, places ...ast.Expr) ast.Stmt {
	for _, next := range a.src.StatementsAfter(statement) {
		a.src.Scan(next)
		meanwhile := a.effects.Of(next)
		leaves := tree.Contains(next, func(n ast.Node) bool { return tree.Is[*ast.ReturnStmt](n) || tree.Is[*ast.BranchStmt](n) })
		if leaves || slices.ContainsFunc(places, func(place ast.Expr) bool {
			c, _ := a.cells.Of(place)
			return meanwhile.Reads[c] || meanwhile.Writes.Overlaps(a.effects.Of(place).Reads)
		}) {
			return next
		}
	}
	return nil
}

// replaces reports whether a statement assigns to a place, or to a struct that it is a field of.
func (a *Analysis) replaces(statement ast.Stmt, place ast.Expr) bool {
	return tree.Is[*ast.AssignStmt](statement) && slices.ContainsFunc(a.src.TargetsOf(statement), func(target ast.Expr) bool {
		if pointer, ok := target.(*ast.StarExpr); ok {
			return a.src.Same(pointer.X, a.src.ContainerOf(place))
		}
		return a.src.Same(target, place) || kind.IsStruct(a.src.TypeOf(target)) && a.src.Same(target, a.src.ContainerOf(place))
	})
}

// isKept reports whether a mention of a slice, or of something with one inside, may hand that slice on.
func (a *Analysis) isKept(e ast.Expr) bool {
	for parent, ok := a.src.Parent[e].(ast.Expr); ok; parent, ok = a.src.Parent[e].(ast.Expr) {
		if a.src.ContainerOf(parent) == e && kind.IsSlice(a.src.TypeOf(e)) {
			return false
		}
		if a.src.ContainerOf(parent) != e && a.operandOf(parent) != e {
			break
		}
		e = parent
	}
	return a.src.CarriesSlices(a.src.TypeOf(e)) && !a.isOnlyRead(e, a.chainOf(e))
}

// isRefill matches the s[:0] of Go's way to filter a slice in place:
//
//	kept := s[:0]
//	for _, x := range s {
//		if … {
//			kept = append(kept, x)
//		}
//	}
//	s = kept
//
// The appends only ever overwrite what the loop has passed, so kept can be a new list.
func (a *Analysis) isRefill(e ast.Expr) bool {
	targets, _ := tree.Sides(a.src.Parent[e])
	if !a.isEmptied(e) || a.cells.IsWindow(a.src.TypeOf(e)) || len(targets) != 1 || !a.game.IsLocal(a.src.VariableOf(targets[0])) {
		return false
	}
	kept, original := a.src.VariableOf(targets[0]), e.(*ast.SliceExpr).X
	loop, ok := a.nextConcerning(a.src.Parent[e], original, targets[0]).(*ast.RangeStmt)
	if !ok || !a.src.Same(loop.X, original) || !a.givesBack(a.nextConcerning(loop, original), kept, original) {
		return false
	}
	refill := a.onlyAppend(loop, kept)
	if refill == nil || !a.isLeftAlone(loop, refill) {
		return false
	}
	a.refills[refill], a.refilling[loop] = original, true
	return true
}

// isEmptied matches s[:0].
func (a *Analysis) isEmptied(e ast.Expr) bool {
	cut, ok := e.(*ast.SliceExpr)
	return ok && cut.Low == nil && a.src.IsConstant(cut.High, 0) && kind.IsSlice(a.src.TypeOf(cut.X))
}

// givesBack matches `original = kept`, and `return kept` where the original is a local variable.
func (a *Analysis) givesBack(statement ast.Stmt, kept *types.Var, original ast.Expr) bool {
	if result, ok := statement.(*ast.ReturnStmt); ok {
		v := a.src.VariableOf(original)
		return a.game.IsLocal(v) && !tree.Contains(result, func(name *ast.Ident) bool { return a.src.VariableOf(name) == v })
	}
	targets, values := tree.Sides(statement)
	return len(targets) == 1 && len(values) == 1 && a.src.Same(targets[0], original) && a.src.VariableOf(values[0]) == kept
}

// onlyAppend finds a loop's one mention of kept, if that is `kept = append(kept, x)`, at most once a turn.
func (a *Analysis) onlyAppend(loop *ast.RangeStmt, kept *types.Var) *ast.CallExpr {
	uses := slices.DeleteFunc(slices.Clone(a.game.Uses[kept]), func(use *ast.Ident) bool { return !a.src.IsInside(use, loop) })
	if len(uses) != 2 || a.src.BuiltIn(a.src.Parent[uses[1]]) != "append" {
		return nil
	}
	call := a.src.Parent[uses[1]].(*ast.CallExpr)
	if len(call.Args) != 2 || call.Ellipsis.IsValid() || a.src.Parent[call] != a.src.Parent[uses[0]] {
		return nil
	}
	for n := a.src.Parent[call]; n != loop; n = a.src.Parent[n] {
		if tree.IsLoop(n) {
			return nil
		}
	}
	return call
}

// isLeftAlone reports whether a loop runs to its end, and sees nothing of its slice but the current element.
func (a *Analysis) isLeftAlone(loop *ast.RangeStmt, refill *ast.CallExpr) bool {
	original, _ := a.cells.Of(loop.X)
	return !tree.Contains(loop.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			return true
		case *ast.BranchStmt:
			return n.Label != nil && !a.src.IsInside(a.src.JumpTarget(n), loop)
		case *ast.CallExpr:
			return a.calleesRead(n, original)
		case ast.Expr:
			if c, ok := a.cells.Of(n); ok && c == original {
				current, ok := a.src.Parent[n].(*ast.IndexExpr)
				key := a.src.VariableOf(loop.Key)
				return !ok || key == nil || a.src.VariableOf(current.Index) != key || a.game.Reassigned[key] || n.Pos() > refill.End()
			}
		}
		return false
	})
}
