package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// effects are what running some code may do, in the functions that it calls too.
// The variables that it declares for itself do not count.
type effects struct {
	reads, writes set[cell]
	stores        map[ast.Expr]store // the writes one by one, by the place or the call that makes each
	replaces      set[types.Type]    // shapes of the structs and arrays that are assigned as a whole
	resizes       set[ast.Expr]      // appends, reslicings and their like
	acts          bool               // uses the board or prints
}

// A store is one write.
type store struct {
	cells   set[cell]
	through ast.Expr // the slice, map or pointer that leads to them, or nil for a variable
}

func newEffects() *effects {
	return &effects{
		reads: set[cell]{}, writes: set[cell]{}, stores: map[ast.Expr]store{},
		replaces: set[types.Type]{}, resizes: set[ast.Expr]{},
	}
}

func (e *effects) addStore(at ast.Expr, s store) {
	e.stores[at] = s
	e.writes.addAll(s.cells)
}

func (e *effects) add(other *effects) {
	e.reads.addAll(other.reads)
	e.writes.addAll(other.writes)
	maps.Copy(e.stores, other.stores)
	e.replaces.addAll(other.replaces)
	e.resizes.addAll(other.resizes)
	e.acts = e.acts || other.acts
}

// memory is what is known about who changes what.
type memory struct {
	slicedArrays set[types.Type] // shapes
	mutated      set[types.Type] // shapes of what is changed in place or pointed to
	modified     set[*types.Var] // changed after its declaration, in whole or in part, or pointed to
	borrowsFrom  set[*types.Var] // pointers and slices that may lead to something older than themselves
	summaries    map[*function]*effects
	cache        map[ast.Node]*effects
}

func (g *game) findEffects() {
	g.memory = memory{
		slicedArrays: set[types.Type]{}, mutated: set[types.Type]{},
		modified: maps.Clone(g.reassigned), borrowsFrom: set[*types.Var]{},
		summaries: map[*function]*effects{}, cache: map[ast.Node]*effects{},
	}
	for cut := range each[*ast.SliceExpr](g) {
		if array := dereferenced(g.typeOf(cut.X)); isArray(array) {
			g.slicedArrays[g.shape(array)] = true
		}
	}
	for n := range each[ast.Node](g) {
		g.noteChanges(n)
	}
	direct := map[*function]*effects{}
	for _, f := range g.functions {
		direct[f], _ = g.directEffects(f.body, f.node)
	}
	for _, f := range g.functions {
		g.summaries[f] = newEffects()
		for callee := range reachable([]*function{f}, func(f *function) []*function { return f.callees }) {
			g.summaries[f].add(direct[callee])
		}
	}
}

func (g *game) noteChanges(n ast.Node) {
	_, values := sides(n)
	for _, target := range g.targetsOf(n) {
		if container := g.containerOf(target); container != nil {
			g.noteMutation(container)
		}
		v := g.variableOf(target)
		isOld := func(value ast.Expr) bool { return !g.isNew(value, v) }
		if v != nil && (is[*ast.RangeStmt](n) || slices.ContainsFunc(values, isOld)) {
			g.borrowsFrom[v] = true
		}
	}
	e, ok := n.(ast.Expr)
	if !ok || g.isType(e) {
		return
	}
	// Copying *p is also what makes a nil p fail.
	if is[*ast.StarExpr](e) || g.isAddressed(e) {
		g.noteMutation(e)
	}
}

func (g *game) noteMutation(e ast.Expr) {
	g.mutated[g.shape(dereferenced(g.typeOf(e)))] = true
	if v := g.variableOf(g.outermost(e)); v != nil && isAggregate(v.Type()) {
		g.modified[v] = true
	}
}

// isAddressed reports whether the game points to e: by &e, by calling a pointer method on it, or by slicing it.
func (g *game) isAddressed(e ast.Expr) bool {
	if !isAggregate(g.typeOf(e)) || is[*ast.CompositeLit](e) {
		return false
	}
	switch parent := g.parent[e].(type) {
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.SliceExpr:
		return true
	case *ast.SelectorExpr:
		method := g.functionNamed[g.objectOf(parent)]
		return method != nil && isPointer(method.signature.Recv().Type())
	}
	return false
}

// isNew reports whether a value for v leads only to what was just made, or to what v led to before.
func (g *game) isNew(value ast.Expr, v *types.Var) bool {
	if address, ok := value.(*ast.UnaryExpr); ok {
		value = address.X
		return is[*ast.CompositeLit](value)
	}
	switch g.builtIn(value) {
	case "make", "new", "slices.Clone":
		return true
	case "append":
		return g.isNew(value.(*ast.CallExpr).Args[0], v)
	}
	return is[*ast.CompositeLit](value) || g.isNil(value) || g.variableOf(value) == v
}

