package intake

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// An Aside is a file or a folder that systems and editors leave about, and that nobody meant to hand in.
type Aside struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Files  int    `json:"files"`
}

const (
	leftBySystem  = "left by a computer or an editor"
	ofEnvironment = "Python's own files, from a virtual environment"
)

var (
	litter          = regexp.MustCompile(`(?i)^(\..*|~\$.*|.*~|__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini|Icon\r|.*Zone\.Identifier)$`)
	environmentName = regexp.MustCompile(`(?i)^\.?(v|virtual)?env$`)
	environmentSign = regexp.MustCompile(`^(pyvenv\.cfg|conda-meta)$`)
	environmentPart = regexp.MustCompile(`(?i)^(pyvenv\.cfg|conda-meta|CACHEDIR\.TAG|bin|scripts|lib|lib64|include|share|etc|man)$`)
)

// isLitter reports whether a name is one that systems and editors leave about.
func isLitter(name string) bool {
	return litter.MatchString(name) && !environmentName.MatchString(name)
}

// noteEnvironment marks a folder as a virtual environment if it holds something of that name.
func (f *folder) noteEnvironment(name string) {
	if environmentSign.MatchString(name) {
		f.isEnvironment, f.who = true, identity{period: NoPeriod}
	}
}

// setAside reports whether a file is litter or part of a virtual environment, and counts it if so.
// Pupils do save their programs in an environment, and those are found.
func (w *walker) setAside(parent *folder, name string) bool {
	aside, below := Aside{}, name
	if isLitter(name) {
		aside = Aside{Path: path.Join(parent.path, readable(name)), Reason: leftBySystem}
	}
	for at := parent; at != nil; below, at = at.name, at.parent {
		switch {
		case at.isLitter:
			aside = Aside{Path: at.path, Reason: leftBySystem}
		case at.isEnvironment && environmentPart.MatchString(below) || at.name == "site-packages":
			if isLitter(name) || !w.isSavedWork(parent, name) {
				aside = Aside{Path: at.path, Reason: ofEnvironment}
			}
		}
	}
	if aside.Path != "" {
		w.asides[aside]++
	}
	return aside.Path != ""
}

// isSavedWork tells a pupil's file from the thousands that an environment comes with.
func (w *walker) isSavedWork(parent *folder, name string) bool {
	if name == "main.py" {
		return parent.parent != nil && parent.parent.isEnvironment
	}
	if !strings.Contains(strings.ToLower(name), w.naming.name) {
		return false
	}
	stem, _ := splitName(readable(name))
	return w.naming.parseName(stem).complete
}

func (w *walker) listAsides() (list []Aside) {
	for aside, files := range w.asides {
		aside.Files = files
		list = append(list, aside)
	}
	slices.SortFunc(list, func(a, b Aside) int { return strings.Compare(a.Path, b.Path) })
	return list
}
