// Package effects finds what each piece of a game reads and changes, and where the order of evaluation could show.
package effects

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// A Set is what running some code may do, in the functions that it calls too.
// The variables that it declares for itself do not count.
type Set struct {
	Reads, Writes collect.Set[cell.Cell]
	Stores        map[ast.Expr]store      // the writes one by one, by the place or the call that makes each
	Replaces      collect.Set[types.Type] // shapes of the structs and arrays that are assigned as a whole
	Resizes       collect.Set[ast.Expr]   // appends, reslicings and their like
	acts          bool                    // uses the board or prints
}

// A store is one write.
type store struct {
	Cells   collect.Set[cell.Cell]
	Through ast.Expr // the slice, map or pointer that leads to them, or nil for a variable
}

func newSet() *Set {
	return &Set{
		Reads: collect.Set[cell.Cell]{}, Writes: collect.Set[cell.Cell]{}, Stores: map[ast.Expr]store{},
		Replaces: collect.Set[types.Type]{}, Resizes: collect.Set[ast.Expr]{},
	}
}

func (e *Set) addStore(at ast.Expr, s store) {
	e.Stores[at] = s
	e.Writes.AddAll(s.Cells)
}

// Union is all that any of the sets has.
func (a *Analysis) Union(sets []*Set) *Set {
	all := newSet()
	for _, other := range collect.Distinct(sets) {
		a.src.Spend(1 + 4*(len(other.Reads)+len(other.Writes)+len(other.Stores)+len(other.Replaces)+len(other.Resizes)))
		all.add(other)
	}
	return all
}

func (e *Set) add(other *Set) {
	e.Reads.AddAll(other.Reads)
	e.Writes.AddAll(other.Writes)
	maps.Copy(e.Stores, other.Stores)
	e.Replaces.AddAll(other.Replaces)
	e.Resizes.AddAll(other.Resizes)
	e.acts = e.acts || other.acts
}

// An Analysis is what is known about who changes what.
type Analysis struct {
	src   *tree.Package
	game  *reach.Game
	cells *cell.Map

	Modified  collect.Set[*types.Var] // changed after its declaration, in whole or in part, or pointed to
	Summaries map[*reach.Function]*Set

	mutated     collect.Set[types.Type] // shapes of what is changed in place or pointed to
	borrowsFrom collect.Set[*types.Var] // pointers and slices that may lead to something older than themselves
	cache       map[ast.Node]*Set
}

func Analyse(src *tree.Package, game *reach.Game, cells *cell.Map) *Analysis {
	a := &Analysis{
		src: src, game: game, cells: cells, Modified: maps.Clone(game.Reassigned), Summaries: map[*reach.Function]*Set{},
		mutated: collect.Set[types.Type]{}, borrowsFrom: collect.Set[*types.Var]{}, cache: map[ast.Node]*Set{},
	}
	for n := range reach.Each[ast.Node](a.game) {
		a.noteChanges(n)
	}
	direct := map[*reach.Function]*Set{}
	for _, f := range a.game.Functions {
		direct[f], _ = a.directEffects(f.Body, f.Node)
	}
	for _, f := range a.game.Functions {
		run := collect.Reachable([]*reach.Function{f}, func(f *reach.Function) []*reach.Function {
			src.Spend(len(f.Callees))
			return f.Callees
		})
		a.Summaries[f] = a.Union(collect.Map(slices.Collect(maps.Keys(run)), func(f *reach.Function) *Set { return direct[f] }))
	}
	return a
}

func (a *Analysis) noteChanges(n ast.Node) {
	_, values := tree.Sides(n)
	for _, target := range a.src.TargetsOf(n) {
		if container := a.src.ContainerOf(target); container != nil {
			a.noteMutation(container)
		}
		v := a.src.VariableOf(target)
		isOld := func(value ast.Expr) bool { return !a.isNew(value, v) }
		if v != nil && (tree.Is[*ast.RangeStmt](n) || slices.ContainsFunc(values, isOld)) {
			a.borrowsFrom[v] = true
		}
	}
	e, ok := n.(ast.Expr)
	if !ok || a.src.IsType(e) {
		return
	}
	// Copying *p is also what makes a nil p fail.
	if tree.Is[*ast.StarExpr](e) || a.IsAddressed(e) {
		a.noteMutation(e)
	}
}

func (a *Analysis) noteMutation(e ast.Expr) {
	a.mutated[a.cells.Shape(kind.Dereferenced(a.src.TypeOf(e)))] = true
	if v := a.src.VariableOf(a.src.Outermost(e)); v != nil && kind.IsAggregate(v.Type()) {
		a.Modified[v] = true
	}
}

// IsAddressed reports whether the game points to e: by &e, by calling a pointer method on it, or by slicing it.
func (a *Analysis) IsAddressed(e ast.Expr) bool {
	if !kind.IsAggregate(a.src.TypeOf(e)) || tree.Is[*ast.CompositeLit](e) {
		return false
	}
	switch parent := a.src.Parent[e].(type) {
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.SliceExpr:
		return true
	case *ast.SelectorExpr:
		method := a.game.FunctionNamed[a.src.ObjectOf(parent)]
		return method != nil && kind.IsPointer(method.Signature.Recv().Type())
	}
	return false
}

