package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/catchthebug"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/report"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/support/outfile"
)

type gradeCommand struct {
	Paths   []string    `arg:"" name:"path" help:"Files, folders and zips of submissions."`
	JSON    bool        `name:"json" xor:"stdout" help:"Print the marks as JSON."`
	Details bool        `xor:"stdout" help:"Print every pupil's sentences, and the command that shows each failure again."`
	HTML    *string     `name:"html" placeholder:"FILE" help:"Write a web page with the marks, the code and a replay of each play."`
	CSV     *string     `name:"csv" placeholder:"FILE" help:"Write the marks as CSV, for a spreadsheet."`
	Board   model.Board `placeholder:"v1|v2" help:"Play on this board. Without it: on a V1, or a V2 if the program needs one."`
}

func (c *gradeCommand) Run() error {
	a := catchthebug.Assignment
	class, err := intake.Open(a, c.Paths...)
	if err != nil {
		return err
	}
	defer class.Close()
	if len(class.Submissions) == 0 {
		report.Strays(colouredMessages(), class.Strays)
		return fmt.Errorf("found nothing to grade: a submission is a .py, .hex or .txt file, such as %s.py", a.FileName(3, "Smith"))
	}
	if err := c.checkOutputs(class); err != nil {
		return err
	}
	options := program.Options{Board: c.Board, Firmware: firmwareSource()}
	if err := grade.CheckFirmware(class.Submissions, options); err != nil {
		return err
	}
	page := report.NewPage(a)
	marks, err := c.mark(class.Submissions, options, page)
	if err != nil {
		return err
	}
	// The files come first, so that a pipe that closes early does not cost them. One that fails does not cost the other.
	var written []string
	write := func(path *string, fill func(io.Writer) error) (err error) {
		if path != nil {
			if err = outfile.Write(*path, fill); err == nil {
				written = append(written, fmt.Sprintf("Wrote %s.", *path))
			}
		}
		return err
	}
	err = errors.Join(
		write(c.CSV, func(w io.Writer) error { return report.CSV(w, a, marks) }),
		write(c.HTML, func(w io.Writer) error { return page.Write(w, marks, class.Strays) }),
		c.print(a, marks, class.Strays),
	)
	sayAll(written)
	return err
}

func (c *gradeCommand) checkOutputs(class *intake.Class) error {
	if c.CSV != nil && strings.EqualFold(filepath.Ext(*c.CSV), ".xlsx") {
		say(fmt.Sprintf("Excel will not open CSV as %s: rename it to end in .csv.", *c.CSV))
	}
	var paths []string
	for _, path := range []*string{c.HTML, c.CSV} {
		if path == nil {
			continue
		}
		if class.IsWork(*path) {
			return fmt.Errorf("%s could be a pupil's work; give the report a name such as marks.html or marks.csv", *path)
		}
		paths = append(paths, *path)
	}
	return outfile.Check(paths...)
}

func (c *gradeCommand) mark(submissions []*intake.Submission, options program.Options, page *report.Page) ([]grade.Mark, error) {
	label := fmt.Sprintf("Playing %d submissions.", len(submissions))
	if len(submissions) == 1 {
		label = "Playing " + submissions[0].Files[0].Name() + "."
	}
	progress := newMeter(label, len(submissions), "")
	defer progress.erase()
	_, _ = progress.Write(nil) // the empty bar, while the first are played
	marks := make([]grade.Mark, len(submissions))
	return marks, grade.All(context.Background(), submissions, options, func(i int, m grade.Mark) error {
		if marks[i] = m; !c.Details {
			marks[i] = m.Brief()
		}
		_, _ = progress.Write([]byte{0})
		if c.HTML == nil {
			return nil
		}
		return page.Add(i, m)
	})
}

func (c *gradeCommand) print(a *assignment.Assignment, marks []grade.Mark, strays []intake.Stray) error {
	out := colouredResults()
	switch {
	case c.JSON:
		report.Remarks(colouredMessages(), marks)
		report.Strays(colouredMessages(), strays)
		return cmp.Or(report.JSON(results, marks), flushResults())
	case len(marks) == 1:
		c.printPupil(out, marks[0])
		// If the program is nobody's, its remark has just said so.
		strays = slices.DeleteFunc(slices.Clone(strays), func(s intake.Stray) bool { return s.Path == marks[0].Files[0].Path })
	case c.Details:
		for _, m := range marks {
			c.printPupil(out, m)
			fmt.Fprint(out, "\n\n")
		}
		report.Table(out, a, marks)
	default:
		report.Table(out, a, marks)
		report.Remarks(out, marks)
	}
	report.Strays(out, strays)
	if err := flushResults(); err != nil {
		return err
	}
	if !c.Details && c.HTML == nil {
		say("\nFor the evidence, add --details (scripts) or --html marks.html (replays too).")
	}
	return nil
}

func (c *gradeCommand) printPupil(out io.Writer, m grade.Mark) {
	report.Verdicts(out, m)
	report.HandIn(out, m)
	if c.Details {
		report.Scripts(out, m)
	}
}
