package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"
)

// reached is the part of a package that runs on the board.
type reached struct {
	entry        *function
	inits        []*function
	declarations []ast.Node  // *ast.FuncDecl, *ast.ValueSpec and *ast.TypeSpec, in source order
	functions    []*function // literals too, in source order

	functionAt    map[ast.Node]*function
	functionNamed map[types.Object]*function // with the locals that only ever name one literal
	owner         map[*types.Var]*function   // of each local variable
	uses          map[types.Object][]*ast.Ident
	definition    map[*types.Var]*ast.Ident
	captured      set[*types.Var] // used by a function inside its owner
	reassigned    set[*types.Var] // after its declaration
}

// reach finds the declarations that the entry function, the init functions and
// the calls that set package variables need.
func (g *game) reach(entry string) {
	declarationOf := map[types.Object]ast.Node{}
	var roots []ast.Node
	for _, declaration := range g.topLevel() {
		for _, name := range declaredNames(declaration) {
			declarationOf[g.info.Defs[name]] = declaration
		}
		if g.runsAtStart(declaration) {
			roots = append(roots, declaration)
		}
	}
	delete(declarationOf, nil)
	play, _ := declarationOf[g.pkg.Scope().Lookup(entry)].(*ast.FuncDecl)
	if g.checkEntry(entry, play) {
		roots = append(roots, play)
	}
	needed := reachable(roots, func(declaration ast.Node) (next []ast.Node) {
		for name := range all[*ast.Ident](declaration) {
			if used := declarationOf[g.info.Uses[name]]; used != nil {
				next = append(next, used)
			}
		}
		return next
	})
	g.declarations = inSourceOrder(maps.Keys(needed))
	g.survey(play)
}

// setAside leaves some declarations out of the later passes, so that those can still report on the others.
func (g *game) setAside(faulty set[ast.Node]) {
	g.declarations = slices.DeleteFunc(g.declarations, func(declaration ast.Node) bool { return faulty[declaration] })
	g.survey(g.entry.node)
}

func (g *game) topLevel() (declarations []ast.Node) {
	for _, file := range g.files {
		for _, declaration := range file.Decls {
			group, ok := declaration.(*ast.GenDecl)
			if !ok {
				declarations = append(declarations, declaration)
			} else if group.Tok == token.VAR || group.Tok == token.TYPE {
				for _, spec := range group.Specs {
					declarations = append(declarations, spec)
				}
			}
		}
	}
	return declarations
}

func declaredNames(declaration ast.Node) []*ast.Ident {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		return []*ast.Ident{d.Name}
	case *ast.TypeSpec:
		return []*ast.Ident{d.Name}
	case *ast.ValueSpec:
		return d.Names
	}
	return nil
}

func isInit(n ast.Node) bool {
	f, ok := n.(*ast.FuncDecl)
	return ok && f.Recv == nil && f.Name.Name == "init"
}

// runsAtStart reports whether a declaration runs code of the game's before Play does.
func (g *game) runsAtStart(declaration ast.Node) bool {
	calls := false
	if is[*ast.ValueSpec](declaration) {
		inspectBody(declaration, func(n ast.Node) bool {
			call, ok := n.(*ast.CallExpr)
			calls = calls || ok && g.isOwnCall(call) && isFunc(g.typeOf(call.Fun)) || g.testOf(n) != nil
			return true
		})
	}
	return calls || isInit(declaration)
}

func (g *game) checkEntry(name string, play *ast.FuncDecl) bool {
	advice := "A game starts at func " + name + "(b *microbit.Board), with " + microbitPath + " imported."
	if play == nil {
		g.refuse(g.files[0].Name, "there is no function "+name, advice)
		return false
	}
	signature := as[*types.Signature](g.typeOf(play.Name))
	if signature == nil || signature.Results().Len() != 0 || signature.Params().Len() != 1 ||
		g.typeName(types.Unalias(signature.Params().At(0).Type())) != "*microbit.Board" {
		g.refuse(play.Name, name+" must take the board and return nothing", advice)
	}
	return true
}

// each yields the nodes of one kind in all the code that is reached.
func each[T ast.Node](g *game) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, declaration := range g.declarations {
			for n := range all[T](declaration) {
				if !yield(n) {
					return
				}
			}
		}
	}
}
