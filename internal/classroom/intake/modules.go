package intake

import (
	"regexp"
	"slices"
	"strings"
)

// On a board these are never files, so a program that is called microbit.py is just a program.
var notModules = strings.Fields("main microbit random music time utime math radio audio speech machine os sys gc")

var importLine = regexp.MustCompile(`(?m)^\s*(?:from\s+(\w+)|import\s+([\w, ]+))`)

// findModules marks the Python files that another beside them imports, and returns each program's.
func findModules(files []*File) map[*File][]*File {
	candidates := map[*folder]map[string]*File{}
	for _, f := range files {
		if f.Kind == Python && f.who.period == NoPeriod && !slices.Contains(notModules, f.stem) {
			if candidates[f.folder] == nil {
				candidates[f.folder] = map[string]*File{}
			}
			candidates[f.folder][f.stem] = f
		}
	}
	modules := map[*File][]*File{}
	for _, f := range files {
		if f.Kind != Python || candidates[f.folder] == nil {
			continue
		}
		found := []*File{f}
		for i := 0; i < len(found); i++ {
			for _, name := range imports(found[i].text()) {
				if module := candidates[f.folder][name]; module != nil && !slices.Contains(found, module) {
					found = append(found, module)
					module.isModule = module.isModule || !f.isModule // of two that import each other, one is the program
				}
			}
		}
		modules[f] = found[1:]
	}
	return modules
}

func imports(source string) (names []string) {
	for _, match := range importLine.FindAllStringSubmatch(source, -1) {
		names = append(names, strings.Fields(strings.ReplaceAll(match[1]+match[2], ",", " "))...)
	}
	return names
}
