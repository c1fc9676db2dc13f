package catchthebug

import (
	"regexp"
	"slices"
	"strings"
)

var (
	pythonToken = regexp.MustCompile(`#.*|\\\n|` +
		`(?i:[rbfu]{0,2})(?:"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?:(?s:\\.)|[^"\n])*"|'(?:(?s:\\.)|[^'\n])*')|` +
		`[\pL\w]+|(?:\*\*|//|<<|>>|[-+*/%&|^<>=!:])=|\S|\n`)
	formatField = regexp.MustCompile(`\{([^{}]*)\}`)
	identifier  = regexp.MustCompile(`^[\pL_][\pL\w]*$`)

	compoundStarts = []string{"if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally", "with"}
)

// A token is a word or a sign of Python, and how many brackets are open around it.
type token struct {
	text  string
	depth int
}

// statements splits Python into simple statements and the headers of compound
// ones. Comments go, and of a string only the fields of an f-string stay.
func statements(source string) (all [][]token) {
	var statement []token
	depth := 0
	for _, text := range pythonToken.FindAllString(source, -1) {
		endsHeader := text == ":" && len(statement) > 0 && slices.Contains(compoundStarts, statement[0].text)
		switch quote := strings.IndexAny(text, `"'`); {
		case text[0] == '#' || text == "\\\n" || text == "\n" && depth > 0:
		case depth == 0 && (text == "\n" || text == ";" || endsHeader):
			all, statement = append(all, statement), nil
		case quote >= 0:
			statement = append(statement, token{`""`, depth})
			if strings.ContainsAny(text[:quote], "fF") {
				for _, field := range formatField.FindAllStringSubmatch(text, -1) {
					all = append(all, statements(field[1])...)
				}
			}
		case strings.Contains(")]}", text):
			depth = max(depth-1, 0)
			statement = append(statement, token{text, depth})
		default:
			statement = append(statement, token{text, depth})
			if strings.Contains("([{", text) {
				depth++
			}
		}
	}
	return append(all, statement)
}

// usage is what code does with names. An attribute, as in self.score, counts as its name.
type usage struct{ assigned, read map[string]bool }

func (u usage) note(statement []token) {
	if len(statement) == 0 || slices.Contains([]string{"global", "nonlocal", "del"}, statement[0].text) {
		return
	}
	lastEquals := -1
	for i, t := range statement {
		if t == (token{"=", 0}) {
			lastEquals = i
		}
	}
	subscript, inFor := -1, false // the depth of an index that is open in a target
	for i, t := range statement {
		previous, next := textAt(statement, i-1), textAt(statement, i+1)
		switch {
		case t.text == "[" && subscript < 0 && (identifier.MatchString(previous) || previous == "]" || previous == ")"):
			subscript = t.depth
		case t.text == "]" && t.depth == subscript:
			subscript = -1
		case t.text == "for" || t.text == "in":
			inFor = t.text == "for"
		case !identifier.MatchString(t.text):
		case statement[0].text == "def":
			isParameter := previous == "(" || previous == ","
			u.assigned[t.text] = u.assigned[t.text] || isParameter
			u.read[t.text] = u.read[t.text] || !isParameter && i > 1
		case inFor, next == ":=", previous == "as", i < lastEquals && subscript < 0 && next != "." && next != "[":
			u.assigned[t.text] = true
		case next != "=": // or it names an argument
			u.read[t.text] = true
		}
	}
}

func textAt(statement []token, i int) string {
	if i < 0 || i >= len(statement) {
		return ""
	}
	return statement[i].text
}
