package intake

import (
	"cmp"
	"crypto/sha256"
	"slices"
)

// A place holds files that are surely one pupil's, unless they are rival programs.
type place struct {
	folder        *folder
	key, fullName string
	period        int
	stem          string // only where there is no name to go by
}

// byPlace groups all files but modules, in the order in which they were found.
func byPlace(files []*File) (groups [][]*File) {
	index := map[place]int{}
	for _, f := range files {
		if f.isModule {
			continue
		}
		at := place{folder: f.folder, key: f.who.key(), fullName: fold(f.who.fullName), period: f.who.period}
		if at.key == "" {
			at.stem = letters(f.stem)
		}
		if _, ok := index[at]; !ok {
			index[at], groups = len(groups), append(groups, nil)
		}
		groups[index[at]] = append(groups[index[at]], f)
	}
	return groups
}

// gather makes submissions and strays of the files.
func (c *Class) gather(files []*File) {
	var parts []*Submission
	for _, together := range byPlace(files) {
		parts = append(parts, c.split(together)...)
	}
	// The fullest go first, so that the rest can see whether they have one match or several.
	slices.SortStableFunc(parts, func(a, b *Submission) int {
		return cmp.Or(cmp.Compare(a.Files[0].Kind, b.Files[0].Kind), falseFirst(a.Period == NoPeriod, b.Period == NoPeriod))
	})
	byName := map[string][]*Submission{}
	for _, part := range parts {
		key := fold(part.Student)
		if c.admit(part, byName[key]) {
			c.Submissions, byName[key] = append(c.Submissions, part), append(byName[key], part)
		}
	}
	for _, s := range c.Submissions {
		s.remarkOnNamesakes(byName[fold(s.Student)])
		s.remarkOnFiles()
	}
}

// split makes a submission of each different program in one place. The other
// files go with the program that has the same name, down to its "(1)".
func (c *Class) split(files []*File) []*Submission {
	slices.SortStableFunc(files, byPreference)
	parts := []*Submission{c.newSubmission(files[0])}
	rivals := 1
	for rivals < len(files) && files[0].Kind.IsProgram() && files[rivals].Kind == files[0].Kind {
		rivals++
	}
	if rivals > 1 {
		parts = c.distinct(files[:rivals])
	}
	for _, f := range files[rivals:] {
		home := slices.IndexFunc(parts, func(s *Submission) bool { return letters(s.Files[0].stem) == letters(f.stem) })
		if home < 0 && len(parts) > 1 {
			c.stray("it could go with any of several programs called "+parts[0].Student, f)
			continue
		}
		parts[max(home, 0)].Files = append(parts[max(home, 0)].Files, f)
	}
	return parts
}

// byPreference puts a file that is named as asked before its copies.
func byPreference(a, b *File) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), falseFirst(a.guessed != "", b.guessed != ""), cmp.Compare(len(a.stem), len(b.stem)))
}

// distinct makes one submission of programs with the same bytes.
func (c *Class) distinct(programs []*File) (parts []*Submission) {
	seen := map[[sha256.Size]byte]*Submission{}
	for _, f := range programs {
		contents := f.fingerprint()
		if twin := seen[contents]; twin != nil {
			twin.Files = append(twin.Files, f)
			twin.remark("%s is the same as %s, so they share a row; check that they are one pupil's.", f.Name(), twin.Files[0].Name())
			continue
		}
		seen[contents] = c.newSubmission(f)
		parts = append(parts, seen[contents])
	}
	return parts
}

func (c *Class) newSubmission(f *File) *Submission {
	return &Submission{Assignment: c.assignment, Student: f.who.student, FullName: f.who.fullName, Period: f.who.period, Files: []*File{f}}
}

// admit reports whether a part is a submission in its own right. If not, it
// has joined one of those with its name, or its files are strays.
func (c *Class) admit(part *Submission, sameName []*Submission) bool {
	first := part.Files[0]
	if part.Student == "" {
		if first.Kind.IsProgram() {
			c.stray("nothing says whose it is, so it is graded without a name", first)
			return true
		}
		c.stray("nothing says whose it is", part.Files...)
		return false
	}
	matches := slices.DeleteFunc(slices.Clone(sameName), func(s *Submission) bool { return !s.couldOwn(part) })
	switch {
	case len(matches) == 1 && (!first.Kind.IsProgram() || matches[0].File(first.Kind) == nil):
		matches[0].Files = append(matches[0].Files, part.Files...)
		slices.SortStableFunc(matches[0].Files, byPreference)
	case first.Kind.IsProgram():
		return true
	case len(matches) > 1:
		c.stray("more than one pupil is called "+part.Student, part.Files...)
	case !first.who.complete: // "Period 3 seating.png" is not a pupil called seating
		c.stray("no program goes with it", part.Files...)
	default:
		return true
	}
	return false
}

func (s *Submission) couldOwn(part *Submission) bool {
	return (s.Period == part.Period || s.Period == NoPeriod || part.Period == NoPeriod) &&
		(fold(s.FullName) == fold(part.FullName) || s.FullName == "" || part.FullName == "")
}

func (c *Class) stray(reason string, files ...*File) {
	for _, f := range files {
		c.Strays = append(c.Strays, Stray{f.Path, cmp.Or(f.Problem, reason)})
	}
}
