package intake

import (
	"cmp"
	"slices"
	"time"
)

// A bundle holds files that are surely one pupil's, unless they are rival programs.
type bundle struct {
	folder        *folder
	key, fullName string
	period        int
	stem          string // only where there is no name to go by
}

// byBundle groups all files but modules, in the order in which they were found.
func byBundle(files []*File) (groups [][]*File) {
	index := map[bundle]int{}
	for _, f := range files {
		if f.isModule {
			continue
		}
		at := bundle{folder: f.folder, key: f.who.key(), fullName: Fold(f.who.fullName), period: f.who.period}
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
	for _, together := range byBundle(files) {
		parts = append(parts, c.split(together)...)
	}
	// The fullest go first, so that the rest can see whether they have one match or several.
	slices.SortStableFunc(parts, func(a, b *Submission) int {
		return cmp.Or(cmp.Compare(a.Files[0].Kind, b.Files[0].Kind), falseFirst(a.Period == NoPeriod, b.Period == NoPeriod), OldestFirst(a, b))
	})
	byName := map[string][]*Submission{}
	for i, part := range parts {
		key := Fold(part.Student)
		if part.Pupil = i; c.admit(part, byName[key]) {
			c.Submissions, byName[key] = append(c.Submissions, part), append(byName[key], part)
		}
	}
	c.joinNearMisses()
	used := map[*File]bool{}
	for _, s := range c.Submissions {
		s.remarkOnName()
		s.remarkOnFiles()
		for _, f := range slices.Concat(s.Modules, s.Copies) {
			used[f] = true
		}
	}
	for _, f := range files {
		if f.isModule && !used[f] {
			c.stray("no program that is graded imports this copy", f)
		}
	}
}

// split makes a submission of each different program in one bundle. The other
// files go with the program that has the same name, down to its "(1)".
func (c *Class) split(files []*File) []*Submission {
	slices.SortStableFunc(files, byPreference)
	rivals := 1
	for rivals < len(files) && files[0].Kind.IsProgram() && files[rivals].Kind == files[0].Kind {
		rivals++
	}
	parts := c.distinct(files[:rivals])
	var leftOver []*Submission
	for _, f := range files[rivals:] {
		sameStem := slices.DeleteFunc(slices.Clone(parts), func(s *Submission) bool { return letters(s.Files[0].stem) != letters(f.stem) })
		switch home := nearestInDate(sameStem, f.Modified); {
		case home != nil:
			home.Files = append(home.Files, f)
		case f.replacesOneOf(parts):
			parts = append(parts, c.newSubmission(f))
		case len(parts) == 1:
			parts[0].Files = append(parts[0].Files, f)
		default:
			leftOver = append(leftOver, c.newSubmission(f))
			leftOver[len(leftOver)-1].isLeftOver = true
		}
	}
	return append(parts, leftOver...)
}

// replacesOneOf is true of a second hex that came by itself, well after the rest.
func (f *File) replacesOneOf(parts []*Submission) bool {
	isAsLate := func(s *Submission) bool { return !areApart(s.Date, f.Modified) || s.Date.After(f.Modified) }
	hasOlder := func(s *Submission) bool {
		return s.File(f.Kind) != nil && areApart(s.File(f.Kind).Modified, f.Modified)
	}
	return f.Kind.IsProgram() && !slices.ContainsFunc(parts, isAsLate) && slices.ContainsFunc(parts, hasOlder)
}

func nearestInDate(some []*Submission, date time.Time) *Submission {
	if len(some) == 0 {
		return nil
	}
	return slices.MinFunc(some, func(a, b *Submission) int { return cmp.Compare(a.Date.Sub(date).Abs(), b.Date.Sub(date).Abs()) })
}

// byPreference puts a file that is named as asked before its copies.
func byPreference(a, b *File) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), falseFirst(a.guessed != "", b.guessed != ""), cmp.Compare(len(a.stem), len(b.stem)))
}

// distinct makes one submission of programs with the same text.
func (c *Class) distinct(programs []*File) (parts []*Submission) {
	seen := map[string]*Submission{}
	for _, f := range programs {
		part := c.newSubmission(f)
		if twin := seen[part.Program]; twin != nil {
			twin.Files = append(twin.Files, f)
			twin.remark("%s is the same as %s, so they share a row; check that they are one pupil's.", f.Name(), twin.Files[0].Name())
			continue
		}
		seen[part.Program], parts = part, append(parts, part)
	}
	return parts
}

func (c *Class) newSubmission(f *File) *Submission {
	s := &Submission{
		Assignment: c.assignment, Student: f.who.student, FullName: f.who.fullName, Period: f.who.period,
		Files: []*File{f}, Modules: f.modules, Date: f.Modified, Folder: f.folder.ownName(f.who),
	}
	if f.Kind.IsProgram() {
		s.Program = f.fingerprint()
		for _, module := range f.modules {
			s.Program = sumOf(Other, []byte(s.Program+module.fingerprint()))
		}
	}
	return s
}

// admit reports whether a part is a submission in its own right. If not, it
// has joined one of those with its name, or its files are strays.
func (c *Class) admit(part *Submission, sameName []*Submission) bool {
	first := part.Files[0]
	if part.Student == "" {
		return c.admitNameless(part, sameName)
	}
	matches := slices.DeleteFunc(slices.Clone(sameName), func(s *Submission) bool { return !s.couldOwn(part) })
	switch home := nearestInDate(matches, part.Date); {
	case home != nil && areOnePupil(matches) && (part.isLeftOver || !first.Kind.IsProgram() || home.File(first.Kind) == nil):
		home.Files = append(home.Files, part.Files...)
		slices.SortStableFunc(home.Files[1:], byPreference)
	case first.Kind.IsProgram() && !part.isLeftOver:
		twin := part.findPupil(sameName)
		if twin != nil {
			twin.absorb(part)
		}
		return twin == nil
	case home != nil:
		c.stray("more than one pupil is called "+part.Student, part.Files...)
	case !first.who.complete && first.guessed == "": // "Period 3 seating.png" is not a pupil called seating
		c.stray("no program goes with it", part.Files...)
	default:
		return true
	}
	return false
}

func (c *Class) admitNameless(part *Submission, nameless []*Submission) bool {
	first := part.Files[0]
	if !first.Kind.IsProgram() {
		c.stray("nothing says whose it is", part.Files...)
		return false
	}
	for _, s := range nameless {
		if s.Program == part.Program && s.Period == part.Period && s.Files[0].Name() == first.Name() {
			s.absorb(part)
			return false
		}
	}
	c.stray("nothing says whose it is, so it is graded without a name", first)
	return true
}

func (s *Submission) couldOwn(part *Submission) bool {
	return (s.Period == part.Period || s.Period == NoPeriod || part.Period == NoPeriod) &&
		(Fold(s.FullName) == Fold(part.FullName) || s.FullName == "" || part.FullName == "")
}

func (c *Class) stray(reason string, files ...*File) {
	for _, f := range files {
		c.Strays = append(c.Strays, Stray{f.Path, cmp.Or(f.Problem, reason)})
	}
}
