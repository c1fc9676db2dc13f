package translate

import (
	"go/ast"
	"go/token"
	"slices"
)

// target gives a place to assign to.
func (e *emitter) target(x ast.Expr) code {
	if isBlank(x) {
		return atom("_")
	}
	if v := e.variableOf(x); v != nil {
		e.rebound[v] = true
	}
	if element, ok := x.(*ast.IndexExpr); ok {
		return e.element(element)
	}
	return e.expression(x)
}

func (g *game) isMapElement(x ast.Expr) bool {
	element, ok := x.(*ast.IndexExpr)
	return ok && isMap(g.typeOf(element.X))
}

// isSetInPlace reports whether a target must keep its object, because something may point to it.
func (g *game) isSetInPlace(target ast.Expr) bool {
	return is[*ast.StarExpr](target) || !isBlank(target) && !g.declares(target) && !g.isMapElement(target) && g.isPinned(g.typeOf(target))
}

// assign writes an assignment or a declaration. With no values, the targets get their zero values.
func (e *emitter) assign(targets, values []ast.Expr) {
	targets, values = e.withoutErased(targets, values)
	if len(values) == 0 {
		for _, target := range targets {
			e.write("%s = %s", e.target(target), e.zero(e.typeOf(target)))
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

func (g *game) withoutErased(targets, values []ast.Expr) (keptTargets, keptValues []ast.Expr) {
	if len(values) == 1 && len(targets) > 1 {
		return targets, values
	}
	for i, target := range targets {
		if values == nil && !isErased(g.typeOf(target)) {
			keptTargets = append(keptTargets, target)
		} else if values != nil && !isErased(g.typeOf(target)) && !isErased(g.typeOf(values[i])) && (!isBlank(target) || g.variableOf(values[i]) == nil) {
			keptTargets, keptValues = append(keptTargets, target), append(keptValues, values[i])
		}
	}
	return keptTargets, keptValues
}

func (e *emitter) prepareAssignment(targets, values []ast.Expr) {
	both := slices.Concat(targets, values)
	has := func(list []ast.Expr, matches func(ast.Node) bool) bool {
		return slices.ContainsFunc(list, func(x ast.Expr) bool { return contains(x, matches) })
	}
	acts := slices.ContainsFunc(both, func(x ast.Expr) bool { return e.changesAnything(x) })
	switch {
	case acts && has(targets, e.isCall), slices.ContainsFunc(targets, e.isSetInPlace) && e.needsHoisting(both...):
		e.hoist(nil, both...)
	default:
		e.prepare(values...)
	}
}

func (e *emitter) assignOne(target, value ast.Expr) {
	switch {
	case is[*ast.FuncLit](value) && e.functionAt[value].object != nil:
		e.define(e.nameOf[e.functionAt[value].object], e.functionAt[value])
	case e.isSetInPlace(target):
		e.setInPlace(e.expression(target), e.expression(value), e.typeOf(target))
	case !e.resizeInPlace(target, value):
		e.write("%s = %s", e.target(target), e.owned(value))
	}
}

func (e *emitter) assignSeveral(targets, values []ast.Expr) {
	results := e.severalValues(values)
	inTurn := slices.ContainsFunc(targets, e.isSetInPlace)
	for i, target := range targets {
		if slices.ContainsFunc(targets[:i], func(earlier ast.Expr) bool { return e.locates(earlier, target) }) {
			e.fixOperands(target)
		}
	}
	if !inTurn {
		e.write("%s = %s", commas(mapped(targets, e.target)), results)
		return
	}
	kept := mapped(targets, func(ast.Expr) code { return atom("%s", e.temporary("value")) })
	e.write("%s = %s", commas(kept), results)
	for i, target := range targets {
		if e.isSetInPlace(target) {
			e.setInPlace(e.expression(target), kept[i], e.typeOf(target))
		} else {
			e.write("%s = %s", e.target(target), kept[i])
		}
	}
}

func (e *emitter) severalValues(values []ast.Expr) string {
	lookup, ok := values[0].(*ast.IndexExpr)
	if len(values) > 1 || !ok {
		return commas(mapped(values, e.owned))
	}
	if contains(lookup, e.mayAct) {
		e.hoist(nil, lookup)
	}
	return commas([]code{e.owned(lookup), infix(e.expression(lookup.Index), "in", e.readableMap(lookup.X))})
}

// locates reports whether assigning to one target may change which place a later one means, as in i, a[i] = 1, 2.
func (g *game) locates(earlier, later ast.Expr) bool {
	written := newEffects()
	if !isBlank(earlier) {
		g.addWrite(written, earlier)
	}
	return slices.ContainsFunc(operandsOf(later), func(operand ast.Expr) bool { return g.effectsOf(operand).reads.overlaps(written.writes) })
}

// fixOperands works out the indexes and pointers in a target ahead of the assignment.
func (e *emitter) fixOperands(target ast.Expr) {
	container := e.containerOf(target)
	if pointer, ok := target.(*ast.StarExpr); ok {
		container = pointer.X
	}
	switch {
	case container == nil:
		return
	case isAggregate(e.typeOf(container)):
		e.fixOperands(container)
	default:
		e.hoisted[container] = e.keep("whole", e.expression(container))
	}
	if element, ok := target.(*ast.IndexExpr); ok && e.constantOf(element.Index) == nil {
		e.hoisted[element.Index] = e.keep("place", e.owned(element.Index))
	}
}

// update writes x += y and its kin.
func (e *emitter) update(operation *ast.BinaryExpr) {
	target, operator := operation.X, e.plainOperator(operation)
	isPlain := operator != "" && !e.isMapElement(target)
	if e.needsHoisting(target, operation.Y) || !isPlain && contains(target, e.mayAct) {
		e.hoist(nil, target, operation.Y)
	}
	if isPlain {
		e.write("%s %s= %s", e.target(target), operator, e.expression(operation.Y))
	} else {
		e.write("%s = %s", e.target(target), e.binary(operation))
	}
}

// resizeInPlace uses a list's own methods for `s = append(s, x)` and its kin, if no one else holds the list.
func (e *emitter) resizeInPlace(target, value ast.Expr) bool {
	_, isHoisted := e.hoisted[value]
	if isBlank(target) || isHoisted || e.resizedBy(value) == nil || e.isMapElement(target) || e.shared[value] || e.shared[e.resizedBy(value)] {
		return false
	}
	method, arguments := e.listMethod(target, value)
	if method != "" {
		e.write("%s", e.expression(target).method(method, arguments...))
	}
	return method != ""
}

func (e *emitter) listMethod(list, value ast.Expr) (method string, arguments []code) {
	if cut, ok := value.(*ast.SliceExpr); ok {
		return e.popMethod(list, cut)
	}
	x := value.(*ast.CallExpr)
	first, last, spreads := x.Args[0], x.Args[len(x.Args)-1], x.Ellipsis.IsValid()
	switch {
	case e.builtIn(x) != "append":
	case e.same(list, first) && len(x.Args) == 2 && !spreads:
		return "append", []code{e.owned(last)}
	case e.same(list, first) && !e.same(list, last):
		return "extend", []code{e.extraElements(x, 1)}
	case spreads && e.onlyElement(first) != nil && e.same(list, last) && !e.lentDuring[x]:
		return "insert", []code{number(0), e.owned(e.onlyElement(first))}
	case spreads && e.removedIndex(list, first, last) != nil:
		return "pop", []code{e.natural(e.removedIndex(list, first, last))}
	}
	return "", nil
}

func (e *emitter) popMethod(list ast.Expr, cut *ast.SliceExpr) (method string, arguments []code) {
	if !e.same(list, cut.X) {
		return "", nil
	}
	if back, ok := e.countFromEnd(list, cut.High); ok && back == 1 && cut.Low == nil {
		return "pop", nil
	}
	if cut.High == nil && e.isConstant(cut.Low, 1) {
		return "pop", []code{number(0)}
	}
	return "", nil
}

// onlyElement is the x of []T{x}, or nil.
func (g *game) onlyElement(list ast.Expr) ast.Expr {
	if literal, ok := list.(*ast.CompositeLit); ok && len(literal.Elts) == 1 && !is[*ast.KeyValueExpr](literal.Elts[0]) {
		return literal.Elts[0]
	}
	return nil
}

// removedIndex is the i of append(list[:i], list[i+1:]...), or nil.
func (g *game) removedIndex(list, first, last ast.Expr) ast.Expr {
	before, _ := first.(*ast.SliceExpr)
	after, _ := last.(*ast.SliceExpr)
	if before == nil || after == nil || before.Low != nil || after.High != nil || !g.same(list, before.X) || !g.same(list, after.X) {
		return nil
	}
	if next, ok := after.Low.(*ast.BinaryExpr); ok && next.Op == token.ADD && g.same(next.X, before.High) && g.isConstant(next.Y, 1) {
		return before.High
	}
	return nil
}
