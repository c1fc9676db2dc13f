package intake

import (
	"path"
	"slices"
	"strings"
)

// A folder is a directory, a zip, or a directory in a zip.
type folder struct {
	path   string
	parent *folder
	naming *naming
	who    identity
	isRoot bool // the only thing given, and so more likely a class than a pupil

	pupils map[string]identity // those found below it, by key
}

func (f *folder) child(name string) *folder {
	stem := name
	if isZip(name) {
		stem, _ = splitName(name)
	}
	return &folder{path: path.Join(f.path, name), parent: f, naming: f.naming, who: f.naming.parseName(stem)}
}

func (f *folder) depth() (n int) {
	for ; f != nil; f = f.parent {
		n++
	}
	return n
}

// nearest returns the first wanted folder from this one upwards, or nil.
func (f *folder) nearest(wanted func(*folder) bool) *folder {
	for f != nil && !wanted(f) {
		f = f.parent
	}
	return f
}

// register notes a pupil in this folder and in those above it.
func (f *folder) register(who identity) {
	for ; f != nil; f = f.parent {
		if f.pupils == nil {
			f.pupils = map[string]identity{}
		}
		if _, ok := f.pupils[who.key()]; !ok {
			f.pupils[who.key()] = who
		}
	}
}

// mentions reports whether a folder is called after a pupil, as "Jane Smith" is after Smith.
func (f *folder) mentions(who identity) bool {
	const shortestInAWord = 4 // "Li" is in "Alice"
	key := who.key()
	if len(key) >= shortestInAWord {
		return strings.Contains(f.who.key(), key)
	}
	return slices.ContainsFunc(f.naming.wordsOf(f.who.student), func(w word) bool { return fold(w.text) == key })
}

// owner tells who a folder with at most one pupil in it belongs to, as far as a file of some kind goes.
func (f *folder) owner(kind Kind) (identity, bool) {
	for _, who := range f.pupils {
		// Another program may be another pupil's, unless the folder says otherwise.
		return who, f.mentions(who) || !kind.IsProgram() && !f.isRoot
	}
	isLabelled := f.who.labelled && f.who.period != NoPeriod
	return f.who, isLabelled || kind.IsProgram() && !f.isRoot
}
