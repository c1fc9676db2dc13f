package report

import (
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
)

// The functions here write colours: give them a writer that suits those to its terminal.

const (
	lineWidth = 80
	nameWidth = 19 // what the other columns leave
)

var (
	bold    = lipgloss.NewStyle().Bold(true)
	faint   = lipgloss.NewStyle().Faint(true)
	colours = map[assignment.Verdict]lipgloss.Style{
		assignment.Pass:    lipgloss.NewStyle().Foreground(lipgloss.Green),
		assignment.Fail:    bold.Foreground(lipgloss.Red),
		assignment.Unknown: bold.Foreground(lipgloss.Yellow),
		absent:             faint,
	}
)

func coloured(v assignment.Verdict) string { return colours[v].Render(symbols[v]) }

// Table shows the class at a glance.
func Table(w io.Writer, a *assignment.Assignment, marks []grade.Mark) {
	width := len("Pupil")
	for _, m := range marks {
		width = max(width, min(ansi.StringWidth(label(m.Submission)), nameWidth))
	}
	margin := strings.Repeat(" ", width+4)
	var stems []string
	for _, c := range a.Rubric {
		fmt.Fprintln(w, margin+faint.Render(columns(a.Rubric, stems))+c.Name)
		stems = append(stems, "│")
	}
	fmt.Fprintf(w, "%s %s%s\n", bold.Render(" P "+padded("Pupil", width)), faint.Render(columns(a.Rubric, stems)), bold.Render(" Pass   Handed in"))
	for _, m := range marks {
		tableRow(w, m, width)
	}
	t := tallyOf(marks)
	fmt.Fprintf(w, "\n%s pass   %s fail   %s unknown: look for yourself   %s no bonus   ! remark\n",
		coloured(assignment.Pass), coloured(assignment.Fail), coloured(assignment.Unknown), coloured(absent))
	fmt.Fprintf(w, "%d handed in: %d passing, %d with a ✗ to fix, %d with a ? to look at.\n", t.All, t.Passing, t.Failing, t.Unsure)
}

// columns sets out a cell for each criterion, with a gap before the bonuses.
func columns(rubric assignment.Rubric, cells []string) string {
	var line strings.Builder
	for i, cell := range cells {
		line.WriteString(cell + " ")
		if i == rubric.Required()-1 {
			line.WriteString(" ")
		}
	}
	return line.String()
}

func tableRow(w io.Writer, m grade.Mark, width int) {
	var cells, files []string
	for _, r := range m.Results {
		cells = append(cells, coloured(standing(r)))
	}
	for _, slot := range m.Slots() {
		if slot.File != nil {
			files = append(files, slot.Extension)
		} else {
			files = append(files, padded(faint.Render("-"), len(slot.Extension)))
		}
	}
	flag := " "
	if len(m.Remarks) > 0 {
		flag = colours[assignment.Unknown].Render("!")
	}
	name := padded(ansi.Truncate(label(m.Submission), width, "…"), width)
	fmt.Fprintf(w, "%2s %s %s%5s %s %s\n", period(m), name, columns(m.Assignment.Rubric, cells), passed(m), flag, strings.TrimSpace(strings.Join(files, " ")))
}

func padded(text string, width int) string {
	return text + strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))
}

// hanging writes a pupil's text after a lead, wrapped to keep clear of it.
func hanging(w io.Writer, lead, text string) {
	indent := ansi.StringWidth(lead)
	wrapped := ansi.Wrap(oneLine(text), lineWidth-indent, "")
	fmt.Fprintln(w, lead+strings.ReplaceAll(wrapped, "\n", "\n"+strings.Repeat(" ", indent)))
}

// Remarks lists what the teacher should know about each hand-in.
func Remarks(w io.Writer, marks []grade.Mark) {
	for _, m := range marks {
		if len(m.Remarks) > 0 {
			fmt.Fprintln(w, "\n"+bold.Render(heading(m)))
			remarks(w, m)
		}
	}
}

func remarks(w io.Writer, m grade.Mark) {
	for _, remark := range m.Remarks {
		hanging(w, "  "+colours[assignment.Unknown].Render("!")+" ", remark)
	}
}

// Strays lists the files that matched nobody.
func Strays(w io.Writer, strays []intake.Stray) {
	const mostShown = 50
	if len(strays) > 0 {
		fmt.Fprintln(w, "\n"+bold.Render("Matched nobody"))
	}
	for _, stray := range strays[:min(len(strays), mostShown)] {
		hanging(w, "  - ", stray.Path+": "+stray.Reason)
	}
	if more := len(strays) - mostShown; more > 0 {
		fmt.Fprintf(w, "  and %d more, which --html lists\n", more)
	}
}

// Verdicts gives every sentence of one mark.
func Verdicts(w io.Writer, m grade.Mark) {
	fmt.Fprintln(w, bold.Render(heading(m)))
	if board := playedOn(m); board != "" {
		fmt.Fprintln(w, faint.Render("Played on "+board+"."))
	}
	fmt.Fprintln(w)
	required, noteColumn := m.Assignment.Rubric.Required(), 0
	for _, r := range m.Results {
		noteColumn = max(noteColumn, ansi.StringWidth("  x "+r.Name+" "))
	}
	for i, r := range withoutRepeats(m.Results) {
		if i == required {
			fmt.Fprintln(w, "\n  Bonuses")
		}
		hanging(w, padded("  "+coloured(standing(r))+" "+r.Name, noteColumn), r.Note)
		if r.Hint != "" {
			hanging(w, padded("", noteColumn), "Hint: "+r.Hint)
		}
	}
	fmt.Fprintf(w, "\n%s required criteria pass", bold.Render(fmt.Sprintf("%d of the %d", m.Count(assignment.Pass, false), required)))
	if unknown := m.Count(assignment.Unknown, false); unknown > 0 {
		fmt.Fprintf(w, "; %d could not be told, so check those by eye", unknown)
	}
	fmt.Fprintln(w, ".")
}

// Scripts gives the commands that show each failure again.
func Scripts(w io.Writer, m grade.Mark) {
	shown := findings(m, func(r assignment.Result) string { return r.Script })
	if len(shown) > 0 && preparation(m) != "" {
		fmt.Fprintln(w)
		hanging(w, "", preparation(m))
	}
	for _, f := range shown {
		fmt.Fprintln(w)
		hanging(w, "", "To see "+f.names+" for yourself:")
		fmt.Fprintln(w, "  "+faint.Render(command(m, f.text)))
	}
}

// HandIn says which files were there, and what was odd about them.
func HandIn(w io.Writer, m grade.Mark) {
	var have, lack []string
	for _, slot := range m.Slots() {
		if slot.File != nil {
			have = append(have, "."+slot.Extension)
		} else {
			lack = append(lack, "."+slot.Extension)
		}
	}
	fmt.Fprintln(w)
	if len(have) > 0 {
		fmt.Fprintf(w, "Handed in: %s\n", strings.Join(have, " "))
	}
	if len(lack) > 0 {
		fmt.Fprintf(w, "Not here:  %s\n", strings.Join(lack, " "))
	}
	remarks(w, m)
}
