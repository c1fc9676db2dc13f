// Package parse reads a game's Go, reports what the Go compiler would, and spells out Go's shorthands.
package parse

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
)

// Limits, far above what fits on any board.
const (
	maxDepth = 200  // of the syntax tree
	maxName  = 255  // bytes, as in MicroPython
	maxNames = 1000 // outside functions, methods included
)

const tooDeepProblem, tooDeepAdvice = "this is nested too deeply to translate", "Break it up with variables or functions."

// A loader fills in a package.
type loader struct {
	src    *tree.Package
	report *tree.Report

	library  map[string]*types.Package
	reloads  int
	mistakes []types.Error // of the last check
}

// A Lowering rewrites a package that is good Go, and hands each new text of it to reload.
type Lowering func(reload func([]*tree.Text))

// Files fills in a package, and reports whether the files are Go in form. They may still have errors of type.
// What is wrong only with the lowered code is returned, since it matters only if that code is reached.
func Files(files []userfile.File, src *tree.Package, report *tree.Report, lower Lowering) (afterLowering []types.Error, ok bool) {
	l := newLoader(src, report)
	if l.parse(files); report.Errors() != nil {
		return nil, false
	}
	l.checkTypes()
	if l.reportMistakes(); report.Errors() == nil {
		lower(l.reload)
	}
	l.simplify()
	if l.reloads == 0 {
		return nil, true
	}
	// Lowering leaves variables unused, and may make two cases of a generic switch the same.
	return slices.DeleteFunc(l.ownMistakes(), func(e types.Error) bool { return e.Soft || strings.HasPrefix(e.Msg, "duplicate case") }), true
}

func (l *loader) reload(texts []*tree.Text) {
	l.reloads++
	l.src.Files = nil
	for i, text := range texts {
		file, err := l.read(fmt.Sprint(tree.Mark, l.reloads, ".", i), text)
		if mistakes := (scanner.ErrorList{}); errors.As(err, &mistakes) {
			l.report.Stop(l.src.Written(file.FileStart+token.Pos(mistakes[0].Pos.Offset)), "this cannot be translated as it is written", "Break it up with variables or functions.")
		}
		if deep := tooDeep(file, 2*maxDepth); deep != nil {
			l.src.Stop(deep, tooDeepProblem, tooDeepAdvice)
		}
		l.src.Files = append(l.src.Files, file)
	}
	l.checkTypes()
}

func (l *loader) read(name string, text *tree.Text) (*ast.File, error) {
	file, err := parser.ParseFile(l.src.Fset, name, text.Data, parser.ParseComments|parser.SkipObjectResolution)
	l.src.Lines[name], l.src.Texts[l.src.Fset.File(file.FileStart)] = strings.Split(string(text.Data), "\n"), text
	return file, err
}

// parse reads the files in the order of their names, as the go command does.
func (l *loader) parse(files []userfile.File) {
	files = slices.DeleteFunc(slices.Clone(files), func(f userfile.File) bool { return strings.HasSuffix(f.Name, "_test.go") })
	if kept := collect.Filter(files, func(f userfile.File) bool { return !IsLeftOut(f) }); len(kept) > 0 { // a file that is named alone is built
		files = kept
	}
	slices.SortStableFunc(files, func(a, b userfile.File) int { return cmp.Compare(a.Name, b.Name) })
	size := 0
	for _, file := range files {
		size += len(file.Data)
	}
	switch {
	case len(files) == 0:
		l.report.Add(token.Position{}, "there is no Go file to translate", "Files whose names end in _test.go are no part of a game.")
	case size > tree.MaxSource:
		l.report.Add(token.Position{}, fmt.Sprintf("the game is over %d KB of Go", tree.MaxSource>>10), "A micro:bit has room for about 20 KB of Python.")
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
	parsed, err := l.read(file.Name, &tree.Text{Data: []byte(source)})
	if mistakes := (scanner.ErrorList{}); errors.As(err, &mistakes) {
		for _, mistake := range mistakes {
			l.report.Add(mistake.Pos, mistake.Msg, "")
		}
		return
	}
	if deep := tooDeep(parsed, maxDepth); deep != nil {
		l.report.Refuse(deep, tooDeepProblem, tooDeepAdvice)
		return
	}
	if len(l.src.Files) > 0 && parsed.Name.Name != l.src.Files[0].Name.Name {
		l.report.Refuse(parsed.Name, fmt.Sprintf("this file is in package %s, and another is in package %s", parsed.Name, l.src.Files[0].Name),
			"Give each game a folder of its own, or name just one file.")
		return
	}
	l.src.Files = append(l.src.Files, parsed)
}

// IsLeftOut reports whether the go command would pass over a file in a folder, on every computer.
func IsLeftOut(file userfile.File) bool {
	if name := path.Base(file.Name); strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") {
		return true
	}
	head, _ := parser.ParseFile(token.NewFileSet(), "", plaintext.Decode(file.Data), parser.PackageClauseOnly|parser.ParseComments) // as far as it goes
	for _, group := range head.Comments {
		for _, comment := range group.List {
			if rule, err := constraint.Parse(comment.Text); err == nil && constraint.IsGoBuild(comment.Text) && comment.Pos() < head.Package {
				return !rule.Eval(func(tag string) bool { return tag != "ignore" }) && !rule.Eval(func(string) bool { return false }) &&
					strings.Contains(comment.Text, "ignore")
			}
		}
	}
	return false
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
		case t == token.IDENT && strings.Contains(text, tree.Mark):
			l.report.Stop(file.PositionFor(pos, false), "this name has the letter U+A78F, which translation keeps for names of its own", "Use _ in its place.")
		case t == token.IDENT && len(text) > maxName:
			l.report.Stop(file.PositionFor(pos, false), fmt.Sprintf("this name is over %d bytes long", maxName), "Shorten it.")
		}
	}
}

func tooDeep(file *ast.File, most int) (deep ast.Node) {
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > most && deep == nil {
			deep = n
		}
		return deep == nil
	})
	return deep
}
