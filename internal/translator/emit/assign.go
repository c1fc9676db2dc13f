package emit

import (
	"go/ast"
	"go/token"
	"slices"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// target gives a place to assign to.
func (e *emitter) target(x ast.Expr) py.Expr {
	if tree.IsBlank(x) {
		return py.Name("_")
	}
	if v := e.Src.VariableOf(x); v != nil {
		e.rebound[v] = true
	}
	if element, ok := x.(*ast.IndexExpr); ok {
		return e.element(element)
	}
	return e.expression(x)
}

// isSetInPlace reports whether a target must keep its object, because something may point to it.
func (e *emitter) isSetInPlace(target ast.Expr) bool {
	return tree.Is[*ast.StarExpr](target) || !tree.IsBlank(target) && !e.Src.Declares(target) && !e.Src.IsMapElement(target) &&
		e.Sharing.IsPinned(e.Src.TypeOf(target))
}

// assign writes an assignment or a declaration. With no values, the targets get their zero values.
func (e *emitter) assign(targets, values []ast.Expr) {
	targets, values = e.withoutErased(targets, values)
	if len(values) == 0 {
		for _, target := range targets {
			e.write(py.Assign(e.target(target), e.zero(e.Src.TypeOf(target))))
		}
		return
	}
	e.prepareAssignment(targets, values)
	if len(targets) == 1 {
		e.assignOne(targets[0], values[0])
	} else {
		e.assignSeveral(targets, values)
	}
}

// withoutErased drops the parts of an assignment that have no Python: those of the board, and `_ = x`.
func (e *emitter) withoutErased(targets, values []ast.Expr) (keptTargets, keptValues []ast.Expr) {
	isBoard := func(x ast.Expr) bool { return kind.IsErased(e.Src.TypeOf(x)) }
	if len(values) != len(targets) {
		return slices.DeleteFunc(slices.Clone(targets), isBoard), values
	}
	for i, target := range targets {
		isDiscarded := tree.IsBlank(target) && e.Src.VariableOf(values[i]) != nil
		if !isBoard(target) && !isBoard(values[i]) && !isDiscarded {
			keptTargets, keptValues = append(keptTargets, target), append(keptValues, values[i])
		}
	}
	return keptTargets, keptValues
}

// prepareAssignment hoists the calls in the targets too, where Python would get to them too late.
func (e *emitter) prepareAssignment(targets, values []ast.Expr) {
	both := slices.Concat(targets, values)
	targetsCall := slices.ContainsFunc(targets, func(x ast.Expr) bool { return tree.Contains(x, e.Src.IsCall) })
	acts := slices.ContainsFunc(both, func(x ast.Expr) bool { return e.Effects.ChangesAnything(x) })
	if acts && targetsCall || slices.ContainsFunc(targets, e.isSetInPlace) && e.Effects.NeedsHoisting(both...) {
		e.hoist(nil, both...)
	} else {
		e.prepare(values...)
	}
}

func (e *emitter) assignOne(target, value ast.Expr) {
	switch {
	case tree.Is[*ast.FuncLit](value) && e.Game.FunctionAt[value].Object != nil:
		e.define(e.names.Of[e.Game.FunctionAt[value].Object], e.Game.FunctionAt[value])
	case e.isSetInPlace(target):
		e.setInPlace(e.expression(target), e.expression(value), e.Src.TypeOf(target))
	case !e.resizeInPlace(target, value):
		e.write(py.Assign(e.target(target), e.owned(value)))
	}
}

func (e *emitter) assignSeveral(targets, values []ast.Expr) {
	results := e.severalValues(values)
	inTurn := slices.ContainsFunc(targets, e.isSetInPlace)
	for i, target := range targets {
		if slices.ContainsFunc(targets[:i], func(earlier ast.Expr) bool { return e.Effects.Locates(earlier, target) }) {
			e.fixOperands(target)
		}
	}
	if !inTurn {
		e.write(py.Assign(py.Commas(collect.Map(targets, e.target)...), results))
		return
	}
	kept := collect.Map(targets, func(ast.Expr) py.Expr { return e.temporary("value") })
	e.write(py.Assign(py.Commas(kept...), results))
	for i, target := range targets {
		if e.isSetInPlace(target) {
			e.setInPlace(e.expression(target), kept[i], e.Src.TypeOf(target))
		} else {
			e.write(py.Assign(e.target(target), kept[i]))
		}
	}
}

func (e *emitter) severalValues(values []ast.Expr) py.Expr {
	lookup, ok := values[0].(*ast.IndexExpr)
	if len(values) > 1 || !ok {
		return py.Commas(collect.Map(values, e.owned)...)
	}
	if tree.Contains(lookup, e.Src.MayAct) {
		e.hoist(nil, lookup)
	}
	return py.Commas(e.owned(lookup), py.Infix(e.sought(lookup.Index), "in", e.readableMap(lookup.X)))
}

// fixOperands works out the indexes and pointers in a target ahead of the assignment.
func (e *emitter) fixOperands(target ast.Expr) {
	switch container := e.Src.BaseOf(target); {
	case container == nil:
		return
	case kind.IsAggregate(e.Src.TypeOf(container)):
		e.fixOperands(container)
	default:
		e.hoisted[container] = e.keep("whole", e.expression(container))
	}
	if element, ok := target.(*ast.IndexExpr); ok && e.Src.ConstantOf(element.Index) == nil {
		e.hoisted[element.Index] = e.keep("place", e.owned(element.Index))
	}
}

// update writes x += y and its kin.
func (e *emitter) update(operation *ast.BinaryExpr) {
	target, operator := operation.X, e.plainOperator(operation)
	isPlain := operator != "" && !e.Src.IsMapElement(target)
	if e.Effects.NeedsHoisting(target, operation.Y) || !isPlain && tree.Contains(target, e.Src.MayAct) {
		e.hoist(nil, target, operation.Y)
	}
	if isPlain {
		e.write(py.Update(e.target(target), operator, e.expression(operation.Y)))
	} else {
		e.write(py.Assign(e.target(target), e.binary(operation)))
	}
}

// resizeInPlace uses a list's own methods for `s = append(s, x)` and its kin, if no one else holds the list.
func (e *emitter) resizeInPlace(target, value ast.Expr) bool {
	_, isHoisted := e.hoisted[value]
	list := e.Src.ResizedBy(value)
	if tree.IsBlank(target) || isHoisted || list == nil || e.Src.IsMapElement(target) || e.Cells.IsWindow(e.Src.TypeOf(value)) || e.Sharing.Shared[value] || e.Sharing.Shared[list] {
		return false
	}
	method, arguments := e.listMethod(target, value)
	if method != "" {
		e.write(py.Do(e.expression(target).Method(method, arguments...)))
	}
	return method != ""
}

func (e *emitter) listMethod(list, value ast.Expr) (method string, arguments []py.Expr) {
	if cut, ok := value.(*ast.SliceExpr); ok {
		return e.popMethod(list, cut)
	}
	x := value.(*ast.CallExpr)
	first, last, spreads := x.Args[0], x.Args[len(x.Args)-1], x.Ellipsis.IsValid()
	switch {
	case e.Src.BuiltIn(x) != "append":
	case e.Src.Same(list, first) && len(x.Args) == 2 && !spreads:
		return "append", []py.Expr{e.owned(last)}
	case e.Src.Same(list, first) && !e.Src.Same(list, last):
		return "extend", []py.Expr{e.extraElements(x, 1)}
	case spreads && e.onlyElement(first) != nil && e.Src.Same(list, last) && !e.Sharing.LentDuring[x]:
		return "insert", []py.Expr{py.Int(0), e.owned(e.onlyElement(first))}
	case spreads && e.removedIndex(list, first, last) != nil:
		return "pop", []py.Expr{e.natural(e.removedIndex(list, first, last))}
	}
	return "", nil
}

func (e *emitter) popMethod(list ast.Expr, cut *ast.SliceExpr) (method string, arguments []py.Expr) {
	if !e.Src.Same(list, cut.X) {
		return "", nil
	}
	if back, ok := e.countFromEnd(list, cut.High); ok && back == 1 && cut.Low == nil {
		return "pop", nil
	}
	if cut.High == nil && e.Src.IsConstant(cut.Low, 1) {
		return "pop", []py.Expr{py.Int(0)}
	}
	return "", nil
}

// onlyElement is the x of []T{x}, or nil.
func (e *emitter) onlyElement(list ast.Expr) ast.Expr {
	if literal, ok := list.(*ast.CompositeLit); ok && len(literal.Elts) == 1 && !tree.Is[*ast.KeyValueExpr](literal.Elts[0]) {
		return literal.Elts[0]
	}
	return nil
}

// removedIndex is the i of append(list[:i], list[i+1:]...), or nil.
func (e *emitter) removedIndex(list, first, last ast.Expr) ast.Expr {
	before, _ := first.(*ast.SliceExpr)
	after, _ := last.(*ast.SliceExpr)
	if before == nil || after == nil || before.Low != nil || after.High != nil || !e.Src.Same(list, before.X) || !e.Src.Same(list, after.X) {
		return nil
	}
	if next, ok := after.Low.(*ast.BinaryExpr); ok && next.Op == token.ADD && e.Src.Same(next.X, before.High) && e.Src.IsConstant(next.Y, 1) {
		return before.High
	}
	return nil
}
