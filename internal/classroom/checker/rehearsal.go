package checker

import (
	"context"
	"errors"
	"math"
	"regexp"
	"slices"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/program"
)

// A Rehearsal plays scripts on a teacher's model just as they are written, with no allowances.
// Scripts that start alike share their play.
type Rehearsal struct{ exam *exam }

// Rehearse chooses the board as the judge would. Of the list it takes only the board and the partner.
func Rehearse(ctx context.Context, list *checklist.Checklist, model *program.Program, o program.Options) (*Rehearsal, error) {
	idle := checklist.Check{Commands: script{"wait 1s"}}
	list = &checklist.Checklist{Board: list.Board, Partner: list.Partner, Checks: []checklist.Check{idle}}
	report := Judge(ctx, list, model, o, untilLoss)
	if r := report.Results[0]; r.Verdict != assignment.Pass {
		return nil, errors.New("the model does not run. " + r.Note)
	}
	o.Board = report.Board
	return &Rehearsal{&exam{list: list, program: model, options: o, effort: &effort{ctx: ctx, left: math.MaxInt64}}}, nil
}

// Options are those that the model is played with.
func (r *Rehearsal) Options() program.Options { return r.exam.options }

// HasLuck reports whether seeds can make a difference.
func (r *Rehearsal) HasLuck() bool { return r.exam.hasLuck() }

// MayMention reports whether the model's source has a match, or cannot be read.
func (r *Rehearsal) MayMention(words *regexp.Regexp) bool {
	return codeOf(r.exam.program).mayMention(words)
}

// Play returns what the model did, and whether the script held with no error.
func (r *Rehearsal) Play(seed int64, commands []string) (played assignment.Demo, holds bool) {
	tape, err := r.exam.tape(seed, script(commands).parse().Saved)
	if err != nil {
		return played, false
	}
	p := tape.play(commands)
	if !slices.Contains(Seeds, seed) { // there may be many such, each played once
		r.exam.dropTape(tape)
	}
	return p.demo(seed), p.holds()
}

// Deeds starts a sentence with what some commands do to the board, as in "After pressing A".
func Deeds(commands []string) string { return done(commands) }

// Close switches the boards off.
func (r *Rehearsal) Close() { r.exam.dropTapes() }
