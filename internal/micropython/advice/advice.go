// Package advice names the slip behind an exception, by looking at the source,
// which a board cannot. MicroPython says only "invalid syntax", often of the line after.
package advice

import (
	"cmp"
	"regexp"
	"strings"
)

// An Exception is what stopped a Python program.
type Exception struct {
	Message string // as in "NameError: name 'x' is not defined", with anything before it
	Source  string // of the file that it names
	Line    int
	OnV1    bool
}

// InPython says what to change, or "" if it cannot tell.
func InPython(e Exception) string {
	lines := codeLines(e.Source)
	blamed := min(max(e.Line, 0), len(lines))
	switch {
	case strings.Contains(e.Message, "SyntaxError"), strings.Contains(e.Message, "IndentationError"):
		return cmp.Or(lookalike(lines[:blamed]), badSyntax(lines, blamed))
	case strings.Contains(e.Message, "NameError"):
		return cmp.Or(lookalike(lines[:blamed]), badName(e, lines))
	case strings.Contains(e.Message, "AttributeError"):
		return badMember(e, lines)
	case strings.Contains(e.Message, "ImportError"):
		return badModule(e)
	case strings.Contains(e.Message, "ValueError: invalid syntax for"):
		return "int() or float() was given text that is not a number."
	}
	return ""
}

// InGo explains the exception of a translated game in Go's terms, or gives "" if Python's will do.
func InGo(message string) string {
	switch message = strings.TrimRight(message, ": "); {
	case strings.Contains(message, "NoneType"):
		return "Something that is nil was used: a pointer or a func that is not set yet, or a map that needs make."
	case strings.HasSuffix(message, "ValueError"): // only random.randint gives no reason
		return "In Random(low, high), low may not be more than high."
	case strings.Contains(message, "invalid pitch"):
		return "A tone goes from 1 to 3906 Hz, or is 0 for silence."
	}
	return ""
}

// aString stands for a string literal in a line of code.
const aString = "\x01"

var stringOrComment = regexp.MustCompile(`"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'|#.*`)

// codeLines drops the comments and what is inside strings, and keeps the line numbers.
func codeLines(source string) []string {
	code := stringOrComment.ReplaceAllStringFunc(source, func(text string) string {
		if text[0] == '#' {
			return ""
		}
		return aString + strings.Repeat("\\\n", strings.Count(text, "\n"))
	})
	return strings.Split(strings.ReplaceAll(code, "\r", ""), "\n")
}
