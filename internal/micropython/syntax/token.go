// Package syntax reads MicroPython's source. It splits any text into tokens and
// lines, since advice and marking have to read programs that are broken, and parses
// it into the tree and the scopes that a board's compiler would find.
package syntax

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is a kind of token.
type Kind uint8

// The kinds.
const (
	Name Kind = iota + 1
	Keyword
	Number
	String   // with its prefix and quotes
	Unclosed // a string that lacks its last quote
	Sign     // an operator, a bracket or punctuation
	Stray    // a character that is none of Python's
	Comment
	Newline // unless a backslash comes before it
)

// A Token is a word, a literal or a sign.
type Token struct {
	Kind   Kind
	Text   string
	Offset int // in bytes
	Line   int // from 1
	Depth  int // how many brackets are open around it
}

// End is the offset just after the token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// Keywords are the words that cannot be names.
var Keywords = strings.Fields(`False None True and as assert async await break class continue def del elif else except
	finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)

var longSigns = strings.Fields("**= //= <<= >>= ... ** // << >> -> := == != <= >= += -= *= /= %= &= |= ^= @=")

// Tokens gives everything in the source but the spaces. Its lines end in "\n".
func Tokens(source string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for offset, line, depth := 0, 1, 0; offset < len(source); {
			kind, size := scan(source[offset:])
			text := source[offset : offset+size]
			if kind == Sign && strings.Contains(")]}", text) {
				depth = max(depth-1, 0)
			}
			if kind != 0 && !yield(Token{kind, text, offset, line, depth}) {
				return
			}
			if kind == Sign && strings.Contains("([{", text) {
				depth++
			}
			offset, line = offset+size, line+strings.Count(text, "\n")
		}
	}
}

// scan measures the token that starts the text. Space has no kind.
func scan(text string) (Kind, int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case first == '\n':
		return Newline, 1
	case strings.ContainsRune(" \t\r\f\v", first):
		return 0, 1
	case strings.HasPrefix(text, "\\\n"):
		return 0, 2
	case first == '#':
		return Comment, span(text, func(c rune) bool { return c != '\n' })
	case first == '"' || first == '\'':
		return scanString(text, 0)
	case isDigit(text[0]) || first == '.' && len(text) > 1 && isDigit(text[1]):
		return Number, scanNumber(text)
	case isInName(first):
		word := text[:span(text, isInName)]
		if rest := text[len(word):]; len(word) <= 2 && strings.Trim(word, "rbfuRBFU") == "" && strings.IndexAny(rest[:min(len(rest), 1)], `"'`) == 0 {
			return scanString(text, len(word))
		}
		if _, found := slices.BinarySearch(Keywords, word); found {
			return Keyword, len(word)
		}
		return Name, len(word)
	}
	for _, sign := range longSigns {
		if sign[0] == text[0] && strings.HasPrefix(text, sign) {
			return Sign, len(sign)
		}
	}
	if strings.ContainsRune("()[]{},:;.@~<>*+-&|/%^=", first) {
		return Sign, 1
	}
	return Stray, size
}

func scanString(text string, prefix int) (Kind, int) {
	quote := text[prefix : prefix+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text[prefix:], triple) {
		quote = triple
	}
	for i := prefix + len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '\n' && len(quote) == 1:
			return Unclosed, i
		case strings.HasPrefix(text[i:], quote):
			return String, i + len(quote)
		}
	}
	return Unclosed, len(text)
}

// scanNumber takes any letters that follow the digits, as MicroPython does.
func scanNumber(text string) (size int) {
	isHex := len(text) > 1 && text[1]|0x20 == 'x'
	for size = 1; size < len(text); size++ {
		c := text[size]
		signsExponent := (c == '+' || c == '-') && text[size-1]|0x20 == 'e' && !isHex
		if c >= utf8.RuneSelf || !isInName(rune(c)) && c != '.' && !signsExponent {
			break
		}
	}
	return size
}

func span(text string, within func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, within))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isInName(c rune) bool {
	return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) || c >= utf8.RuneSelf && unicode.IsMark(c)
}
