package check

import (
	"slices"
	"strings"

	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/userfile"
)

// A Completion is a name that can be typed at some place.
type Completion struct {
	Name      string
	Signature string // a function's parameters, in their brackets
	Help      string
}

// Complete gives every name that could go where a word starts, at an offset
// in one of the files. The likeliest come first, and a name may come twice.
func Complete(files []userfile.File, name string, offset int, release api.Releases) (list []Completion) {
	i := slices.IndexFunc(files, func(f userfile.File) bool { return f.Name == name })
	source := string(files[i].Data)
	before, isCode := statementBefore(source, offset)
	if !isCode {
		return nil
	}
	edited := userfile.File{Name: name, Data: []byte(withoutStatement(source, before, offset))}
	m := load(slices.Concat([]userfile.File{edited}, files[:i], files[i+1:]), release).modules[0]
	m.Err = nil // what can be read is enough here
	scope := m.scopeAt(strings.Count(source[:offset], "\n") + 1)

	var names []string
	find := func(name string) meaning { return m.findName(scope, name).meaning }
	members := func(owner meaning) {
		names, find = m.namesIn(owner), func(name string) meaning { return m.findMember(owner, name).meaning }
	}
	switch first, last := textAt(before, 0), textAt(before, len(before)-1); {
	case slices.Contains([]string{"def", "class", "for", "as"}, last):
	case last == "from" && len(before) == 1, first == "import" && (last == "import" || last == ","):
		names, find = m.moduleNames(), func(name string) meaning { return m.findModule(name).meaning }
	case first == "from" && len(before) == 2:
		names = []string{"import"}
	case first == "from":
		members(m.findModule(textAt(before, 1)).meaning)
	case last == ".":
		dot := len(before) - 1
		members(m.meaningOfText(scope, source[before[startOfOperand(before[:dot])].Offset:before[dot].Offset]))
	default:
		names = append(m.visibleNames(scope), syntax.Keywords...)
	}
	for _, name := range names {
		list = append(list, completionOf(name, find(name)))
	}
	return list
}

func textAt(tokens []syntax.Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Text
}

// statementBefore gives the tokens of a line up to an offset, unless that is in a string, a comment or a number.
func statementBefore(source string, offset int) (tokens []syntax.Token, isCode bool) {
	for t := range syntax.Tokens(source[:offset]) {
		if t.End() == offset && (t.Kind == syntax.Comment || t.Kind == syntax.Unclosed || t.Kind == syntax.Number) {
			return nil, false
		}
		if tokens = append(tokens, t); t.Kind == syntax.Newline || t.Text == ";" {
			tokens = tokens[:0]
		}
	}
	return tokens, true
}

// withoutStatement puts `pass` in place of the line that is being typed, whose open brackets would hide all that follows.
func withoutStatement(source string, before []syntax.Token, offset int) string {
	start := offset
	if len(before) > 0 {
		if start = before[0].Offset; before[0].Depth > 0 {
			return source
		}
	}
	rest, _, _ := strings.Cut(source[offset:], "\n")
	return source[:start] + "pass" + source[offset+len(rest):]
}

// scopeAt gives the innermost function or class that takes in a line.
func (m *module) scopeAt(line int) (scope *syntax.Scope) {
	for _, s := range m.Scopes {
		if s.Parent == nil || s.Line <= line && line <= s.LastLine {
			scope = s
		}
	}
	return scope
}

// startOfOperand goes back over the likes of a.b(c)[d], and gives the index at which they start.
func startOfOperand(tokens []syntax.Token) int {
	for i, t := range slices.Backward(tokens) {
		opensTrailer := closers[t.Text] != "" && i > 0 && (tokens[i-1].Kind == syntax.Name || tokens[i-1].Text == ")" || tokens[i-1].Text == "]")
		if t.Depth == tokens[len(tokens)-1].Depth && t.Text != "." && textAt(tokens, i-1) != "." && !opensTrailer && !strings.Contains(")]}", t.Text) {
			return i
		}
	}
	return 0
}

func (m *module) meaningOfText(scope *syntax.Scope, expression string) meaning {
	parsed := syntax.Parse(expression, m.board).Body.Kids
	if len(parsed) != 1 {
		return meaning{}
	}
	return m.meaningOf(scope, parsed[0])
}

func completionOf(name string, m meaning) Completion {
	c := Completion{Name: name}
	switch {
	case m.entry != nil:
		c.Signature, c.Help = m.entry.Signature, m.entry.Help
		if m.entry.In == api.V2 {
			c.Help += " V2 only."
		}
	case m.isFunction():
		c.Signature, c.Help = parametersOf(m), docstringOf(m.def)
	case m.isClass() && !m.bound:
		c.Help = docstringOf(m.def)
	}
	return c
}

func parametersOf(function meaning) string {
	var list []string
	for _, n := range function.def.Node.Kids[:len(function.def.Node.Kids)-1] {
		switch {
		case len(n.Kids) == 0:
			list = append(list, n.Text)
		case n.Op == syntax.Starred:
			list = append(list, n.Text+n.Last().Text)
		default:
			list = append(list, n.Text+"=...")
		}
	}
	if function.bound && len(list) > 0 {
		list = list[1:]
	}
	return "(" + strings.Join(list, ", ") + ")"
}

func docstringOf(def *syntax.Scope) string {
	body := def.Node.Last()
	if body.Op != syntax.Block || len(body.Kids) == 0 || body.Kids[0].Op != syntax.Literal || body.Kids[0].Kind != syntax.String {
		return ""
	}
	_, text := body.Kids[0].Unquoted()
	firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return firstLine
}
