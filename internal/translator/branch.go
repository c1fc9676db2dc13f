package translator

import (
	"go/ast"
	"go/token"
	"slices"

	"bitcade/internal/translator/py"
)

// A branch is one arm of an if or a switch.
type branch struct {
	at        ast.Node
	opens     token.Pos
	condition func() py.Expr // nil for the else; it may write what must come first
	body      func()
}

func (e *emitter) ifBranches(s *ast.IfStmt) []branch {
	first := branch{s, s.Body.Lbrace, func() py.Expr {
		e.statement(s.Init)
		return e.standalone(s.Cond)
	}, func() { e.block(s.Body) }}
	switch otherwise := s.Else.(type) {
	case *ast.IfStmt:
		return append([]branch{first}, e.ifBranches(otherwise)...)
	case *ast.BlockStmt:
		return []branch{first, {otherwise, otherwise.Lbrace, nil, func() { e.block(otherwise) }}}
	}
	return []branch{first}
}

// ifChain writes if, elif and else. A condition with statements before it needs an else of its own.
func (e *emitter) ifChain(keyword string, branches []branch) {
	if len(branches) == 0 {
		return
	}
	b := branches[0]
	e.origin = b.at.Pos()
	switch {
	case b.condition == nil && keyword == "if":
		b.body()
	case b.condition == nil:
		e.open(py.Compound("else"), b.opens, b.body)
	default:
		var condition py.Expr
		before := e.aside(func() { condition = b.condition() })
		test := func(keyword string) {
			e.place(before)
			e.open(py.Compound(keyword, condition), b.opens, b.body)
			e.ifChain("elif", branches[1:])
		}
		if keyword == "elif" && len(before) > 0 {
			e.open(py.Compound("else"), token.NoPos, func() { test("if") })
		} else {
			test(keyword)
		}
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
		b.condition = func() py.Expr { return e.caseTest(s, tag, clause) }
		branches = append(branches, b)
	}
	choose := func() { e.ifChain("if", append(branches, otherwise...)) }
	if !contains(s, func(jump *ast.BranchStmt) bool {
		return jump.Tok == token.BREAK && e.jumpTarget(jump) == s && !e.endsCase(jump)
	}) {
		choose()
		return
	}
	once := commented(py.Compound("while", py.True), "# runs once, so that break can leave the switch")
	e.loop(&frame{statement: s}, once, token.NoPos, func() {
		choose()
		e.write(py.Simple("break"))
	})
}

// switchTag works out the value once, unless reading it again for each case comes to the same.
func (e *emitter) switchTag(s *ast.SwitchStmt) py.Expr {
	if s.Tag == nil {
		return py.Expr{}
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

func (e *emitter) caseTest(s *ast.SwitchStmt, tag py.Expr, clause *ast.CaseClause) py.Expr {
	return py.Joined(py.Expr{}, "or", mapped(clause.List, func(test ast.Expr) py.Expr {
		if s.Tag == nil {
			return e.standalone(test)
		}
		return py.Infix(tag, e.equalityOperator(e.typeOf(s.Tag), token.EQL), e.standalone(test))
	}))
}

// clauseBodies writes the body of a case, and of those that it falls through to.
func (e *emitter) clauseBodies(s *ast.SwitchStmt, i int) {
	clause, opens := clausesOf(s)[i], s.Body.Lbrace
	if i > 0 {
		opens = s.Body.List[i-1].End()
	}
	// A comment that is indented no further than the word case is about the case below it.
	headsCase := func(comments []*ast.Comment) bool {
		return len(comments) > 0 && e.position(comments[0].Pos()).Column <= e.position(clause.Pos()).Column
	}
	if above := e.commentsBetween(opens, clause.Pos()); headsCase(above) {
		e.comments(above[0].Pos(), above[len(above)-1].End())
	}
	closes := s.Body.Rbrace
	if i+1 < len(s.Body.List) {
		closes = s.Body.List[i+1].Pos()
	}
	if headsCase(e.commentsBetween(clause.End(), closes)) {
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
