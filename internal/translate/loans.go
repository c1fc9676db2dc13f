package translate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

// A slice becomes a Python list. The two agree while a slice has one holder,
// and also while several hold the whole of it and none resizes it. They part
// when Go would have two slices of different extents on the same elements, and
// one is changed: Python has two lists by then. checkLoans refuses just that.
func (g *game) checkLoans() {
	for _, l := range g.loans {
		g.checkLoan(l)
	}
	for e := range each[ast.Expr](g) {
		if g.isValue(e) && g.isAddressed(e) {
			g.checkAddress(e)
		}
	}
	for call := range each[*ast.CallExpr](g) {
		g.checkRearranging(call)
	}
	for _, f := range g.functions {
		g.checkCaptures(f)
	}
}

const cloneAdvice = "Give each its own elements with slices.Clone, or keep the slice in one place and work with indexes."

func (g *game) checkLoan(l loan) {
	holders := g.downstream(l.to)
	during := g.whileHeld(holders)
	grown, cut := g.resizesOf(l, during)
	written := during.writes.overlaps(g.contentsOf(l.t))
	name := types.ExprString(l.at)
	switch {
	case l.kind == element && grown != nil:
		g.refuse(l.at, fmt.Sprintf("a pointer to %s may still be in use when %s changes the slice", name, g.lineOf(grown, l.at)),
			"Keep the index instead of a pointer, or make it a slice of pointers.")
	case l.kind == element:
	case l.kind == ranging && (grown != nil && cut != nil || written && cmp.Or(grown, cut) != nil):
		g.refuse(l.at, fmt.Sprintf("%s resizes %s while this loop ranges over it", g.lineOf(cmp.Or(grown, cut), l.at), name),
			"Loop with for i := 0; i < len(s); i++, or append what you keep to a new slice.")
	case l.kind == ranging:
	case grown == l.at:
		g.refuse(l.at, "the result of this append shares its elements with a slice that is still in use, and appending again would overwrite them",
			"Assign it back to the slice that it grows, or append to a slices.Clone of that.")
	case grown != nil:
		g.refuse(l.at, fmt.Sprintf("%s gets a second holder here, and %s appends while both may be in use", name, g.lineOf(grown, l.at)), cloneAdvice)
	case written && (l.kind == view || cut != nil):
		g.refuse(l.at, fmt.Sprintf("%s shares its elements with a slice of another length, and they may be changed while both are in use", name), cloneAdvice)
	}
}

// resizesOf finds the first append and the first reslicing that may befall a lent slice.
// It notes that none of them can change a list in place.
func (g *game) resizesOf(l loan, during *effects) (grown, cut ast.Expr) {
	family := g.downstream(l.from, l.to)
	if g.isOnlyCellInside(l) {
		family = g.downstream(l.from)
	}
	for _, resize := range slices.SortedFunc(maps.Keys(during.resizes), func(a, b ast.Expr) int { return cmp.Compare(a.Pos(), b.Pos()) }) {
		root := g.chainOf(resize).root
		if refilled := g.refills[resize]; refilled != nil {
			root = refilled
		}
		if !g.isSameElements(resize, l.t) {
			continue
		}
		g.lentDuring[resize] = true
		if !setOf(g.sourcesOf(root, 0)...).overlaps(family) || resize == l.apart && during != g.everything() || g.endsPointer(resize, l) {
			continue
		}
		g.shared[resize] = true
		if !is[*ast.SliceExpr](resize) {
			grown = cmp.Or(grown, resize)
		}
		if g.refills[resize] != nil || g.chainOf(resize).overwrites || is[*ast.SliceExpr](resize) && g.isKept(resize) {
			cut = cmp.Or(cut, resize)
		}
	}
	return grown, cut
}

// endsPointer reports whether a pointer to an element has its last use in the very statement that resizes the slice.
func (g *game) endsPointer(resize ast.Expr, l loan) bool {
	v := l.to[0].variable
	if l.kind != element || !g.isLocal(v) || g.owner[v] != g.functionAround(resize) || g.liveAfter(v)[g.siteOf(resize)] {
		return false
	}
	others := g.downstream(l.to)
	delete(others, l.to[0])
	return !g.whileHeld(others).resizes[resize]
}

// isOnlyCellInside reports whether the loan is of a struct or an array, whose copy keeps the slice in the same cell.
func (g *game) isOnlyCellInside(l loan) bool { return l.kind == element || !isSlice(g.typeOf(l.at)) }

func (g *game) isSameElements(resize ast.Expr, t types.Type) bool {
	return g.shape(g.typeOf(resize)) == g.shape(t)
}

// lineOf names the line of n for a message about another node.
func (g *game) lineOf(n, seenFrom ast.Node) string {
	at := g.position(n.Pos())
	if at.Filename != g.position(seenFrom.Pos()).Filename {
		return fmt.Sprintf("%s:%d", at.Filename, at.Line)
	}
	return fmt.Sprintf("line %d", at.Line)
}

