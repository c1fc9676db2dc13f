package catchthebug

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program"
	"bitcade/internal/support/plaintext"
)

var requiredVariables = []string{"player_x", "player_y", "bug_x", "bug_y", "score", "start_time", "GAME_LENGTH"}

// variables is the one criterion that reads the source.
func variables(p *program.Program) finding {
	sources := pythonSources(p)
	if sources == nil {
		return unknown(nil, "There is no Python source to look for the variables in.")
	}
	if len(strings.Join(sources, "")) > syntax.MaxSize {
		return unknown(nil, "The source is too long for any micro:bit, so the variables were not looked for.")
	}
	names := usage{assigned: map[string]bool{}, read: map[string]bool{}}
	for _, source := range sources {
		names.noteAll(source)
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
