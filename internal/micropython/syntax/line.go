package syntax

import (
	"slices"
	"sort"
	"strings"
)

// MaxSize is the most source that is read, in bytes: nine times what either board's file system holds.
const MaxSize = 256 << 10

// A Line is a line of code with those that continue it. It has no comments, and at least one token.
type Line struct {
	Tokens []Token
	Indent int // in columns
}

// Lines gives the logical lines. A bracket that is never closed takes in all that follows it.
func Lines(source string) (lines []Line) {
	ended := true
	for t := range Tokens(source[:min(len(source), MaxSize)]) {
		switch {
		case t.Kind == Newline || t.Kind == Comment:
			ended = ended || t.Depth == 0
		case ended:
			lines, ended = append(lines, Line{[]Token{t}, columns(source[strings.LastIndexByte(source[:t.Offset], '\n')+1 : t.Offset])}), false
		default:
			last := &lines[len(lines)-1]
			last.Tokens = append(last.Tokens, t)
		}
	}
	return lines
}

// LineAt gives the logical line that takes in a line of the source, or else the last one before it.
func (f *File) LineAt(number int) (line Line) {
	if after := sort.Search(len(f.Lines), func(i int) bool { return f.Lines[i].Tokens[0].Line > number }); after > 0 {
		line = f.Lines[after-1]
	}
	return line
}

// Has reports whether one of the line's tokens has that text.
func (l Line) Has(text string) bool {
	return slices.ContainsFunc(l.Tokens, func(t Token) bool { return t.Text == text })
}

func columns(indentation string) (width int) {
	const tabSize = 8
	for _, c := range indentation {
		if width++; c == '\t' {
			width += (tabSize - width%tabSize) % tabSize
		}
	}
	return width
}

// Headers are the keywords that start a line that has a block.
var Headers = strings.Fields("if elif else while for def class try except finally with")

// Statements gives the simple statements, and the headers of compound ones without their colons. None is empty.
func Statements(source string) (all [][]Token) {
	for _, line := range Lines(source) {
		start := 0
		for i, t := range append(line.Tokens, Token{Text: ";"}) {
			if t.Depth == 0 && (t.Text == ";" || t.Text == ":" && slices.Contains(Headers, line.Tokens[start].Text)) {
				all, start = append(all, line.Tokens[start:i]), i+1
			}
		}
	}
	return slices.DeleteFunc(all, func(statement []Token) bool { return len(statement) == 0 })
}

// Imports names the modules that the source imports.
func Imports(source string) (modules []string) {
	for _, statement := range Statements(source) {
		first := statement[0].Text
		for i, t := range statement[1:] {
			if t.Kind == Name && (first == "from" && i == 0 || first == "import" && (i == 0 || statement[i].Text == ",")) {
				modules = append(modules, t.Text)
			}
		}
	}
	return modules
}
