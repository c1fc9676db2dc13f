package parse

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// simplify spells out Go's shorthands, so that later passes meet fewer forms, and links each node to its parent.
func (l *loader) simplify() {
	l.src.Parent, l.src.Operation = map[ast.Node]ast.Node{}, map[*ast.AssignStmt]*ast.BinaryExpr{}
	for _, file := range l.src.Files {
		dropBrackets(file)
		l.spellOut(file)
		for _, group := range file.Comments {
			l.src.Comments = append(l.src.Comments, group.List...)
		}
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) > 0 {
				l.src.Parent[n] = stack[len(stack)-1]
			}
			return true
		})
	}
}

// dropBrackets loses nothing: the tree keeps the grouping, and Python's brackets go by its own precedence.
func dropBrackets(file *ast.File) {
	astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
		if brackets, ok := c.Node().(*ast.ParenExpr); ok {
			c.Replace(brackets.X)
		}
		return true
	})
}

func (l *loader) spellOut(file *ast.File) {
	astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
		switch n := c.Node().(type) {
		case *ast.IncDecStmt:
			c.Replace(l.spellOutIncrement(n))
		case *ast.AssignStmt:
			l.noteOperation(n)
		case *ast.SelectorExpr:
			l.spellOutEmbedding(n)
		case *ast.FuncDecl:
			l.spellOutReturns(n.Type, n.Body)
		case *ast.FuncLit:
			l.spellOutReturns(n.Type, n.Body)
		case *ast.CallExpr:
			l.spellOutStringers(n)
		case *ast.ExprStmt:
			if l.src.BuiltIn(n.X) == tree.OnQuit { // a board never quits
				l.dropComments(file, n)
				c.Replace(&ast.EmptyStmt{Semicolon: n.End() - 1})
			}
		}
		return true
	})
}

func (l *loader) spellOutIncrement(s *ast.IncDecStmt) ast.Stmt {
	one := &ast.BasicLit{ValuePos: s.TokPos, Kind: token.INT, Value: "1"}
	l.src.Info.Types[one] = types.TypeAndValue{Type: l.src.TypeOf(s.X), Value: constant.MakeInt64(1)}
	assignment := &ast.AssignStmt{Lhs: []ast.Expr{s.X}, TokPos: s.TokPos, Tok: token.ADD_ASSIGN, Rhs: []ast.Expr{one}}
	if s.Tok == token.DEC {
		assignment.Tok = token.SUB_ASSIGN
	}
	l.noteOperation(assignment)
	return assignment
}

func (l *loader) noteOperation(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		operation := &ast.BinaryExpr{X: s.Lhs[0], OpPos: s.TokPos, Op: s.Tok - token.ADD_ASSIGN + token.ADD, Y: s.Rhs[0]}
		l.src.Info.Types[operation] = types.TypeAndValue{Type: l.src.TypeOf(s.Lhs[0])}
		l.src.Operation[s] = operation
	}
}

// spellOutEmbedding turns ball.x into ball.point.x.
func (l *loader) spellOutEmbedding(selector *ast.SelectorExpr) {
	selection := l.src.Info.Selections[selector]
	if selection == nil || selection.Kind() == types.MethodExpr {
		return
	}
	path := selection.Index()
	for _, i := range path[:len(path)-1] {
		selector.X = l.selector(selector.X, kind.As[*types.Struct](kind.Dereferenced(l.src.TypeOf(selector.X))).Field(i))
	}
}

func (l *loader) selector(x ast.Expr, member types.Object) *ast.SelectorExpr {
	selector := &ast.SelectorExpr{X: x, Sel: l.use(member, x.Pos())}
	l.src.Info.Types[selector] = types.TypeAndValue{Type: member.Type()}
	return selector
}

func (l *loader) use(object types.Object, at token.Pos) *ast.Ident {
	name := &ast.Ident{NamePos: at, Name: object.Name()}
	l.src.Info.Uses[name] = object
	return name
}

// spellOutReturns gives each bare return the named results.
func (l *loader) spellOutReturns(signature *ast.FuncType, body *ast.BlockStmt) {
	if signature.Results == nil || body == nil {
		return
	}
	tree.InspectBody(body, func(n ast.Node) bool {
		if bare, ok := n.(*ast.ReturnStmt); ok && len(bare.Results) == 0 {
			for _, result := range signature.Results.List {
				for _, name := range result.Names {
					if v := l.src.Info.Defs[name]; v != nil {
						bare.Results = append(bare.Results, l.use(v, bare.Pos()))
					}
				}
			}
		}
		return true
	})
}

// dropComments removes the comments in, above and beside a statement that is left out.
func (l *loader) dropComments(file *ast.File, s ast.Stmt) {
	file.Comments = slices.DeleteFunc(file.Comments, func(group *ast.CommentGroup) bool {
		isAbove := l.src.LineAt(group.End()) == l.src.LineAt(s.Pos())-1 && l.src.Position(group.Pos()).Column == l.src.Position(s.Pos()).Column
		return isAbove || group.Pos() > s.Pos() && l.src.LineAt(group.Pos()) <= l.src.LineAt(s.End())
	})
}

// spellOutStringers turns fmt.Println(x) into fmt.Println(x.String()) where fmt would call that.
func (l *loader) spellOutStringers(x *ast.CallExpr) {
	if !tree.IsFormatting(l.src.BuiltIn(x)) {
		return
	}
	pieces, _ := l.src.PiecesOf(x)
	for _, p := range pieces {
		if p.Argument == nil || p.Verb != 'v' && p.Verb != 's' || kind.TextMethod(l.src.TypeOf(p.Argument)) == nil {
			continue
		}
		method := kind.TextMethod(l.src.TypeOf(p.Argument))
		selector := l.selector(p.Argument, method.Obj())
		l.src.Info.Selections[selector] = method
		l.spellOutEmbedding(selector)
		text := &ast.CallExpr{Fun: selector, Rparen: p.Argument.End() - 1}
		l.src.Info.Types[text] = types.TypeAndValue{Type: types.Typ[types.String]}
		x.Args[slices.Index(x.Args, p.Argument)] = text
	}
}