// isNew reports whether a value for v leads only to what was just made, or to what v led to before.
func (a *Analysis) isNew(value ast.Expr, v *types.Var) bool {
	if address, ok := value.(*ast.UnaryExpr); ok {
		value = address.X
		return tree.Is[*ast.CompositeLit](value)
	}
	switch a.src.BuiltIn(value) {
	case "make", "new", "slices.Clone":
		return true
	case "append":
		return a.isNew(value.(*ast.CallExpr).Args[0], v)
	}
	return tree.Is[*ast.CompositeLit](value) || a.src.IsNil(value) || a.src.VariableOf(value) == v
}

// IsMutable reports whether a value must be copied where Go copies it. If no
// part of its type is ever changed in place, all can share one Python object.
func (a *Analysis) IsMutable(t types.Type) bool {
	return a.src.HasPart(t, func(part types.Type) bool { return kind.IsAggregate(part) && a.mutated[a.cells.Shape(part)] })
}

func (a *Analysis) Of(n ast.Node) *Set {
	if a.cache[n] == nil {
		scope := n
		if _, values := tree.Sides(n); values != nil || !tree.Is[ast.Stmt](n) {
			scope = nil // what a single statement declares outlives it
		}
		found, calls := a.directEffects(n, scope)
		if len(calls) > 0 {
			found = a.Union(append(collect.Map(calls, func(f *reach.Function) *Set { return a.Summaries[f] }), found))
		}
		a.cache[n] = found
	}
	return a.cache[n]
}

// ChangesAnything reports whether it can matter when, or how often, n is run.
func (a *Analysis) ChangesAnything(n ast.Node) bool {
	found := a.Of(n)
	return found.acts || len(found.Writes) > 0
}

func (a *Analysis) directEffects(root, scope ast.Node) (found *Set, calls []*reach.Function) {
	a.src.Spend(20) // for a set that is kept
	found = newSet()
	tree.InspectBody(root, func(n ast.Node) bool {
		for _, target := range a.src.TargetsOf(n) {
			if !a.src.Declares(target) && !a.isPrivate(target, scope) {
				a.addWrite(found, target)
			}
		}
		e, ok := n.(ast.Expr)
		if !ok {
			return true
		}
		if !a.isPrivate(e, scope) {
			found.Reads.AddAll(a.readBy(e))
		}
		if a.src.ResizedBy(e) != nil {
			found.Resizes[e] = true
		}
		if call, ok := e.(*ast.CallExpr); ok {
			calls = append(calls, a.game.Callees(call)...)
			a.addLibraryEffects(found, call, scope)
		}
		return a.src.ConstantOf(e) == nil
	})
	return found, calls
}

// isPrivate reports whether a place comes into being inside scope, so that nothing outside was watching it.
func (a *Analysis) isPrivate(place ast.Expr, scope ast.Node) bool {
	whole := a.src.Outermost(place)
	if container := a.src.ContainerOf(whole); container != nil {
		return a.leadsToPrivate(container, scope)
	}
	return tree.IsDeclaredIn(a.src.VariableOf(whole), scope)
}

func (a *Analysis) leadsToPrivate(reference ast.Expr, scope ast.Node) bool {
	v := a.src.VariableOf(reference)
	return tree.IsDeclaredIn(v, scope) && !kind.IsParameter(v) && !a.borrowsFrom[v]
}

func (a *Analysis) addWrite(found *Set, target ast.Expr) {
	cells := collect.Set[cell.Cell]{}
	if c, ok := a.cells.Of(target); ok {
		cells[c] = true
	}
	if t := a.src.TypeOf(target); kind.IsAggregate(t) {
		cells.AddAll(a.cells.ContentsOf(t))
		a.addReplaced(found, t)
	}
	found.addStore(target, store{cells, a.src.BaseOf(a.src.Outermost(target))})
}

func (a *Analysis) addReplaced(found *Set, t types.Type) {
	for part := range a.src.PartsOf(t) {
		found.Replaces[a.cells.Shape(part)] = true
	}
}

// readBy is the cells that e itself reads, apart from its operands.
func (a *Analysis) readBy(e ast.Expr) collect.Set[cell.Cell] {
	cells := collect.Set[cell.Cell]{}
	c, isPlace := a.cells.Of(e)
	if isPlace {
		cells[c] = true
	}
	parent, _ := a.src.Parent[e].(ast.Expr)
	if (isPlace || tree.Is[*ast.StarExpr](e)) && kind.IsAggregate(a.src.TypeOf(e)) && a.src.ContainerOf(parent) != e && !a.IsAddressed(e) {
		cells.AddAll(a.cells.ContentsOf(a.src.TypeOf(e)))
	}
	if loop, ok := a.src.Parent[e].(*ast.RangeStmt); ok && loop.X == e {
		cells.AddAll(a.cells.ContentsOf(kind.Dereferenced(a.src.TypeOf(e))))
	}
	return cells
}

