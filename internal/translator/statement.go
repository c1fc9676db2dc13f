package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"bitcade/internal/translator/py"
)

// statements writes a list of statements, and the comments from the place where it opens to the place where it closes.
func (e *emitter) statements(list []ast.Stmt, opens, closes token.Pos) {
	for _, s := range list {
		e.comments(opens, s.Pos())
		start := len(e.writer.lines)
		e.statement(s)
		if len(e.writer.lines) > start && !is[*ast.EmptyStmt](s) {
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

func (e *emitter) block(b *ast.BlockStmt) { e.statements(b.List, b.Lbrace, b.Rbrace) }

func (e *emitter) statement(s ast.Stmt) {
	if s == nil {
		return
	}
	defer e.release(len(e.temporaries))
	e.origin = s.Pos()
	switch s := s.(type) {
	case *ast.AssignStmt:
		if e.operation[s] != nil {
			e.update(e.operation[s])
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
	if group := s.Decl.(*ast.GenDecl); group.Tok == token.CONST && !e.split {
		e.constantGroup(group, func(constant types.Object) bool {
			return slices.ContainsFunc(e.uses[constant], func(use *ast.Ident) bool { return e.isExact(use) || isString(e.typeOf(use)) })
		})
	}
	for _, spec := range variableSpecs(s) {
		e.origin = spec.Pos()
		e.commentsAbove(spec)
		e.assign(sides(spec))
		e.commentBeside(spec.End())
	}
}

func (e *emitter) returnStatement(s *ast.ReturnStmt) {
	e.prepare(s.Results...)
	e.write(py.Simple("return", mapped(s.Results, e.owned)...))
}
