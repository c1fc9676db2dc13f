package check

import (
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/syntax"
)

func onLine(t syntax.Token, advice string) string { return fmt.Sprintf("Line %d %s", t.Line, advice) }

// A diagnosis seeks the cause of a file's syntax error. It names a character or a bracket that is surely
// wrong, or a slip whose repair lets the parser get further, and otherwise only says where reading stopped.
type diagnosis struct {
	*syntax.File
	board model.Board
	line  []syntax.Token // the logical line of the error
	index int            // of the error in it, or its length if the line ends too soon
}

func diagnose(f *syntax.File, board model.Board) (at syntax.Token, advice string) {
	d := diagnosis{File: f, board: board, line: f.LineAt(f.Err.At.Line).Tokens}
	if d.index = slices.IndexFunc(d.line, func(t syntax.Token) bool { return t.Offset >= f.Err.At.Offset }); d.index < 0 {
		d.index = len(d.line)
	}
	causes := []func() (syntax.Token, string){d.tripleQuote, d.blank, d.tab, d.given, d.comment, d.character, d.bracket, d.slip}
	for _, cause := range causes {
		if at, advice = cause(); advice != "" {
			return at, onLine(at, advice)
		}
	}
	if at = f.Err.At; at.Kind == syntax.Newline {
		return d.token(d.index - 1), onLine(at, "ends before Python expects it to.")
	}
	return at, onLine(at, "cannot be read from `"+shortened(at.Text)+"` on. The mistake is there, or before it.")
}

func shortened(text string) string {
	const longest = 24
	if first, _, _ := strings.Cut(text, "\n"); len(first) > longest || first != text {
		return strings.ToValidUTF8(first[:min(len(first), longest)], "") + "…"
	}
	return text
}

// token gives one of the line, or the zero token beyond its ends.
func (d diagnosis) token(i int) (t syntax.Token) {
	if 0 <= i && i < len(d.line) {
		t = d.line[i]
	}
	return t
}

func (d diagnosis) given() (syntax.Token, string) { return d.Err.At, d.Err.Reason }

// tripleQuote finds an odd number of them, after which text is read as code and code as text.
func (d diagnosis) tripleQuote() (at syntax.Token, advice string) {
	var triples []syntax.Token
	for _, line := range d.Lines {
		for _, t := range line.Tokens {
			if quoted := strings.TrimLeft(t.Text, "rbfuRBFU"); strings.HasPrefix(quoted, `"""`) || strings.HasPrefix(quoted, "'''") {
				triples = append(triples, t)
			}
		}
	}
	if len(triples) == 0 || triples[len(triples)-1].Kind != syntax.Unclosed {
		return at, ""
	}
	if at = triples[len(triples)-1]; len(triples) == 1 {
		return at, "has three quotes in a row that have no partner."
	}
	return at, "has three quotes in a row, and these or an earlier three have no partner."
}

// blank finds something that looks like a space at the start of a nearby line, which upsets the indentation.
func (d diagnosis) blank() (at syntax.Token, advice string) {
	here := slices.IndexFunc(d.Lines, func(l syntax.Line) bool { return l.Tokens[0] == d.token(0) })
	for _, line := range d.Lines[max(here-1, 0):min(here+2, len(d.Lines))] {
		if at = line.Tokens[0]; isBlank(at) && d.Err.Reason != "" {
			return at, describeStray(at)
		}
	}
	return at, ""
}

// tab finds tabs among spaces, where an editor that shows a tab as fewer than eight makes the lines seem to line up.
func (d diagnosis) tab() (at syntax.Token, advice string) {
	const reach = 1 // a block that seems to be missing is on the next line
	for _, line := range d.Lines {
		if first := line.Tokens[0]; strings.Contains(d.indentation(first), "\t") {
			if at.Line == 0 || at.Line < d.Err.At.Line && first.Line <= d.Err.At.Line+reach {
				at = first
			}
		}
	}
	if at.Line == 0 || d.Err.Reason == "" {
		return at, ""
	}
	for _, spaces := range []string{"    ", "  "} {
		if err := syntax.Parse(strings.ReplaceAll(d.Source, "\t", spaces), d.board).Err; err == nil || err.At.Line > d.Err.At.Line {
			return at, "is indented with a tab, and other lines with spaces. Python counts a tab as up to eight spaces, so use only spaces."
		}
	}
	return at, ""
}

func (d diagnosis) indentation(first syntax.Token) string {
	return d.Source[strings.LastIndexByte(d.Source[:first.Offset], '\n')+1 : first.Offset]
}

func (d diagnosis) comment() (at syntax.Token, advice string) {
	if at = d.token(0); at.Text == "//" || at.Text == "/" && strings.HasPrefix(d.token(1).Text, "*") {
		return at, "starts like a comment in another language. In Python a comment starts with #."
	}
	return at, ""
}

// character finds a quote that is not closed, or a character that Python cannot take.
func (d diagnosis) character() (at syntax.Token, advice string) {
	const reach = 100 // tokens on each side of the error
	for _, t := range d.line[max(d.index-reach, 0):min(d.index+reach, len(d.line))] {
		switch curly := strings.IndexAny(t.Text, curlyQuotes); {
		case t.Line > d.Err.At.Line:
		case t.Kind == syntax.Stray && curly == 0:
			return t, describeStray(t)
		case t.Kind == syntax.Unclosed && curly > 0 && strings.Trim(t.Text[curly:], curlyQuotes+"),: ") == "":
			t.Text, t.Offset = string([]rune(t.Text[curly:])[0]), t.Offset+curly
			return t, describeStray(t)
		case t.Kind == syntax.Unclosed:
			return t, "has a quote that is never closed."
		case t.Kind == syntax.Stray && at.Line == 0 && !d.isInVariable(t):
			at = t
		}
	}
	if at.Line == 0 || at.Text == "!" && strings.HasSuffix(d.Source[:at.Offset], "=") {
		return at, ""
	}
	return at, describeStray(at)
}

// isInVariable reports whether the program has made a character, such as ❤, part of a name of its own.
func (d diagnosis) isInVariable(stray syntax.Token) bool {
	return !isBlank(stray) && slices.ContainsFunc(d.Scopes, func(s *syntax.Scope) bool {
		return slices.ContainsFunc(s.Variables, func(v *syntax.Variable) bool { return v.IsSet && strings.Contains(v.Name, stray.Text) })
	})
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

func (d diagnosis) bracket() (at syntax.Token, advice string) {
	if d.Err.At.Text == "{" && slices.Contains(syntax.Headers, d.token(0).Text) && d.token(d.index+1).Line != d.Err.At.Line {
		return d.Err.At, "ends in {, but Python starts a block with a colon, and marks it by indenting."
	}
	var open []syntax.Token
	for _, t := range d.line {
		switch last := len(open) - 1; {
		case closers[t.Text] != "":
			open = append(open, t)
		case t.Text != ")" && t.Text != "]" && t.Text != "}":
		case last < 0:
			return t, "closes a bracket that was never opened."
		case closers[open[last].Text] == t.Text:
			open = open[:last]
		default:
			return t, fmt.Sprintf("has %s where the last bracket that is open is the %s on line %d.", t.Text, open[last].Text, open[last].Line)
		}
	}
	for _, t := range slices.Backward(open) {
		if t.Offset <= d.Err.At.Offset {
			return t, "opens a bracket that is never closed."
		}
	}
	return at, ""
}
