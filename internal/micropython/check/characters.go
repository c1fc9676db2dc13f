package check

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"bitcade/internal/micropython/syntax"
)

// lookalikes are what word processors, web pages and other keyboards put in place of Python's characters.
var lookalikes = []struct{ characters, name, plain string }{
	{"“”„‟″«»", "a curly quote", `"`},
	{"‘’‚‛′", "a curly quote", "'"},
	{"`´", "an accent", "'"},
	{"–—−‐‑‒―", "a dash", "-"},
	{"≥⩾≧", "the sign", ">="},
	{"≤⩽≦", "the sign", "<="},
	{"≠", "the sign", "!="},
	{"×·∙⋅∗", "the sign", "*"},
	{"÷⁄∕", "the sign", "/"},
	{"²", "the sign", "**2"},
	{"…", "the sign", "..."},
	{"\u037E", "a Greek question mark", ";"},
	{"、", "a wide comma", ","},
	{"。", "a wide full stop", "."},
}

// describeStray names a character that is none of Python's. Its words follow "Line N".
func describeStray(t syntax.Token) string {
	const wideToASCII = '！' - '!'
	c, _ := utf8.DecodeRuneInString(t.Text)
	switch {
	case c == utf8.RuneError:
		return "has a character that was lost when the file was saved. Type it again, and save the file as UTF-8."
	case c == '\\':
		return `has a backslash, \, outside quotes. There it can only be the very last character of a line that goes on below.`
	case c == '!':
		return "has ! outside quotes, where Python takes it only in !=. The opposite of a condition is written with `not`."
	case unicode.Is(unicode.Zs, c):
		return fmt.Sprintf("has a no-break or wide space (%U), as text copied from a document often does. Type an ordinary space instead.", c)
	case !unicode.IsPrint(c):
		return fmt.Sprintf("has an invisible character (%U). Type the line again.", c)
	case '！' <= c && c <= '～':
		return fmt.Sprintf("has the wide sign %c, which Python cannot take. Type %c instead.", c, c-wideToASCII)
	}
	for _, l := range lookalikes {
		if strings.ContainsRune(l.characters, c) {
			return fmt.Sprintf("has %s %c, which Python cannot take. Type %s instead.", l.name, c, l.plain)
		}
	}
	return fmt.Sprintf("has the character %c, which Python cannot take outside quotes.", c)
}

// strayIn finds a character that is no letter in a name, which MicroPython lets through if it is beyond ASCII.
func strayIn(name syntax.Token) (syntax.Token, bool) {
	for t := range syntax.Tokens(name.Text) {
		if t.Kind == syntax.Stray {
			t.Line, t.Offset = name.Line, name.Offset+t.Offset
			return t, true
		}
	}
	return syntax.Token{}, false
}

func isBlank(t syntax.Token) bool {
	c, _ := utf8.DecodeRuneInString(t.Text)
	return t.Kind == syntax.Stray && !unicode.IsPrint(c)
}

const curlyQuotes = "“”„‟″«»‘’‚‛′`´"
