package translator

import (
	"go/ast"
	"go/token"

	"bitcade/internal/translator/py"
)

// resizeInPlace uses a list's own methods for `s = append(s, x)` and its kin, if no one else holds the list.
func (e *emitter) resizeInPlace(target, value ast.Expr) bool {
	_, isHoisted := e.hoisted[value]
	if isBlank(target) || isHoisted || e.resizedBy(value) == nil || e.isMapElement(target) || e.shared[value] || e.shared[e.resizedBy(value)] {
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
	case e.builtIn(x) != "append":
	case e.same(list, first) && len(x.Args) == 2 && !spreads:
		return "append", []py.Expr{e.owned(last)}
	case e.same(list, first) && !e.same(list, last):
		return "extend", []py.Expr{e.extraElements(x, 1)}
	case spreads && e.onlyElement(first) != nil && e.same(list, last) && !e.lentDuring[x]:
		return "insert", []py.Expr{py.Int(0), e.owned(e.onlyElement(first))}
	case spreads && e.removedIndex(list, first, last) != nil:
		return "pop", []py.Expr{e.natural(e.removedIndex(list, first, last))}
	}
	return "", nil
}

func (e *emitter) popMethod(list ast.Expr, cut *ast.SliceExpr) (method string, arguments []py.Expr) {
	if !e.same(list, cut.X) {
		return "", nil
	}
	if back, ok := e.countFromEnd(list, cut.High); ok && back == 1 && cut.Low == nil {
		return "pop", nil
	}
	if cut.High == nil && e.isConstant(cut.Low, 1) {
		return "pop", []py.Expr{py.Int(0)}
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
