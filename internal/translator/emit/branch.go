package emit

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/emit/names"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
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
		e.origin = s.Cond.Pos()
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
		e.open(quiet(py.Compound("else")), b.opens, b.body)
	default:
		var condition py.Expr
		before := e.aside(func() { condition = b.condition() })
		test := func(keyword string) {
			e.place(before)
			e.open(py.Compound(keyword, condition), b.opens, b.body)
			e.ifChain("elif", branches[1:])
		}
		if keyword == "elif" && len(before) > 0 {
			e.open(quiet(py.Compound("else")), token.NoPos, func() { test("if") })
		} else {
			test(keyword)
		}
	}
}

func (e *emitter) switchStatement(s *ast.SwitchStmt) {
	e.statement(s.Init)
	e.origin = cmp.Or[ast.Node](s.Tag, s).Pos()
	tag := e.switchTag(s)
	clauses := tree.ClausesOf(s)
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
	e.Src.Scan(s)
	choose := func() { e.ifChain("if", append(branches, otherwise...)) }
	if !tree.Contains(s, func(jump *ast.BranchStmt) bool {
		return jump.Tok == token.BREAK && e.Src.JumpTarget(jump) == s && !e.endsCase(jump)
	}) {
		choose()
		return
	}
	once := commented(py.Compound("while", py.True), "# runs once, so that break can leave the switch")
	e.loop(&frame{statement: s}, once, token.NoPos, func() {
		choose()
		e.write(quiet(py.Simple("break")))
	})
}

// switchTag works out the value once, unless reading it again for each case comes to the same.
func (e *emitter) switchTag(s *ast.SwitchStmt) py.Expr {
	if s.Tag == nil {
		return py.Expr{}
	}
	casesAct := slices.ContainsFunc(tree.ClausesOf(s), func(clause *ast.CaseClause) bool {
		return slices.ContainsFunc(clause.List, func(test ast.Expr) bool { return e.Effects.ChangesAnything(test) })
	})
	if !casesAct && !tree.Contains(s.Tag, func(x ast.Expr) bool { return !tree.Is[*ast.Ident](x) && !tree.Is[*ast.SelectorExpr](x) }) {
		return e.expression(s.Tag)
	}
	e.prepare(s.Tag)
	return e.keep("choice", e.owned(s.Tag))
}

func (e *emitter) caseTest(s *ast.SwitchStmt, tag py.Expr, clause *ast.CaseClause) py.Expr {
	return py.Joined(py.Expr{}, "or", collect.Map(clause.List, func(test ast.Expr) py.Expr {
		if s.Tag == nil {
			return e.standalone(test)
		}
		if kind.IsSlice(e.Src.TypeOf(s.Tag)) {
			return py.Infix(tag.Dot("items"), "is", py.None)
		}
		return py.Infix(tag, e.equalityOperator(e.Src.TypeOf(s.Tag), token.EQL), e.standalone(test))
	}))
}

