package sharing

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// checkAddress finds the types that must be assigned in place, so that pointers to them see the new value.
func (a *Analysis) checkAddress(e ast.Expr) {
	holders := a.downstream(a.addressHolders(e))
	if shape := a.cells.Shape(a.src.TypeOf(e)); a.live.WhileHeld(holders).Replaces[shape] {
		a.pinned[shape] = true
	}
	if v := a.src.VariableOf(a.src.Outermost(e)); v != nil && !a.areShortLived(holders) {
		if loop, ok := a.game.LoopDeclaring(v).(*ast.ForStmt); ok && tree.IsDeclaredIn(v, loop.Init) {
			a.report.Refuse(e, "a pointer to the loop variable "+v.Name()+" may outlive its turn of the loop",
				"Copy it to a new variable in the loop, and point to that.")
		}
	}
}

// areShortLived reports whether a reference is only handed down to calls.
func (a *Analysis) areShortLived(holders collect.Set[cell.Cell]) bool {
	return !holders.Any(func(c cell.Cell) bool {
		endsWithCall := c.Variable != nil && kind.IsParameter(c.Variable) && !a.game.Captured[c.Variable]
		return !endsWithCall && c.Holder == nil
	})
}

// checkCaptures finds a function that may outlive a loop's variable: Go has a
// new variable for each turn, and Python has one for them all.
func (a *Analysis) checkCaptures(f *reach.Function) {
	if !f.IsValue || f.Outer == nil {
		return
	}
	holders := a.downstream([]cell.Cell{{Holder: f.Node}})
	if named, ok := f.Object.(*types.Var); ok && !a.game.Captured[named] {
		delete(holders, cell.Cell{Variable: named})
	}
	if !a.areShortLived(holders) {
		a.bindCaptures(f)
	}
}

// bindCaptures has a function keep the values of a loop's variables, and refuses those whose values may yet change.
func (a *Analysis) bindCaptures(f *reach.Function) {
	a.src.Scan(f.Body)
	for name := range tree.All[*ast.Ident](f.Body) {
		v := a.src.VariableOf(name)
		if v == nil || kind.IsErased(v.Type()) || tree.IsDeclaredIn(v, f.Node) || a.game.LoopDeclaring(v) == nil || slices.Contains(a.Bound[f], v) {
			continue
		}
		if a.Bound[f] = append(a.Bound[f], v); a.changesInItsTurn(v) {
			a.src.Outlived[a.src.KeyOf(v)] = true
			a.report.Refuse(name, "this function uses "+v.Name()+", which changes, and may outlive the turn of the loop that "+v.Name()+" belongs to",
				"Copy it to a new variable in the loop, and use that.")
		} else if called := a.game.FunctionNamed[v]; called != nil {
			a.bindCaptures(called)
		}
	}
}

func (a *Analysis) changesInItsTurn(v *types.Var) bool {
	loop, ok := a.game.LoopDeclaring(v).(*ast.ForStmt)
	if !ok || !tree.IsDeclaredIn(v, loop.Init) {
		return a.game.Reassigned[v]
	}
	return kind.IsAggregate(v.Type()) || slices.ContainsFunc(a.game.Uses[v], func(use *ast.Ident) bool {
		return a.src.Parent[use] != loop.Post && slices.Contains(a.src.TargetsOf(a.src.Parent[use]), ast.Expr(use))
	})
}

// IsPinned reports whether a value must be assigned in place.
func (a *Analysis) IsPinned(t types.Type) bool {
	return a.src.HasPart(t, func(part types.Type) bool { return kind.IsAggregate(part) && a.pinned[a.cells.Shape(part)] })
}

// IsLastUse reports whether x is a local variable that can give up its object.
func (a *Analysis) IsLastUse(x ast.Expr) bool {
	v := a.src.VariableOf(x)
	if v == nil || !kind.IsAggregate(v.Type()) || !a.game.IsLocal(v) || a.IsPinned(v.Type()) || a.isBorrowed(v) {
		return false
	}
	at := a.live.SiteOf(x)
	return !a.live.After(v)[at] && !slices.ContainsFunc(a.game.Uses[v], func(use *ast.Ident) bool {
		return use != x && a.src.IsInside(use, at.Node) || a.isHeld(use)
	})
}

func (a *Analysis) isBorrowed(v *types.Var) bool {
	isGiven := kind.IsParameter(v) || tree.Is[*ast.RangeStmt](a.src.Parent[a.game.Definition[v]])
	return isGiven && !a.effects.Modified[v]
}

// isHeld reports whether e, or a part that is named from it such as e.b[i], is ranged over or pointed to for long.
func (a *Analysis) isHeld(e ast.Expr) bool {
	if parent, ok := a.src.Parent[e].(ast.Expr); ok && a.src.ContainerOf(parent) == e && a.isHeld(parent) {
		return true
	}
	return tree.Is[*ast.RangeStmt](a.src.Parent[e]) || a.effects.IsAddressed(e) && !a.areShortLived(a.downstream(a.addressHolders(e)))
}

// IsLostAt reports whether a variable may have given its object to another by a place, and has no more use for it.
// Go's variable would still have the old value, but Python's may show what has happened to the object since.
func (a *Analysis) IsLostAt(v *types.Var, pos token.Pos) bool {
	first, isKnown := a.givenUp[v]
	if !isKnown {
		if i := slices.IndexFunc(a.game.Uses[v], a.givesUp); i >= 0 && a.game.IsLocal(v) {
			first = a.game.Uses[v][i].Pos()
		}
		a.givenUp[v] = first
	}
	return first.IsValid() && (first < pos || a.game.Reassigned[v]) && !a.live.IsNeededAt(v, pos)
}

func (a *Analysis) givesUp(use *ast.Ident) bool {
	parent, t := a.src.Parent[use], a.src.TypeOf(use)
	if !a.src.IsValue(use) || tree.Is[*ast.RangeStmt](parent) || tree.Is[*ast.ReturnStmt](parent) {
		return false
	}
	if a.src.CarriesSlices(t) && a.isKept(use) {
		return !a.live.Overwrites(a.live.SiteOf(use), a.src.VariableOf(use))
	}
	return a.effects.IsMutable(t) && a.callTaking(use) == nil && a.cells.DestinationOf(use, 0).Cells != nil && a.IsLastUse(use)
}
