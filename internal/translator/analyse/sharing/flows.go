// Package sharing finds who may hold the same slice, pointer or function.
//
// A slice becomes a Python list. The two agree while a slice has one holder,
// and also while several hold the whole of it and none resizes it. They part
// when Go would have two slices of different extents on the same elements, and
// one is changed: Python has two lists by then. This pass finds just that, and
// has the slices of that type be windows on an array, as they are in Go.
package sharing

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/analyse/effects"
	"bitcade/internal/translator/analyse/live"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// An Analysis is what is known about sharing.
type Analysis struct {
	src     *tree.Package
	game    *reach.Game
	cells   *cell.Map
	effects *effects.Analysis
	live    *live.Graph
	report  *tree.Report

	Shared     collect.Set[ast.Expr] // resizes of a list that someone else may be holding
	LentDuring collect.Set[ast.Expr] // resizes that may happen while any slice of their type is lent

	Bound map[*reach.Function][]*types.Var // the variables of a loop that a function keeps past their turn

	flows     map[cell.Cell][]cell.Cell // where the references in each cell may go
	inflows   map[cell.Cell][]cell.Cell // and where they may come from
	loans     []loan
	refills   map[ast.Expr]ast.Expr       // appends that write over a slice while filtering it, with that slice
	refilling collect.Set[*ast.RangeStmt] // the loops that hold those
	givenUp   map[*types.Var]token.Pos    // where each first does so, if it does
	pinned    collect.Set[types.Type]     // shapes that may be assigned to while something points at them
}

func Analyse(src *tree.Package, game *reach.Game, cells *cell.Map, changes *effects.Analysis, flow *live.Graph, report *tree.Report) *Analysis {
	a := &Analysis{
		src: src, game: game, cells: cells, effects: changes, live: flow, report: report,
		Shared: collect.Set[ast.Expr]{}, LentDuring: collect.Set[ast.Expr]{}, pinned: collect.Set[types.Type]{},
		Bound: map[*reach.Function][]*types.Var{}, refilling: collect.Set[*ast.RangeStmt]{}, givenUp: map[*types.Var]token.Pos{},
		flows: map[cell.Cell][]cell.Cell{}, inflows: map[cell.Cell][]cell.Cell{}, refills: map[ast.Expr]ast.Expr{},
	}
	a.findFlows()
	a.checkLoans()
	return a
}

// A loan gives a second holder to the elements of a slice.
type loan struct {
	at   ast.Expr
	t    types.Type // of the slice
	from []cell.Cell
	to   []cell.Cell
	kind loanKind
}

type loanKind int

const (
	alias   loanKind = iota // in Python, the same list
	view                    // in Python, a new list, where Go still shares the elements
	ranging                 // the list, held by a range loop
	element                 // a pointer to an element
)

// sourcesOf lists the cells that a value, or the nth of several, comes out of. A new value has none.
func (a *Analysis) sourcesOf(e ast.Expr, nth int) []cell.Cell {
	if c, ok := a.cells.Of(e); ok {
		return []cell.Cell{c}
	}
	switch e := e.(type) {
	case *ast.CallExpr:
		return a.cells.Results(e, nth)
	case *ast.StarExpr:
		return a.originsOf(e.X)
	case *ast.FuncLit, *ast.UnaryExpr:
		return []cell.Cell{{Holder: e}}
	}
	return nil
}

// originsOf lists the cells that a slice or a pointer comes out of.
// For a slice of an array, that takes in what the array lies in.
func (a *Analysis) originsOf(reference ast.Expr) []cell.Cell {
	root := a.chainOf(reference).root
	origins := a.sourcesOf(root, 0)
	if base := a.src.BaseOf(a.src.Outermost(root)); base != nil && kind.IsArray(a.src.TypeOf(root)) {
		origins = append(origins, a.originsOf(base)...)
	}
	return origins
}

// holdersOf is where a value goes, with the statement itself standing in if that is nowhere.
func (a *Analysis) holdersOf(e ast.Expr, nth int) []cell.Cell {
	for parent, ok := a.src.Parent[e].(ast.Expr); ok && a.operandOf(parent) == e; parent, ok = a.src.Parent[e].(ast.Expr) {
		e = parent
	}
	if cells := a.cells.DestinationOf(e, nth).Cells; len(cells) > 0 {
		return cells
	}
	if loop, ok := a.src.Parent[e].(*ast.RangeStmt); ok && loop.X == e && !tree.IsBlank(loop.Value) {
		return []cell.Cell{{Holder: loop}}
	}
	return []cell.Cell{{Holder: e}}
}

func (a *Analysis) addFlow(from, to []cell.Cell) {
	a.src.Spend(4 * len(from) * len(to))
	for _, c := range from {
		a.flows[c] = append(a.flows[c], to...)
	}
	for _, c := range to {
		a.inflows[c] = append(a.inflows[c], from...)
	}
}

// downstream is the cells, and all that their references may go on to.
func (a *Analysis) downstream(cells ...[]cell.Cell) collect.Set[cell.Cell] {
	return a.along(a.flows, slices.Concat(cells...))
}

func (a *Analysis) along(flows map[cell.Cell][]cell.Cell, start []cell.Cell) collect.Set[cell.Cell] {
	return collect.Reachable(start, func(c cell.Cell) []cell.Cell {
		a.src.Spend(4 + 4*len(flows[c]))
		return flows[c]
	})
}

// sharersOf is all the cells that may hold, or point into, what these hold.
func (a *Analysis) sharersOf(cells []cell.Cell) collect.Set[cell.Cell] {
	origins := a.along(a.inflows, cells)
	return a.downstream(slices.Collect(maps.Keys(origins)))
}

