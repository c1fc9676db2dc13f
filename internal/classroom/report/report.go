// Package report shows a class's marks: in the terminal, as JSON, as CSV and as a web page.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/support/plaintext"
)

// absent is shown in place of Fail for a bonus, which nobody has to attempt.
const absent assignment.Verdict = "absent"

// standing is the verdict that is shown. It is also a CSS class, and the word for a screen reader.
func standing(r assignment.Result) assignment.Verdict {
	if r.Bonus && r.Verdict == assignment.Fail {
		return absent
	}
	return r.Verdict
}

var symbols = map[assignment.Verdict]string{assignment.Pass: "✓", assignment.Fail: "✗", assignment.Unknown: "?", absent: "·"}

func symbol(r assignment.Result) string { return symbols[standing(r)] }

func passed(m grade.Mark) string {
	return fmt.Sprintf("%d/%d", m.Count(assignment.Pass, false), m.Assignment.Rubric.Required())
}

// label names a submission for people, and tells namesakes apart.
func label(s *intake.Submission) string {
	switch {
	case s.Student == "":
		return s.Files[0].Name()
	case s.Namesake > 0 && s.FullName != "":
		return fmt.Sprintf("%s #%d (%s)", s.Student, s.Namesake, s.FullName) // two versions share the full name too
	case s.Namesake > 0:
		return fmt.Sprintf("%s #%d", s.Student, s.Namesake)
	}
	return s.Student
}

func period(m grade.Mark) string {
	if m.Period == intake.NoPeriod {
		return ""
	}
	return strconv.Itoa(m.Period)
}

func heading(m grade.Mark) string {
	if m.Period == intake.NoPeriod {
		return label(m.Submission)
	}
	return "P" + period(m) + " " + label(m.Submission)
}

func gradedName(m grade.Mark) string {
	if m.Graded == nil {
		return ""
	}
	return m.Graded.Name()
}

// playedOn is "" for a program that never started.
func playedOn(m grade.Mark) string {
	switch {
	case m.Board == 0:
		return ""
	case m.Runtime == "":
		return fmt.Sprintf("an emulated micro:bit %v", m.Board)
	}
	return fmt.Sprintf("an emulated micro:bit %v with %s", m.Board, m.Runtime)
}

// A tally counts a class's submissions by how they did on the required criteria.
// One may be both failing and unsure.
type tally struct{ All, Passing, Failing, Unsure int }

func tallyOf(marks []grade.Mark) tally {
	t := tally{All: len(marks)}
	for _, m := range marks {
		failing, unsure := m.Count(assignment.Fail, false) > 0, m.Count(assignment.Unknown, false) > 0
		if failing {
			t.Failing++
		}
		if unsure {
			t.Unsure++
		}
		if !failing && !unsure {
			t.Passing++
		}
	}
	return t
}

func oneLine(text string) string {
	return plaintext.Printable(strings.Join(strings.Fields(text), " "))
}

// A finding is a text that is about some required criteria which did not pass.
type finding struct{ names, text string }

// findings gives each note, or each script, once: a program that does not start leaves most criteria with the same.
func findings(m grade.Mark, textOf func(assignment.Result) string) (found []finding) {
	for _, r := range m.Results {
		text := textOf(r)
		if r.Bonus || r.Verdict == assignment.Pass || text == "" {
			continue
		}
		if i := slices.IndexFunc(found, func(f finding) bool { return f.text == text }); i >= 0 {
			found[i].names += ", " + r.Name
		} else {
			found = append(found, finding{r.Name, text})
		}
	}
	return found
}

// withoutRepeats is for a list of every result, in which the same sentence ten times would hide the others.
func withoutRepeats(results []assignment.Result) []assignment.Result {
	listed := slices.Clone(results)
	for i := 1; i < len(results); i++ {
		if results[i].Note == results[i-1].Note && results[i].Script == results[i-1].Script {
			listed[i].Note, listed[i].Script = "As above.", ""
		}
	}
	return listed
}
