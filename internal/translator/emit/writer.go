package emit

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"bitcade/internal/support/plaintext"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/emit/names"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
)

// A writer builds blocks of Python, with the Go's comments and blank lines where they belong.
type writer struct {
	src       *tree.Package
	names     *names.Table
	unwritten []*ast.Comment // in order

	declaration ast.Node // at the top level of the Go
	origin      token.Pos
	header      *py.Stmt // opens the block being written, unless that is set aside
	lines       py.Block
	size        int // of all that has been written
}

const maxTokens = 100_000

func (w *writer) write(statements ...*py.Stmt) {
	for _, s := range statements {
		s.Origin = w.origin
	}
	if w.size += 1 + py.Block(statements).Size(); w.size > maxTokens {
		w.src.Stop(w.declaration, fmt.Sprintf("the game's Python would have over %d words and signs", maxTokens),
			"A micro:bit has room for about 10,000. Put what is repeated in a function, and use fewer fallthroughs and large literals.")
	}
	w.place(statements)
}

func (w *writer) place(lines py.Block) { w.lines = append(w.lines, lines...) }

func (w *writer) last() *py.Stmt { return cmp.Or(w.lines.Last(), w.header) }

func (w *writer) blankLine() {
	if last := w.last(); last != nil && !last.IsBlank() {
		w.write(&py.Stmt{})
	}
}

// open writes a statement that has a block, with the comment from beside the Go's brace, if it has one.
func (w *writer) open(header *py.Stmt, brace token.Pos, block func()) {
	w.write(commented(header, w.takeBeside(brace)...))
	header.Body = w.under(header, func() {
		if block(); !slices.ContainsFunc(w.lines, (*py.Stmt).IsCode) {
			w.write(quiet(py.Simple("pass")))
		}
	})
	w.origin = header.Origin
}

// aside returns what write would have added.
func (w *writer) aside(write func()) py.Block { return w.under(nil, write) }

func (w *writer) under(header *py.Stmt, write func()) py.Block {
	defer func(header *py.Stmt, lines py.Block) { w.header, w.lines = header, lines }(w.header, w.lines)
	w.header, w.lines = header, nil
	write()
	return w.lines
}

// quietly writes statements that are no steps for a debugger.
func (w *writer) quietly(write func()) {
	start := len(w.lines)
	write()
	for _, s := range w.lines[start:] {
		quiet(s)
	}
}

// quiet makes a statement no step, and nor is any in its block, unless that is a function's.
func quiet(s *py.Stmt) *py.Stmt {
	if s.Step = py.Never; !s.IsDef() {
		for _, inner := range s.Body {
			quiet(inner)
		}
	}
	return s
}

func turn(s *py.Stmt) *py.Stmt {
	s.Step = py.Always
	return s
}

func commented(s *py.Stmt, comments ...string) *py.Stmt {
	s.Comments = append(s.Comments, comments...)
	return s
}

// commentsBetween lists the comments that start in a stretch of source and are not written yet.
func (w *writer) commentsBetween(from, to token.Pos) []*ast.Comment {
	start := func(pos token.Pos) int {
		return sort.Search(len(w.unwritten), func(i int) bool { return w.unwritten[i].Pos() >= pos })
	}
	comments := slices.Clone(w.unwritten[start(from):start(max(from, to))])
	w.src.Spend(1 + len(comments))
	return comments
}

// takeComment gives the lines of a comment in Python. A directive such as //go:build has none.
func (w *writer) takeComment(comment *ast.Comment) (lines []string) {
	w.src.Spend(len(w.unwritten) / 16)
	w.unwritten = slices.DeleteFunc(w.unwritten, func(other *ast.Comment) bool { return other == comment })
	if comment.Text == "//" {
		return []string{"#"}
	}
	for text := range strings.Lines((&ast.CommentGroup{List: []*ast.Comment{comment}}).Text()) {
		text = plaintext.Printable(strings.TrimRightFunc(text, unicode.IsSpace))
		lines = append(lines, strings.TrimSpace("# "+w.renamed(strings.TrimLeft(text, " "))))
	}
	return lines
}

var goName = regexp.MustCompile(`\b[A-Za-z]\w*\b`)

