package intake

import (
	"fmt"
	"slices"
)

func (s *Submission) remark(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.Remarks, text) {
		s.Remarks = append(s.Remarks, text)
	}
}

func (s *Submission) remarkOnNamesakes(sameName []*Submission) {
	if s.Student == "" {
		s.remark("Nothing says whose %s is: the assignment asks for a name like %s.", s.Files[0].Path, s.Assignment.FileName(3, "Smith"))
		return
	}
	namesakes := slices.DeleteFunc(slices.Clone(sameName), func(other *Submission) bool { return other.Period != s.Period })
	if len(namesakes) > 1 {
		s.Namesake = 1 + slices.Index(namesakes, s)
	}
	if i := slices.IndexFunc(sameName, func(other *Submission) bool { return other != s && s.couldOwn(other) }); i >= 0 {
		s.remark("This row is %s. Another has the same name, %s: two pupils, or two versions?", s.Files[0].Path, sameName[i].Files[0].Path)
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
		case letters(f.who.student) != letters(s.Student) || f.who.period != s.Period || fold(f.who.fullName) != fold(s.FullName):
			s.remark("%s was matched although its name differs.", f.Name())
		case f.Kind > first.Kind && s.Files[i-1].Kind == f.Kind:
			s.remark("There is more than one .%v: also %s.", f.Kind, f.Name())
		}
	}
}
