package translator

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/support/suggest"
)

const gamePath = "game"

// checkTypes reports what the Go compiler would. What a board's library lacks
// is left to checkSubset, since only the code that runs there matters.
func (g *game) checkTypes() {
	g.info = &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	var mistakes []types.Error
	config := types.Config{Importer: g.imported, Sizes: sizes, Error: func(err error) {
		if mistake := (types.Error{}); errors.As(err, &mistake) && !strings.HasPrefix(mistake.Msg, "\t") {
			mistakes = append(mistakes, mistake)
		}
	}}
	g.pkg, _ = config.Check(gamePath, g.fset, g.files, g.info) // every error has gone to mistakes
	unknown := g.unknownSelectors()
	for _, mistake := range mistakes {
		selector, advice := unknown[mistake.Pos], ""
		if strings.HasPrefix(mistake.Msg, "could not import") || selector != nil && g.isMissingFromLibrary(selector) {
			continue
		}
		if selector != nil {
			advice = g.memberAdvice(selector)
		}
		g.addError(g.position(mistake.Pos), mistake.Msg, advice)
	}
}

func (g *game) unknownSelectors() map[token.Pos]*ast.SelectorExpr {
	unknown := map[token.Pos]*ast.SelectorExpr{}
	for _, file := range g.files {
		for selector := range all[*ast.SelectorExpr](file) {
			if g.info.Uses[selector.Sel] == nil {
				unknown[selector.Sel.Pos()] = selector
			}
		}
	}
	return unknown
}

// isMissingFromLibrary reports whether a selector may be good Go that our declarations leave out.
func (g *game) isMissingFromLibrary(selector *ast.SelectorExpr) bool {
	if g.info.Uses[selector.Sel] != nil {
		return false
	}
	if pkg, ok := g.objectOf(selector.X).(*types.PkgName); ok {
		return pkg.Imported().Path() != microbitPath
	}
	return isBuilder(g.typeOf(selector.X))
}

// memberAdvice is the way forward from a name after a dot that does not exist. It may be "".
func (g *game) memberAdvice(selector *ast.SelectorExpr) string {
	name, members := selector.Sel.Name, g.members(selector.X)
	_, isPackage := g.objectOf(selector.X).(*types.PkgName)
	ofBoard := strings.HasPrefix(libraryType(dereferenced(g.typeOf(selector.X))), "microbit.")
	meant := suggest.Misspelt(name, members)
	if isPackage || ofBoard {
		meant = cmp.Or(g.placeOnBoard(name), meant)
	}
	switch {
	case meant != "":
		return "Did you mean " + meant + "?"
	case ofBoard && len(members) > 0:
		return spelt(selector.X) + " has " + strings.Join(members, ", ") + "."
	}
	return ""
}

// placeOnBoard finds the part of the board that has a member: b.Display.Clear for Clear. It gives "" if none has.
func (g *game) placeOnBoard(name string) string {
	board := g.imported[microbitPath].Scope().Lookup("Board").Type()
	if slices.Contains(g.membersOfType(board), name) {
		return "b." + name
	}
	for part := range as[*types.Struct](board).Fields() {
		if slices.Contains(g.membersOfType(part.Type()), name) {
			return "b." + part.Name() + "." + name
		}
	}
	return ""
}

// members lists what may follow a dot.
func (g *game) members(x ast.Expr) []string {
	if pkg, ok := g.objectOf(x).(*types.PkgName); ok {
		return slices.DeleteFunc(pkg.Imported().Scope().Names(), func(name string) bool { return !token.IsExported(name) })
	}
	return g.membersOfType(dereferenced(g.typeOf(x)))
}

func (g *game) membersOfType(t types.Type) []string {
	var members []types.Object
	if fields := as[*types.Struct](t); fields != nil {
		for field := range fields.Fields() {
			members = append(members, field)
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		members = append(members, method.Obj())
	}
	members = slices.DeleteFunc(members, func(o types.Object) bool { return !o.Exported() && o.Pkg() != g.pkg })
	return mapped(members, types.Object.Name)
}
