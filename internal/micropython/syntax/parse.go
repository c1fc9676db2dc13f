package syntax

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"bitcade/internal/emulator/model"
)

// deepest bounds the nesting of blocks and expressions. Either board's stack runs out long before.
const deepest = 200

// A File is a module as one board's compiler reads it.
type File struct {
	Source string
	Lines  []Line
	Body   *Node    // a Block, without the lines that cannot be read
	Scopes []*Scope // the module's first, and each before those inside it
	Runs   []int    // the lines, in order, on which a statement starts that compiles to some code
	Err    *Error   // the first, or nil if the board would compile it
}

// An Error is a place that the compiler refuses.
type Error struct {
	At      Token  // a Newline, if a line ends too soon
	Reason  string // continues "Line N"; empty if the grammar simply has no place for the token
	NeedsV2 bool   // a V2 has a place for it
}

// Parse reads source, whose lines end in "\n", by the grammar of the board's MicroPython:
// py/grammar.h of 1.9.2 for a V1, and of 1.18 otherwise. It goes on at the line after an error.
func Parse(source string, board model.Board) *File {
	f := &File{Source: source, Body: node(Block, Token{Line: 1})}
	p := parser{file: f, onV1: board == model.V1}
	if len(source) > MaxSize {
		f.Err = &Error{At: f.Body.Token, Reason: "starts a file of over 256 KB, which is far more than a micro:bit holds."}
	} else {
		f.Lines = Lines(source)
		p.statements(f.Body, 0)
	}
	f.Err = cmp.Or(f.Err, p.refusal)
	f.Runs = slices.Compact(f.Runs)
	resolve(f, p.onV1)
	return f
}

type parser struct {
	file    *File
	onV1    bool
	next    int     // in file.Lines
	rest    []Token // of the current line, after token
	token   Token
	line    int // on which the last token that was taken ends
	depth   int
	refusal *Error // the first that the grammar lets through, which MicroPython reports only if the grammar finds none
}

// abandoned unwinds the parser to the start of a statement.
type abandoned struct{}

func (p *parser) report(e Error) { p.file.Err = cmp.Or(p.file.Err, &e) }

func (p *parser) fail(reason string) {
	p.report(Error{At: p.token, Reason: reason})
	panic(abandoned{})
}

func (p *parser) refuse(at Token, reason string) {
	p.refusal = cmp.Or(p.refusal, &Error{At: at, Reason: reason})
}

// needsV2 notes that the token starts something that is newer than a V1's Python.
func (p *parser) needsV2(what string) {
	if p.onV1 {
		p.report(Error{At: p.token, Reason: "has " + what + ", which only a micro:bit V2 knows.", NeedsV2: true})
	}
}

// descend counts a level of nesting, which the caller takes off again.
func (p *parser) descend() {
	if p.depth++; p.depth > deepest {
		p.fail("is nested far too deeply for a micro:bit.")
	}
}

func (p *parser) startLine() {
	p.rest = p.file.Lines[p.next].Tokens
	p.next++
	p.take()
}

func (p *parser) take() Token {
	taken := p.token
	p.line = taken.Line + strings.Count(taken.Text, "\n")
	if len(p.rest) == 0 {
		p.token = Token{Kind: Newline, Offset: taken.End(), Line: p.line}
		return taken
	}
	p.token, p.rest = p.rest[0], p.rest[1:]
	// MicroPython takes every character beyond ASCII for a letter.
	for isNamePart(p.token) && len(p.rest) > 0 && p.rest[0].Offset == p.token.End() &&
		(isNamePart(p.rest[0]) || p.rest[0].Kind == Number && !strings.ContainsAny(p.rest[0].Text, ".+-")) {
		p.token.Kind, p.token.Text = Name, p.file.Source[p.token.Offset:p.rest[0].End()]
		p.rest = p.rest[1:]
	}
	if p.token.Kind == Stray && isNamePart(p.token) || p.onV1 && p.isAsyncAsName() {
		p.token.Kind = Name
	}
	return taken
}

func isNamePart(t Token) bool {
	return t.Kind == Name || t.Kind == Keyword || t.Kind == Stray && t.Text[0] >= utf8.RuneSelf
}

// isAsyncAsName finds async or await where a V1, to which they are plain names, can read them.
func (p *parser) isAsyncAsName() bool {
	return p.is("async", "await") && (len(p.rest) == 0 || p.rest[0].Kind == Sign)
}

func (p *parser) is(texts ...string) bool { return slices.Contains(texts, p.token.Text) }

func (p *parser) accept(text string) bool {
	found := p.token.Text == text
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(text string) Token {
	if p.token.Text != text {
		p.fail("")
	}
	return p.take()
}

func (p *parser) name() Token {
	if p.token.Kind != Name {
		p.fail("")
	}
	return p.take()
}

// list reads items with commas between them, and perhaps after the last, up to a closing token.
func (p *parser) list(closing string, item func()) {
	for !p.is(closing) {
		if item(); !p.accept(",") {
			break
		}
	}
	p.expect(closing)
}
