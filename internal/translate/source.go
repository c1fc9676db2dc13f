package translate

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"

	"bitcade/internal/plaintext"
	"bitcade/internal/suggest"
)

const gamePath = "game"

// Limits, far above what fits on any board.
const (
	maxSource = 64 << 10 // bytes
	maxDepth  = 200      // of the syntax tree
)

// A game is a Go package, and what the passes have learnt about it so far.
type game struct {
	fset     *token.FileSet
	files    []*ast.File
	lines    map[string][]string
	pkg      *types.Package
	info     *types.Info
	imported importer
	shapes   typeutil.Map
	errors   Errors

	tree
	reached
	memory
	sharing
	text
	ranges map[ast.Expr]interval
}

// refuse records an error, unless its line has the same one already.
func (g *game) refuse(at ast.Node, problem, advice string) {
	g.addError(g.position(at.Pos()), problem, advice)
}

// position takes no notice of //line comments.
func (g *game) position(pos token.Pos) token.Position { return g.fset.PositionFor(pos, false) }

func (g *game) addError(pos token.Position, problem, advice string) {
	if slices.ContainsFunc(g.errors, func(e Error) bool {
		return e.Pos.Filename == pos.Filename && e.Pos.Line == pos.Line && e.Problem == problem
	}) {
		return
	}
	source := ""
	if lines := g.lines[pos.Filename]; pos.Line >= 1 && pos.Line <= len(lines) {
		source = lines[pos.Line-1]
	}
	g.errors = append(g.errors, Error{Pos: pos, Problem: problem, Advice: advice, Source: source})
}

func (g *game) sortedErrors() Errors {
	slices.SortStableFunc(g.errors, func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.Pos.Filename, b.Pos.Filename), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
	return g.errors
}

// parse reads the files in the order of their names, as the go command does.
func parse(files []File) *game {
	g := &game{fset: token.NewFileSet(), lines: map[string][]string{}, imported: importer{}}
	files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return strings.HasSuffix(f.Name, "_test.go") })
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	size := 0
	for _, file := range files {
		size += len(file.Data)
	}
	switch {
	case len(files) == 0:
		g.addError(token.Position{}, "there is no Go file to translate", "Files whose names end in _test.go are no part of a game.")
	case size > maxSource:
		g.addError(token.Position{}, fmt.Sprintf("the game is over %d KB of Go", maxSource>>10), "A micro:bit has room for about 20 KB of Python.")
	default:
		for _, file := range files {
			g.parseFile(file)
		}
	}
	return g
}

func (g *game) parseFile(file File) {
	source := plaintext.Decode(file.Data)
	g.lines[file.Name] = strings.Split(source, "\n")
	syntax, err := parser.ParseFile(g.fset, file.Name, source, parser.ParseComments|parser.SkipObjectResolution)
	if mistakes := (scanner.ErrorList{}); errors.As(err, &mistakes) {
		for _, mistake := range mistakes {
			g.addError(mistake.Pos, mistake.Msg, "")
		}
		return
	}
	if deep := tooDeep(syntax); deep != nil {
		g.refuse(deep, "this is nested too deeply to translate", "Break it up with variables or functions.")
		return
	}
	if len(g.files) > 0 && syntax.Name.Name != g.files[0].Name.Name {
		g.refuse(syntax.Name, fmt.Sprintf("this file is in package %s, and another is in package %s", syntax.Name, g.files[0].Name),
			"Give each game a folder of its own, or name just one file.")
		return
	}
	// The tree keeps the grouping, and Python's brackets go by its own precedence.
	astutil.Apply(syntax, nil, func(c *astutil.Cursor) bool {
		if brackets, ok := c.Node().(*ast.ParenExpr); ok {
			c.Replace(brackets.X)
		}
		return true
	})
	g.files = append(g.files, syntax)
}

func tooDeep(file *ast.File) (deep ast.Node) {
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > maxDepth && deep == nil {
			deep = n
		}
		return deep == nil
	})
	return deep
}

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