// renamed respells the names in a comment: those that cannot be ordinary words, and the subject of a doc comment.
func (w *writer) renamed(text string) string {
	subject, _, _ := strings.Cut(text, " ")
	return goName.ReplaceAllStringFunc(text, func(word string) string {
		var object types.Object
		if w.declaration != nil {
			for _, name := range tree.DeclaredNames(w.declaration) {
				if name.Name == word && word == subject {
					object = w.src.Info.Defs[name]
				}
			}
		}
		if object == nil && (strings.ToLower(word[1:]) != word[1:] || word == subject && w.declaration == nil) {
			object = w.objectCalled(word)
		}
		if name := collect.At(w.names.Of, object); name != "" {
			return name
		}
		return word
	})
}

// objectCalled finds a local of the current declaration, or else something of the package.
func (w *writer) objectCalled(word string) types.Object {
	if w.declaration != nil {
		w.src.Scan(w.declaration)
		for name := range tree.All[*ast.Ident](w.declaration) {
			if name.Name == word && w.src.Declares(name) {
				return w.src.Info.Defs[name]
			}
		}
	}
	return w.src.Types.Scope().Lookup(word)
}

// comments writes the comments that lie between two pieces of code, and the blank lines among them.
func (w *writer) comments(from, to token.Pos) {
	last := from
	for _, comment := range w.commentsBetween(from, to) {
		w.keepGap(last, comment.Pos())
		for _, text := range w.takeComment(comment) {
			w.write(py.Comment(text))
		}
		last = comment.End()
	}
	w.keepGap(last, to)
}

func (w *writer) keepGap(from, to token.Pos) {
	source := w.src.Lines[w.src.Position(to).Filename]
	if above := w.src.LineAt(to) - 1; above > w.src.LineAt(from) && strings.TrimSpace(source[above-1]) == "" && w.last() != nil && !w.last().Announces() {
		w.blankLine()
	}
}

// commentsAbove writes the doc comment of a declaration, after that of its group.
func (w *writer) commentsAbove(n ast.Node) {
	if tree.Is[ast.Spec](n) {
		w.commentsAbove(w.src.Parent[n])
	}
	ast.Inspect(n, func(child ast.Node) bool {
		w.src.Spend(1)
		if doc, ok := child.(*ast.CommentGroup); ok && doc.End() <= n.Pos() {
			w.comments(doc.Pos(), doc.End())
		}
		return child == n
	})
}

// withComments writes a declaration with the comments from above it and beside it.
func (w *writer) withComments(n ast.Node, write func()) {
	w.commentsAbove(n)
	write()
	w.commentBeside(n.End())
}

// takeBeside takes the comments on the rest of a line.
func (w *writer) takeBeside(after token.Pos) (comments []string) {
	at := w.src.Position(after)
	if !at.IsValid() || at.Line > len(w.src.Lines[at.Filename]) {
		return nil
	}
	lineEnd := after + token.Pos(len(w.src.Lines[at.Filename][at.Line-1])-at.Column+1)
	for _, comment := range w.commentsBetween(after, lineEnd) {
		if w.src.LineAt(comment.End()) == at.Line {
			comments = append(comments, w.takeComment(comment)...)
		}
	}
	return comments
}

// commentBeside puts the comment from the rest of a line of Go on the last line written.
func (w *writer) commentBeside(after token.Pos) {
	if last := w.last(); last != nil && last.IsCode() {
		commented(last, w.takeBeside(after)...)
	}
}

var packageClause = regexp.MustCompile(`^# Package \w+ is ((an?|the) .*|[A-Z].*)`)

// heading is the package's comment, and a word on where the Python came from.
func (w *writer) heading() {
	for _, file := range w.src.Files {
		if file.Doc != nil {
			w.comments(file.Doc.Pos(), file.Doc.End())
		}
	}
	if len(w.lines) > 0 {
		if opening := packageClause.FindStringSubmatch(w.lines[0].Comments[0]); opening != nil {
			w.lines[0].Comments[0] = "# " + plaintext.Capitalised(opening[1])
		}
	}
	w.write(py.Comment("# Translated from Go by bitcade."))
}
