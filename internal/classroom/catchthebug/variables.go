package catchthebug

import (
	"path"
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
