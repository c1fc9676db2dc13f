package sharing

import (
	"cmp"
	"fmt"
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
	during := a.live.WhileHeld(a.downstream(l.to))
	grown, cut := a.resizesOf(l, during)
	resized, written := cmp.Or(grown, cut), a.firstWrite(l, during)
	name := a.src.Spelt(l.at)
	line := func(of ast.Expr) string { return a.src.LineSeenFrom(of, l.at) }
	switch {
	case l.kind == element && grown != nil:
		a.report.Refuse(l.at, fmt.Sprintf("a pointer to %s may still be in use when %s changes the slice", name, line(grown)),
			"Keep the index instead of a pointer, or make it a slice of pointers.")
	case l.kind == element:
	case l.kind == ranging && (grown != nil && cut != nil || written != nil && resized != nil):
		a.report.Refuse(l.at, fmt.Sprintf("%s resizes %s while this loop ranges over it", line(resized), name),
			"Remove elements with slices.DeleteFunc, or loop with for i := 0; i < len(s); i++.")
	case l.kind == ranging:
	case grown == l.at:
		a.report.Refuse(l.at, "the result of this append shares its elements with a slice that is still in use, and appending again would overwrite them",
			"Assign it back to the slice that it grows, or append to a slices.Clone of that.")
	case grown != nil:
		a.report.Refuse(l.at, fmt.Sprintf("%s gets a second holder here, and %s appends while both may be in use", name, line(grown)), l.advice)
	case written != nil && (l.kind == view || cut != nil):
		a.report.Refuse(l.at, fmt.Sprintf("%s shares its elements with a slice of another length, and %s may change them while both are in use",
			name, line(written)), l.advice)
	}
}

// unsharing says how to write e so that it shares nothing with the slice that it comes from.
func (a *Analysis) unsharing(e ast.Expr) string {
	t, lent := a.src.TypeOf(e), e
	for a.src.ResizedBy(lent) != nil && !tree.Is[*ast.SliceExpr](lent) {
		lent = a.src.ResizedBy(lent)
	}
	switch {
	case !kind.IsSlice(t):
		return "Use a pointer to it in place of a copy, or build a new one with a slices.Clone of each slice inside."
	case a.isEmptied(e):
		return fmt.Sprintf("Start from an empty %s{} instead, or filter with slices.DeleteFunc.", a.src.TypeName(t))
	}
	return fmt.Sprintf("Write slices.Clone(%s) here. If each must see the other's changes, keep one slice and hand on indexes.", a.src.Spelt(lent))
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
			a.report.Refuse(call, name+" cannot replace elements that a pointer may be pointing to", "Assign the elements one by one in a loop.")
		}
		if cut, ok := call.Args[0].(*ast.SliceExpr); ok && name == "copy" && a.chainOf(cut.X).resizes {
			a.report.Refuse(cut, "copy cannot write to a slice of a slice of a slice", "Write it as copy(s[from:to], …).")
		}
	case tree.DeleteFunc:
		sharers := a.sharersOf(a.originsOf(call.Args[0]))
		if slices.ContainsFunc(a.game.Callees(call), func(test *reach.Function) bool { return a.effects.Summaries[test].Reads.Overlaps(sharers) }) {
			a.report.Refuse(call.Args[0], "the function may use "+a.src.Spelt(call.Args[0])+" while DeleteFunc is moving its elements",
				"Write slices.Clone("+a.src.Spelt(call.Args[0])+") here.")
		}
	case "append":
		if first := call.Args[0]; a.chainOf(first).overwrites && tree.Contains(call, func(other ast.Expr) bool {
			return !a.src.IsInside(other, first) && a.src.Same(other, a.chainOf(first).root)
		}) {
			a.report.Refuse(first, "this writes over elements that the outer append then reads", "Use slices.Insert.")
		}
	}
}
