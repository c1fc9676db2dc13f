package translator

import (
	"go/ast"
	"go/types"
	"slices"
)

// isRefill matches the s[:0] of Go's way to filter a slice in place:
//
//	kept := s[:0]
//	for _, x := range s {
//		if … {
//			kept = append(kept, x)
//		}
//	}
//	s = kept
//
// The appends only ever overwrite what the loop has passed, so kept can be a new list.
func (g *game) isRefill(e ast.Expr) bool {
	targets, _ := sides(g.parent[e])
	if !g.isEmptied(e) || len(targets) != 1 || !g.isLocal(g.variableOf(targets[0])) {
		return false
	}
	kept, original := g.variableOf(targets[0]), e.(*ast.SliceExpr).X
	loop, ok := g.nextConcerning(g.parent[e], original, targets[0]).(*ast.RangeStmt)
	if !ok || !g.same(loop.X, original) || !g.givesBack(g.nextConcerning(loop, original), kept, original) {
		return false
	}
	refill := g.onlyAppend(loop, kept)
	if refill == nil || !g.isLeftAlone(loop, refill) {
		return false
	}
	g.refills[refill] = original
	return true
}

// isEmptied matches s[:0].
func (g *game) isEmptied(e ast.Expr) bool {
	cut, ok := e.(*ast.SliceExpr)
	return ok && cut.Low == nil && g.isConstant(cut.High, 0) && isSlice(g.typeOf(cut.X))
}

func (g *game) isRefillLoop(loop *ast.RangeStmt) bool {
	return contains(loop.Body, func(call *ast.CallExpr) bool {
		return g.refills[call] != nil && enclosing[*ast.RangeStmt](g, call) == loop
	})
}

// givesBack matches `original = kept`, and `return kept` where the original is a local variable.
func (g *game) givesBack(statement ast.Stmt, kept *types.Var, original ast.Expr) bool {
	if result, ok := statement.(*ast.ReturnStmt); ok {
		v := g.variableOf(original)
		return g.isLocal(v) && !contains(result, func(name *ast.Ident) bool { return g.variableOf(name) == v })
	}
	targets, values := sides(statement)
	return len(targets) == 1 && len(values) == 1 && g.same(targets[0], original) && g.variableOf(values[0]) == kept
}

// onlyAppend finds a loop's one mention of kept, if that is `kept = append(kept, x)`, at most once a turn.
func (g *game) onlyAppend(loop *ast.RangeStmt, kept *types.Var) *ast.CallExpr {
	uses := slices.DeleteFunc(slices.Clone(g.uses[kept]), func(use *ast.Ident) bool { return !g.isInside(use, loop) })
	if len(uses) != 2 || g.builtIn(g.parent[uses[1]]) != "append" {
		return nil
	}
	call := g.parent[uses[1]].(*ast.CallExpr)
	if len(call.Args) != 2 || call.Ellipsis.IsValid() || g.parent[call] != g.parent[uses[0]] {
		return nil
	}
	for n := g.parent[call]; n != loop; n = g.parent[n] {
		if isLoop(n) {
			return nil
		}
	}
	return call
}

// isLeftAlone reports whether a loop runs to its end, and sees nothing of its slice but the current element.
func (g *game) isLeftAlone(loop *ast.RangeStmt, refill *ast.CallExpr) bool {
	original, _ := g.cellOf(loop.X)
	return !contains(loop.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			return true
		case *ast.BranchStmt:
			return n.Label != nil && !g.isInside(g.jumpTarget(n), loop)
		case *ast.CallExpr:
			return g.calleesRead(n, original)
		case ast.Expr:
			if c, ok := g.cellOf(n); ok && c == original {
				current, ok := g.parent[n].(*ast.IndexExpr)
				key := g.variableOf(loop.Key)
				return !ok || key == nil || g.variableOf(current.Index) != key || g.reassigned[key] || n.Pos() > refill.End()
			}
		}
		return false
	})
}
