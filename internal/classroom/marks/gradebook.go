package marks

import (
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/support/sheet"
)

// The columns that both tables have.
var (
	whoColumns  = []string{"period", "student", "full_name"}
	markColumns = []string{"mark", "out_of", "points", "open", "bonus_points", "status", "comment", "date", "email"}
)

// Gradebook has a row for each pupil, with the final mark and the points for each criterion.
func Gradebook(a *assignment.Assignment, rows []Row) sheet.Table {
	t := sheet.Table{Columns: slices.Concat(whoColumns, markColumns, criteria(a), []string{"file", "to_check"})}
	for _, r := range rows {
		cells := slices.Concat(r.whoCells(), r.markCells())
		for _, result := range r.Results {
			points := map[assignment.Verdict]string{assignment.Pass: strconv.Itoa(result.Points), assignment.Fail: "0", assignment.Unknown: string(Open)}
			cells = append(cells, r.unlessMissing(points[result.Verdict]))
		}
		doubts := r.Flags()
		if r.Pupil.Question != nil {
			doubts = append(doubts, r.Pupil.Question.Text)
		}
		t.Rows = append(t.Rows, append(cells, r.GradedName(), strings.Join(doubts, " ")))
	}
	return t
}

// Verdicts has a row for each pupil, with every verdict and the reasons. Its first columns are the first release's.
func Verdicts(a *assignment.Assignment, rows []Row) sheet.Table {
	t := sheet.Table{Columns: slices.Concat(
		whoColumns, []string{"file", "passed", "failed", "unknown", "bonuses"}, criteria(a), a.HandIn, []string{"notes", "hand_in"}, markColumns)}
	for _, r := range rows {
		count := func(verdict assignment.Verdict, bonus bool) string {
			return r.unlessMissing(strconv.Itoa(r.Count(verdict, bonus)))
		}
		cells := append(r.whoCells(), r.GradedName(),
			count(assignment.Pass, false), count(assignment.Fail, false), count(assignment.Unknown, false), count(assignment.Pass, true))
		for _, result := range r.Results {
			cells = append(cells, r.unlessMissing(string(result.Verdict)))
		}
		for _, slot := range r.Slots() {
			cells = append(cells, map[bool]string{true: "yes", false: "no"}[slot.File != nil])
		}
		var notes []string
		for _, f := range r.Findings(func(result assignment.Result) string { return result.Note }) {
			notes = append(notes, f.Names+": "+f.Text)
		}
		cells = append(cells, r.unlessMissing(strings.Join(notes, " ")), strings.Join(r.Remarks, " "))
		t.Rows = append(t.Rows, append(cells, r.markCells()...))
	}
	return t
}

// Over returns either table as it should replace an earlier file.
func Over(t sheet.Table, earlier []byte) sheet.Rewrite {
	return t.Over(earlier, append(slices.Clone(whoColumns), "file"), 2)
}

func criteria(a *assignment.Assignment) (names []string) {
	for _, c := range a.Rubric {
		names = append(names, c.Name)
	}
	return names
}

func (r Row) unlessMissing(cell string) string {
	if r.Status() == Missing {
		return ""
	}
	return cell
}

// PeriodText is "" for an unknown period.
func (p *Pupil) PeriodText() string {
	if p.Period == intake.NoPeriod {
		return ""
	}
	return strconv.Itoa(p.Period)
}

func (r Row) whoCells() []string {
	return []string{r.Pupil.PeriodText(), r.Student, r.FullName}
}

func (r Row) markCells() []string {
	number := func(n int) string { return r.unlessMissing(strconv.Itoa(n)) }
	mark, date := number(r.Earned()), ""
	if r.Status() == Open {
		mark = ""
	}
	if !r.Date.IsZero() {
		date = r.Date.Format("2006-01-02 15:04")
	}
	return []string{
		mark, strconv.Itoa(r.Assignment.Rubric.OutOf()), number(r.Earned()), number(r.Points(assignment.Unknown, false)), number(r.Points(assignment.Pass, true)),
		string(r.Status()), r.Comment, date, r.Pupil.Email,
	}
}
