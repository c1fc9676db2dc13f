package report

import (
	"io"
	"strconv"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/support/sheet"
)

// CSV writes a row for each mark, for a spreadsheet.
func CSV(w io.Writer, a *assignment.Assignment, marks []grade.Mark) error {
	header := []string{"period", "student", "full_name", "file", "passed", "failed", "unknown", "bonuses"}
	for _, c := range a.Rubric {
		header = append(header, c.Name)
	}
	table := sheet.Table{Columns: append(append(header, a.HandIn...), "notes", handInKey)}
	for _, m := range marks {
		table.Rows = append(table.Rows, csvRow(m))
	}
	_, err := w.Write(table.CSV())
	return err
}

func csvRow(m grade.Mark) []string {
	count := func(verdict assignment.Verdict, bonus bool) string { return strconv.Itoa(m.Count(verdict, bonus)) }
	row := []string{
		period(m), m.Student, m.FullName, gradedName(m),
		count(assignment.Pass, false), count(assignment.Fail, false), count(assignment.Unknown, false), count(assignment.Pass, true),
	}
	for _, r := range m.Results {
		row = append(row, string(r.Verdict))
	}
	for _, slot := range m.Slots() {
		if slot.File != nil {
			row = append(row, "yes")
		} else {
			row = append(row, "no")
		}
	}
	var notes []string
	for _, f := range findings(m, func(r assignment.Result) string { return r.Note }) {
		notes = append(notes, f.names+": "+f.text)
	}
	return append(row, strings.Join(notes, " "), strings.Join(m.Remarks, " "))
}