// findFlows follows slices, pointers and functions from cell to cell, and notes each loan.
func (a *Analysis) findFlows() {
	for e := range reach.Each[ast.Expr](a.game) {
		if !a.src.IsValue(e) {
			continue
		}
		if a.effects.IsAddressed(e) {
			a.followAddress(e)
		}
		if parent, ok := a.src.Parent[e].(ast.Expr); ok && a.operandOf(parent) == e {
			continue
		}
		for nth, t := range a.src.ResultTypes(e) {
			if a.src.CarriesSlices(t) {
				a.followSlices(e, nth, t)
			} else if kind.IsReference(t) {
				a.addFlow(a.sourcesOf(a.chainOf(e).root, nth), a.cells.DestinationOf(e, nth).Cells)
			}
		}
	}
	for loop := range reach.Each[*ast.RangeStmt](a.game) {
		if container := a.src.TypeOf(loop.X); !tree.IsBlank(loop.Value) && kind.ElementType(container) != nil {
			a.handOut(container, loop.Value, a.cells.PlaceDestination(loop.Value).Cells)
		}
	}
	for call := range reach.Each[*ast.CallExpr](a.game) {
		a.followElements(call)
		if a.src.TestOf(call) != nil {
			a.handOut(a.src.TypeOf(call.Args[0]), call.Args[0], a.cells.Parameters(call, 0))
		}
	}
}

// addressHolders is where a pointer to e goes.
func (a *Analysis) addressHolders(e ast.Expr) []cell.Cell {
	if parent := a.src.Parent[e]; !tree.Is[*ast.SelectorExpr](parent) {
		e = parent.(ast.Expr)
	}
	return a.holdersOf(e, 0)
}

// followAddress lets a pointer into something count as a holder of that thing.
func (a *Analysis) followAddress(e ast.Expr) {
	container, to := a.src.BaseOf(a.src.Outermost(e)), a.addressHolders(e)
	if container == nil {
		return
	}
	from := a.originsOf(container)
	a.addFlow(from, to)
	if t := a.src.TypeOf(container); kind.IsSlice(t) {
		a.loans = append(a.loans, loan{at: e, t: t, from: from, to: to, kind: element})
	}
}

func (a *Analysis) followSlices(e ast.Expr, nth int, t types.Type) {
	c := a.chainOf(e)
	from, to := a.sourcesOf(c.root, nth), a.holdersOf(e, nth)
	if len(from) == 0 || a.effects.IsAddressed(e) || a.isOnlyRead(e, c) || a.isRefill(e) {
		return
	}
	a.addFlow(from, to)
	if a.isHandedOver(e, c) {
		return
	}
	if c.overwrites {
		a.cells.NeedWindows(t)
		return
	}
	l := loan{at: e, t: t, from: from, to: to}
	switch {
	case c.resizes:
		l.kind, a.Shared[e] = view, true
	case tree.Is[*ast.RangeStmt](to[0].Holder):
		l.kind = ranging
	}
	a.addLoan(l)
}

// addLoan takes a struct or an array for the slices inside it.
func (a *Analysis) addLoan(l loan) {
	if kind.IsSlice(l.t) {
		a.loans = append(a.loans, l)
		return
	}
	for inside, t := range a.cells.CellsInside(l.t) {
		if kind.IsSlice(t) {
			a.loans = append(a.loans, loan{at: l.at, t: t, from: []cell.Cell{inside}, to: l.to})
		}
	}
}

// handOut follows each element of a container to its holders.
func (a *Analysis) handOut(container types.Type, at ast.Expr, to []cell.Cell) {
	from := []cell.Cell{a.cells.Element(container)}
	a.addFlow(from, to)
	a.addLoan(loan{at: at, t: kind.ElementType(container), from: from, to: to})
}

// followElements sees to the calls that copy elements which have slices inside them.
func (a *Analysis) followElements(call *ast.CallExpr) {
	name := a.src.BuiltIn(call)
	if name != "copy" && name != "slices.Clone" && (!call.Ellipsis.IsValid() || a.src.ResizedBy(call) == nil) {
		return
	}
	source := call.Args[len(call.Args)-1]
	if t := kind.ElementType(a.src.TypeOf(source)); t != nil && a.src.CarriesSlices(t) {
		elements := []cell.Cell{a.cells.Element(a.src.TypeOf(source))}
		a.addLoan(loan{at: source, t: t, from: elements, to: elements})
	}
}

// A chain is an expression such as append(s[:i], x), taken apart.
type chain struct {
	root       ast.Expr
	resizes    bool
	overwrites bool // Go may write over elements that the root still has
}

func (a *Analysis) chainOf(e ast.Expr) chain {
	c, appends := chain{}, false
	for ; a.operandOf(e) != nil; e = a.operandOf(e) {
		cut, isCut := e.(*ast.SliceExpr)
		if a.src.IsConversion(e) || isCut && cut.Low == nil && cut.High == nil {
			continue
		}
		c.resizes = true
		// An append to a cut writes where the rest of the root is, and Delete and Insert move elements.
		c.overwrites = c.overwrites || isCut && appends || !isCut && a.src.BuiltIn(e) != "append"
		appends = appends || !isCut
	}
	c.root = e
	return c
}

// operandOf is the value that e passes on, perhaps resized or under another type's name, or nil.
func (a *Analysis) operandOf(e ast.Expr) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok && a.src.IsConversion(e) && a.cells.Shape(a.src.TypeOf(e)) == a.cells.Shape(a.src.TypeOf(call.Args[0])) {
		return call.Args[0]
	}
	return a.src.ResizedBy(e)
}
