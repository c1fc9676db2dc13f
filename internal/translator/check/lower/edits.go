package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
)

// maxText bounds each file that lowering makes.
const maxText = 2 * tree.MaxSource

// A part of a new text is a string, a node with its edits, or one of these.
type (
	part any

	support string                       // is hidden from the debugger
	stretch struct{ from, to token.Pos } // of the old text, with no edits
	inside  struct{ ast.Node }           // has the edits of the node's parts, but not its own
)

// edits are changes to the text of nodes.
type edits struct {
	src      *tree.Package
	replaced map[ast.Node][]part
	wrapped  map[ast.Node][2][]part // before and after, around any replacement
	neededBy token.Pos              // stands for the library's text
}

func (l *lowerer) newEdits() *edits {
	return &edits{src: l.src, replaced: map[ast.Node][]part{}, wrapped: map[ast.Node][2][]part{}}
}

func (e *edits) replace(n ast.Node, parts ...part) { e.replaced[n] = parts }

// wrap goes inside the wrappings that a node has already, since its parents are seen first.
func (e *edits) wrap(n ast.Node, before, after part) {
	sides := e.wrapped[n]
	e.wrapped[n] = [2][]part{append(sides[0], before), append([]part{after}, sides[1]...)}
}

// write adds parts to a text. New words have the origin of the node at.
func (e *edits) write(text *tree.Text, at ast.Node, parts ...part) {
	for _, p := range parts {
		switch p := p.(type) {
		case string:
			e.insert(text, p, e.originOf(at.Pos()))
		case support:
			origin := e.originOf(at.Pos())
			e.insert(text, string(p), min(origin, -origin))
		case stretch:
			e.copy(text, p)
		case inside:
			e.writeInside(text, p.Node)
		case []part:
			e.write(text, at, p...)
		case ast.Node:
			e.writeNode(text, p)
		}
	}
	if len(text.Data) > maxText {
		e.src.Stop(at, fmt.Sprintf("with its generic code and interfaces written out, the game is over %d KB of Go", maxText>>10),
			"A micro:bit has room for about 20 KB of Python. Use generic code with fewer types.")
	}
}

func (e *edits) writeNode(text *tree.Text, n ast.Node) {
	parts, isReplaced := e.replaced[n]
	if !isReplaced {
		parts = []part{inside{n}}
	}
	e.write(text, n, e.wrapped[n][0], parts, e.wrapped[n][1])
}

func (e *edits) writeInside(text *tree.Text, n ast.Node) {
	e.src.Spend(4)
	from := n.Pos()
	for _, child := range childrenOf(n) {
		e.copy(text, stretch{from, child.Pos()})
		e.writeNode(text, child)
		from = child.End()
	}
	e.copy(text, stretch{from, n.End()})
}

// childrenOf lists those that lie inside a node, in order. A function's type lies around its name.
func childrenOf(n ast.Node) []ast.Node {
	children := collect.Filter(tree.ChildrenOf[ast.Node](n), func(child ast.Node) bool { return !tree.Is[*ast.CommentGroup](child) })
	if f, ok := n.(*ast.FuncDecl); ok {
		i := slices.Index(children, ast.Node(f.Type))
		return slices.Replace(children, i, i+1, childrenOf(f.Type)...)
	}
	return children
}

func (e *edits) originOf(pos token.Pos) token.Pos {
	if e.neededBy != token.NoPos {
		return min(e.neededBy, -e.neededBy)
	}
	return e.src.OriginOf(pos)
}

func (e *edits) insert(text *tree.Text, words string, origin token.Pos) {
	e.src.Spend(1 + len(words)/4)
	text.Data, text.From = append(text.Data, words...), append(text.From, slices.Repeat([]token.Pos{origin}, len(words))...)
}

func (e *edits) copy(text *tree.Text, s stretch) {
	if s.from >= s.to {
		return
	}
	e.src.Spend(int(s.to-s.from) / 4)
	file := e.src.Fset.File(s.from)
	text.Data = append(text.Data, e.src.Texts[file].Data[file.Offset(s.from):file.Offset(s.to)]...)
	for pos := s.from; pos < s.to; pos++ {
		text.From = append(text.From, e.originOf(pos))
	}
}

func joined[T part](items []T, separator string) (parts []part) {
	for _, item := range items {
		parts = append(parts, separator, item)
	}
	return parts[min(len(parts), 1):]
}

// wrapOutside goes around the wrappings that a node has already.
func (e *edits) wrapOutside(n ast.Node, before, after part) {
	sides := e.wrapped[n]
	e.wrapped[n] = [2][]part{append([]part{before}, sides[0]...), append(sides[1], after)}
}