func (a *Analysis) addLibraryEffects(found *Set, call *ast.CallExpr, scope ast.Node) {
	name := a.src.BuiltIn(call)
	if name == "" && !a.src.IsConversion(call) {
		return
	}
	found.acts = found.acts || name == "panic" || strings.HasPrefix(name, "microbit.") || strings.HasPrefix(name, "fmt.Print")
	for _, argument := range call.Args {
		if t := a.src.TypeOf(argument); name != "len" || kind.IsMap(t) {
			found.Reads.AddAll(a.cells.ContentsOf(t))
		}
	}
	if rearranging[name] || a.src.ResizedBy(call) != nil && a.cells.IsWindow(a.src.TypeOf(call)) {
		if t := a.src.TypeOf(call.Args[0]); kind.ElementType(t) != nil && !a.leadsToPrivate(call.Args[0], scope) {
			found.addStore(call, store{a.cells.ContentsOf(t), call.Args[0]})
			a.addReplaced(found, kind.ElementType(t))
		}
	}
}

var rearranging = collect.SetOf("copy", "clear", "delete", "slices.Reverse", "slices.Sort")

// Go makes the calls in a statement from left to right, and its compiler reads
// variables after them. Python reads as it goes, and takes an assignment's right
// side first. Where that could show, the calls are hoisted: made beforehand, one
// to a line.

// NeedsHoisting reports whether Python, working through the expressions in turn, might part from Go.
func (a *Analysis) NeedsHoisting(expressions ...ast.Expr) bool {
	read := collect.Set[cell.Cell]{}
	return slices.ContainsFunc(expressions, func(e ast.Expr) bool { return a.readsTooEarly(e, read) })
}

// readsTooEarly looks for a call that changes what has been read, and adds what e reads outside any call.
func (a *Analysis) readsTooEarly(e ast.Expr, read collect.Set[cell.Cell]) (found bool) {
	if tree.IsLogical(e) {
		return a.Of(e).Writes.Overlaps(read)
	}
	if a.src.ConstantOf(e) != nil || tree.Is[*ast.FuncLit](e) {
		return false
	}
	if a.isReordered(e) {
		return true
	}
	if a.src.IsCall(e) {
		if a.Of(e).Writes.Overlaps(read) {
			return true
		}
		read = collect.Set[cell.Cell]{}
	}
	for _, operand := range tree.OperandsOf(e) {
		found = found || a.readsTooEarly(operand, read)
	}
	read.AddAll(a.readBy(e))
	if a.src.BuiltIn(a.src.Parent[e]) != "" && a.src.IsValue(e) {
		read.AddAll(a.cells.ContentsOf(a.src.TypeOf(e)))
	}
	return found
}

// isReordered reports whether the Python for e has calls that matter in another order than the Go.
func (a *Analysis) isReordered(e ast.Expr) bool {
	literal, ok := e.(*ast.CompositeLit)
	reorders := ok && (kind.IsMap(a.src.TypeOf(e)) || !slices.IsSortedFunc(a.src.EntriesOf(literal), byPlace))
	switch a.src.BuiltIn(e) {
	case "slices.Contains", "strings.Contains", "strings.Join", "copy":
		reorders = true
	}
	if !reorders {
		return false
	}
	calls := slices.DeleteFunc(slices.Collect(tree.All[*ast.CallExpr](e)), func(call *ast.CallExpr) bool { return call == e || !a.src.MayAct(call) })
	return len(calls) > 1 && a.ChangesAnything(e)
}

func byPlace(a, b tree.Entry) int {
	if a.Field != nil {
		return cmp.Compare(a.Field.Pos(), b.Field.Pos())
	}
	return a.Index - b.Index
}

// CheckOrder refuses what cannot be hoisted, because it may not be run at all.
func (a *Analysis) CheckOrder(report *tree.Report) {
	check := func(e ast.Expr) {
		if a.NeedsHoisting(e) {
			report.Refuse(e, "a call here may change something that is read beside it, and Go leaves open which comes first",
				"Make the call on a line of its own, and keep its result in a variable.")
		}
	}
	for binary := range reach.Each[*ast.BinaryExpr](a.game) {
		if tree.IsLogical(binary) {
			check(binary.X)
			check(binary.Y)
		}
	}
	for clause := range reach.Each[*ast.CaseClause](a.game) {
		for _, test := range clause.List[min(1, len(clause.List)):] {
			check(test)
		}
	}
}

// Locates reports whether assigning to one target may change which place a later one means, as in i, a[i] = 1, 2.
func (a *Analysis) Locates(earlier, later ast.Expr) bool {
	written := newSet()
	if !tree.IsBlank(earlier) {
		a.addWrite(written, earlier)
	}
	return slices.ContainsFunc(tree.OperandsOf(later), func(operand ast.Expr) bool { return a.Of(operand).Reads.Overlaps(written.Writes) })
}
