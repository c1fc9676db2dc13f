// Package reach finds the part of a package that runs on the board, and who calls whom in it.
package reach

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// A Game is the part of a package that runs on the board.
type Game struct {
	src *tree.Package

	Entry        *Function
	Inits        []*Function
	Declarations []ast.Node  // *ast.FuncDecl, *ast.ValueSpec and *ast.TypeSpec, in source order
	Functions    []*Function // literals too, in source order

	FunctionAt    map[ast.Node]*Function
	FunctionNamed map[types.Object]*Function // with the locals that only ever name one literal
	Owner         map[*types.Var]*Function   // of each local variable
	Uses          map[types.Object][]*ast.Ident
	Definition    map[*types.Var]*ast.Ident
	Captured      collect.Set[*types.Var] // used by a function inside its owner
	Reassigned    collect.Set[*types.Var] // after its declaration
}

// From finds what runs of a package, and reports an entry function that is missing or wrong.
func From(entry string, src *tree.Package, report *tree.Report) *Game {
	play := entryFunction(entry, src)
	checkEntry(src, entry, play, report)
	return survey(src, Needed(src, src.Files, Roots(entry, src)), play)
}

func entryFunction(entry string, src *tree.Package) *ast.FuncDecl {
	for _, declaration := range src.Declarations() {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == entry {
			return f
		}
	}
	return nil
}

// Roots lists the entry function, the init functions and the package variables that are set by calls.
func Roots(entry string, src *tree.Package) []ast.Node {
	roots := collect.Filter(src.TopLevel(token.VAR), func(declaration ast.Node) bool { return runsAtStart(src, declaration) })
	if play := entryFunction(entry, src); play != nil {
		roots = append(roots, play)
	}
	return roots
}

// Needed lists the declarations in some files that the roots lead to, in source order. A method
// is also needed if its type is, and an interface has one of its name or that is among the called.
func Needed(src *tree.Package, files []*ast.File, roots []ast.Node, called ...string) []ast.Node {
	declarationAt, dynamic := map[token.Pos]ast.Node{}, collect.SetOf(called...)
	for _, declaration := range tree.TopLevelOf(files) {
		for _, name := range tree.DeclaredNames(declaration) {
			declarationAt[name.Pos()] = declaration // by place, since an instance of something generic is another object
		}
	}
	needed := collect.Set[ast.Node]{}
	for len(roots) > 0 {
		needed.AddAll(collect.Reachable(roots, func(declaration ast.Node) (next []ast.Node) {
			for e := range tree.All[ast.Expr](declaration) {
				if methods := kind.As[*types.Interface](src.TypeOf(e)); methods != nil && src.IsType(e) {
					for method := range methods.Methods() {
						dynamic[method.Name()] = true
					}
				}
				name, _ := e.(*ast.Ident)
				if used := src.Info.Uses[name]; used != nil && declarationAt[used.Pos()] != nil && !needed[declarationAt[used.Pos()]] {
					next = append(next, declarationAt[used.Pos()])
				}
			}
			return next
		}))
		src.Spend(len(declarationAt))
		roots = collect.Filter(tree.TopLevelOf(files), func(declaration ast.Node) bool {
			f, ok := declaration.(*ast.FuncDecl)
			return ok && !needed[f] && dynamic[f.Name.Name] && src.OwnerOf(f) != nil && needed[declarationAt[src.OwnerOf(f).Pos()]]
		})
	}
	return tree.InSourceOrder(maps.Keys(needed))
}

// Without leaves some declarations and statements out of the later passes, so that those can still report on the others.
func (g *Game) Without(faulty collect.Set[ast.Node]) *Game {
	for n := range faulty {
		list := tree.StatementsOf(g.src.Parent[n])
		if i := slices.IndexFunc(list, func(s ast.Stmt) bool { return s == n }); i >= 0 {
			list[i] = &ast.EmptyStmt{Semicolon: n.Pos()}
			g.src.Parent[list[i]] = g.src.Parent[n]
		}
		g.src.Spend(len(list) / 8)
	}
	return survey(g.src, slices.DeleteFunc(slices.Clone(g.Declarations), func(n ast.Node) bool { return faulty[n] }), g.Entry.Node)
}

