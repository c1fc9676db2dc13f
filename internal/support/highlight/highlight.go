// Package highlight colours Python, for a page or a picture.
package highlight

import (
	"image/color"
	"strings"

	"github.com/alecthomas/chroma/v2"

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

// Importing chroma's own lexers would register some 270 languages at the start of every command.
var python = chroma.MustNewLexer(&chroma.Config{Name: "Python", EnsureNL: true}, func() chroma.Rules {
	keywords := strings.Fields(`False None True and as assert async await break class continue def del elif else except
		finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)
	return chroma.Rules{"root": {
		{Pattern: `#.*`, Type: chroma.Comment},
		{Pattern: `[bBfFrR]{0,2}("""|''')[\s\S]*?(\1|\z)`, Type: chroma.LiteralString},
		{Pattern: `[bBfFrR]{0,2}(["'])(?>\\.|(?!\1).)*\1?`, Type: chroma.LiteralString},
		{Pattern: chroma.Words(``, `\b`, keywords...), Type: chroma.Keyword},
		{Pattern: `\d[\w.]*`, Type: chroma.LiteralNumber},
		{Pattern: `(?>\w+)(?=\()`, Type: chroma.NameFunction},
		{Pattern: `\w+|\s+|.`, Type: chroma.Text},
	}}
})

var classes = map[chroma.TokenType]Class{
	chroma.Comment: Comment, chroma.LiteralString: String, chroma.Keyword: Keyword, chroma.LiteralNumber: Number, chroma.NameFunction: Name,
}

// Lines splits code into lines of spans, with tabs as spaces and no control characters.
func Lines(code string) [][]Span {
	code = plaintext.Printable(strings.ReplaceAll(code, "\t", "    "))
	tokens, err := chroma.Tokenise(python, nil, code)
	if err != nil {
		tokens = []chroma.Token{{Type: chroma.Text, Value: code}}
	}
	var lines [][]Span
	for _, line := range chroma.SplitTokensIntoLines(tokens) {
		var spans []Span
		for _, token := range line {
			text, class := strings.TrimSuffix(token.Value, "\n"), classes[token.Type]
			if n := len(spans); n > 0 && spans[n-1].Class == class {
				spans[n-1].Text += text
			} else if text != "" {
				spans = append(spans, Span{text, class})
			}
		}
		lines = append(lines, spans)
	}
	return lines
}
