package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// statements writes a list of statements, and the comments from the place where it opens to the place where it closes.
func (e *emitter) statements(list []ast.Stmt, opens, closes token.Pos) {
	for i, s := range list {
		e.comments(opens, s.Pos())
		if deferred, ok := s.(*ast.DeferStmt); ok {
			e.deferring(deferred, func() { e.statements(list[i+1:], s.End(), closes) })
			return
		}
		start := len(e.lines)
		e.statement(s)
		if len(e.lines) > start && !tree.Is[*ast.EmptyStmt](s) {
			e.commentBeside(s.End())
		}
		// Comments inside a statement have no place inside its Python.
		for _, comment := range e.commentsBetween(s.Pos(), s.End()) {
			e.comments(comment.Pos(), comment.End())
		}
		opens = s.End()
	}
	if left := e.commentsBetween(opens, closes); len(left) > 0 {
		e.comments(opens, left[len(left)-1].End())
	}
}

// deferring writes the rest of a function, and then the call that it defers.
func (e *emitter) deferring(s *ast.DeferStmt, rest func()) {
	defer e.release(len(e.temporaries))
	e.origin = s.Pos()
	if literal, ok := s.Call.Fun.(*ast.FuncLit); ok {
		e.hoisted[literal] = e.functionLiteral(literal)
	}
	e.open(py.Compound("try"), s.End(), rest)
	e.open(quiet(py.Compound("finally")), token.NoPos, func() {
		if e.callStatement(s.Call); tree.Is[*ast.FuncLit](s.Call.Fun) {
			quiet(e.last())
		} else {
			turn(e.last())
		}
	})
}

func (e *emitter) block(b *ast.BlockStmt) { e.statements(b.List, b.Lbrace, b.Rbrace) }

func (e *emitter) statement(s ast.Stmt) {
	if s == nil {
		return
	}
	defer e.release(len(e.temporaries))
	e.origin = s.Pos()
	switch s := s.(type) {
	case *ast.AssignStmt:
		if e.Src.Operation[s] != nil {
			e.update(e.Src.Operation[s])
		} else {
			e.assign(s.Lhs, s.Rhs)
		}
	case *ast.DeclStmt:
		e.declare(s)
	case *ast.ExprStmt:
		e.callStatement(s.X.(*ast.CallExpr))
	case *ast.ReturnStmt:
		e.returnStatement(s)
	case *ast.BranchStmt:
		e.jump(s)
	case *ast.BlockStmt:
		e.block(s)
	case *ast.LabeledStmt:
		e.statement(s.Stmt)
	case *ast.IfStmt:
		e.ifChain("if", e.ifBranches(s))
	case *ast.SwitchStmt:
		e.switchStatement(s)
	case *ast.ForStmt:
		e.forLoop(s)
	case *ast.RangeStmt:
		e.rangeLoop(s)
	}
}

func (e *emitter) declare(s *ast.DeclStmt) {
	if group := s.Decl.(*ast.GenDecl); group.Tok == token.CONST && !e.Split {
		e.constantGroup(group, func(constant types.Object) bool {
			return slices.ContainsFunc(e.Game.Uses[constant], func(use *ast.Ident) bool {
				return e.isExact(use) || kind.HasInfo(e.Src.TypeOf(use), types.IsString|types.IsFloat)
			})
		})
	}
	for _, spec := range tree.VariableSpecs(s) {
		e.origin = spec.Pos()
		e.withComments(spec, func() { e.assign(tree.Sides(spec)) })
	}
}

func (e *emitter) returnStatement(s *ast.ReturnStmt) {
	e.prepare(s.Results...)
	e.write(py.Simple("return", collect.Map(s.Results, e.owned)...))
}

// hoist makes the calls in the expressions, all but last, and notes where their results are.
func (e *emitter) hoist(last ast.Expr, expressions ...ast.Expr) {
	for _, expression := range expressions {
		if e.Src.ConstantOf(expression) != nil || tree.Is[*ast.FuncLit](expression) {
			continue
		}
		if !tree.IsLogical(expression) {
			e.hoist(last, tree.OperandsOf(expression)...)
		}
		if expression != last && (e.Src.IsCall(expression) || tree.IsLogical(expression) && tree.Contains(expression, e.Src.IsCall)) {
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
	if !e.Effects.NeedsHoisting(expressions...) {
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
	e.Src.Spend(1 + len(e.hoisted))
	gone := collect.SetOf(e.temporaries[count:]...)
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
	return e.names.Unused(wanted, e.declaration, func(name string) bool {
		e.Src.Spend(6 + len(e.temporaries)/4)
		return slices.Contains(e.temporaries, name) || e.flags[name]
	})
}
