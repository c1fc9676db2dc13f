// Package intake finds the pupils' submissions in what a teacher has: files,
// folders and zips, under names that are seldom quite as asked.
//
// It works in three steps. It lists the files, reading none. It finds whose each
// is, by its name or else its folder (owners.go). It gathers each pupil's files
// (gather.go). In doubt it makes two submissions and says so, since a spare
// row costs the teacher a glance, and a merged one costs a pupil their mark.
package intake

import (
	"cmp"
	"os"
	"slices"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/support/userfile"
)

// A Class is all that was handed in. Close it when its files have been read.
type Class struct {
	Submissions []*Submission // by period, then name
	Strays      []Stray

	assignment *assignment.Assignment
	walker     *walker
}

// A Submission is one pupil's files, with at most one program to grade.
type Submission struct {
	Assignment *assignment.Assignment

	Student  string  // "" if nothing says whose it is
	FullName string  // if a folder or the download gives one
	Period   int     // or NoPeriod
	Files    []*File // in the order of Kind; the first program is the one to grade
	Modules  []*File // that its Python imports
	Remarks  []string

	// Namesake counts from 1 among the submissions that share a name and period, and is 0 for the others.
	Namesake int
}

// A Stray is a file that matched nobody.
type Stray struct {
	Path, Reason string
}

// Open lists the submissions for an assignment in files, folders and zips.
func Open(a *assignment.Assignment, paths ...string) (*Class, error) {
	w := &walker{naming: newNaming(a), seen: map[string][]string{}, parents: map[string]*folder{}, kept: &scratch{}}
	paths = expand(paths)
	for _, path := range paths {
		if err := w.addArgument(path, len(paths) == 1); err != nil {
			w.close()
			return nil, err
		}
	}
	c := &Class{assignment: a, walker: w}
	modules := findModules(w.files)
	findOwners(w.files)
	c.gather(w.files)
	for _, s := range c.Submissions {
		if main := s.File(Python); main != nil {
			s.Modules = modules[main]
		}
	}
	slices.SortStableFunc(c.Submissions, func(a, b *Submission) int {
		return cmp.Or(falseFirst(a.Student == "", b.Student == ""), falseFirst(a.Period == NoPeriod, b.Period == NoPeriod),
			cmp.Compare(a.Period, b.Period), cmp.Compare(fold(a.Student), fold(b.Student)))
	})
	slices.SortFunc(c.Strays, func(a, b Stray) int { return cmp.Compare(a.Path, b.Path) })
	return c, nil
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// Close lets go of the zips.
func (c *Class) Close() { c.walker.close() }

// IsWork reports whether there is a file at path that may be a pupil's work, or a zip of it.
func (c *Class) IsWork(path string) bool {
	if _, err := os.Stat(path); err != nil {
		return false
	}
	// In `grade --html *.py` the first program is not among the class's files.
	if _, kind := splitName(path); kind != Other || isZip(path) {
		return true
	}
	return slices.ContainsFunc(c.walker.open, func(zip *os.File) bool { return userfile.Same(path, zip.Name()) }) ||
		slices.ContainsFunc(c.walker.files, func(f *File) bool { return !f.InZip() && !f.isReport() && userfile.Same(path, f.onDisk) })
}

// File returns the first file of a kind, or nil.
func (s *Submission) File(kind Kind) *File {
	if i := slices.IndexFunc(s.Files, func(f *File) bool { return f.Kind == kind }); i >= 0 {
		return s.Files[i]
	}
	return nil
}

// A Slot is a file that the assignment asks for.
type Slot struct {
	Extension string
	File      *File // nil if it was not handed in
}

// Slots returns what was handed in for each file that is asked for.
func (s *Submission) Slots() (slots []Slot) {
	for _, extension := range s.Assignment.HandIn {
		slots = append(slots, Slot{extension, s.File(kindOfExtension[extension])})
	}
	return slots
}

// Programs returns the files that hold a program, best first.
func (s *Submission) Programs() []*File {
	return slices.DeleteFunc(slices.Clone(s.Files), func(f *File) bool { return !f.Kind.IsProgram() })
}
