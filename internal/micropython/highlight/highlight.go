// Package highlight colours Python, for a page or a picture.
package highlight

import (
	"image/color"
	"strings"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/plaintext"
)

// A Class is a kind of token. Its value serves as a CSS class.
type Class string

// The classes.
const (
	Plain   Class = ""
	Comment Class = "c"
	Keyword Class = "k"
	Name    Class = "f" // of a function
	Number  Class = "n"
	String  Class = "s"
)

// Colours suit a white ground.
var Colours = map[Class]color.RGBA{
	Plain:   {0x1B, 0x20, 0x29, 0xFF},
	Comment: {0x66, 0x70, 0x7D, 0xFF},
	Keyword: {0x8A, 0x2B, 0xB5, 0xFF},
	Name:    {0x0B, 0x5C, 0xC0, 0xFF},
	Number:  {0xB3, 0x4A, 0x00, 0xFF},
	String:  {0x0A, 0x73, 0x3C, 0xFF},
}

// A Span is text of one class.
type Span struct {
	Text  string
	Class Class
}

var classes = map[syntax.Kind]Class{
	syntax.Comment: Comment, syntax.String: String, syntax.Unclosed: String, syntax.Keyword: Keyword, syntax.Number: Number,
}

// Lines splits code into lines of spans, with tabs as spaces and no control characters.
func Lines(code string) [][]Span {
	code = plaintext.Printable(strings.ReplaceAll(strings.TrimSuffix(code, "\n"), "\t", "    "))
	lines, done := [][]Span{nil}, 0
	add := func(end int, class Class) {
		for i, text := range strings.Split(code[done:end], "\n") {
			if i > 0 {
				lines = append(lines, nil)
			}
			if text != "" {
				lines[len(lines)-1] = append(lines[len(lines)-1], Span{text, class})
			}
		}
		done = end
	}
	for t := range syntax.Tokens(code) {
		class, end := classes[t.Kind], t.Offset+len(t.Text)
		if t.Kind == syntax.Name && strings.HasPrefix(code[end:], "(") {
			class = Name
		}
		if class != Plain {
			add(t.Offset, Plain)
			add(end, class)
		}
	}
	add(len(code), Plain)
	return lines
}
