package intake

import (
	"fmt"
	"slices"
	"strings"
)

func (s *Submission) remark(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.Remarks, text) {
		s.Remarks = append(s.Remarks, text)
	}
}

func (s *Submission) remarkOnName() {
	first := s.Files[0]
	switch name := s.Student + s.FullName; {
	case s.Student == "":
		s.remark("Nothing says whose %s is: the assignment asks for a name like %s.", first.Path, s.Assignment.FileName(3, "Smith"))
	case strings.ContainsAny(name, lostLetters) || first.hasOldName && strings.ContainsFunc(name, isForeign):
		s.remark("The name %s is a guess: the zip does not say how its letters are written.", s.Student)
	case first.who.isMisspelt:
		s.remark("%s is taken for %s's, although its name does not end in %s.", first.Name(), s.Student, s.Assignment.Name)
	}
}

// remarkOnFiles owns up to every match that was more than a matter of spelling.
func (s *Submission) remarkOnFiles() {
	first := s.Files[0]
	for i, f := range s.Files {
		switch {
		case f.Problem != "":
			s.remark("%s could not be opened: %s.", f.Name(), f.Problem)
		case f.Kind == Other:
			s.remark("%s is none of the files that are asked for.", f.Name())
		case f.guessed != "":
			s.remark("%s was matched by its folder, %s.", f.Name(), f.guessed)
		case f.folder != first.folder:
			s.remark("%s was matched by name, from another folder.", f.Path)
		case f != first && f.who.isMisspelt, letters(f.who.student) != letters(s.Student) || f.who.period != s.Period || Fold(f.who.fullName) != Fold(s.FullName):
			s.remark("%s was matched although its name differs.", f.Name())
		case f.Kind > first.Kind && s.Files[i-1].Kind == f.Kind:
			s.remark("There is more than one .%v: also %s.", f.Kind, f.Name())
		}
	}
}
