// Package grade marks a class's submissions.
//
// Package intake finds them, their assignment's judge plays each, and package report shows the marks.
package grade

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile"
	"bitcade/sim"
)

// patience is a backstop. A judge bounds its own work in board time.
const patience = 2 * time.Minute

// A Mark is the outcome for one submission.
type Mark struct {
	*intake.Submission
	assignment.Report

	Graded  *intake.File // nil if there is no program
	Code    []program.File
	Remarks []string // about the hand-in: the submission's, then the grader's
}

// Count returns how many of the required criteria, or of the bonuses, have a verdict.
func (m Mark) Count(verdict assignment.Verdict, bonus bool) (n int) {
	for _, r := range m.Results {
		if r.Verdict == verdict && r.Bonus == bonus {
			n++
		}
	}
	return n
}

// GradedName is the name of the file that was graded, or "".
func (m Mark) GradedName() string {
	if m.Graded == nil {
		return ""
	}
	return m.Graded.Name()
}

// PlayedOn is such as "an emulated micro:bit V1", or "" for a program that never started.
func (m Mark) PlayedOn() string {
	switch {
	case m.Board == 0:
		return ""
	case m.Runtime == "":
		return fmt.Sprintf("an emulated micro:bit %v", m.Board)
	}
	return fmt.Sprintf("an emulated micro:bit %v with %s", m.Board, m.Runtime)
}

// A Finding is a text that is about some required criteria which did not pass.
type Finding struct{ Names, Text string }

// Findings gives each note, or each script, once: a program that does not start leaves most criteria with the same.
func (m Mark) Findings(textOf func(assignment.Result) string) (found []Finding) {
	for _, r := range m.Results {
		text := textOf(r)
		if r.Bonus || r.Verdict == assignment.Pass || text == "" {
			continue
		}
		if i := slices.IndexFunc(found, func(f Finding) bool { return f.Text == text }); i >= 0 {
			found[i].Names += ", " + r.Name
		} else {
			found = append(found, Finding{r.Name, text})
		}
	}
	return found
}

// Brief returns the mark without its code, scripts and replay, which are most of its size.
func (m Mark) Brief() Mark {
	m.Code, m.Demo, m.Results = nil, assignment.Demo{}, slices.Clone(m.Results)
	for i := range m.Results {
		m.Results[i].Script, m.Results[i].Play = "", assignment.Demo{}
	}
	return m
}

// All marks submissions on every core, and gives each to take, with its index, as soon as it
// is done. It calls take for one at a time, and stops at its first error. Only one mark a core is in memory.
func All(ctx context.Context, submissions []*intake.Submission, o program.Options, take func(int, Mark) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	var taking sync.Mutex
	for i, s := range submissions {
		workers.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			m := One(ctx, s, o)
			taking.Lock()
			defer taking.Unlock()
			return take(i, m)
		})
	}
	return workers.Wait()
}

// One marks a submission. Whatever is wrong with it ends up in the mark.
func One(ctx context.Context, s *intake.Submission, o program.Options) (m Mark) {
	m = Mark{Submission: s, Remarks: slices.Clone(s.Remarks)}
	defer func() {
		if fault := recover(); fault != nil {
			m.Report = m.Assignment.Rubric.Unplayed(assignment.Unknown, fmt.Sprintf("The grader itself failed on this program (%v), so try it on a board.", fault))
		}
	}()
	p := m.inspect()
	if p == nil {
		return m
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	m.Report = s.Assignment.Judge(ctx, p, o)
	m.pointAtErrors()
	return m
}

// pointAtErrors has each ✗ and ? that blames no line point at the error in its play, if there is one.
func (m *Mark) pointAtErrors() {
	for i := range m.Results {
		r := &m.Results[i]
		if r.Verdict == assignment.Pass || r.Bonus && r.Verdict == assignment.Fail || r.Line != 0 {
			continue
		}
		if at := slices.IndexFunc(r.Play.Events, func(e sim.Event) bool { return e.Kind == sim.ErrorEvent }); at >= 0 {
			failure := r.Play.Events[at]
			r.File, r.Line, r.At = failure.File, failure.Line, cmp.Or(r.At, failure.At)
		}
	}
}

// CheckFirmware returns an error if the class has Python in it and there is nothing to run that on.
func CheckFirmware(submissions []*intake.Submission, o program.Options) error {
	needsIt := slices.ContainsFunc(submissions, func(s *intake.Submission) bool {
		return len(s.Files) > 0 && (s.Files[0].Kind == intake.Python || s.Files[0].Kind == intake.Text)
	})
	if !needsIt {
		return nil
	}
	if o.Board == 0 {
		// A judge starts on a V1, and asking for more could start a download.
		if _, err := o.Firmware.MicroPython(model.V1); err == nil {
			return nil
		}
	}
	probe, err := program.FromFile(hexfile.MainPy, []byte("pass\n"))
	if err == nil {
		_, err = probe.Hex(o)
	}
	return err
}