// clauseBodies writes the body of a case, and of those that it falls through to.
func (e *emitter) clauseBodies(s *ast.SwitchStmt, i int) {
	clause, opens := s.Body.List[i].(*ast.CaseClause), s.Body.Lbrace
	if i > 0 {
		opens = s.Body.List[i-1].End()
	}
	// A comment that is indented no further than the word case is about the case below it.
	headsCase := func(comments []*ast.Comment) bool {
		return len(comments) > 0 && e.Src.Position(comments[0].Pos()).Column <= e.Src.Position(clause.Pos()).Column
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
	if tree.FallsThrough(clause) {
		e.clauseBodies(s, i+1)
	}
}

// endsCase reports whether a jump is the last thing that its switch would do anyway.
func (e *emitter) endsCase(jump *ast.BranchStmt) bool {
	var n ast.Node = jump
	for tree.Is[*ast.IfStmt](e.Src.Parent[n]) || tree.Is[*ast.BlockStmt](e.Src.Parent[n]) && len(e.Src.StatementsAfter(n)) == 0 {
		n = e.Src.Parent[n]
	}
	clause, ok := e.Src.Parent[n].(*ast.CaseClause)
	return ok && len(e.Src.StatementsAfter(n)) == 0 && e.Src.Parent[e.Src.Parent[clause]] == e.Src.JumpTarget(jump)
}

// A frame is a Python loop being written. Python can only break out of the
// innermost, so a jump that goes further sets a flag, which is tested after each
// loop on the way.
type frame struct {
	statement  ast.Stmt
	post       ast.Stmt // must run before each continue
	postIsTurn bool     // a debugger takes that for the start of a turn, and not the loop's test
	escapes    []*escape
}

// An escape is a jump that passes through a frame.
type escape struct {
	flag   py.Expr
	jump   token.Token
	target *frame
}

func (e *emitter) jump(s *ast.BranchStmt) {
	if s.Tok == token.FALLTHROUGH || s.Tok == token.BREAK && e.endsCase(s) {
		return
	}
	at := slices.IndexFunc(e.frames, func(f *frame) bool { return f.statement == e.Src.JumpTarget(s) })
	target, crossed := e.frames[at], e.frames[at+1:]
	if len(crossed) == 0 {
		e.jumpFromInnermost(s, target)
		return
	}
	way := e.escapeFor(s, target, crossed[0])
	for _, f := range crossed {
		if !slices.Contains(f.escapes, way) {
			f.escapes = append(f.escapes, way)
		}
	}
	e.write(py.Assign(way.flag, py.True), py.Simple("break"))
}

func (e *emitter) escapeFor(s *ast.BranchStmt, target, outermost *frame) *escape {
	for _, way := range outermost.escapes {
		if way.target == target && way.jump == s.Tok {
			return way
		}
	}
	name := s.Tok.String() + "_loop"
	if s.Label != nil {
		name = s.Tok.String() + "_" + names.SnakeCase(s.Label.Name)
	}
	name = e.unusedName(name)
	e.flags[name] = true
	return &escape{py.Name(name), s.Tok, target}
}

func (e *emitter) jumpFromInnermost(s *ast.BranchStmt, f *frame) {
	jump := py.Simple(s.Tok.String())
	if s.Tok == token.BREAK || f.post == nil {
		e.write(jump)
		return
	}
	post := e.aside(func() { e.post(f) })
	// A post statement that cannot fail stands in for the continue, whose line would otherwise come after the loop's.
	if len(post) == 1 && e.isSafe(f.post) {
		jump.Step, post[0].Step, post[0].Origin = post[0].Step, py.OnNewLine, s.Pos()
	} else {
		quiet(jump)
	}
	e.place(post)
	e.write(jump)
}

// isSafe matches i++, i -= n and their kin.
func (e *emitter) isSafe(s ast.Stmt) bool {
	update, ok := s.(*ast.AssignStmt)
	return ok && (update.Tok == token.ADD_ASSIGN || update.Tok == token.SUB_ASSIGN) && tree.Is[*ast.Ident](update.Lhs[0]) &&
		(tree.Is[*ast.Ident](update.Rhs[0]) || e.Src.ConstantOf(update.Rhs[0]) != nil)
}

func (e *emitter) post(f *frame) {
	start := len(e.lines)
	e.quietly(func() { e.statement(f.post) })
	if i := slices.IndexFunc(e.lines[start:], (*py.Stmt).IsCode); i >= 0 && f.postIsTurn {
		turn(e.lines[start+i])
	}
}

// loop writes a loop, with the flags of the jumps out of it set up before and tested after.
func (e *emitter) loop(f *frame, header *py.Stmt, brace token.Pos, body func()) {
	e.frames = append(e.frames, f)
	lines := e.aside(func() { e.open(header, brace, body) })
	e.frames = e.frames[:len(e.frames)-1]
	arrives := func(way *escape) bool { return way.target == e.frames[len(e.frames)-1] }
	for _, way := range f.escapes {
		if arrives(way) {
			e.write(quiet(py.Assign(way.flag, py.False)))
		}
	}
	e.place(lines)
	for _, way := range f.escapes {
		e.open(quiet(py.Compound("if", way.flag)), token.NoPos, func() {
			jump := token.BREAK
			if arrives(way) && way.jump == token.CONTINUE {
				jump = token.CONTINUE
				e.post(way.target)
			}
			e.write(quiet(py.Simple(jump.String())))
		})
	}
}
