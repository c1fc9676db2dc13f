package syntax

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

const hexDigits = "0123456789abcdefABCDEF"

// Unquoted splits a String into its prefix and what is between its quotes, with any escapes as they are.
func (t Token) Unquoted() (prefix, text string) {
	start := strings.IndexAny(t.Text, `"'`)
	prefix, text = t.Text[:start], t.Text[start:]
	quotes := 1
	if len(text) >= 6 && text[1] == text[0] {
		quotes = 3
	}
	return prefix, text[quotes : len(text)-quotes]
}

func (p *parser) strings() *Node {
	n := node(Literal, p.token)
	for first, _ := n.Unquoted(); p.token.Kind == String; p.take() {
		prefix, text := p.token.Unquoted()
		isBytes := strings.Contains(prefix, "b")
		switch {
		case strings.ContainsAny(prefix, "fF"):
			p.fail(`has an f-string, which the micro:bit's Python lacks. Write "Score " + str(n), or "Score {}".format(n).`)
		case !slices.Contains([]string{"", "r", "u", "b", "rb", "br"}, prefix), isBytes != strings.Contains(first, "b"):
			p.fail("")
		case !strings.Contains(prefix, "r") && !hasWholeEscapes(text, isBytes):
			p.fail(`has a backslash in a string that starts a character's code, such as \x41, but no code follows. Write \\ for a backslash.`)
		}
	}
	return n
}

func hasWholeEscapes(text string, isBytes bool) bool {
	for {
		_, escape, _ := strings.Cut(text, `\`)
		if escape == "" {
			return true
		}
		digits := 0
		switch text = escape[1:]; {
		case escape[0] == 'x':
			digits = 2
		case escape[0] == 'u' && !isBytes:
			digits = 4
		case escape[0] == 'U' && !isBytes:
			digits = 8
		}
		if len(text) < digits || strings.Trim(text[:digits], hexDigits) != "" {
			return false
		}
	}
}

var digitsOfBase = map[string]string{"0x": hexDigits, "0o": "01234567", "0b": "01"}

func (p *parser) number() *Node {
	text := strings.ToLower(strings.ReplaceAll(p.token.Text, "_", ""))
	if digits, hasBase := digitsOfBase[text[:min(len(text), 2)]]; hasBase {
		if len(text) == 2 || strings.Trim(text[2:], digits) != "" {
			p.fail("")
		}
	} else if _, err := strconv.ParseFloat(strings.TrimSuffix(text, "j"), 64); errors.Is(err, strconv.ErrSyntax) {
		p.fail("")
	}
	switch {
	case len(text) < len(p.token.Text):
		p.needsV2("_ in a number")
	case strings.HasSuffix(text, "j"):
		p.needsV2("a complex number")
	}
	return node(Literal, p.take())
}
