package desk

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/lessons"
	"bitcade/internal/classroom/marks"
	"bitcade/internal/classroom/report/drawing"
	"bitcade/internal/classroom/roster"
	"bitcade/internal/program"
	"bitcade/internal/support/sheet"
)

// A ledger is what a clerk has been told of a class, and what it has worked out from that.
type ledger struct {
	assignment *assignment.Assignment
	edition    string
	listings   []intake.Listing
	listed     []roster.Pupil
	decisions  []marks.Decision
	judged     map[string]judged

	class *intake.Class
	book  *marks.Book
	jobs  map[*intake.Submission]job
}

// note takes what has changed, and forgets what followed from it.
func (l *ledger) note(r request) (err error) {
	if r.Assignment != nil || r.Edition != nil || r.Listings != nil {
		l.class = nil
	}
	if r.Edition != nil {
		l.edition = *r.Edition
	}
	if r.Listings != nil {
		l.listings = r.Listings
	}
	if r.Decisions != nil {
		l.decisions = r.Decisions
	}
	maps.Copy(l.judged, r.Judged)
	if r.Assignment != nil {
		if l.assignment, err = lessons.Open(r.Assignment.Name, lessons.Among(r.Assignment.Files)); err != nil {
			return err
		}
	}
	if r.Roster != nil {
		if l.book, l.listed = nil, nil; len(*r.Roster) > 0 {
			l.listed, err = roster.Parse(*r.Roster)
		}
	}
	if l.assignment == nil {
		return errors.New("no assignment has been chosen")
	}
	return err
}

// sortOut brings the book up to date.
func (c *clerk) sortOut() error {
	if c.class == nil {
		var unloaded error
		class := intake.Assemble(c.assignment, c.listings, c.store(&unloaded))
		if unloaded != nil {
			return unloaded
		}
		c.class, c.book, c.jobs = class, nil, map[*intake.Submission]job{}
		for _, s := range class.Submissions {
			if len(s.Programs()) > 0 {
				c.jobs[s] = c.jobOf(s)
			}
		}
	}
	if c.book == nil || !c.book.Revise(c.decisions) {
		c.book = marks.NewBook(c.assignment, c.class.Submissions, c.listed, c.decisions)
	}
	return nil
}

func (l *ledger) jobOf(s *intake.Submission) job {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{l.edition, l.assignment.Name, l.assignment.Files}) // a hash takes everything
	entries := func(files []*intake.File) (all []intake.Entry) {
		for _, f := range files {
			e := f.Entry()
			fmt.Fprintf(hash, "%q %q %q,", f.Name(), e.Sum, e.Unreadable)
			all = append(all, e)
		}
		return all
	}
	j := job{Programs: entries(s.Programs()), Modules: entries(s.Modules)}
	j.Work = fmt.Sprintf("%.12x", hash.Sum(nil))
	return j
}

// outcomeOf reports false for a submission that has not been played yet.
func (l *ledger) outcomeOf(v *marks.Version) (judged, bool) {
	j, found := l.judged[l.jobs[v.Submission].Work]
	return j, found && len(j.Results) == len(l.assignment.Rubric)
}

func (l *ledger) rows(ctx context.Context) (rows []marks.Row) {
	for _, p := range l.book.Pupils {
		m := grade.Mark{Submission: p.Submission, Remarks: p.Remarks, Report: l.assignment.Rubric.Unplayed(assignment.Unknown, "The program has not been played yet.")}
		if len(p.Programs()) == 0 {
			m = grade.One(ctx, p.Submission, program.Options{})
		} else if j, isPlayed := l.outcomeOf(p.Chosen); isPlayed {
			m = j.mark(p.Submission)
		}
		rows = append(rows, p.Settle(m))
	}
	return rows
}

// drawn is a class's marks, with what is still to be played: first the versions that count.
type drawn struct {
	Class drawing.Class `json:"class"`
	Jobs  []job         `json:"jobs"`
	Works []string      `json:"works"` // of all its jobs, played or not
}

func (c *clerk) draw(ctx context.Context) (drawn, error) {
	if err := c.sortOut(); err != nil {
		return drawn{}, err
	}
	d := drawn{Class: drawing.ClassOf(c.assignment, c.class, c.book, c.rows(ctx)), Works: []string{}}
	counting, others := []job{}, []job{}
	for i, p := range c.book.Pupils {
		shown := &d.Class.Pupils[i]
		for k, v := range p.Versions {
			job, hasProgram := c.jobs[v.Submission]
			if !hasProgram {
				continue
			}
			j, isPlayed := c.outcomeOf(v)
			if d.Works = append(d.Works, job.Work); v == p.Chosen {
				shown.Work, shown.IsWaiting = job.Work, !isPlayed
			}
			switch {
			case isPlayed:
				shown.Versions[k].Score = marks.ScoreOf(j.mark(v.Submission))
			case v == p.Chosen:
				counting = append(counting, job)
			default:
				others = append(others, job)
			}
		}
	}
	d.Jobs = append(counting, others...)
	return d, nil
}

// table gives CSV, which goes to the page as base64.
func (c *clerk) table(ctx context.Context, tableOf func(*assignment.Assignment, []marks.Row) sheet.Table) ([]byte, error) {
	if err := c.sortOut(); err != nil {
		return nil, err
	}
	return tableOf(c.assignment, c.rows(ctx)).CSV(), nil
}
