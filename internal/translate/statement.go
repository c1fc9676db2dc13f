package translate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// statements writes a list of statements, and the comments from the place where it opens to the place where it closes.
func (e *emitter) statements(list []ast.Stmt, opens, closes token.Pos) {
	for _, s := range list {
		e.comments(opens, s.Pos())
		start := len(e.lines)
		e.statement(s)
		if len(e.lines) > start && !is[*ast.EmptyStmt](s) {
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

// header writes the line that opens a block.
func (e *emitter) header(b *ast.BlockStmt, format string, args ...any) {
	e.write(format, args...)
	e.commentBeside(b.Lbrace)
}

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
		e.chain(e.ifBranches(s))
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
	if len(s.Results) == 0 {
		e.write("return")
		return
	}
	e.prepare(s.Results...)
	e.write("return %s", commas(mapped(s.Results, e.owned)))
}

// A branch is one arm of an if or a switch.
type branch struct {
	at        ast.Node
	opens     token.Pos
	condition func() code // nil for the else; it may write what must come first
	body      func()
}

func (e *emitter) ifBranches(s *ast.IfStmt) []branch {
	first := branch{s, s.Body.Lbrace, func() code {
		e.statement(s.Init)
		return e.whole(s.Cond)
	}, func() { e.block(s.Body) }}
	switch otherwise := s.Else.(type) {
	case *ast.IfStmt:
		return append([]branch{first}, e.ifBranches(otherwise)...)
	case *ast.BlockStmt:
		return []branch{first, {otherwise, otherwise.Lbrace, nil, func() { e.block(otherwise) }}}
	}
	return []branch{first}
}

// chain writes if, elif and else. A condition with statements before it needs an else of its own.
func (e *emitter) chain(branches []branch) {
	defer func(depth int) { e.depth = depth }(e.depth)
	for i, b := range branches {
		e.origin = b.at.Pos()
		if b.condition == nil && i == 0 {
			b.body()
			return
		}
		opening := "else:"
		if b.condition != nil {
			var condition code
			before := e.aside(func() { condition = b.condition() })
			if opening = "if " + condition.text + ":"; i > 0 && len(before) == 0 {
				opening = "el" + opening
			} else if i > 0 {
				e.write("else:")
				e.depth++
			}
			e.place(before)
		}
		e.write("%s", opening)
		e.commentBeside(b.opens)
		e.indented(b.body)
	}
}

func (e *emitter) switchStatement(s *ast.SwitchStmt) {
	e.statement(s.Init)
	tag := e.switchTag(s)
	clauses := clausesOf(s)
	var branches, otherwise []branch
	for i, clause := range clauses {
		b := branch{at: clause, opens: clause.Colon, body: func() { e.clauseBodies(s, i) }}
		if clause.List == nil {
			otherwise = append(otherwise, b)
			continue
		}
		b.condition = func() code { return e.caseTest(s, tag, clause) }
		branches = append(branches, b)
	}
	choose := func() { e.chain(append(branches, otherwise...)) }
	if !contains(s, func(jump *ast.BranchStmt) bool {
		return jump.Tok == token.BREAK && e.jumpTarget(jump) == s && !e.endsCase(jump)
	}) {
		choose()
		return
	}
	e.inFrame(&frame{statement: s}, func() {
		e.write("while True:  # runs once, so that break can leave the switch")
		e.indented(func() {
			choose()
			e.write("break")
		})
	})
}

// switchTag works out the value once, unless reading it again for each case comes to the same.
func (e *emitter) switchTag(s *ast.SwitchStmt) code {
	if s.Tag == nil {
		return code{}
	}
	casesAct := slices.ContainsFunc(clausesOf(s), func(clause *ast.CaseClause) bool {
		return slices.ContainsFunc(clause.List, func(test ast.Expr) bool { return e.changesAnything(test) })
	})
	if !casesAct && !contains(s.Tag, func(x ast.Expr) bool { return !is[*ast.Ident](x) && !is[*ast.SelectorExpr](x) }) {
		return e.expression(s.Tag)
	}
	e.prepare(s.Tag)
	return e.keep("choice", e.owned(s.Tag))
}

func (e *emitter) caseTest(s *ast.SwitchStmt, tag code, clause *ast.CaseClause) code {
	return joined(code{}, "or", mapped(clause.List, func(test ast.Expr) code {
		if s.Tag == nil {
			return e.whole(test)
		}
		return infix(tag, e.equalityOperator(e.typeOf(s.Tag), token.EQL), e.whole(test))
	}))
}

// clauseBodies writes the body of a case, and of those that it falls through to.
func (e *emitter) clauseBodies(s *ast.SwitchStmt, i int) {
	clause, opens := clausesOf(s)[i], s.Body.Lbrace
	if i > 0 {
		opens = s.Body.List[i-1].End()
	}
	if above := e.commentsBetween(opens, clause.Pos()); len(above) > 0 && e.position(above[0].Pos()).Column <= e.position(clause.Pos()).Column {
		e.comments(above[0].Pos(), above[len(above)-1].End())
	}
	closes := s.Body.Rbrace
	if i+1 < len(s.Body.List) {
		closes = s.Body.List[i+1].Pos()
	}
	if below := e.commentsBetween(clause.End(), closes); len(below) > 0 && e.position(below[0].Pos()).Column <= e.position(clause.Pos()).Column {
		closes = clause.End()
	}
	e.statements(clause.Body, clause.Colon, closes)
	if fallsThrough(clause) {
		e.clauseBodies(s, i+1)
	}
}

// endsCase reports whether a jump is the last thing that its switch would do anyway.
func (g *game) endsCase(jump *ast.BranchStmt) bool {
	var n ast.Node = jump
	for is[*ast.IfStmt](g.parent[n]) || is[*ast.BlockStmt](g.parent[n]) && len(g.statementsAfter(n)) == 0 {
		n = g.parent[n]
	}
	clause, ok := g.parent[n].(*ast.CaseClause)
	return ok && len(g.statementsAfter(n)) == 0 && g.parent[g.parent[clause]] == g.jumpTarget(jump)
}
