package catchthebug

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
)

// A source is the lines of a program's Python files, by their names.
type source map[string][]string

func sourceOf(p *program.Program) source {
	s := source{}
	files, _ := p.Source() // a hex without source has no files
	if main, err := p.Python(); err == nil {
		files = []program.File{{Name: hexfile.MainPy, Data: main}}
	}
	for _, f := range files {
		if path.Ext(f.Name) == ".py" {
			s[f.Name] = strings.SplitAfter(plaintext.Decode(f.Data), "\n")
		}
	}
	return s
}

func (s source) at(p place) string {
	if p.line < 1 || p.line > len(s[p.file]) {
		return ""
	}
	return s[p.file][p.line-1]
}

var requiredVariables = []string{"player_x", "player_y", "bug_x", "bug_y", "score", "start_time", "GAME_LENGTH"}

// variables is the one criterion that goes by the source alone.
func (s source) variables() finding {
	if len(s) == 0 {
		return unknown(nil, "There is no Python source to look for the variables in.")
	}
	assigned, read, ok := s.names()
	if !ok {
		return unknown(nil, "The source is too long for any micro:bit, so the variables were not looked for.")
	}
	_, missing := partition(requiredVariables, func(name *string) bool { return assigned[*name].line > 0 })
	_, unused := partition(requiredVariables, func(name *string) bool { return read[*name] })
	switch {
	case len(missing) > 0:
		for _, name := range slices.Sorted(maps.Keys(assigned)) {
			if plain(name) == plain(missing[0]) {
				return fail(nil, "The code never gives a value to %s: rename %s to %s.", plaintext.List(missing, "or"), name, missing[0]).on(assigned[name])
			}
		}
		return fail(nil, "The code never gives a value to %s.", plaintext.List(missing, "or"))
	case len(unused) > 0:
		return fail(nil, "The code gives a value to %s, but never uses it.", plaintext.List(unused, "or")).on(assigned[unused[0]])
	}
	return pass(nil, "All seven variables are given values and used.")
}

// gameLength is where GAME_LENGTH is set.
func (s source) gameLength() place {
	assigned, _, _ := s.names()
	return assigned["GAME_LENGTH"]
}

var inBraces = regexp.MustCompile(`\{[^{}]*\}`)

// names finds where each name is first given a value, and which are read. An attribute, as in
// self.score, counts as its name. On a line that cannot be parsed, a name counts as both.
func (s source) names() (assigned map[string]place, read map[string]bool, ok bool) {
	assigned, read = map[string]place{}, map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		text := strings.Join(s[name], "")
		if len(text) > syntax.MaxSize {
			return nil, nil, false
		}
		file, ops, parsed := syntax.Parse(text, model.V2), map[int][]syntax.Op{}, map[int]bool{}
		for _, scope := range file.Scopes {
			for _, n := range slices.Concat(scope.Nodes, scope.Node.Kids) { // the kids have the parameters
				ops[n.Offset], parsed[n.Line] = append(ops[n.Offset], n.Op), true
			}
		}
		for t := range syntax.Tokens(text) {
			isAny := func(wanted ...syntax.Op) bool {
				return file.Err != nil && !parsed[t.Line] || slices.ContainsFunc(ops[t.Offset], func(op syntax.Op) bool { return slices.Contains(wanted, op) })
			}
			if assigned[t.Text].line == 0 && isAny(syntax.Store, syntax.SetAttribute, syntax.Parameter) {
				assigned[t.Text] = place{name, t.Line}
			}
			read[t.Text] = read[t.Text] || isAny(syntax.Load, syntax.Attribute)
			if t.Kind == syntax.String && (t.Text[0] == 'f' || t.Text[0] == 'F') {
				for field := range syntax.Tokens(strings.Join(inBraces.FindAllString(t.Text, -1), "")) {
					read[field.Text] = true
				}
			}
		}
	}
	return assigned, read, true
}
