package intake

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A folder is a directory, a zip, or a directory in a zip.
type folder struct {
	path, name string
	parent     *folder
	children   map[string]*folder // those that place has made
	naming     *naming
	who        identity

	isRoot        bool // the only thing given, and so more likely a class than a pupil
	isLitter      bool
	isEnvironment bool
	hasOldName    bool

	pupils        map[string]identity // those found below it, by key
	pupilsFolders int                 // how many of its folders are called after a pupil who is in them
}

func (f *folder) child(name string) *folder {
	made := &folder{path: path.Join(f.path, name), name: name, parent: f, naming: f.naming, who: identity{period: NoPeriod}, hasOldName: f.hasOldName}
	made.isLitter, made.isEnvironment = isLitter(name), environmentName.MatchString(name)
	if isZip(name) {
		name, _ = splitName(name)
	}
	if !made.isLitter && !made.isEnvironment && made.nearest(func(at *folder) bool { return at.isEnvironment || at.isLitter }) == nil {
		made.who = f.naming.parseName(name)
	}
	return made
}

// A place is where a path leads. The name is as the path gave it.
type place struct {
	parent *folder
	name   string
}

// place makes the folders along a path below this one.
func (f *folder) place(parts []string) place {
	for _, name := range parts[:len(parts)-1] {
		if f.children == nil {
			f.children = map[string]*folder{}
		}
		if f.noteEnvironment(name); f.children[name] == nil {
			f.children[name] = f.child(readable(name))
			f.children[name].hasOldName = f.hasOldName || !utf8.ValidString(name)
		}
		f = f.children[name]
	}
	name := parts[len(parts)-1]
	f.noteEnvironment(name)
	return place{f, name}
}

var classCode = regexp.MustCompile(`(?i)\b\d\d?\pL\b`)

// code is what a school calls a class, such as 7B, if this folder or one above it has that in its name.
func (f *folder) code() string {
	if at := f.nearest(func(at *folder) bool { return classCode.MatchString(at.name) }); at != nil {
		return letters(classCode.FindString(at.name))
	}
	return ""
}

// isOnePupils reports whether this folder, or one above it, is called after the only pupil in it.
func (f *folder) isOnePupils() bool { return f.nearest((*folder).isCalledAfterItsPupil) != nil }

// ownName is the name of the nearest folder that holds a pupil alone, and is called something else.
func (f *folder) ownName(who identity) string {
	own := f.nearest(func(at *folder) bool { return at.who.student != "" })
	if own == nil || own.isRoot || len(own.pupils) != 1 || own.mentions(who) || own.who.key() == Fold(who.fullName) {
		return ""
	}
	return own.who.student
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
			if f.pupils[who.key()] = who; f.parent != nil && f.mentions(who) {
				f.parent.pupilsFolders++
			}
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
	return slices.ContainsFunc(f.naming.wordsOf(f.who.student), func(w word) bool { return Fold(w.text) == key })
}

// owner tells who a folder with at most one pupil in it belongs to, as far as a file of some kind goes.
func (f *folder) owner(kind Kind) (identity, bool) {
	for _, who := range f.pupils {
		// Another program may be another pupil's, unless the folder says otherwise.
		return who, f.mentions(who) || !kind.IsProgram() && !f.isRoot
	}
	isLabelled := f.who.labelled && f.who.period != NoPeriod
	return f.who, isLabelled || !f.isRoot && (kind.IsProgram() || f.looksLikeAPupils())
}

// looksLikeAPupils is for a folder with no program in it: it is called after a person, or lies among pupils' folders.
func (f *folder) looksLikeAPupils() bool {
	words := strings.Fields(f.who.student)
	isCapital := func(word string) bool { return unicode.IsUpper([]rune(word)[0]) }
	isAllName := letters(f.who.student) == letters(f.name)
	if isAllName && len(words) >= 2 && len(words) <= 4 && isCapital(words[0]) && isCapital(words[len(words)-1]) {
		return true
	}
	return f.parent != nil && f.parent.pupilsFolders > 0
}

func (f *folder) isCalledAfterItsPupil() bool {
	for _, who := range f.pupils {
		return len(f.pupils) == 1 && f.mentions(who)
	}
	return false
}
