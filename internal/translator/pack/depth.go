package pack

import (
	"go/ast"
	"go/types"
	"slices"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/emit"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// A V1 has stack for only six Python functions at once, which ordinary games
// exceed. In such a game the functions near the top become generators, whose
// frames are on the heap: each yields the call that it wants made, and one
// support function makes them all.
const (
	v1Depth = 6

	// plainDepth is what is left for ordinary calls under that function and a generator.
	plainDepth = 3

	// A closure's call takes half as much again: a V1 has stack for four.
	closureDepth = 1.5

	endless = 1 << 20
)

// depthsOfCalls says for each function how much stack it may need, counted in functions.
func depthsOfCalls(facts emit.Facts) map[*reach.Function]float64 {
	depths := map[*reach.Function]float64{}
	var depthOf func(*reach.Function) float64
	depthOf = func(f *reach.Function) float64 {
		if depths[f] == 0 {
			depths[f] = endless // as seen from a recursion
			depths[f] = ownDepth(facts, f) + slices.Max(append(collect.Map(f.Callees, depthOf), hiddenDepth(facts, f)))
			if slices.ContainsFunc(f.Calls, func(call *ast.CallExpr) bool { return facts.Src.TestOf(call) != nil }) {
				depths[f]++ // for the support function that calls it
			}
		}
		return depths[f]
	}
	for _, f := range facts.Game.Functions {
		depthOf(f)
	}
	return depths
}

func ownDepth(facts emit.Facts, f *reach.Function) float64 {
	if f.Outer == nil {
		return 1
	}
	facts.Src.Scan(f.Body)
	if tree.Contains(f.Body, func(name *ast.Ident) bool {
		v := facts.Src.VariableOf(name)
		return facts.Game.Captured[v] && !tree.IsDeclaredIn(v, f.Node) && !kind.IsErased(v.Type())
	}) {
		return closureDepth
	}
	return 1
}

// hiddenDepth allows for the support functions and comprehensions in a function's Python.
func hiddenDepth(facts emit.Facts, f *reach.Function) float64 {
	if tree.Contains(f.Body, func(e ast.Expr) bool { return facts.Cells.IsWindow(facts.Src.TypeOf(e)) }) {
		return 3
	}
	if tree.Contains(f.Body, func(e ast.Expr) bool {
		switch facts.Src.BuiltIn(e) {
		case "fmt.Printf", "fmt.Sprintf":
			return slices.ContainsFunc(e.(*ast.CallExpr).Args, func(x ast.Expr) bool { return kind.IsFloat(facts.Src.TypeOf(x)) })
		case tree.SaveNumber, "copy", "slices.Delete", "slices.Insert":
			return true
		}
		return nestingOf(facts.Src, facts.Src.TypeOf(e)) > 2 || kind.IsMap(facts.Src.TypeOf(e))
	}) {
		return 2
	}
	return 1
}

func nestingOf(src *tree.Package, t types.Type) int {
	if !kind.IsAggregate(t) {
		return 0
	}
	return 1 + slices.Max(append(collect.Map(src.ComponentsOf(t), func(part types.Type) int { return nestingOf(src, part) }), 0))
}

// classDepth is the further stack that it may take to make, copy or compare objects.
func classDepth(facts emit.Facts) (depth int) {
	for definition := range reach.Each[*ast.StructType](facts.Game) {
		if spec, ok := facts.Src.Parent[definition].(*ast.TypeSpec); !ok || spec.Name.Name != kind.BoxName {
			depth = max(depth, 1+nestingOf(facts.Src, facts.Src.TypeOf(definition)))
		}
	}
	return depth
}

// GeneratorsOver picks the functions that need more than the given depth.
func GeneratorsOver(facts emit.Facts, depth int) collect.Set[*reach.Function] {
	depths := depthsOfCalls(facts)
	deep := collect.Filter(facts.Game.Functions, func(f *reach.Function) bool { return depths[f] > float64(depth) })
	// Only a generator can yield a call, and one call may be of any function value of its type.
	return collect.Reachable(deep, func(generator *reach.Function) []*reach.Function {
		return collect.Filter(facts.Game.Functions, func(f *reach.Function) bool {
			isPeer := f.IsValue && generator.IsValue && facts.Src.Identical(f.Signature, generator.Signature)
			facts.Src.Spend(1 + len(f.Callees)/16)
			return isPeer || slices.Contains(f.Callees, generator)
		})
	})
}
