package intake

import (
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
)

// On a board these are never files, so a program that is called microbit.py is just a program.
var notModules = strings.Fields("main microbit random music time utime math radio audio speech machine os sys gc")

// findModules marks the Python files that another beside them imports.
func findModules(files []*File) {
	candidates := map[*folder]map[string]*File{}
	for _, f := range files {
		if f.Kind == Python && f.who.period == NoPeriod && !slices.Contains(notModules, f.stem) {
			if candidates[f.folder] == nil {
				candidates[f.folder] = map[string]*File{}
			}
			candidates[f.folder][f.stem] = f
		}
	}
	for _, f := range files {
		if f.Kind != Python || candidates[f.folder] == nil {
			continue
		}
		found := []*File{f}
		for i := 0; i < len(found); i++ {
			for _, name := range syntax.Imports(found[i].text()) {
				if module := candidates[f.folder][name]; module != nil && !slices.Contains(found, module) {
					found = append(found, module)
					module.isModule = module.isModule || !f.isModule // of two that import each other, one is the program
				}
			}
		}
		f.modules = found[1:]
	}
	for _, f := range files {
		if later := candidates[f.folder][f.stem]; later != nil && later.Path == f.Path {
			f.isModule = later.isModule // late work has replaced it
		}
	}
}
