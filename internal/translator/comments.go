package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"bitcade/internal/support/plaintext"
)

func (g *game) lineAt(pos token.Pos) int { return g.position(pos).Line }

// dropComments removes the comments in, above and beside a statement that is left out.
func (g *game) dropComments(file *ast.File, s ast.Stmt) {
	file.Comments = slices.DeleteFunc(file.Comments, func(group *ast.CommentGroup) bool {
		isAbove := g.lineAt(group.End()) == g.lineAt(s.Pos())-1 && g.position(group.Pos()).Column == g.position(s.Pos()).Column
		return isAbove || group.Pos() > s.Pos() && g.lineAt(group.Pos()) <= g.lineAt(s.End())
	})
}

// commentsBetween lists the comments that start in a stretch of one file and are not written yet.
func (e *emitter) commentsBetween(from, to token.Pos) (comments []*ast.Comment) {
	for _, file := range e.files {
		if e.terse || from < file.FileStart || from > file.FileEnd {
			continue
		}
		first := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].End() > from })
		for _, group := range file.Comments[first:] {
			if group.Pos() >= to {
				break
			}
			for _, comment := range group.List {
				if comment.Pos() >= from && comment.Pos() < to && !e.written[comment] {
					comments = append(comments, comment)
				}
			}
		}
	}
	return comments
}

// takeComment gives the lines of a comment in Python. A directive such as //go:build has none.
func (e *emitter) takeComment(comment *ast.Comment) (lines []string) {
	e.written[comment] = true
	if comment.Text == "//" {
		return []string{"#"}
	}
	for text := range strings.Lines((&ast.CommentGroup{List: []*ast.Comment{comment}}).Text()) {
		text = plaintext.Printable(strings.TrimRightFunc(text, unicode.IsSpace))
		lines = append(lines, strings.TrimSpace("# "+e.renamed(strings.TrimLeft(text, " "))))
	}
	return lines
}

var goName = regexp.MustCompile(`\b[A-Za-z]\w*\b`)

// renamed respells the names in a comment: those that cannot be ordinary words, and the subject of a doc comment.
func (e *emitter) renamed(text string) string {
	subject, _, _ := strings.Cut(text, " ")
	return goName.ReplaceAllStringFunc(text, func(word string) string {
		var object types.Object
		if e.declaration != nil {
			for _, name := range declaredNames(e.declaration) {
				if name.Name == word && word == subject {
					object = e.info.Defs[name]
				}
			}
		}
		if object == nil && (strings.ToLower(word[1:]) != word[1:] || word == subject && e.declaration == nil) {
			object = e.objectCalled(word)
		}
		if name := e.nameOf[object]; name != "" {
			return name
		}
		return word
	})
}

// objectCalled finds a local of the current declaration, or else something of the package.
func (e *emitter) objectCalled(word string) types.Object {
	if e.declaration != nil {
		for name := range all[*ast.Ident](e.declaration) {
			if name.Name == word && e.declares(name) {
				return e.info.Defs[name]
			}
		}
	}
	return e.pkg.Scope().Lookup(word)
}

// comments writes the comments that lie between two pieces of code, and the blank lines among them.
func (e *emitter) comments(from, to token.Pos) {
	last := from
	for _, comment := range e.commentsBetween(from, to) {
		e.keepGap(last, comment.Pos())
		for _, text := range e.takeComment(comment) {
			e.write("%s", text)
		}
		last = comment.End()
	}
	e.keepGap(last, to)
}

func (e *emitter) keepGap(from, to token.Pos) {
	source := e.game.lines[e.position(to).Filename]
	if above := e.lineAt(to) - 1; above > e.lineAt(from) && strings.TrimSpace(source[above-1]) == "" &&
		len(e.lines) > 0 && !strings.HasSuffix(e.lines[len(e.lines)-1].text, ":") {
		e.blankLine()
	}
}

// commentsAbove writes the doc comment of a declaration, after that of its group.
func (e *emitter) commentsAbove(n ast.Node) {
	var doc *ast.CommentGroup
	switch n := n.(type) {
	case *ast.FuncDecl:
		doc = n.Doc
	case *ast.GenDecl:
		doc = n.Doc
	case *ast.Field:
		doc = n.Doc
	case *ast.TypeSpec:
		doc = n.Doc
	case *ast.ValueSpec:
		doc = n.Doc
	}
	if is[ast.Spec](n) {
		e.commentsAbove(e.parent[n])
	}
	if doc != nil {
		e.comments(doc.Pos(), doc.End())
	}
}

// besideText takes the comments on the rest of a line, ready to go after some Python.
func (e *emitter) besideText(after token.Pos) (text string) {
	at := e.position(after)
	if !at.IsValid() || at.Line > len(e.game.lines[at.Filename]) {
		return ""
	}
	lineEnd := after + token.Pos(len(e.game.lines[at.Filename][at.Line-1])-at.Column+1)
	for _, comment := range e.commentsBetween(after, lineEnd) {
		if e.lineAt(comment.End()) == at.Line {
			text += strings.Join(mapped(e.takeComment(comment), func(line string) string { return "  " + line }), "")
		}
	}
	return text
}

// commentBeside puts the comment from the rest of a line of Go on the last line written.
func (e *emitter) commentBeside(after token.Pos) {
	if last := len(e.lines) - 1; last >= 0 && e.lines[last].isCode() {
		e.lines[last].text += e.besideText(after)
	}
}

var packageClause = regexp.MustCompile(`^# Package \w+ is ((an?|the) .*|[A-Z].*)`)

// heading is the package's comment, and a word on where the Python came from.
func (e *emitter) heading() {
	for _, file := range e.files {
		if file.Doc != nil {
			e.comments(file.Doc.Pos(), file.Doc.End())
		}
	}
	if len(e.lines) > 0 {
		if opening := packageClause.FindStringSubmatch(e.lines[0].text); opening != nil {
			e.lines[0].text = "# " + strings.ToUpper(opening[1][:1]) + opening[1][1:]
		}
	}
	e.write("# Translated from Go by bitcade.")
}
