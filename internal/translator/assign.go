package translator

import (
	"go/ast"
	"slices"

	"bitcade/internal/translator/py"
)

// target gives a place to assign to.
func (e *emitter) target(x ast.Expr) py.Expr {
	if isBlank(x) {
		return py.Name("_")
	}
	if v := e.variableOf(x); v != nil {
		e.rebound[v] = true
	}
	if element, ok := x.(*ast.IndexExpr); ok {
		return e.element(element)
	}
	return e.expression(x)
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
			e.write(py.Assign(e.target(target), e.zero(e.typeOf(target))))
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
func (g *game) withoutErased(targets, values []ast.Expr) (keptTargets, keptValues []ast.Expr) {
	isBoard := func(x ast.Expr) bool { return isErased(g.typeOf(x)) }
	if len(values) != len(targets) {
		return slices.DeleteFunc(slices.Clone(targets), isBoard), values
	}
	for i, target := range targets {
		isDiscarded := isBlank(target) && g.variableOf(values[i]) != nil
		if !isBoard(target) && !isBoard(values[i]) && !isDiscarded {
			keptTargets, keptValues = append(keptTargets, target), append(keptValues, values[i])
		}
	}
	return keptTargets, keptValues
}

// prepareAssignment hoists the calls in the targets too, where Python would get to them too late.
func (e *emitter) prepareAssignment(targets, values []ast.Expr) {
	both := slices.Concat(targets, values)
	targetsCall := slices.ContainsFunc(targets, func(x ast.Expr) bool { return contains(x, e.isCall) })
	acts := slices.ContainsFunc(both, func(x ast.Expr) bool { return e.changesAnything(x) })
	if acts && targetsCall || slices.ContainsFunc(targets, e.isSetInPlace) && e.needsHoisting(both...) {
		e.hoist(nil, both...)
	} else {
		e.prepare(values...)
	}
}

func (e *emitter) assignOne(target, value ast.Expr) {
	switch {
	case is[*ast.FuncLit](value) && e.functionAt[value].object != nil:
		e.define(e.names.nameOf[e.functionAt[value].object], e.functionAt[value])
	case e.isSetInPlace(target):
		e.setInPlace(e.expression(target), e.expression(value), e.typeOf(target))
	case !e.resizeInPlace(target, value):
		e.write(py.Assign(e.target(target), e.owned(value)))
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
		e.write(py.Assign(py.Commas(mapped(targets, e.target)...), results))
		return
	}
	kept := mapped(targets, func(ast.Expr) py.Expr { return e.temporary("value") })
	e.write(py.Assign(py.Commas(kept...), results))
	for i, target := range targets {
		if e.isSetInPlace(target) {
			e.setInPlace(e.expression(target), kept[i], e.typeOf(target))
		} else {
			e.write(py.Assign(e.target(target), kept[i]))
		}
	}
}

func (e *emitter) severalValues(values []ast.Expr) py.Expr {
	lookup, ok := values[0].(*ast.IndexExpr)
	if len(values) > 1 || !ok {
		return py.Commas(mapped(values, e.owned)...)
	}
	if contains(lookup, e.mayAct) {
		e.hoist(nil, lookup)
	}
	return py.Commas(e.owned(lookup), py.Infix(e.sought(lookup.Index), "in", e.readableMap(lookup.X)))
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
	switch container := e.baseOf(target); {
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
		e.write(py.Update(e.target(target), operator, e.expression(operation.Y)))
	} else {
		e.write(py.Assign(e.target(target), e.binary(operation)))
	}
}
