package parse

import (
	"embed"
	"errors"
	"go/ast"
	"go/types"
	"strings"

	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// declarations stand in for the packages that a game may import, since there may be no Go toolchain to ask.
// A test compares them with the real ones. A function with no body is one that package emit has Python for.
// One with a body, and each type that is not the board's, is copied into the games that use it.
//
//go:embed declarations
var declarations embed.FS

func newLoader(src *tree.Package, report *tree.Report) *loader {
	src.Info = &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Instances:  map[*ast.Ident]types.Instance{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	return &loader{src: src, report: report, library: map[string]*types.Package{}}
}

// Import makes a loader a types.Importer of the admitted packages.
func (l *loader) Import(path string) (*types.Package, error) {
	if !tree.AdmittedPackages[path] {
		return nil, errors.ErrUnsupported
	}
	if pkg := l.library[path]; pkg != nil {
		return pkg, nil
	}
	name := "declarations/" + strings.ReplaceAll(strings.TrimPrefix(path, "bitcade/"), "/", "-") + ".txt"
	source, _ := declarations.ReadFile(name) // each admitted package has one
	file, err := l.read(name, &tree.Text{Data: source})
	if err != nil {
		return nil, err
	}
	config := types.Config{Sizes: kind.Sizes, Importer: l, Error: func(mistake error) {
		if !strings.Contains(mistake.Error(), "missing function body") {
			err = errors.Join(err, mistake)
		}
	}}
	l.library[path], _ = config.Check(path, l.src.Fset, []*ast.File{file}, l.src.Info)
	l.src.Library = append(l.src.Library, file)
	return l.library[path], err
}
