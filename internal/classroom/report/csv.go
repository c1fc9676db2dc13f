package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
)

// CSV writes a row for each mark, for a spreadsheet.
func CSV(w io.Writer, a *assignment.Assignment, marks []grade.Mark) error {
	// Without a byte order mark, Excel takes UTF-8 for the system's old encoding.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	header := []string{"period", "student", "full_name", "file", "passed", "failed", "unknown", "bonuses"}
	for _, c := range a.Rubric {
		header = append(header, c.Name)
	}
	rows := [][]string{append(append(header, a.HandIn...), "notes", handInKey)}
	for _, m := range marks {
		rows = append(rows, csvRow(m))
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

func csvRow(m grade.Mark) []string {
	count := func(verdict assignment.Verdict, bonus bool) string { return strconv.Itoa(m.Count(verdict, bonus)) }
	row := []string{
		period(m), textCell(m.Student), textCell(m.FullName), textCell(gradedName(m)),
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
	return append(row, textCell(strings.Join(notes, " ")), textCell(strings.Join(m.Remarks, " ")))
}

// textCell keeps a spreadsheet from taking a pupil's text for a formula. Where
// the list separator is a semicolon, Excel starts a cell after each of those too.
func textCell(text string) string {
	parts := strings.Split(oneLine(text), ";")
	for i, part := range parts {
		if start := strings.TrimLeft(part, ` "`); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
