// Package parse reads a game's Go, reports what the Go compiler would, and spells out Go's shorthands.
package parse

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// Limits, far above what fits on any board.
const (
	maxSource = 64 << 10 // bytes
	maxDepth  = 200      // of the syntax tree
	maxName   = 255      // bytes, as in MicroPython
	maxNames  = 1000     // outside functions, methods included
)

const tooDeepProblem, tooDeepAdvice = "this is nested too deeply to translate", "Break it up with variables or functions."

// A loader fills in a package.
type loader struct {
	src    *tree.Package
	report *tree.Report
}

// Files fills in a package, and reports whether the files are Go in form. They may still have errors of type.
func Files(files []userfile.File, src *tree.Package, report *tree.Report) bool {
	l := &loader{src, report}
	if l.parse(files); report.Errors() != nil {
		return false
	}
	l.weigh()
	l.weighOrdering()
	l.checkTypes()
	l.simplify()
	return true
}

// parse reads the files in the order of their names, as the go command does.
func (l *loader) parse(files []userfile.File) {
	files = slices.DeleteFunc(slices.Clone(files), func(f userfile.File) bool { return strings.HasSuffix(f.Name, "_test.go") })
	slices.SortStableFunc(files, func(a, b userfile.File) int { return cmp.Compare(a.Name, b.Name) })
	size := 0
	for _, file := range files {
		size += len(file.Data)
	}
	switch {
	case len(files) == 0:
		l.report.Add(token.Position{}, "there is no Go file to translate", "Files whose names end in _test.go are no part of a game.")
	case size > maxSource:
		l.report.Add(token.Position{}, fmt.Sprintf("the game is over %d KB of Go", maxSource>>10), "A micro:bit has room for about 20 KB of Python.")
	default:
		for _, file := range files {
			l.parseFile(file)
		}
	}
}

func (l *loader) parseFile(file userfile.File) {
	source := plaintext.Decode(file.Data)
	l.src.Lines[file.Name] = strings.Split(source, "\n")
	l.scan(file.Name, source)
	parsed, err := parser.ParseFile(l.src.Fset, file.Name, source, parser.ParseComments|parser.SkipObjectResolution)
	if mistakes := (scanner.ErrorList{}); errors.As(err, &mistakes) {
		for _, mistake := range mistakes {
			l.report.Add(mistake.Pos, mistake.Msg, "")
		}
		return
	}
	if deep := tooDeep(parsed); deep != nil {
		l.report.Refuse(deep, tooDeepProblem, tooDeepAdvice)
		return
	}
	if len(l.src.Files) > 0 && parsed.Name.Name != l.src.Files[0].Name.Name {
		l.report.Refuse(parsed.Name, fmt.Sprintf("this file is in package %s, and another is in package %s", parsed.Name, l.src.Files[0].Name),
			"Give each game a folder of its own, or name just one file.")
		return
	}
	// The tree keeps the grouping, and Python's brackets go by its own precedence.
	astutil.Apply(parsed, nil, func(c *astutil.Cursor) bool {
		if brackets, ok := c.Node().(*ast.ParenExpr); ok {
			c.Replace(brackets.X)
		}
		return true
	})
	l.src.Files = append(l.src.Files, parsed)
}

// declarations stand in for the packages that a game may import, since there
// may be no Go toolchain to ask. A test compares them with the real ones.
//
//go:embed declarations
var declarations embed.FS

// A library is a types.Importer of the admitted packages.
type library map[string]*types.Package

func (known library) Import(importPath string) (*types.Package, error) {
	if !tree.AdmittedPackages[importPath] {
		return nil, errors.ErrUnsupported
	}
	if pkg := known[importPath]; pkg != nil {
		return pkg, nil
	}
	source, _ := declarations.ReadFile("declarations/" + path.Base(importPath) + ".txt") // each admitted package has one
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, importPath, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Sizes: kind.Sizes, IgnoreFuncBodies: true}
	known[importPath], err = config.Check(importPath, positions, []*ast.File{file}, nil)
	return known[importPath], err
}

// scan refuses long names, and nesting that would overflow a browser's stack in the parser.
// That goes no deeper than the tokens since the last comma or semicolon, in each bracket that is open.
func (l *loader) scan(name, source string) {
	const maxOpen, perBracket = 20 * maxDepth, 10
	file := token.NewFileSet().AddFile(name, -1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(source), nil, 0)
	open, starts := 0, []int{0}
	for pos, t, text := tokens.Scan(); t != token.EOF; pos, t, text = tokens.Scan() {
		switch open++; t {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			open += perBracket
			starts = append(starts, open)
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if last := len(starts) - 1; last > 0 {
				open, starts = starts[last]-perBracket, starts[:last]
			}
		case token.COMMA, token.SEMICOLON:
			open = starts[len(starts)-1]
		}
		switch {
		case open > maxOpen:
			l.report.Stop(file.PositionFor(pos, false), tooDeepProblem, tooDeepAdvice)
		case t == token.IDENT && len(text) > maxName:
			l.report.Stop(file.PositionFor(pos, false), fmt.Sprintf("this name is over %d bytes long", maxName), "Shorten it.")
		}
	}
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
