package translate

import (
	"bitcade/internal/suggest"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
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
			advice = g.didYouMean(selector)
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

func (g *game) didYouMean(selector *ast.SelectorExpr) string {
	if nearest := suggest.Nearest(selector.Sel.Name, g.members(selector.X)); nearest != "" {
		return "Did you mean " + nearest + "?"
	}
	return ""
}

// members lists what may follow a dot.
func (g *game) members(x ast.Expr) []string {
	var members []types.Object
	if pkg, ok := g.objectOf(x).(*types.PkgName); ok {
		members = mapped(pkg.Imported().Scope().Names(), pkg.Imported().Scope().Lookup)
	}
	t := dereferenced(g.typeOf(x))
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		members = append(members, method.Obj())
	}
	if fields := as[*types.Struct](t); fields != nil {
		for field := range fields.Fields() {
			members = append(members, field)
		}
	}
	members = slices.DeleteFunc(members, func(o types.Object) bool { return !o.Exported() && o.Pkg() != g.pkg })
	return mapped(members, types.Object.Name)
}
