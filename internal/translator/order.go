package translator

import (
	"cmp"
	"go/ast"
	"maps"
	"slices"

	"bitcade/internal/translator/py"
)

// Go makes the calls in a statement from left to right, and its compiler reads
// variables after them. Python reads as it goes, and takes an assignment's right
// side first. Where that could show, the calls are hoisted: made beforehand, one
// to a line.

// needsHoisting reports whether Python, working through the expressions in turn, might part from Go.
func (g *game) needsHoisting(expressions ...ast.Expr) bool {
	read := set[cell]{}
	return slices.ContainsFunc(expressions, func(e ast.Expr) bool { return g.readsTooEarly(e, read) })
}

// readsTooEarly looks for a call that changes what has been read, and adds what e reads outside any call.
func (g *game) readsTooEarly(e ast.Expr, read set[cell]) (found bool) {
	if isLogical(e) {
		return g.effectsOf(e).writes.overlaps(read)
	}
	if g.constantOf(e) != nil || is[*ast.FuncLit](e) {
		return false
	}
	if g.isReordered(e) {
		return true
	}
	if g.isCall(e) {
		if g.effectsOf(e).writes.overlaps(read) {
			return true
		}
		read = set[cell]{}
	}
	for _, operand := range operandsOf(e) {
		found = found || g.readsTooEarly(operand, read)
	}
	read.addAll(g.readBy(e))
	if g.builtIn(g.parent[e]) != "" && g.isValue(e) {
		read.addAll(g.contentsOf(g.typeOf(e)))
	}
	return found
}

// isReordered reports whether the Python for e has calls that matter in another order than the Go.
func (g *game) isReordered(e ast.Expr) bool {
	literal, ok := e.(*ast.CompositeLit)
	reorders := ok && (isMap(g.typeOf(e)) || !slices.IsSortedFunc(g.entriesOf(literal), byPlace))
	switch g.builtIn(e) {
	case "slices.Contains", "strings.Contains", "strings.Join", "copy":
		reorders = true
	}
	if !reorders {
		return false
	}
	calls := slices.DeleteFunc(slices.Collect(all[*ast.CallExpr](e)), func(call *ast.CallExpr) bool { return call == e || !g.mayAct(call) })
	return len(calls) > 1 && g.changesAnything(e)
}

func byPlace(a, b entry) int {
	if a.field != nil {
		return cmp.Compare(a.field.Pos(), b.field.Pos())
	}
	return a.index - b.index
}

// checkOrder refuses what cannot be hoisted, because it may not be run at all.
func (g *game) checkOrder() {
	for binary := range each[*ast.BinaryExpr](g) {
		for _, operand := range []ast.Expr{binary.X, binary.Y} {
			if isLogical(binary) {
				g.checkUnhoistable(operand)
			}
		}
	}
	for clause := range each[*ast.CaseClause](g) {
		for _, test := range clause.List[min(1, len(clause.List)):] {
			g.checkUnhoistable(test)
		}
	}
}

func (g *game) checkUnhoistable(e ast.Expr) {
	if g.needsHoisting(e) {
		g.refuse(e, "a call here may change something that is read beside it, and Go leaves open which comes first",
			"Make the call on a line of its own, and keep its result in a variable.")
	}
}

// hoist makes the calls in the expressions, all but last, and notes where their results are.
func (e *emitter) hoist(last ast.Expr, expressions ...ast.Expr) {
	for _, expression := range expressions {
		if e.constantOf(expression) != nil || is[*ast.FuncLit](expression) {
			continue
		}
		if !isLogical(expression) {
			e.hoist(last, operandsOf(expression)...)
		}
		if expression != last && (e.isCall(expression) || isLogical(expression) && contains(expression, e.isCall)) {
			e.hoisted[expression] = e.keep("result", e.expression(expression))
		}
	}
}

// keep puts a value in a temporary variable.
func (e *emitter) keep(name string, value py.Expr) py.Expr {
	kept := e.temporary(name)
	e.write(py.Assign(kept, value))
	return kept
}

// prepare hoists the calls in some expressions, if they need it.
func (e *emitter) prepare(expressions ...ast.Expr) {
	if !e.needsHoisting(expressions...) {
		return
	}
	var last ast.Expr
	if len(expressions) == 1 {
		last = expressions[0]
	}
	e.hoist(last, expressions...)
}

// standalone translates an expression that is no part of another, such as a condition.
func (e *emitter) standalone(expression ast.Expr) py.Expr {
	e.prepare(expression)
	return e.expression(expression)
}

// release forgets the temporaries that were made after the first count.
func (e *emitter) release(count int) {
	gone := setOf(e.temporaries[count:]...)
	e.temporaries = e.temporaries[:count]
	maps.DeleteFunc(e.hoisted, func(_ ast.Expr, kept py.Expr) bool { return gone[kept.String()] })
}

// temporary names a variable that lasts until the current statement ends.
func (e *emitter) temporary(wanted string) py.Expr {
	name := e.unusedName(wanted)
	e.temporaries = append(e.temporaries, name)
	return py.Name(name)
}

func (e *emitter) unusedName(wanted string) string {
	return e.names.unused(wanted, e.declaration, func(name string) bool { return slices.Contains(e.temporaries, name) || e.flags[name] })
}
