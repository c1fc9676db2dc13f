package translator

import (
	"go/ast"
	"go/types"
	"slices"

	"bitcade/internal/translator/py"
)

// A V1 has stack for only six Python functions at once, which ordinary games
// exceed. In such a game the functions near the top become generators, whose
// frames are on the heap: each yields the call that it wants made, and one
// support function makes them all.
const (
	v1Depth = 6

	// plainDepth is what is left for ordinary calls under that function and a generator.
	plainDepth = 3

	endless = 1 << 20
)

// depthsOfCalls says for each function how much stack it may need, counted in functions.
func (g *game) depthsOfCalls() map[*function]int {
	depths := map[*function]int{}
	var depthOf func(*function) int
	depthOf = func(f *function) int {
		if depths[f] == 0 {
			depths[f] = endless // as seen from a recursion
			depths[f] = 1 + slices.Max(append(mapped(f.callees, depthOf), g.hiddenDepth(f)))
			if slices.ContainsFunc(f.calls, func(call *ast.CallExpr) bool { return g.testOf(call) != nil }) {
				depths[f]++ // for the support function that calls it
			}
		}
		return depths[f]
	}
	for _, f := range g.functions {
		depthOf(f)
	}
	return depths
}

// hiddenDepth allows for the support functions and comprehensions in a function's Python.
func (g *game) hiddenDepth(f *function) int {
	if contains(f.body, func(e ast.Expr) bool {
		switch g.builtIn(e) {
		case saveNumber, "copy", "slices.Delete", "slices.Insert":
			return true
		}
		return nestingOf(g.typeOf(e)) > 2 || isMap(g.typeOf(e))
	}) {
		return 2
	}
	return 1
}

func nestingOf(t types.Type) int {
	if !isAggregate(t) {
		return 0
	}
	return 1 + slices.Max(append(mapped(componentsOf(t), nestingOf), 0))
}

// deepest is the most stack that the game may need when its structs are lists.
func (g *game) deepest() (depth int) {
	for _, d := range g.depthsOfCalls() {
		depth = max(depth, d)
	}
	return depth
}

// classDepth is the further stack that it may take to make, copy or compare objects.
func (g *game) classDepth() (depth int) {
	for definition := range each[*ast.StructType](g) {
		depth = max(depth, 1+nestingOf(g.typeOf(definition)))
	}
	return depth
}

// generatorsOver picks the functions that need more than the given depth.
func (g *game) generatorsOver(depth int) set[*function] {
	var deep []*function
	for f, needed := range g.depthsOfCalls() {
		if needed > depth {
			deep = append(deep, f)
		}
	}
	// Only a generator can yield a call, and one call may be of any function value of its type.
	return reachable(deep, func(generator *function) []*function {
		return slices.DeleteFunc(slices.Clone(g.functions), func(f *function) bool {
			isPeer := f.isValue && generator.isValue && types.Identical(f.signature, generator.signature)
			return !isPeer && !slices.Contains(f.callees, generator)
		})
	})
}

// resultOf gives the result of a call, which for a generator has yet to be run.
func (e *emitter) resultOf(call py.Expr, callees ...*function) py.Expr {
	switch {
	case !e.areGenerators(callees):
		return call
	case e.function == nil:
		return e.support("run_calls", call)
	}
	e.yields = true
	return py.Yield(call)
}

// areGenerators takes the functions that one call may run, which are all generators if any is.
func (e *emitter) areGenerators(callees []*function) bool {
	return len(callees) > 0 && e.generators[callees[0]]
}
