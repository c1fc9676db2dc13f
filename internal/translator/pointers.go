package translator

import (
	"go/ast"
	"go/types"
)

// checkAddress finds the types that must be assigned in place, so that pointers to them see the new value.
func (g *game) checkAddress(e ast.Expr) {
	holders := g.downstream(g.addressHolders(e))
	if shape := g.shape(g.typeOf(e)); g.whileHeld(holders).replaces[shape] {
		g.pinned[shape] = true
	}
	if v := g.variableOf(g.outermost(e)); v != nil && !g.areShortLived(holders) {
		if loop, ok := g.loopDeclaring(v).(*ast.ForStmt); ok && isDeclaredIn(v, loop.Init) {
			g.refuse(e, "a pointer to the loop variable "+v.Name()+" may outlive its turn of the loop", "Copy it to a new variable in the loop, and point to that.")
		}
	}
}

// areShortLived reports whether a reference is only handed down to calls.
func (g *game) areShortLived(holders set[cell]) bool {
	for holder := range holders {
		v := holder.variable
		endsWithCall := v != nil && isParameter(v) && !g.captured[v]
		if !endsWithCall && holder.holder == nil {
			return false
		}
	}
	return true
}

// loopDeclaring is the innermost loop, each turn of which has its own v, or nil.
func (g *game) loopDeclaring(v *types.Var) (found ast.Stmt) {
	if owner := g.owner[v]; owner != nil {
		inspectBody(owner.body, func(n ast.Node) bool {
			if isLoop(n) && isDeclaredIn(v, n) {
				found = n.(ast.Stmt)
			}
			return true
		})
	}
	return found
}

// checkCaptures refuses a function that may outlive a loop's variable: Go has a
// new variable for each turn, and Python has one for them all.
func (g *game) checkCaptures(f *function) {
	if !f.isValue || f.outer == nil {
		return
	}
	holders := g.downstream([]cell{{holder: f.node}})
	if named, ok := f.object.(*types.Var); ok && !g.captured[named] {
		delete(holders, cell{variable: named})
	}
	if g.areShortLived(holders) {
		return
	}
	for name := range all[*ast.Ident](f.body) {
		if v := g.variableOf(name); v != nil && !isErased(v.Type()) && !isDeclaredIn(v, f.node) && g.loopDeclaring(v) != nil {
			g.refuse(name, "this function uses "+v.Name()+", and may outlive the turn of the loop that "+v.Name()+" belongs to",
				"Make it in a function of its own that takes "+v.Name()+" as a parameter.")
		}
	}
}

// isPinned reports whether a value must be assigned in place.
func (g *game) isPinned(t types.Type) bool {
	return hasPart(t, func(part types.Type) bool { return isAggregate(part) && g.pinned[g.shape(part)] })
}
