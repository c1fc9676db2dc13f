package marks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
)

// A Row is a pupil's mark, with the teacher's verdicts in place of the judge's.
type Row struct {
	grade.Mark
	Pupil *Pupil

	Rulings        []Ruling // one for each result
	Comment        string
	CommentIsStale bool
}

// A Ruling says who gave a result its verdict.
type Ruling struct {
	Judged    assignment.Result // what the judge said
	ByTeacher bool
	IsStale   bool // the teacher decided about another program
}

// Settle applies the teacher's decisions to the mark of the pupil's Submission.
func (p *Pupil) Settle(m grade.Mark) Row {
	row := Row{Mark: m, Pupil: p}
	row.Results = slices.Clone(m.Results)
	for i := range row.Results {
		r := &row.Results[i]
		if p.Chosen == nil {
			r.Note = "Nothing was handed in."
		}
		ruling := Ruling{Judged: *r}
		if value, isStale := p.decided(Verdict, r.Name); value != "" && value != auto {
			ruling.ByTeacher, ruling.IsStale = true, isStale
			if verdict := assignment.Verdict(value); verdict != r.Verdict {
				r.Verdict, r.Note, r.Hint = verdict, "Decided by the teacher.", ""
				if verdict == assignment.Fail {
					r.Hint = r.Tip
				}
			}
		}
		row.Rulings = append(row.Rulings, ruling)
	}
	row.Comment, row.CommentIsStale = p.decided(Comment, "")
	row.CommentIsStale = row.CommentIsStale && row.Comment != ""
	row.Remarks = slices.Concat(row.Remarks, row.Flags())
	return row
}

// decided returns the last decision about the program that counts, or else the last about any other.
func (p *Pupil) decided(about Topic, check string) (value string, isStale bool) {
	for _, d := range slices.Backward(p.decisions) {
		switch {
		case d.About != about || d.Check != check:
		case d.Program == p.Ref.Program || d.Program == "":
			return d.Value, false
		case !isStale:
			value, isStale = d.Value, true
		}
	}
	return value, isStale
}

// Flags say what has changed since the teacher decided.
func (r Row) Flags() (flags []string) {
	var stale []string
	for _, ruling := range r.Rulings {
		if ruling.IsStale {
			stale = append(stale, ruling.Judged.Name)
		}
	}
	if r.CommentIsStale {
		stale = append(stale, "the comment")
	}
	if len(stale) > 0 {
		flags = append(flags, fmt.Sprintf("The program has changed since you decided on %s.", strings.Join(stale, ", ")))
	}
	if r.Pupil.HasNewer {
		flags = append(flags, "A later version has come since you chose this one.")
	}
	return flags
}

// A Status says how far a pupil's marking has got.
type Status string

// The statuses, as the gradebook spells them.
const (
	Missing Status = "nothing handed in"
	Open    Status = "open"  // a required criterion is unknown, so there is no mark yet
	Check   Status = "check" // there is a mark, and a reason to look at it again
	Final   Status = "final"
)

// Status is Missing only until the teacher gives a verdict, as for work that was shown in class.
func (r Row) Status() Status {
	switch {
	case r.Pupil.Chosen == nil && !slices.ContainsFunc(r.Rulings, func(ruling Ruling) bool { return ruling.ByTeacher }):
		return Missing
	case r.Count(assignment.Unknown, false) > 0:
		return Open
	case len(r.Flags()) > 0 || r.Pupil.Question != nil || r.Pupil.IsUnnamed:
		return Check
	}
	return Final
}

// Earned is the points that count towards the total.
func (r Row) Earned() int { return r.Points(assignment.Pass, false) }

// Score is "-" if nothing was handed in.
func (r Row) Score() string {
	if r.Status() == Missing {
		return "-"
	}
	return ScoreOf(r.Mark)
}

// ScoreOf is such as "9/11", or "4–11/11" while points are open.
func ScoreOf(m grade.Mark) string {
	earned, outOf := m.Points(assignment.Pass, false), m.Assignment.Rubric.OutOf()
	if open := m.Points(assignment.Unknown, false); open > 0 {
		return fmt.Sprintf("%d–%d/%d", earned, earned+open, outOf)
	}
	return fmt.Sprintf("%d/%d", earned, outOf)
}

// A Tally counts a class. Of those who handed in, one may be both failing and unsure.
type Tally struct {
	HandedIn int `json:"handedIn"`
	Missing  int `json:"missing"`
	Passing  int `json:"passing"`
	Failing  int `json:"failing"`
	Unsure   int `json:"unsure"`
}

// TallyOf counts pupils by how they did on the required criteria.
func TallyOf(rows []Row) (t Tally) {
	for _, r := range rows {
		if r.Status() == Missing {
			t.Missing++
			continue
		}
		failing, unsure := r.Count(assignment.Fail, false) > 0, r.Count(assignment.Unknown, false) > 0
		if t.HandedIn++; failing {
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

// A Failure is a criterion that some of a class fail.
type Failure struct {
	assignment.Criterion
	Pupils int
	Note   string // what most of them were told, if two or more were told the same
}

// Commonest returns the required criterion that most pupils fail, the earliest of equals. Its Pupils is 0 if nobody fails.
func Commonest(rubric assignment.Rubric, rows []Row) (worst Failure) {
	for i, c := range rubric[:rubric.Required()] {
		failure, told := Failure{Criterion: c}, map[string]int{}
		for _, r := range rows {
			if r.Results[i].Verdict != assignment.Fail {
				continue
			}
			failure.Pupils++
			if judged := r.Rulings[i].Judged; judged.Verdict == assignment.Fail {
				if told[judged.Note]++; told[judged.Note] > cmp.Or(told[failure.Note], 1) {
					failure.Note = judged.Note
				}
			}
		}
		if failure.Pupils > worst.Pupils {
			worst = failure
		}
	}
	return worst
}
