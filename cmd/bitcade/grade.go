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
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/lessons"
	"bitcade/internal/classroom/marks"
	"bitcade/internal/classroom/report"
	"bitcade/internal/classroom/roster"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
)

type gradeCommand struct {
	Paths      []string    `arg:"" name:"path" help:"Files, folders and zips of submissions."`
	Assignment string      `placeholder:"FILE|NAME" help:"A .toml file, or a ready-made assignment. Without it: Catch the Bug."`
	Roster     *string     `placeholder:"FILE" help:"A CSV list of the class, for full names and to see who handed in nothing."`
	Marks      *string     `placeholder:"FILE" help:"Your own verdicts and comments, as the desk in the page saves them. It is only read."`
	JSON       bool        `name:"json" xor:"stdout" help:"Print the marks as JSON."`
	Details    bool        `xor:"stdout" help:"Print every pupil's sentences, and the command that shows each failure again."`
	HTML       *string     `name:"html" placeholder:"FILE" help:"Write a web page with the marks, the code, a replay of each failure and a sheet for each pupil."`
	Gradebook  *string     `placeholder:"FILE" help:"Write each pupil's final mark and points as CSV."`
	CSV        *string     `name:"csv" placeholder:"FILE" help:"Write every verdict and its reason as CSV."`
	Board      model.Board `placeholder:"v1|v2" help:"Play on this board. Without it: on a V1, or a V2 if the program needs one."`
}

func (c *gradeCommand) Run() error {
	a, err := lessons.Open(c.Assignment, userfile.Read)
	if err != nil {
		return err
	}
	listed, err := readIfGiven(c.Roster, roster.Parse)
	if err != nil {
		return err
	}
	decisions, err := readIfGiven(c.Marks, func(data []byte) ([]marks.Decision, error) { return marks.Parse(a, data) })
	if err != nil {
		return err
	}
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
	book := marks.NewBook(a, class.Submissions, listed, decisions)
	page := report.NewPage(a)
	rows, err := c.mark(book, page)
	if err != nil {
		return err
	}
	// The files come first, so that a pipe that closes early does not cost them. One that fails does not cost the others.
	var said []string
	write := func(path *string, write func(path string) (string, error)) error {
		if path == nil {
			return nil
		}
		more, err := write(*path)
		if err == nil {
			said = append(said, fmt.Sprintf("Wrote %s.%s", *path, more))
		}
		return err
	}
	err = errors.Join(
		write(c.Gradebook, func(path string) (string, error) { return writeTable(path, marks.Gradebook(a, rows)) }),
		write(c.CSV, func(path string) (string, error) { return writeTable(path, marks.Verdicts(a, rows)) }),
		write(c.HTML, func(path string) (string, error) {
			return "", outfile.Write(path, func(w io.Writer) error { return page.Write(w, class, book, rows) })
		}),
		c.print(a, class, rows),
	)
	if orphans := book.OrphanNames(); len(orphans) > 0 {
		say(fmt.Sprintf("%s also has decisions that fit no one pupil or check here: %s.", *c.Marks, strings.Join(orphans, ", ")))
	}
	sayAll(said)
	return err
}

func readIfGiven[T any](path *string, parse func([]byte) ([]T, error)) ([]T, error) {
	if path == nil {
		return nil, nil
	}
	data, err := userfile.Read(*path)
	if err != nil {
		return nil, err
	}
	parsed, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", *path, err)
	}
	return parsed, nil
}

func (c *gradeCommand) checkOutputs(class *intake.Class) error {
	var paths []string
	for _, path := range []*string{c.HTML, c.CSV, c.Gradebook} {
		if path == nil {
			continue
		}
		if path != c.HTML && strings.EqualFold(filepath.Ext(*path), ".xlsx") {
			say(fmt.Sprintf("Excel will not open CSV as %s: rename it to end in .csv.", *path))
		}
		if class.IsWork(*path) {
			return fmt.Errorf("%s could be a pupil's work; give the report a name such as marks.html or marks.csv", *path)
		}
		for _, input := range []*string{c.Roster, c.Marks, &c.Assignment} {
			if input != nil && userfile.Same(*input, *path) {
				return fmt.Errorf("%s and %s name the same file; give the output another name", *input, *path)
			}
		}
		paths = append(paths, *path)
	}
	if c.HTML != nil && holdsSomethingElse(*c.HTML) {
		return fmt.Errorf("%s is not an earlier report, and may hold what you have typed; give the report a name such as marks.html", *c.HTML)
	}
	return outfile.Check(paths...)
}

// holdsSomethingElse catches a slip such as --html marks.csv.
func holdsSomethingElse(path string) bool {
	return hasContents(path) && slices.Contains([]string{".csv", ".json", ".toml", ".xlsx"}, strings.ToLower(filepath.Ext(path)))
}

func (c *gradeCommand) mark(book *marks.Book, page *report.Page) ([]marks.Row, error) {
	submissions, options := book.Submissions(), program.Options{Board: c.Board, Firmware: firmwareSource()}
	if err := grade.CheckFirmware(submissions, options); err != nil {
		return nil, err
	}
	handedIn := slices.DeleteFunc(slices.Clone(submissions), func(s *intake.Submission) bool { return len(s.Files) == 0 })
	label := fmt.Sprintf("Playing %d submissions.", len(handedIn))
	if len(handedIn) == 1 {
		label = "Playing " + handedIn[0].Files[0].Name() + "."
	}
	progress := newMeter(label, len(submissions), "")
	defer progress.erase()
	_, _ = progress.Write(nil) // the empty bar, while the first are played
	rows := make([]marks.Row, len(submissions))
	return rows, grade.All(context.Background(), submissions, options, func(i int, m grade.Mark) error {
		kept := m
		if !c.Details {
			kept = m.Brief()
		}
		rows[i] = book.Pupils[i].Settle(kept)
		_, _ = progress.Write([]byte{0})
		if c.HTML == nil {
			return nil
		}
		return page.Add(i, m)
	})
}

func (c *gradeCommand) print(a *assignment.Assignment, class *intake.Class, rows []marks.Row) error {
	out, strays := colouredResults(), class.Strays
	switch {
	case c.JSON:
		report.Remarks(colouredMessages(), rows)
		report.Strays(colouredMessages(), strays)
		report.Asides(colouredMessages(), class.Asides)
		return cmp.Or(report.JSON(results, rows), flushResults())
	case len(rows) == 1:
		c.printPupil(out, rows[0])
		// If the program is nobody's, its remark has just said so.
		strays = slices.DeleteFunc(slices.Clone(strays), func(s intake.Stray) bool { return s.Path == rows[0].Files[0].Path })
	case c.Details:
		for _, r := range rows {
			c.printPupil(out, r)
			fmt.Fprint(out, "\n\n")
		}
		report.Table(out, a, rows)
	default:
		report.Table(out, a, rows)
		report.Remarks(out, rows)
	}
	report.Strays(out, strays)
	report.Asides(out, class.Asides)
	if err := flushResults(); err != nil {
		return err
	}
	if !c.Details && c.HTML == nil {
		say("\nFor the evidence, add --details (scripts) or --html marks.html (replays too).")
	}
	return nil
}

func (c *gradeCommand) printPupil(out io.Writer, r marks.Row) {
	report.Pupil(out, r)
	if c.Details {
		report.Scripts(out, r.Mark)
	}
}
