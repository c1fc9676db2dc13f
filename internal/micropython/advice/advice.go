// Package advice explains an exception. It names the slip behind one by looking at the source,
// which a board cannot: MicroPython says only "invalid syntax", often of the line after.
package advice

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// Explain says what an exception means and what to change, or "" if it cannot tell.
// The files are the program's, where they are known.
func Explain(x sim.Exception, board model.Board, files []userfile.File) string {
	lines, blamed := origin(x, files)
	specific := ""
	switch x.Type {
	case "SyntaxError", "IndentationError":
		specific = cmp.Or(lookalike(lines, blamed), badSyntax(lines, blamed))
	case "NameError":
		specific = cmp.Or(lookalike(lines, blamed), badName(nameIn(x), codeOf(lines...), board))
	case "AttributeError":
		specific = badMember(nameIn(x), codeOf(lines...))
	case "ImportError":
		specific = badModule(nameIn(x), board)
	}
	if specific == "" || lines == nil {
		return general(x, board)
	}
	return specific
}

// InGo explains the exception of a translated game in Go's terms, or gives "" if Python's will do.
func InGo(x sim.Exception) string {
	switch {
	case strings.Contains(x.Message, "NoneType"):
		return "Something that is nil was used: a pointer or a func that is not set yet, or a map that needs make."
	case x.Type == "ValueError" && x.Message == "": // only random.randint gives no reason
		return "In Random(low, high), low may not be more than high."
	case strings.Contains(x.Message, "invalid pitch"):
		return "A tone goes from 1 to 3906 Hz, or is 0 for silence."
	}
	return ""
}

var v2Syntax = regexp.MustCompile(`:=|\b\d\w*_\d|^[\w.]+:\w+=`)

// NeedsV2 reports whether an exception on a V1 comes of something that only a V2 has, or has room for.
func NeedsV2(x sim.Exception, files []userfile.File) bool {
	switch x.Type {
	case "SyntaxError":
		lines, blamed := origin(x, files)
		return v2Syntax.MatchString(codeOf(syntax.Line{Tokens: slices.DeleteFunc(tokensUpTo(lines, blamed), func(t syntax.Token) bool { return t.Line < blamed })}))
	case "NameError", "AttributeError", "ImportError":
		return api.V1MayLack(nameIn(x))
	}
	return x.Type == "MemoryError" || strings.Contains(x.Message, "maximum recursion")
}

// origin reads the innermost of the program's files that an exception passed through.
func origin(x sim.Exception, files []userfile.File) (lines []syntax.Line, blamed int) {
	for _, call := range x.Stack {
		if i := slices.IndexFunc(files, func(f userfile.File) bool { return f.Name == call.File }); i >= 0 {
			return syntax.Lines(strings.ReplaceAll(string(files[i].Data), "\r", "")), call.Line
		}
	}
	return nil, 0
}

// codeOf writes lines in one way, for patterns to match: strings are empty, and there are spaces only between words.
func codeOf(lines ...syntax.Line) string {
	var code strings.Builder
	for _, line := range lines {
		for i, t := range line.Tokens {
			if t.Kind == syntax.String {
				t.Text = t.Text[:strings.IndexAny(t.Text, `"'`)] + `""`
			}
			if i > 0 && line.Tokens[i-1].Kind <= syntax.Number && t.Kind <= syntax.String && t.Text != `""` {
				code.WriteByte(' ')
			}
			code.WriteString(t.Text)
		}
		code.WriteByte('\n')
	}
	return code.String()
}
