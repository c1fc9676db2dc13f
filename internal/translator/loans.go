package translator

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

func (g *game) checkLoan(l loan) {
	during := g.whileHeld(g.downstream(l.to))
	grown, cut := g.resizesOf(l, during)
	resized, written := cmp.Or(grown, cut), g.firstWrite(l, during)
	name := spelt(l.at)
	line := func(of ast.Expr) string { return g.lineSeenFrom(of, l.at) }
	switch {
	case l.kind == element && grown != nil:
		g.refuse(l.at, fmt.Sprintf("a pointer to %s may still be in use when %s changes the slice", name, line(grown)),
			"Keep the index instead of a pointer, or make it a slice of pointers.")
	case l.kind == element:
	case l.kind == ranging && (grown != nil && cut != nil || written != nil && resized != nil):
		g.refuse(l.at, fmt.Sprintf("%s resizes %s while this loop ranges over it", line(resized), name),
			"Remove elements with slices.DeleteFunc, or loop with for i := 0; i < len(s); i++.")
	case l.kind == ranging:
	case grown == l.at:
		g.refuse(l.at, "the result of this append shares its elements with a slice that is still in use, and appending again would overwrite them",
			"Assign it back to the slice that it grows, or append to a slices.Clone of that.")
	case grown != nil:
		g.refuse(l.at, fmt.Sprintf("%s gets a second holder here, and %s appends while both may be in use", name, line(grown)), l.advice)
	case written != nil && (l.kind == view || cut != nil):
		g.refuse(l.at, fmt.Sprintf("%s shares its elements with a slice of another length, and %s may change them while both are in use",
			name, line(written)), l.advice)
	}
}

// unsharing says how to write e so that it shares nothing with the slice that it comes from.
func (g *game) unsharing(e ast.Expr) string {
	t, lent := g.typeOf(e), e
	for g.resizedBy(lent) != nil && !is[*ast.SliceExpr](lent) {
		lent = g.resizedBy(lent)
	}
	switch {
	case !isSlice(t):
		return "Use a pointer to it in place of a copy, or build a new one with a slices.Clone of each slice inside."
	case g.isEmptied(e):
		return fmt.Sprintf("Start from an empty %s{} instead, or filter with slices.DeleteFunc.", g.typeName(t))
	}
	return fmt.Sprintf("Write slices.Clone(%s) here. If each must see the other's changes, keep one slice and hand on indexes.", spelt(lent))
}

// firstWrite finds a place or a call that may change the elements of a lent slice, or nil.
func (g *game) firstWrite(l loan, during *effects) ast.Expr {
	contents, sharers := g.contentsOf(l.t), g.sharersOf(l.from)
	for _, at := range inSourceOrder(maps.Keys(during.stores)) {
		s := during.stores[at]
		isShared := s.through != nil && setOf(g.originsOf(s.through)...).overlaps(sharers)
		// An array is reached by its name and by pointers too, which are not followed.
		if s.cells.overlaps(contents) && (isShared || g.mayBeOfArray(l.t)) {
			return at
		}
	}
	return nil
}

// mayBeOfArray reports whether the game cuts slices of a type from arrays.
func (g *game) mayBeOfArray(slice types.Type) bool {
	for array := range g.slicedArrays {
		if g.elementCell(array) == g.elementCell(slice) {
			return true
		}
	}
	return false
}

// resizesOf finds the first append and the first reslicing that may befall a lent slice.
// It notes that none of them can change a list in place.
func (g *game) resizesOf(l loan, during *effects) (grown, cut ast.Expr) {
	family := g.downstream(l.from, l.to)
	if l.kind == element || !isSlice(g.typeOf(l.at)) {
		family = g.downstream(l.from) // what is lent is a pointer, or a struct with the slice still in its field
	}
	for _, resize := range inSourceOrder(maps.Keys(during.resizes)) {
		root := g.chainOf(resize).root
		if refilled := g.refills[resize]; refilled != nil {
			root = refilled
		}
		if g.shape(g.typeOf(resize)) != g.shape(l.t) {
			continue
		}
		g.lentDuring[resize] = true
		// The resize that makes a view does it no harm, unless the view is still held when that runs again.
		makesLoan := l.kind == view && resize == l.at && during != g.everything()
		if makesLoan || !setOf(g.sourcesOf(root, 0)...).overlaps(family) || g.endsPointer(resize, l) {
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

func (g *game) refuseOverwrite(e, root ast.Expr) {
	name := spelt(root)
	g.refuse(e, fmt.Sprintf("this writes over the elements of %s, which is still in use", name),
		fmt.Sprintf("Assign the result back to %[1]s, or start from slices.Clone(%[1]s).", name))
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
	case deleteFunc:
		sharers := g.sharersOf(g.originsOf(call.Args[0]))
		if slices.ContainsFunc(g.callees(call), func(test *function) bool { return g.summaries[test].reads.overlaps(sharers) }) {
			g.refuse(call.Args[0], "the function may use "+spelt(call.Args[0])+" while DeleteFunc is moving its elements",
				"Write slices.Clone("+spelt(call.Args[0])+") here.")
		}
	case "append":
		if first := call.Args[0]; g.chainOf(first).overwrites && contains(call, func(other ast.Expr) bool {
			return !g.isInside(other, first) && g.same(other, g.chainOf(first).root)
		}) {
			g.refuse(first, "this writes over elements that the outer append then reads", "Use slices.Insert.")
		}
	}
}
