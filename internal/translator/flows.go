package translator

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

// sharing is what is known about who may hold the same slice, pointer or function.
type sharing struct {
	sites      []*site
	siteAt     map[ast.Node]*site
	liveness   map[*types.Var]set[*site]
	allEffects *effects

	flows   map[cell][]cell // where the references in each cell may go
	inflows map[cell][]cell // and where they may come from
	loans   []loan
	refills map[ast.Expr]ast.Expr // appends that write over a slice while filtering it, with that slice

	pinned set[types.Type] // shapes that may be assigned to while something points at them
	shared set[ast.Expr]   // resizes of a list that someone else may be holding

	lentDuring set[ast.Expr] // resizes that may happen while any slice of their type is lent
}

// A loan gives a second holder to the elements of a slice.
type loan struct {
	at     ast.Expr
	t      types.Type // of the slice
	from   []cell
	to     []cell
	kind   loanKind
	advice string // how to do without it
}

type loanKind int

const (
	alias   loanKind = iota // in Python, the same list
	view                    // in Python, a new list, where Go still shares the elements
	ranging                 // the list, held by a range loop
	element                 // a pointer to an element
)

// sourcesOf lists the cells that a value, or the nth of several, comes out of. A new value has none.
func (g *game) sourcesOf(e ast.Expr, nth int) []cell {
	if c, ok := g.cellOf(e); ok {
		return []cell{c}
	}
	switch e := e.(type) {
	case *ast.CallExpr:
		return g.resultCells(e, nth)
	case *ast.StarExpr:
		return g.originsOf(e.X)
	case *ast.FuncLit, *ast.UnaryExpr:
		return []cell{{holder: e}}
	}
	return nil
}

// originsOf lists the cells that a slice or a pointer comes out of.
// For a slice of an array, that takes in what the array lies in.
func (g *game) originsOf(reference ast.Expr) []cell {
	root := g.chainOf(reference).root
	origins := g.sourcesOf(root, 0)
	if base := g.baseOf(g.outermost(root)); base != nil && isArray(g.typeOf(root)) {
		origins = append(origins, g.originsOf(base)...)
	}
	return origins
}

// holdersOf is where a value goes, with the statement itself standing in if that is nowhere.
func (g *game) holdersOf(e ast.Expr, nth int) []cell {
	for parent, ok := g.parent[e].(ast.Expr); ok && g.operandOf(parent) == e; parent, ok = g.parent[e].(ast.Expr) {
		e = parent
	}
	if cells := g.destinationOf(e, nth).cells; len(cells) > 0 {
		return cells
	}
	if loop, ok := g.parent[e].(*ast.RangeStmt); ok && loop.X == e && !isBlank(loop.Value) {
		return []cell{{holder: loop}}
	}
	return []cell{{holder: e}}
}

func (g *game) addFlow(from, to []cell) {
	for _, c := range from {
		g.flows[c] = append(g.flows[c], to...)
	}
	for _, c := range to {
		g.inflows[c] = append(g.inflows[c], from...)
	}
}

// downstream is the cells, and all that their references may go on to.
func (g *game) downstream(cells ...[]cell) set[cell] {
	return reachable(slices.Concat(cells...), func(c cell) []cell { return g.flows[c] })
}

// sharersOf is all the cells that may hold, or point into, what these hold.
func (g *game) sharersOf(cells []cell) set[cell] {
	origins := reachable(cells, func(c cell) []cell { return g.inflows[c] })
	return g.downstream(slices.Collect(maps.Keys(origins)))
}

// findFlows follows slices, pointers and functions from cell to cell, and notes each loan.
func (g *game) findFlows() {
	g.sharing = sharing{
		liveness: map[*types.Var]set[*site]{}, flows: map[cell][]cell{}, inflows: map[cell][]cell{},
		refills: map[ast.Expr]ast.Expr{}, pinned: set[types.Type]{}, shared: set[ast.Expr]{}, lentDuring: set[ast.Expr]{},
	}
	g.findSites()
	for e := range each[ast.Expr](g) {
		if !g.isValue(e) {
			continue
		}
		if g.isAddressed(e) {
			g.followAddress(e)
		}
		if parent, ok := g.parent[e].(ast.Expr); ok && g.operandOf(parent) == e {
			continue
		}
		for nth, t := range g.resultTypes(e) {
			if carriesSlices(t) {
				g.followSlices(e, nth, t)
			} else if isReference(t) {
				g.addFlow(g.sourcesOf(g.chainOf(e).root, nth), g.destinationOf(e, nth).cells)
			}
		}
	}
	for loop := range each[*ast.RangeStmt](g) {
		g.followRange(loop)
	}
	for call := range each[*ast.CallExpr](g) {
		g.followElements(call)
		g.followTest(call)
	}
}

