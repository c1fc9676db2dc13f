package translator

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// simplify spells out Go's shorthands, so that later passes meet fewer forms, and links each node to its parent.
func (g *game) simplify() {
	g.parent, g.operation = map[ast.Node]ast.Node{}, map[*ast.AssignStmt]*ast.BinaryExpr{}
	for _, file := range g.files {
		g.spellOut(file)
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) > 0 {
				g.parent[n] = stack[len(stack)-1]
			}
			return true
		})
	}
}

func (g *game) spellOut(file *ast.File) {
	astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
		switch n := c.Node().(type) {
		case *ast.IncDecStmt:
			c.Replace(g.spellOutIncrement(n))
		case *ast.AssignStmt:
			g.noteOperation(n)
		case *ast.SelectorExpr:
			g.spellOutEmbedding(n)
		case *ast.FuncDecl:
			g.spellOutReturns(n.Type, n.Body)
		case *ast.FuncLit:
			g.spellOutReturns(n.Type, n.Body)
		case *ast.CallExpr:
			g.spellOutStringers(n)
		case *ast.ExprStmt:
			if g.builtIn(n.X) == onQuit { // a board never quits
				g.dropComments(file, n)
				c.Replace(&ast.EmptyStmt{Semicolon: n.End() - 1})
			}
		}
		return true
	})
}

func (g *game) spellOutIncrement(s *ast.IncDecStmt) ast.Stmt {
	one := &ast.BasicLit{ValuePos: s.TokPos, Kind: token.INT, Value: "1"}
	g.info.Types[one] = types.TypeAndValue{Type: g.typeOf(s.X), Value: constant.MakeInt64(1)}
	assignment := &ast.AssignStmt{Lhs: []ast.Expr{s.X}, TokPos: s.TokPos, Tok: token.ADD_ASSIGN, Rhs: []ast.Expr{one}}
	if s.Tok == token.DEC {
		assignment.Tok = token.SUB_ASSIGN
	}
	g.noteOperation(assignment)
	return assignment
}

func (g *game) noteOperation(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		operation := &ast.BinaryExpr{X: s.Lhs[0], OpPos: s.TokPos, Op: s.Tok - token.ADD_ASSIGN + token.ADD, Y: s.Rhs[0]}
		g.info.Types[operation] = types.TypeAndValue{Type: g.typeOf(s.Lhs[0])}
		g.operation[s] = operation
	}
}

// spellOutEmbedding turns ball.x into ball.point.x.
func (g *game) spellOutEmbedding(selector *ast.SelectorExpr) {
	selection := g.info.Selections[selector]
	if selection == nil || selection.Kind() == types.MethodExpr {
		return
	}
	path := selection.Index()
	for _, i := range path[:len(path)-1] {
		selector.X = g.selector(selector.X, as[*types.Struct](dereferenced(g.typeOf(selector.X))).Field(i))
	}
}

func (g *game) selector(x ast.Expr, member types.Object) *ast.SelectorExpr {
	selector := &ast.SelectorExpr{X: x, Sel: g.use(member, x.Pos())}
	g.info.Types[selector] = types.TypeAndValue{Type: member.Type()}
	return selector
}

func (g *game) use(object types.Object, at token.Pos) *ast.Ident {
	name := &ast.Ident{NamePos: at, Name: object.Name()}
	g.info.Uses[name] = object
	return name
}

// spellOutReturns gives each bare return the named results.
func (g *game) spellOutReturns(signature *ast.FuncType, body *ast.BlockStmt) {
	if signature.Results == nil || body == nil {
		return
	}
	inspectBody(body, func(n ast.Node) bool {
		if bare, ok := n.(*ast.ReturnStmt); ok && len(bare.Results) == 0 {
			for _, result := range signature.Results.List {
				for _, name := range result.Names {
					if v := g.info.Defs[name]; v != nil {
						bare.Results = append(bare.Results, g.use(v, bare.Pos()))
					}
				}
			}
		}
		return true
	})
}

// dropComments removes the comments in, above and beside a statement that is left out.
func (g *game) dropComments(file *ast.File, s ast.Stmt) {
	file.Comments = slices.DeleteFunc(file.Comments, func(group *ast.CommentGroup) bool {
		isAbove := g.lineAt(group.End()) == g.lineAt(s.Pos())-1 && g.position(group.Pos()).Column == g.position(s.Pos()).Column
		return isAbove || group.Pos() > s.Pos() && g.lineAt(group.Pos()) <= g.lineAt(s.End())
	})
}