func isInit(n ast.Node) bool {
	f, ok := n.(*ast.FuncDecl)
	return ok && f.Recv == nil && f.Name.Name == "init"
}

// runsAtStart reports whether a declaration runs code of the game's before Play does.
func runsAtStart(src *tree.Package, declaration ast.Node) bool {
	calls := false
	if tree.Is[*ast.ValueSpec](declaration) {
		tree.InspectBody(declaration, func(n ast.Node) bool {
			call, ok := n.(*ast.CallExpr)
			calls = calls || ok && src.IsOwnCall(call) && kind.IsFunc(src.TypeOf(call.Fun)) || src.TestOf(n) != nil
			return true
		})
	}
	return calls || isInit(declaration)
}

func checkEntry(src *tree.Package, name string, play *ast.FuncDecl, report *tree.Report) {
	advice := "A game starts at func " + name + "(b *microbit.Board), with " + tree.MicrobitPath + " imported."
	if play == nil {
		report.Refuse(src.Files[0].Name, "there is no function "+name, advice)
		return
	}
	signature := kind.As[*types.Signature](src.TypeOf(play.Name))
	if signature == nil || signature.Results().Len() != 0 || signature.Params().Len() != 1 ||
		src.TypeName(types.Unalias(signature.Params().At(0).Type())) != "*microbit.Board" {
		report.Refuse(play.Name, name+" must take the board and return nothing", advice)
	}
}