// addressHolders is where a pointer to e goes.
func (g *game) addressHolders(e ast.Expr) []cell {
	if parent := g.parent[e]; !is[*ast.SelectorExpr](parent) {
		e = parent.(ast.Expr)
	}
	return g.holdersOf(e, 0)
}

// followAddress lets a pointer into something count as a holder of that thing.
func (g *game) followAddress(e ast.Expr) {
	container, to := g.baseOf(g.outermost(e)), g.addressHolders(e)
	if container == nil {
		return
	}
	from := g.originsOf(container)
	g.addFlow(from, to)
	if t := g.typeOf(container); isSlice(t) {
		g.loans = append(g.loans, loan{at: e, t: t, from: from, to: to, kind: element})
	}
}

func (g *game) followSlices(e ast.Expr, nth int, t types.Type) {
	c := g.chainOf(e)
	from, to := g.sourcesOf(c.root, nth), g.holdersOf(e, nth)
	if len(from) == 0 || g.isAddressed(e) || g.isOnlyRead(e, c) || g.isRefill(e) {
		return
	}
	g.addFlow(from, to)
	if g.isHandedOver(e, c) {
		return
	}
	if c.overwrites {
		g.refuseOverwrite(e, c.root)
		return
	}
	l := loan{at: e, t: t, from: from, to: to, advice: g.unsharing(e)}
	switch {
	case c.resizes:
		l.kind, g.shared[e] = view, true
	case is[*ast.RangeStmt](to[0].holder):
		l.kind = ranging
	}
	g.addLoan(l)
}

// addLoan takes a struct or an array for the slices inside it.
func (g *game) addLoan(l loan) {
	if isSlice(l.t) {
		g.loans = append(g.loans, l)
		return
	}
	for inside, t := range g.cellsInside(l.t) {
		if isSlice(t) {
			g.loans = append(g.loans, loan{at: l.at, t: t, from: []cell{inside}, to: l.to, advice: l.advice})
		}
	}
}

func (g *game) followRange(loop *ast.RangeStmt) {
	if container := g.typeOf(loop.X); !isBlank(loop.Value) && elementType(container) != nil {
		g.handOut(container, loan{at: loop.Value, to: g.placeDestination(loop.Value).cells,
			advice: "Range over the indexes alone, and reach each element as " + spelt(loop.X) + "[i]."})
	}
}

func (g *game) followTest(call *ast.CallExpr) {
	if g.testOf(call) != nil {
		g.handOut(g.typeOf(call.Args[0]), loan{at: call.Args[0], to: g.parameterCells(call, 0),
			advice: "Write it as a loop over the indexes."})
	}
}

// handOut follows each element of a container to the holders in a loan.
func (g *game) handOut(container types.Type, l loan) {
	l.t, l.from = elementType(container), []cell{g.elementCell(container)}
	g.addFlow(l.from, l.to)
	if carriesSlices(l.t) {
		g.addLoan(l)
	}
}

// followElements sees to the calls that copy elements which have slices inside them.
func (g *game) followElements(call *ast.CallExpr) {
	name := g.builtIn(call)
	if name != "copy" && name != "slices.Clone" && (!call.Ellipsis.IsValid() || g.resizedBy(call) == nil) {
		return
	}
	source := call.Args[len(call.Args)-1]
	if t := elementType(g.typeOf(source)); t != nil && carriesSlices(t) {
		elements := []cell{g.elementCell(g.typeOf(source))}
		const advice = "This copies the outer slice only. Copy it in a loop, with a slices.Clone of each slice inside."
		g.addLoan(loan{at: source, t: t, from: elements, to: elements, advice: advice})
	}
}
