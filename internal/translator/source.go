package translator

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"bitcade/internal/support/plaintext"
)

// Limits, far above what fits on any board.
const (
	maxSource = 64 << 10 // bytes
	maxDepth  = 200      // of the syntax tree
)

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