func (g *game) refuseOverwrite(e, root ast.Expr) {
	name := types.ExprString(root)
	g.refuse(e, fmt.Sprintf("this writes over the elements of %s, which is still in use", name),
		fmt.Sprintf("Assign the result back to %[1]s, or start from slices.Clone(%[1]s).", name))
}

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
		isParameter := v != nil && !g.captured[v] && (v.Kind() == types.ParamVar || v.Kind() == types.RecvVar)
		if !isParameter && holder.holder == nil {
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

func (g *game) checkRearranging(call *ast.CallExpr) {
	switch name := g.builtIn(call); name {
	case "copy", "clear", "slices.Reverse":
		if t := g.typeOf(call.Args[0]); isSlice(t) && g.isPinned(elementType(t)) {
			g.refuse(call, name+" cannot replace elements that a pointer may be pointing to", "Assign the elements one by one in a loop.")
		}
		if cut, ok := call.Args[0].(*ast.SliceExpr); ok && name == "copy" && g.chainOf(cut.X).resizes {
			g.refuse(cut, "copy cannot write to a slice of a slice of a slice", "Write it as copy(s[from:to], …).")
		}
	case "append":
		if first := call.Args[0]; g.chainOf(first).overwrites && contains(call, func(other ast.Expr) bool {
			return !g.isInside(other, first) && g.same(other, g.chainOf(first).root)
		}) {
			g.refuse(first, "this writes over elements that the outer append then reads", "Use slices.Insert.")
		}
	}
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
func (g *game) isRefill(e ast.Expr) bool {
	cut, ok := e.(*ast.SliceExpr)
	targets, _ := sides(g.parent[e])
	if !ok || cut.Low != nil || cut.High == nil || !g.isConstant(cut.High, 0) || !isSlice(g.typeOf(cut.X)) || len(targets) != 1 {
		return false
	}
	kept, rest := g.variableOf(targets[0]), g.statementsAfter(g.parent[e])
	if kept == nil || !g.isLocal(kept) || len(rest) < 2 {
		return false
	}
	loop, ok := rest[0].(*ast.RangeStmt)
	if !ok || !g.same(loop.X, cut.X) || !g.givesBack(rest[1], kept, cut.X) {
		return false
	}
	refill := g.onlyAppend(loop, kept)
	if refill == nil || !g.isLeftAlone(loop, refill) {
		return false
	}
	g.refills[refill] = cut.X
	return true
}

func (g *game) isRefillLoop(loop *ast.RangeStmt) bool {
	return contains(loop.Body, func(call *ast.CallExpr) bool {
		return g.refills[call] != nil && enclosing[*ast.RangeStmt](g, call) == loop
	})
}

func (g *game) statementsAfter(statement ast.Node) []ast.Stmt {
	var list []ast.Stmt
	switch parent := g.parent[statement].(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	}
	return list[slices.IndexFunc(list, func(s ast.Stmt) bool { return s == statement })+1:]
}

// givesBack matches `original = kept`, and `return kept` where the original is a local variable.
func (g *game) givesBack(statement ast.Stmt, kept *types.Var, original ast.Expr) bool {
	if result, ok := statement.(*ast.ReturnStmt); ok {
		v := g.variableOf(original)
		return g.isLocal(v) && !contains(result, func(name *ast.Ident) bool { return g.variableOf(name) == v })
	}
	targets, values := sides(statement)
	return len(targets) == 1 && len(values) == 1 && g.same(targets[0], original) && g.variableOf(values[0]) == kept
}

// onlyAppend finds a loop's one mention of kept, if that is `kept = append(kept, x)`, at most once a turn.
func (g *game) onlyAppend(loop *ast.RangeStmt, kept *types.Var) *ast.CallExpr {
	uses := slices.DeleteFunc(slices.Clone(g.uses[kept]), func(use *ast.Ident) bool { return !g.isInside(use, loop) })
	if len(uses) != 2 || g.builtIn(g.parent[uses[1]]) != "append" {
		return nil
	}
	call := g.parent[uses[1]].(*ast.CallExpr)
	if len(call.Args) != 2 || call.Ellipsis.IsValid() || g.parent[call] != g.parent[uses[0]] {
		return nil
	}
	for n := g.parent[call]; n != loop; n = g.parent[n] {
		if isLoop(n) {
			return nil
		}
	}
	return call
}

// isLeftAlone reports whether a loop runs to its end, and sees nothing of its slice but the current element.
func (g *game) isLeftAlone(loop *ast.RangeStmt, refill *ast.CallExpr) bool {
	original, _ := g.cellOf(loop.X)
	return !contains(loop.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			return true
		case *ast.BranchStmt:
			return n.Label != nil && !g.isInside(g.jumpTarget(n), loop)
		case *ast.CallExpr:
			return slices.ContainsFunc(g.callees(n), func(f *function) bool { return g.summaries[f].reads[original] })
		case ast.Expr:
			if c, ok := g.cellOf(n); ok && c == original {
				current, ok := g.parent[n].(*ast.IndexExpr)
				key := g.variableOf(loop.Key)
				return !ok || key == nil || g.variableOf(current.Index) != key || g.reassigned[key] || n.Pos() > refill.End()
			}
		}
		return false
	})
}
