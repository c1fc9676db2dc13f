// Package intake finds the pupils' submissions in what a teacher has: files,
// folders and zips, under names that are seldom quite as asked.
//
// It works in four steps. It lists the files. It finds whose each is, by its name or
// else its folder (owners.go). It gathers the files that were handed in together
// (gather.go). It finds which of those submissions are one pupil's versions (versions.go).
// In doubt it makes two pupils, since a spare row costs the teacher a glance, and a
// merged one costs a pupil their mark.
package intake

import (
	"cmp"
	"os"
	"slices"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/support/userfile"
)

// A Class is all that was handed in. Close it when its files have been read.
type Class struct {
	Submissions []*Submission // by period, then name
	Strays      []Stray
	Asides      []Aside

	assignment *assignment.Assignment
	walker     *walker
}

// A Submission is one version of a pupil's work, with at most one program to grade.
type Submission struct {
	Assignment *assignment.Assignment

	Student  string  // "" if nothing says whose it is
	FullName string  // if a folder or the download gives one
	Period   int     // or NoPeriod
	Files    []*File // in the order of Kind; the first program is the one to grade
	Modules  []*File // that its Python imports
	Copies   []*File // of its files, from another download
	Others   []*File // of the pupil's other versions, which count as handed in and are not graded
	Remarks  []string

	Folder  string    // a folder of this pupil alone that is called something else, which tells namesakes apart
	Date    time.Time // of its first file; zero if that has none
	Program string    // changes with its program; "" if it has none

	Pupil   int    // the same for each of one pupil's submissions
	Guess   string // if it is only likely to be that pupil's, a remark that says so
	IsExtra bool   // it is files under a mistyped name, and no version of its own

	isLeftOver bool // it lay beside several programs, and was called after none
}

// A Stray is a file that matched nobody.
type Stray struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Open lists the submissions for an assignment in files, folders and zips.
func Open(a *assignment.Assignment, paths ...string) (*Class, error) {
	w := newWalker(a)
	paths = expand(paths)
	for _, path := range paths {
		if err := w.addArgument(path, len(paths) == 1); err != nil {
			w.close()
			return nil, err
		}
	}
	return w.class(a), nil
}

func (w *walker) class(a *assignment.Assignment) *Class {
	c := &Class{Asides: w.listAsides(), assignment: a, walker: w}
	findModules(w.files)
	findOwners(w.files)
	c.gather(w.files)
	slices.SortStableFunc(c.Submissions, func(a, b *Submission) int {
		return cmp.Or(falseFirst(a.Student == "", b.Student == ""), falseFirst(a.Period == NoPeriod, b.Period == NoPeriod),
			cmp.Compare(a.Period, b.Period), cmp.Compare(Fold(a.Student), Fold(b.Student)))
	})
	slices.SortFunc(c.Strays, func(a, b Stray) int { return cmp.Compare(a.Path, b.Path) })
	return c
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
		others := Submission{Files: s.Others}
		slots = append(slots, Slot{extension, cmp.Or(s.File(kindOfExtension[extension]), others.File(kindOfExtension[extension]))})
	}
	return slots
}

// Programs returns the files that hold a program, best first.
func (s *Submission) Programs() []*File {
	return slices.DeleteFunc(slices.Clone(s.Files), func(f *File) bool { return !f.Kind.IsProgram() })
}
