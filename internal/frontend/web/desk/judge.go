package desk

import (
	"cmp"
	"context"
	"slices"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/report/drawing"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile"
)

// A job is one submission's programs, to be played by any clerk.
type job struct {
	Work     string         `json:"work"` // changes with anything that its verdicts depend on
	Programs []intake.Entry `json:"programs"`
	Modules  []intake.Entry `json:"modules"`
}

// judged is what the marks need of a job's outcome.
type judged struct {
	Graded  int         `json:"graded"` // among the job's programs
	Board   model.Board `json:"board,omitzero"`
	Runtime string      `json:"runtime"`
	Results []result    `json:"results"`
	Remarks []string    `json:"remarks"`
}

type result struct {
	Verdict assignment.Verdict `json:"verdict"`
	Note    string             `json:"note"`
	Hint    string             `json:"hint,omitempty"`
}

// An outcome is all that the page keeps of a job.
type outcome struct {
	Judged   judged            `json:"judged"`
	Code     []drawing.Listing `json:"code"`
	Evidence drawing.Evidence  `json:"evidence"`
	Files    []keptFile        `json:"files"` // of the graded program, under the names that a board needs
}

type keptFile struct {
	Name string `json:"name"`
	Sum  string `json:"sum"`
}

func (c *clerk) judge(ctx context.Context, j job) (outcome, error) {
	var unloaded error
	store := c.store(&unloaded)
	s := &intake.Submission{Assignment: c.assignment}
	for _, e := range j.Programs {
		s.Files = append(s.Files, e.File(store))
	}
	for _, e := range j.Modules {
		s.Modules = append(s.Modules, e.File(store))
	}
	options := program.Options{Firmware: c.firmware}
	if err := grade.CheckFirmware([]*intake.Submission{s}, options); err != nil {
		return outcome{}, err
	}
	m := grade.One(ctx, s, options)
	if err := cmp.Or(unloaded, ctx.Err()); err != nil {
		return outcome{}, err
	}
	brief := judged{Graded: slices.Index(s.Files, m.Graded), Board: m.Board, Runtime: m.Runtime, Remarks: m.Remarks}
	evidence := drawing.EvidenceOf(m)
	for i, r := range m.Results {
		evidence.Exhibits[i].Script = r.Script
		brief.Results = append(brief.Results, result{r.Verdict, r.Note, r.Hint})
	}
	return outcome{brief, drawing.CodeOf(m), evidence, filesOf(m)}, nil
}

func filesOf(m grade.Mark) []keptFile {
	switch {
	case m.Graded == nil || m.Graded.Entry().Sum == "":
		return []keptFile{}
	case m.Graded.Kind == intake.Hex:
		return []keptFile{{"main.hex", m.Graded.Entry().Sum}}
	}
	files := []keptFile{{hexfile.MainPy, m.Graded.Entry().Sum}}
	for _, module := range m.Modules {
		files = append(files, keptFile{module.Name(), module.Entry().Sum})
	}
	return files
}

// mark puts an outcome together with the submission whose job it was.
func (j judged) mark(s *intake.Submission) grade.Mark {
	m := grade.Mark{Submission: s, Report: assignment.Report{Board: j.Board, Runtime: j.Runtime}, Remarks: slices.Concat(s.Remarks, j.Remarks)}
	if programs := s.Programs(); j.Graded >= 0 && j.Graded < len(programs) {
		m.Graded = programs[j.Graded]
	}
	for i, r := range j.Results {
		m.Results = append(m.Results, assignment.Result{Criterion: s.Assignment.Rubric[i], Verdict: r.Verdict, Note: r.Note, Hint: r.Hint})
	}
	return m
}
