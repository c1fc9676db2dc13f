package marks

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/support/plaintext"
)

const version = 1

// A Ref names a submission, or a pupil of the roster, in a way that outlasts late work.
type Ref struct {
	Pupil   string `json:"pupil"`             // such as "P3 Li (Ann Li)"
	Program string `json:"program,omitempty"` // left out, it is whichever program counts
}

// normal is the same however an editor has saved the name's accents and spaces.
func (r Ref) normal() Ref { return Ref{norm.NFC.String(plaintext.OneLine(r.Pupil)), r.Program} }

// What a Ref has in place of a program.
const (
	noProgram = "none"
	onRoster  = "roster"
)

// A Topic is what a decision is about.
type Topic string

// The topics, with the fields of [Decision] that each uses.
const (
	Verdict Topic = "verdict" // Check is given Value: pass, fail, unknown, or auto for the judge's own
	Comment Topic = "comment" // Value
	Choose  Topic = "choose"  // this version counts, out of the programs Among
	Join    Topic = "join"    // all this pupil's work is Other's
	Part    Topic = "part"    // this version is not the work of the pupil who has the programs Among, and is Other on the roster
	Differs Topic = "differs" // this pupil is not Other
)

const auto = "auto"

// A Decision is one thing that the teacher has decided. A later one overrules an earlier.
type Decision struct {
	Ref
	About Topic     `json:"about"`
	Check string    `json:"check,omitempty"`
	Value string    `json:"value,omitempty"`
	Other Ref       `json:"other,omitzero"`
	Among []string  `json:"among,omitempty"`
	Time  time.Time `json:"time,omitzero"`
}

type file struct {
	Version    int        `json:"version"`
	Assignment string     `json:"assignment"`
	Decisions  []Decision `json:"decisions"`
}

// Parse reads a marks file, which the desk writes.
func Parse(a *assignment.Assignment, data []byte) ([]Decision, error) {
	text := plaintext.Decode(data)
	if err := plaintext.Check(text); err != nil {
		return nil, err
	}
	var f file
	err := json.Unmarshal([]byte(text), &f)
	broken, isBroken := errors.AsType[*json.SyntaxError](err)
	switch {
	case f.Version > version:
		return nil, errors.New("this marks file was written by a newer bitcade")
	case isBroken && strings.HasPrefix(strings.TrimSpace(text), "{"):
		return nil, fmt.Errorf("line %d: the marks file is damaged: %w", 1+strings.Count(text[:broken.Offset], "\n"), err)
	case f.Version != version && f.Assignment == "":
		return nil, errors.New("this is not a marks file, which the desk saves as .json")
	case err != nil:
		return nil, fmt.Errorf("the marks file is damaged: %w", err)
	case f.Version != version:
		return nil, errors.New(`the marks file is damaged: it lacks "version": 1`)
	case !strings.EqualFold(strings.TrimSpace(f.Assignment), a.Name):
		return nil, fmt.Errorf("these marks are for the assignment %s, not %s", f.Assignment, a.Name)
	}
	for i, d := range f.Decisions {
		if err := d.check(); err != nil {
			return nil, fmt.Errorf("decision %d, about %s: %w", i+1, d.Pupil, err)
		}
		f.Decisions[i].Ref, f.Decisions[i].Other = d.normal(), d.Other.normal()
	}
	return f.Decisions, nil
}

// isMarking is false of a decision about whose work it is, or which.
func (d Decision) isMarking() bool { return d.About == Verdict || d.About == Comment }

func (d Decision) check() error {
	switch {
	case !slices.Contains([]Topic{Verdict, Comment, Choose, Join, Part, Differs}, d.About):
		return fmt.Errorf("%q is nothing that can be decided", d.About)
	case d.About == Verdict && !slices.Contains([]assignment.Verdict{assignment.Pass, assignment.Fail, assignment.Unknown, auto}, assignment.Verdict(d.Value)):
		return fmt.Errorf("a verdict is pass, fail, unknown or auto, not %q", d.Value)
	}
	return nil
}

// inOrder puts decisions with no time last: they were added by hand.
func inOrder(decisions []Decision) []Decision {
	return slices.SortedStableFunc(slices.Values(decisions), func(a, b Decision) int {
		if a.Time.IsZero() || b.Time.IsZero() {
			return b.Time.Compare(a.Time)
		}
		return a.Time.Compare(b.Time)
	})
}
