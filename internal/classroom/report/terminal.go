package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/marks"
	"bitcade/internal/support/plaintext"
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
func Table(w io.Writer, a *assignment.Assignment, rows []marks.Row) {
	width, scoreWidth := len("Pupil"), len("11/11")
	for _, m := range rows {
		width, scoreWidth = max(width, ansi.StringWidth(m.Pupil.Label)), max(scoreWidth, ansi.StringWidth(m.Score()))
	}
	width = min(width, nameWidth+len("11/11")-scoreWidth)
	margin := strings.Repeat(" ", width+4)
	var stems []string
	for _, c := range a.Rubric {
		fmt.Fprintln(w, margin+faint.Render(columns(a.Rubric, stems))+c.Name)
		stems = append(stems, "│")
	}
	fmt.Fprintf(w, "%s %s%s\n", bold.Render(" P "+padded("Pupil", width)), faint.Render(columns(a.Rubric, stems)), bold.Render(fmt.Sprintf("%*s   Handed in", scoreWidth, "Mark")))
	for _, m := range rows {
		tableRow(w, m, width, scoreWidth)
	}
	t := marks.TallyOf(rows)
	fmt.Fprintf(w, "\n%s pass   %s fail   %s unknown: look for yourself   %s no bonus   ! remark\n",
		coloured(assignment.Pass), coloured(assignment.Fail), coloured(assignment.Unknown), coloured(absent))
	fmt.Fprintf(w, "%d handed in: %d passing, %d with a ✗ to fix, %d with a ? to look at.\n", t.HandedIn, t.Passing, t.Failing, t.Unsure)
	if t.Missing > 0 {
		fmt.Fprintf(w, "%d of the roster handed in nothing.\n", t.Missing)
	}
	if worst := marks.Commonest(a.Rubric, rows); worst.Pupils > 1 {
		hanging(w, "", fmt.Sprintf("The commonest failure, with %d pupils, is %s: %s", worst.Pupils, worst.Name, worst.Description))
	}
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

func tableRow(w io.Writer, m marks.Row, width, scoreWidth int) {
	name := padded(ansi.Truncate(m.Pupil.Label, width, "…"), width)
	if m.Status() == marks.Missing {
		fmt.Fprintf(w, "%2s %s %s\n", m.Pupil.PeriodText(), name, faint.Render(string(marks.Missing)))
		return
	}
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
	fmt.Fprintf(w, "%2s %s %s%*s %s %s\n", m.Pupil.PeriodText(), name, columns(m.Assignment.Rubric, cells), scoreWidth, m.Score(), flag, strings.TrimSpace(strings.Join(files, " ")))
}

func padded(text string, width int) string {
	return text + strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))
}

// hanging writes a pupil's text after a lead, wrapped to keep clear of it.
func hanging(w io.Writer, lead, text string) {
	indent := ansi.StringWidth(lead)
	wrapped := ansi.Wrap(plaintext.OneLine(text), lineWidth-indent, "")
	fmt.Fprintln(w, lead+strings.ReplaceAll(wrapped, "\n", "\n"+strings.Repeat(" ", indent)))
}

// Remarks lists what the teacher should know about each hand-in.
func Remarks(w io.Writer, rows []marks.Row) {
	for _, m := range rows {
		if len(m.Remarks) > 0 {
			fmt.Fprintln(w, "\n"+bold.Render(m.Pupil.Heading()))
			remarks(w, m.Mark)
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

// Asides says what was passed over as litter.
func Asides(w io.Writer, asides []intake.Aside) {
	const mostNamed = 5
	var named []string
	files := 0
	for i, aside := range asides {
		if files += aside.Files; i < mostNamed {
			named = append(named, aside.Path)
		}
	}
	if more := len(asides) - mostNamed; more > 0 {
		named = append(named, fmt.Sprintf("and %d more, which --html lists", more))
	}
	if files > 0 {
		fmt.Fprintln(w, "\n"+bold.Render("Left by computers and editors, and passed over"))
		hanging(w, "  ", fmt.Sprintf("%d in all: %s", files, strings.Join(named, ", ")))
	}
}

// Pupil gives every sentence of one row.
func Pupil(w io.Writer, r marks.Row) {
	if r.Status() == marks.Missing {
		fmt.Fprintln(w, bold.Render(r.Pupil.Heading())+"\nNothing was handed in.")
		return
	}
	verdicts(w, r.Pupil.Heading(), r.Mark)
	if r.Comment != "" {
		hanging(w, "Comment: ", r.Comment)
	}
	handIn(w, r.Mark)
}

// Verdicts gives every sentence of a mark, under the name of its file.
func Verdicts(w io.Writer, m grade.Mark) { verdicts(w, cmp.Or(m.GradedName(), m.Student), m) }

func verdicts(w io.Writer, heading string, m grade.Mark) {
	fmt.Fprintln(w, bold.Render(heading))
	if board := m.PlayedOn(); board != "" {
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
	if outOf := m.Assignment.Rubric.OutOf(); outOf != required {
		fmt.Fprintf(w, "That is %d of the %d points.\n", m.Points(assignment.Pass, false), outOf)
	}
}

// Scripts gives the commands that show each failure again.
func Scripts(w io.Writer, m grade.Mark) {
	shown := m.Findings(func(r assignment.Result) string { return r.Script })
	if len(shown) > 0 && m.Preparation() != "" {
		fmt.Fprintln(w)
		hanging(w, "", m.Preparation())
	}
	for _, f := range shown {
		fmt.Fprintln(w)
		hanging(w, "", "To see "+f.Names+" for yourself:")
		fmt.Fprintln(w, "  "+faint.Render(m.Command(f.Text)))
	}
}

// handIn says which files were there, and what was odd about them.
func handIn(w io.Writer, m grade.Mark) {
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
