package intake

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// findOwners completes each file's identity, or empties its student if it is nobody's.
func findOwners(files []*File) {
	forgetWrappers(files)
	var named, loose []*File
	for _, f := range files {
		f.isLabelled = f.who.labelled
		if f.Kind == Text && f.who.period == NoPeriod && f.readError() == nil && !strings.Contains(f.text(), "microbit") {
			f.Kind = Other // a note, or the assignment itself
		}
		switch {
		case f.isReport():
			f.who.student = ""
		case f.who.labelled && f.who.student != "" && (f.who.period != NoPeriod || f.Kind.IsProgram()):
			named = append(named, f)
		default:
			loose = append(loose, f)
		}
	}
	known := completeNamed(named)
	// Programs go first, since only they show that a folder is a pupil's. Deeper
	// ones go first, so that a folder of pupils' folders is not taken for a pupil.
	slices.SortStableFunc(loose, func(a, b *File) int {
		return cmp.Or(falseFirst(!a.Kind.IsProgram(), !b.Kind.IsProgram()), cmp.Compare(b.folder.depth(), a.folder.depth()))
	})
	for _, f := range loose {
		if !f.matchFolder() && !f.matchFullName(known) && len(known[f.who.key()]) == 0 {
			f.who.student = ""
		}
		f.takeFromFolders()
	}
}

// forgetWrappers finds the folders that a school's system puts in each pupil's: the
// same name is the only one in several named folders.
func forgetWrappers(files []*File) {
	inside := map[*folder]map[*folder]bool{}
	for _, f := range files {
		for at := f.folder; at.parent != nil; at = at.parent {
			if inside[at.parent] == nil {
				inside[at.parent] = map[*folder]bool{}
			}
			inside[at.parent][at] = true
		}
	}
	alone := map[string]map[string]*folder{} // by their name, and then their parent's
	for parent, children := range inside {
		for child := range children {
			isOneOfMany := parent.who.key() != "" && parent.depth() > 2 && len(inside[parent.parent]) > 1
			if key := child.who.key(); isOneOfMany && len(children) == 1 && key != "" && !child.who.labelled {
				if alone[key] == nil {
					alone[key] = map[string]*folder{}
				}
				alone[key][parent.path] = child
			}
		}
	}
	for _, same := range alone {
		for _, wrapper := range same {
			if len(same) > 1 {
				wrapper.who.student = ""
			}
		}
	}
}

// completeNamed completes the files whose own names say whose they are, and
// returns those pupils by last name and by full name.
func completeNamed(named []*File) map[string][]identity {
	known := map[string][]identity{}
	for _, f := range named {
		f.folder.register(f.who)
	}
	for _, f := range named {
		f.takeFromFolders()
		for _, key := range []string{f.who.key(), Fold(f.who.fullName)} {
			known[key] = append(known[key], f.who)
		}
	}
	delete(known, "")
	for _, f := range named {
		if f.who.period == NoPeriod {
			f.matchFullName(known)
		}
	}
	return known
}

// takeFromFolders fills in what the file's name leaves out.
func (f *File) takeFromFolders() {
	for at := f.folder; at != nil; at = at.parent {
		if f.who.period == NoPeriod {
			f.who.period = at.who.period
		}
		if f.who.fullName == "" && len(at.pupils) == 1 && at.mentions(f.who) && at.who.key() != f.who.key() {
			f.who.fullName = at.who.student
		}
	}
}

// matchFullName gives "Jane Smith - video.mp4" to the owner of "Jane Smith - P3_Smith_Bug.py".
func (f *File) matchFullName(known map[string][]identity) bool {
	key := f.who.key()
	matches := slices.DeleteFunc(slices.Clone(known[key]), func(who identity) bool { return Fold(who.fullName) != key })
	if len(matches) == 0 || slices.ContainsFunc(matches, func(who identity) bool { return who.period != matches[0].period }) {
		return false
	}
	f.who = matches[0]
	return true
}

// matchFolder gives a file such as main.py to the pupil whose folder it is in.
func (f *File) matchFolder() bool {
	home := f.folder.nearest(func(at *folder) bool {
		return at.who.complete && at.who.student != "" && len(at.pupils) <= 1 || at.isCalledAfterItsPupil()
	})
	if home == nil {
		home = f.folder.nearest(func(at *folder) bool { return at.who.student != "" }) // past "code" and "videos"
	}
	if home == nil || len(home.pupils) > 1 {
		return false
	}
	who, found := home.owner(f.Kind)
	if found {
		f.who, f.guessed = who, path.Base(home.path)
		f.folder.register(who)
	}
	return found
}
