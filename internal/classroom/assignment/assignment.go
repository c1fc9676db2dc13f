// Package assignment says what a class is asked to hand in, and what marking a program gives.
// The other packages of the classroom take an assignment, and know no particular one.
package assignment

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/program"
)

// An Assignment is one piece of work that a teacher sets.
type Assignment struct {
	Title  string   // such as "Catch the Bug"
	Name   string   // the one word that ends the name of each file, such as "Bug"
	HandIn []string // the files asked for, in order: any of py, txt, hex, png and mp4
	Brief  string   // what the pupil is to do, as plain text
	Rubric Rubric

	// Partner is the teacher's program, which runs on board 2 in every play. It is nil if there is none.
	Partner *program.Program

	// Files are what the assignment was read from, its own file first. Catch the Bug has none.
	Files []program.File

	// Judge marks a program, with a result for each criterion. With no board in the
	// options it chooses one. If ctx ends first, what is still open is Unknown. It may
	// be called from several goroutines at once.
	Judge func(ctx context.Context, p *program.Program, o program.Options) Report

	Unchecked string // for the teacher: what the judge does not look at
	Reminder  string // for the pupil: what is wanted besides the files
}

// FileName gives a pupil's files their name, such as P3_Smith_Bug, without an extension.
func (a *Assignment) FileName(period int, lastName string) string {
	return fmt.Sprintf("P%d_%s_%s", period, lastName, a.Name)
}

// Summary is the first sentence of the brief.
func (a *Assignment) Summary() string {
	line, _, _ := strings.Cut(a.Brief, "\n")
	if sentence, _, found := strings.Cut(line, ". "); found {
		return sentence + "."
	}
	return line
}

// Boards gives the programs of a play: the pupil's, and then any partner.
func (a *Assignment) Boards(pupil *program.Program) []*program.Program {
	if a.Partner == nil {
		return []*program.Program{pupil}
	}
	return []*program.Program{pupil, a.Partner}
}

// AsksFor reports whether a file with that extension is to be handed in.
func (a *Assignment) AsksFor(extension string) bool { return slices.Contains(a.HandIn, extension) }

// A Criterion is one line of a rubric.
type Criterion struct {
	Name        string // as in JSON and CSV
	Bonus       bool   // Fail then means that the program does not have it
	Description string
	Points      int    // what a pass earns
	ByEye       bool   // only the teacher can tell, so the judge says Unknown
	Tip         string // the teacher's hint, which a judge gives as the Hint of a fail
}

// A Rubric is the criteria in order, with the bonuses last.
type Rubric []Criterion

// Required counts the criteria that are not bonuses.
func (r Rubric) Required() int {
	return len(slices.DeleteFunc(slices.Clone(r), func(c Criterion) bool { return c.Bonus }))
}

// OutOf adds up the points of the criteria that are not bonuses.
func (r Rubric) OutOf() (points int) {
	for _, c := range r {
		if !c.Bonus {
			points += c.Points
		}
	}
	return points
}

// Unplayed is the report on a file that cannot be put on a board at all: the
// first criterion has the verdict and note given, and the rest are unknown.
func (r Rubric) Unplayed(verdict Verdict, note string) Report {
	var report Report
	for _, c := range r {
		report.Results = append(report.Results, Result{Criterion: c, Verdict: Unknown, Note: "The program could not be played."})
	}
	report.Results[0].Verdict, report.Results[0].Note = verdict, note
	return report
}
