package tab

import (
	"cmp"
	"errors"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"bitcade/internal/classroom/checker"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/classroom/drafting"
	"bitcade/internal/classroom/lessons"
	"bitcade/internal/frontend/web/project"
	"bitcade/internal/program"
)

// A teacher's project holds a model solution and, as one more file, the assignment.

// An addition is text for the end of an assignment's file.
type addition struct {
	Text string   `json:"text"`
	Says []string `json:"says"` // of each check in it
}

type checksTested struct {
	Model   marks            `json:"model"`
	Summary string           `json:"summary"`
	Missed  []drafting.Fault `json:"missed"`
}

// findingsIn marks the whole of each line that has a mistake.
func findingsIn(file source, mistakes *checklist.Mistakes) (findings []finding) {
	lines := strings.Split(file.Text, "\n")
	for _, m := range mistakes.List[:min(len(mistakes.List), mostFindings)] {
		line := min(m.Line, len(lines))
		findings = append(findings, finding{File: file.Name, Line: line, Length: len(utf16.Encode([]rune(lines[line-1]))), Message: m.Message})
	}
	return findings
}

// mistakesInAssignment are none for a project that has no such file.
func (s *subject) mistakesInAssignment() []finding {
	for _, f := range s.files {
		if f.Name != project.AssignmentFile {
			continue
		}
		_, err := checklist.Read(f.Name, lessons.Among(s.files))
		if mistakes, ok := errors.AsType[*checklist.Mistakes](err); ok && !mistakes.IsOnlyEmpty() {
			return findingsIn(source{f.Name, string(f.Data)}, mistakes)
		}
	}
	return nil
}

// unfinished reads an assignment to which checks are to be added.
func (k task) unfinished() (*checklist.Checklist, error) {
	list, err := lessons.Checklist(k.place())
	if mistakes, ok := errors.AsType[*checklist.Mistakes](err); ok && mistakes.IsOnlyEmpty() {
		return mistakes.Partial, nil
	}
	return list, err
}

func (t *Tab) heading(r request) (any, error) { return checklist.Heading(r.Task.Name) }

// played is the script of the play so far.
func (t *Tab) played(request) (any, error) {
	if t.play == nil {
		return nil, errors.New("no program is running")
	}
	return t.play.Script(), nil
}

func (t *Tab) blankCheck(r request) (any, error) {
	list, err := r.Task.unfinished()
	if err != nil {
		return nil, err
	}
	return additionOf(drafting.Draft{Checks: []checklist.Check{list.Blank()}}), nil
}

func additionOf(d drafting.Draft) addition {
	a := addition{Text: d.Text()}
	for _, c := range d.Checks {
		a.Says = append(a.Says, c.Description)
	}
	return a
}

func (t *Tab) teacher(r request) (*checklist.Checklist, *program.Program, program.Options, error) {
	list, unreadable := r.Task.unfinished()
	model, o, err := t.toMark(r)
	return list, model, o, cmp.Or(unreadable, err)
}

func (t *Tab) draft(r request) (any, error) {
	list, model, o, err := t.teacher(r)
	if err != nil {
		return nil, err
	}
	drafted, err := drafting.From(t.options.Context, list, model, o)
	return additionOf(drafted), err
}

func (t *Tab) expect(r request) (any, error) {
	list, model, o, err := t.teacher(r)
	if err != nil {
		return nil, err
	}
	play, _, err := rehearse(replay{Script: r.Script, Board: r.Board}, checker.Assignment(list).Boards(model), o)
	if err != nil {
		return nil, err
	}
	var moments []time.Duration
	for _, ms := range r.Moments {
		moments = append(moments, time.Duration(ms)*time.Millisecond)
	}
	check, err := drafting.FromPlay(t.options.Context, list, model, o, play, moments)
	return additionOf(drafting.Draft{Checks: []checklist.Check{check}}), err
}

func (t *Tab) testChecks(r request) (any, error) {
	list, model, o, err := t.teacher(r)
	if err != nil {
		return nil, err
	}
	var counting sync.Mutex
	done := 0
	test, err := drafting.TestChecks(t.options.Context, list, model, o, func(of int) {
		counting.Lock()
		defer counting.Unlock()
		done++
		t.send("progress", progress{done, of})
	})
	return checksTested{marksOf(test.Model), test.Summary(), append([]drafting.Fault{}, test.Missed...)}, err
}
