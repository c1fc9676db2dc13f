package sharing

import (
	"cmp"
	"go/ast"
	"maps"
	"slices"

	"bitcade/internal/translator/analyse/effects"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

func (a *Analysis) checkLoans() {
	for _, l := range a.loans {
		a.checkLoan(l)
	}
	for e := range reach.Each[ast.Expr](a.game) {
		if a.src.IsValue(e) && a.effects.IsAddressed(e) {
			a.checkAddress(e)
		}
	}
	for call := range reach.Each[*ast.CallExpr](a.game) {
		a.checkRearranging(call)
	}
	for _, f := range a.game.Functions {
		a.checkCaptures(f)
	}
}

func (a *Analysis) checkLoan(l loan) {
	if a.cells.IsWindow(l.t) {
		return
	}
	during := a.live.WhileHeld(a.downstream(l.to))
	grown, cut := a.resizesOf(l, during)
	isWritten := a.firstWrite(l, during) != nil
	mayPart := grown != nil || isWritten && (l.kind == view || cut != nil)
	switch l.kind {
	case element:
		mayPart = grown != nil
	case ranging:
		mayPart = grown != nil && cut != nil || isWritten && cmp.Or(grown, cut) != nil
	case alias, view:
	}
	if mayPart {
		a.cells.NeedWindows(l.t)
	}
}

// firstWrite finds a place or a call that may change the elements of a lent slice, or nil.
func (a *Analysis) firstWrite(l loan, during *effects.Set) ast.Expr {
	contents, sharers := a.cells.ContentsOf(l.t), a.sharersOf(l.from)
	a.src.Spend(8 * len(during.Stores))
	for _, at := range tree.InSourceOrder(maps.Keys(during.Stores)) {
		s := during.Stores[at]
		isShared := s.Through != nil && collect.SetOf(a.originsOf(s.Through)...).Overlaps(sharers)
		// An array is reached by its name and by pointers too, which are not followed.
		if s.Cells.Overlaps(contents) && (isShared || a.cells.MayBeOfArray(l.t)) {
			return at
		}
	}
	return nil
}

// resizesOf finds the first append and the first reslicing that may befall a lent slice.
// It notes that none of them can change a list in place.
func (a *Analysis) resizesOf(l loan, during *effects.Set) (grown, cut ast.Expr) {
	family := a.downstream(l.from, l.to)
	if l.kind == element || !kind.IsSlice(a.src.TypeOf(l.at)) {
		family = a.downstream(l.from) // what is lent is a pointer, or a struct with the slice still in its field
	}
	a.src.Spend(8 * len(during.Resizes))
	for _, resize := range tree.InSourceOrder(maps.Keys(during.Resizes)) {
		root := a.chainOf(resize).root
		if refilled := a.refills[resize]; refilled != nil {
			root = refilled
		}
		if a.cells.Shape(a.src.TypeOf(resize)) != a.cells.Shape(l.t) {
			continue
		}
		a.LentDuring[resize] = true
		// The resize that makes a view does it no harm, unless the view is still held when that runs again.
		makesLoan := l.kind == view && resize == l.at && during != a.live.Everything()
		if makesLoan || !collect.SetOf(a.sourcesOf(root, 0)...).Overlaps(family) || a.endsPointer(resize, l) {
			continue
		}
		a.Shared[resize] = true
		if !tree.Is[*ast.SliceExpr](resize) {
			grown = cmp.Or(grown, resize)
		}
		if a.refills[resize] != nil || a.chainOf(resize).overwrites || tree.Is[*ast.SliceExpr](resize) && a.isKept(resize) {
			cut = cmp.Or(cut, resize)
		}
	}
	return grown, cut
}

// endsPointer reports whether a pointer to an element has its last use in the very statement that resizes the slice.
func (a *Analysis) endsPointer(resize ast.Expr, l loan) bool {
	v := l.to[0].Variable
	if l.kind != element || !a.game.IsLocal(v) || a.game.Owner[v] != a.game.FunctionAround(resize) || a.live.After(v)[a.live.SiteOf(resize)] {
		return false
	}
	others := a.downstream(l.to)
	delete(others, l.to[0])
	return !a.live.WhileHeld(others).Resizes[resize]
}

func (a *Analysis) checkRearranging(call *ast.CallExpr) {
	switch name := a.src.BuiltIn(call); name {
	case "copy", "clear", "slices.Reverse":
		if t := a.src.TypeOf(call.Args[0]); kind.IsSlice(t) && a.IsPinned(kind.ElementType(t)) {
			a.cells.NeedWindows(t)
		}
		if cut, ok := call.Args[0].(*ast.SliceExpr); ok && name == "copy" && a.chainOf(cut.X).resizes {
			a.cells.NeedWindows(a.src.TypeOf(cut))
		}
	case tree.DeleteFunc:
		if a.cells.IsWindow(a.src.TypeOf(call)) && (tree.Contains(call.Args[0], a.src.MayAct) || a.effects.ChangesAnything(call.Args[0])) {
			a.report.Refuse(call.Args[0], "DeleteFunc needs this slice in a variable", "Make the call on a line of its own.")
		}
		sharers := a.sharersOf(a.originsOf(call.Args[0]))
		if slices.ContainsFunc(a.game.Callees(call), func(test *reach.Function) bool { return a.effects.Summaries[test].Reads.Overlaps(sharers) }) {
			a.report.Refuse(call.Args[0], "the function may use "+a.src.Spelt(call.Args[0])+" while DeleteFunc is moving its elements",
				"Write slices.Clone("+a.src.Spelt(call.Args[0])+") here.")
		}
	case "append":
		if first := call.Args[0]; a.chainOf(first).overwrites && tree.Contains(call, func(other ast.Expr) bool {
			return !a.src.IsInside(other, first) && a.src.Same(other, a.chainOf(first).root)
		}) {
			a.cells.NeedWindows(a.src.TypeOf(call)) // the inner append writes over what the outer one reads
		}
	}
}
