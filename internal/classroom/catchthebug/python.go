package catchthebug

import (
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
)

// usage is what code does with names. An attribute, as in self.score, counts as its name.
type usage struct{ assigned, read map[string]bool }

var formatField = regexp.MustCompile(`\{([^{}]*)\}`)

func (u usage) noteAll(source string) {
	for _, statement := range syntax.Statements(source) {
		u.note(statement)
	}
}

func (u usage) note(statement []syntax.Token) {
	if slices.Contains([]string{"global", "nonlocal", "del"}, statement[0].Text) {
		return
	}
	lastEquals := -1
	for i, t := range statement {
		if t.Text == "=" && t.Depth == 0 {
			lastEquals = i
		}
	}
	subscript, inFor := -1, false // the depth of an index that is open in a target
	for i, t := range statement {
		previous, next := textAt(statement, i-1), textAt(statement, i+1)
		switch {
		case t.Text == "[" && subscript < 0 && (i > 0 && statement[i-1].Kind == syntax.Name || previous == "]" || previous == ")"):
			subscript = t.Depth
		case t.Text == "]" && t.Depth == subscript:
			subscript = -1
		case t.Text == "for" || t.Text == "in":
			inFor = t.Text == "for"
		case t.Kind == syntax.String && strings.ContainsAny(t.Text[:strings.IndexAny(t.Text, `"'`)], "fF"):
			for _, field := range formatField.FindAllStringSubmatch(t.Text, -1) {
				u.noteAll(field[1])
			}
		case t.Kind != syntax.Name:
		case statement[0].Text == "def":
			isParameter := previous == "(" || previous == ","
			u.assigned[t.Text] = u.assigned[t.Text] || isParameter
			u.read[t.Text] = u.read[t.Text] || !isParameter && i > 1
		case inFor, next == ":=", previous == "as", i < lastEquals && subscript < 0 && next != "." && next != "[":
			u.assigned[t.Text] = true
		case next != "=": // or it names an argument
			u.read[t.Text] = true
		}
	}
}

func textAt(statement []syntax.Token, i int) string {
	if i < 0 || i >= len(statement) {
		return ""
	}
	return statement[i].Text
}