// isMutable reports whether a value must be copied where Go copies it. If no
// part of its type is ever changed in place, all can share one Python object.
func (g *game) isMutable(t types.Type) bool {
	return hasPart(t, func(part types.Type) bool { return isAggregate(part) && g.mutated[g.shape(part)] })
}

func (g *game) effectsOf(n ast.Node) *effects {
	if g.cache[n] == nil {
		scope := n
		if _, values := sides(n); values != nil || !is[ast.Stmt](n) {
			scope = nil // what a single statement declares outlives it
		}
		found, calls := g.directEffects(n, scope)
		for _, callee := range calls {
			found.add(g.summaries[callee])
		}
		g.cache[n] = found
	}
	return g.cache[n]
}

// changesAnything reports whether it can matter when, or how often, n is run.
func (g *game) changesAnything(n ast.Node) bool {
	found := g.effectsOf(n)
	return found.acts || len(found.writes) > 0
}

func (g *game) directEffects(root, scope ast.Node) (found *effects, calls []*function) {
	found = newEffects()
	inspectBody(root, func(n ast.Node) bool {
		for _, target := range g.targetsOf(n) {
			if !g.declares(target) && !g.isPrivate(target, scope) {
				g.addWrite(found, target)
			}
		}
		e, ok := n.(ast.Expr)
		if !ok {
			return true
		}
		if !g.isPrivate(e, scope) {
			found.reads.addAll(g.readBy(e))
		}
		if g.resizedBy(e) != nil {
			found.resizes[e] = true
		}
		if call, ok := e.(*ast.CallExpr); ok {
			calls = append(calls, g.callees(call)...)
			g.addLibraryEffects(found, call, scope)
		}
		return g.constantOf(e) == nil
	})
	return found, calls
}

// isPrivate reports whether a place comes into being inside scope, so that nothing outside was watching it.
func (g *game) isPrivate(place ast.Expr, scope ast.Node) bool {
	whole := g.outermost(place)
	if container := g.containerOf(whole); container != nil {
		return g.leadsToPrivate(container, scope)
	}
	return isDeclaredIn(g.variableOf(whole), scope)
}

func (g *game) leadsToPrivate(reference ast.Expr, scope ast.Node) bool {
	v := g.variableOf(reference)
	return isDeclaredIn(v, scope) && !isParameter(v) && !g.borrowsFrom[v]
}

func (g *game) addWrite(found *effects, target ast.Expr) {
	cells := set[cell]{}
	if c, ok := g.cellOf(target); ok {
		cells[c] = true
	}
	if t := g.typeOf(target); isAggregate(t) {
		cells.addAll(g.contentsOf(t))
		g.addReplaced(found, t)
	}
	found.addStore(target, store{cells, g.baseOf(g.outermost(target))})
}

func (g *game) addReplaced(found *effects, t types.Type) {
	for part := range partsOf(t) {
		found.replaces[g.shape(part)] = true
	}
}

// readBy is the cells that e itself reads, apart from its operands.
func (g *game) readBy(e ast.Expr) set[cell] {
	cells := set[cell]{}
	c, isPlace := g.cellOf(e)
	if isPlace {
		cells[c] = true
	}
	parent, _ := g.parent[e].(ast.Expr)
	if (isPlace || is[*ast.StarExpr](e)) && isAggregate(g.typeOf(e)) && g.containerOf(parent) != e && !g.isAddressed(e) {
		cells.addAll(g.contentsOf(g.typeOf(e)))
	}
	if loop, ok := g.parent[e].(*ast.RangeStmt); ok && loop.X == e {
		cells.addAll(g.contentsOf(dereferenced(g.typeOf(e))))
	}
	return cells
}

func (g *game) addLibraryEffects(found *effects, call *ast.CallExpr, scope ast.Node) {
	name := g.builtIn(call)
	if name == "" && !g.isConversion(call) {
		return
	}
	found.acts = found.acts || name == "panic" || strings.HasPrefix(name, "microbit.") || strings.HasPrefix(name, "fmt.Print")
	for _, argument := range call.Args {
		if t := g.typeOf(argument); name != "len" || isMap(t) {
			found.reads.addAll(g.contentsOf(t))
		}
	}
	switch name {
	case "copy", "clear", "delete", "slices.Reverse", "slices.Sort":
		if t := g.typeOf(call.Args[0]); !g.leadsToPrivate(call.Args[0], scope) {
			found.addStore(call, store{g.contentsOf(t), call.Args[0]})
			g.addReplaced(found, elementType(t))
		}
	}
}

// mayAct reports whether n is a call that might do more than give a value.
func (g *game) mayAct(n ast.Node) bool {
	name := g.builtIn(n)
	return g.isCall(n) && (name == "" || name == "copy" || g.testOf(n) != nil || strings.HasPrefix(name, "microbit."))
}