// Each yields the nodes of one kind in all the code that is reached.
func Each[T ast.Node](g *Game) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, declaration := range g.Declarations {
			g.src.Scan(declaration)
			for n := range tree.All[T](declaration) {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// A Function is a declared function, a method or a literal.
type Function struct {
	Node      ast.Node
	Object    types.Object // nil for a literal with no name
	Signature *types.Signature
	Body      *ast.BlockStmt
	Outer     *Function
	Calls     []*ast.CallExpr // of it
	Callees   []*Function
	IsValue   bool // is used other than by calling it
}

// Parameters starts with the receiver, if there is one.
func (f *Function) Parameters() []*types.Var {
	parameters := kind.TupleVars(f.Signature.Params())
	if receiver := f.Signature.Recv(); receiver != nil {
		return append([]*types.Var{receiver}, parameters...)
	}
	return parameters
}

// survey fills in all that is known of the declarations that are reached.
func survey(src *tree.Package, declarations []ast.Node, entry ast.Node) *Game {
	g := &Game{
		src: src, Declarations: declarations, FunctionAt: map[ast.Node]*Function{}, FunctionNamed: map[types.Object]*Function{},
		Owner: map[*types.Var]*Function{}, Uses: map[types.Object][]*ast.Ident{}, Definition: map[*types.Var]*ast.Ident{},
		Captured: collect.Set[*types.Var]{}, Reassigned: collect.Set[*types.Var]{},
	}
	g.listFunctions()
	g.listVariables()
	g.listCalls()
	g.Entry = g.FunctionAt[entry]
	return g
}

func (g *Game) listFunctions() {
	for n := range Each[ast.Node](g) {
		f := &Function{Node: n}
		switch n := n.(type) {
		case *ast.FuncDecl:
			f.Object, f.Signature, f.Body = g.src.Info.Defs[n.Name], kind.As[*types.Signature](g.src.TypeOf(n.Name)), n.Body
			if f.Object != nil {
				g.FunctionNamed[f.Object] = f
			}
		case *ast.FuncLit:
			f.Signature, f.Body, f.Outer = kind.As[*types.Signature](g.src.TypeOf(n)), n.Body, g.FunctionAround(n)
		default:
			continue
		}
		if isInit(n) {
			g.Inits = append(g.Inits, f)
		}
		g.FunctionAt[n] = f
		g.Functions = append(g.Functions, f)
	}
}

// FunctionAround is nil outside any function.
func (g *Game) FunctionAround(n ast.Node) *Function {
	for n = g.src.Parent[n]; n != nil; n = g.src.Parent[n] {
		if g.src.Spend(1); g.FunctionAt[n] != nil {
			return g.FunctionAt[n]
		}
	}
	return nil
}

// listVariables finds where each variable is declared, used and assigned to.
func (g *Game) listVariables() {
	for name := range Each[*ast.Ident](g) {
		if used := g.src.Info.Uses[name]; used != nil {
			g.Uses[used] = append(g.Uses[used], name)
		} else if v := g.src.VariableOf(name); v != nil {
			g.Definition[v], g.Owner[v] = name, g.FunctionAround(name)
		}
	}
	for v, owner := range g.Owner {
		g.Captured[v] = owner != nil && slices.ContainsFunc(g.Uses[v], func(use *ast.Ident) bool { return g.FunctionAround(use) != owner })
	}
	for n := range Each[ast.Node](g) {
		for _, target := range g.src.TargetsOf(n) {
			if v := g.src.VariableOf(target); v != nil && !g.src.Declares(target) {
				g.Reassigned[v] = true
			}
		}
	}
}

// listCalls finds who calls whom.
func (g *Game) listCalls() {
	for _, f := range g.Functions {
		g.noteHowUsed(f)
	}
	for call := range Each[*ast.CallExpr](g) {
		for _, callee := range g.Callees(call) {
			g.src.Spend(4)
			callee.Calls = append(callee.Calls, call)
			if caller := g.FunctionAround(call); caller != nil {
				caller.Callees = append(caller.Callees, callee)
			}
		}
	}
}

// noteHowUsed lets `draw := func() {…}` count as a function called draw.
func (g *Game) noteHowUsed(f *Function) {
	if literal, ok := f.Node.(*ast.FuncLit); ok {
		targets, values := tree.Sides(g.src.Parent[literal])
		isNamed := len(targets) == 1 && len(values) == 1 && !tree.IsBlank(targets[0]) && g.src.Declares(targets[0])
		if !isNamed || f.Outer == nil || g.Reassigned[g.src.VariableOf(targets[0])] {
			f.IsValue = !g.src.IsCalled(literal)
			return
		}
		f.Object = g.src.ObjectOf(targets[0])
		g.FunctionNamed[f.Object] = f
	}
	if f.Signature != nil && f.Signature.Recv() == nil {
		f.IsValue = slices.ContainsFunc(g.Uses[f.Object], func(use *ast.Ident) bool { return !g.src.IsCalled(use) })
	}
}

// Callees lists the functions of the game that a call may run, itself or as its test.
func (g *Game) Callees(call *ast.CallExpr) []*Function {
	called := g.src.TestOf(call)
	if g.src.IsOwnCall(call) {
		called = call.Fun
	}
	if f := cmp.Or(collect.At(g.FunctionNamed, g.src.ObjectOf(called)), collect.At(g.FunctionAt, ast.Node(called))); f != nil {
		return []*Function{f}
	}
	if _, isSetAside := g.src.ObjectOf(called).(*types.Func); isSetAside || called == nil {
		return nil
	}
	g.src.Spend(len(g.Functions) / 4)
	return collect.Filter(g.Functions, func(f *Function) bool {
		return f.IsValue && f.Signature != nil && g.src.Identical(f.Signature, g.src.TypeOf(called).Underlying())
	})
}

// IsLocal reports whether only the function that declares v can get at it.
func (g *Game) IsLocal(v *types.Var) bool { return g.Owner[v] != nil && !g.Captured[v] }

// LoopDeclaring is the innermost loop, each turn of which has its own v, or nil.
func (g *Game) LoopDeclaring(v *types.Var) ast.Stmt {
	for n := g.src.Parent[g.Definition[v]]; g.Owner[v] != nil && n != g.Owner[v].Node; n = g.src.Parent[n] {
		if g.src.Spend(1); tree.IsLoop(n) {
			return n.(ast.Stmt)
		}
	}
	return nil
}

// FunctionHolding is the innermost function with a place in its body, or nil.
func (g *Game) FunctionHolding(pos token.Pos) *Function {
	g.src.Spend(len(g.Functions) / 8)
	for _, f := range slices.Backward(g.Functions) {
		if f.Body.Lbrace <= pos && pos <= f.Body.Rbrace {
			return f
		}
	}
	return nil
}
