package parse

import (
	"fmt"
	"go/ast"
	"go/token"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
)

// weighOrdering counts, before go/types does it, the work of putting the package's variables in order.
// That links all that needs a function to all that the function needs, so a tangle costs the cube of its size.
func (l *loader) weighOrdering() {
	declarations := l.src.TopLevel(token.CONST, token.VAR, token.TYPE)
	var functions []ast.Node
	named, count := map[string][]ast.Node{}, 0
	for _, declaration := range declarations {
		if tree.Is[*ast.FuncDecl](declaration) {
			functions = append(functions, declaration)
		}
		for _, name := range tree.DeclaredNames(declaration) {
			if count++; count > maxNames {
				l.src.Stop(name, fmt.Sprintf("the game has over %d names outside its functions", maxNames),
					"A micro:bit has room for a few hundred. Keep things of one kind in an array.")
			}
			if !tree.Is[*ast.TypeSpec](declaration) {
				named[name.Name] = append(named[name.Name], declaration)
			}
		}
	}
	// It goes by spelling, and so may take a local for something of the package.
	uses, users := map[ast.Node][]ast.Node{}, map[ast.Node][]ast.Node{}
	for _, user := range declarations {
		seen := collect.SetOf(collect.Map(tree.DeclaredNames(user), (*ast.Ident).String)...)
		for mention := range tree.All[*ast.Ident](user) {
			for _, used := range named[mention.Name] {
				if l.src.Look(mention); !seen[mention.Name] {
					uses[user], users[used] = append(uses[user], used), append(users[used], user)
				}
			}
			seen[mention.Name] = true
		}
	}
	size := func(f ast.Node, next map[ast.Node][]ast.Node) (names int) {
		collect.Reachable([]ast.Node{f}, func(n ast.Node) []ast.Node {
			l.src.Spend(len(next[n]))
			names += len(tree.DeclaredNames(n))
			return next[n]
		})
		return names
	}
	for _, f := range functions {
		l.src.Look(f)
		l.src.Spend(size(f, users) * size(f, uses))
	}
}
