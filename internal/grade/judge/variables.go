package judge

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/plaintext"
	"bitcade/internal/program"
)

var requiredVariables = []string{"player_x", "player_y", "bug_x", "bug_y", "score", "start_time", "GAME_LENGTH"}

// longestSource is nine times what either board's file system holds.
const longestSource = 256 << 10

// variables is the one criterion that reads the source.
func variables(p *program.Program) finding {
	sources := pythonSources(p)
	if sources == nil {
		return unknown(nil, "There is no Python source to look for the variables in.")
	}
	if len(strings.Join(sources, "")) > longestSource {
		return unknown(nil, "The source is too long for any micro:bit, so the variables were not looked for.")
	}
	names := usage{assigned: map[string]bool{}, read: map[string]bool{}}
	for _, source := range sources {
		for _, statement := range statements(source) {
			names.note(statement)
		}
	}
	var missing, unused []string
	for _, name := range requiredVariables {
		if !names.assigned[name] {
			missing = append(missing, name)
		} else if !names.read[name] {
			unused = append(unused, name)
		}
	}
	switch {
	case len(missing) > 0:
		return fail(nil, "The code never gives a value to %s%s.", listed(missing), names.lookalike(missing[0]))
	case len(unused) > 0:
		return fail(nil, "The code gives a value to %s, but never uses it.", listed(unused))
	}
	return pass(nil, "All seven variables are given values and used.")
}

func pythonSources(p *program.Program) (sources []string) {
	if source, err := p.Python(); err == nil {
		return []string{plaintext.Decode(source)}
	}
	files, _ := p.Source() // a hex without source has no files
	for _, f := range files {
		if path.Ext(f.Name) == ".py" && p.Kind != program.Go {
			sources = append(sources, plaintext.Decode(f.Data))
		}
	}
	return sources
}

func listed(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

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

// lookalike points out a name that differs from the wanted one only in capitals and underscores.
func (u usage) lookalike(wanted string) string {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	nearest := ""
	for name, isAssigned := range u.assigned {
		if isAssigned && plain(name) == plain(wanted) {
			nearest = max(nearest, name)
		}
	}
	if nearest == "" {
		return ""
	}
	return ": rename " + nearest + " to " + wanted
}
