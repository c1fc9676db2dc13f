// Package checker marks a program by a checklist: it plays each check's script on real firmware.
//
//	tape, play        every line of play, remembered; one run of a script
//	respond           whether an input made a difference
//	allow, look       fairness to other styles: in giving inputs, and in awaiting answers
//	uses              the words in the code
//	verdict, words    what comes out
//	rehearsal         plays of the teacher's model, for drafting checks
//
// A wrong Fail is the worst outcome, so what the emulator cannot show is Unknown.
package checker

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/play/record"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/sim"
)

// Seeds are those under which a script has to hold.
var Seeds = []int64{1, 2, 3}

// Assignment returns the assignment that a checklist sets.
func Assignment(list *checklist.Checklist) *assignment.Assignment {
	a := &assignment.Assignment{
		Title: list.Title, Name: list.Name, HandIn: list.HandIn, Brief: list.Brief, Partner: list.Partner, Files: list.Files,
		Unchecked: "whatever the checks do not ask, the style of the code, and whose work it is",
		Judge: func(ctx context.Context, p *program.Program, o program.Options) assignment.Report {
			return Judge(ctx, list, p, o, func(int, assignment.Result) bool { return true })
		},
	}
	for _, c := range list.Checks {
		a.Rubric = append(a.Rubric, c.Criterion)
	}
	return a
}

// LosesNothing reports whether a program passes every check that is not judged by eye. It stops at the first that it does not.
func LosesNothing(ctx context.Context, list *checklist.Checklist, p *program.Program, o program.Options) bool {
	return !slices.ContainsFunc(Judge(ctx, list, p, o, untilLoss).Results, IsLoss)
}

func untilLoss(_ int, r assignment.Result) bool { return !IsLoss(r) }

// IsLoss reports whether a result is other than a pass, though the judge could have given one.
func IsLoss(r assignment.Result) bool { return r.Verdict != assignment.Pass && !r.ByEye }

// Judge plays on a V1, which is several times faster to emulate, unless something needs a V2.
// After each check it asks whether to go on. It starts from the first again if it changes boards.
func Judge(ctx context.Context, list *checklist.Checklist, p *program.Program, o program.Options, goOn func(int, assignment.Result) bool) assignment.Report {
	on := func(board model.Board) *exam {
		o := o
		o.Board = board
		return &exam{list: list, program: p, options: o, effort: &effort{ctx: ctx}, goOn: goOn}
	}
	switch {
	case o.Board != 0:
		return on(o.Board).sit()
	case list.Board != 0:
		return on(list.Board).sit()
	case slices.ContainsFunc(list.Checks, needsV2):
		return on(model.V2).sit()
	}
	v1 := on(model.V1)
	report := v1.sit()
	mayFeelBetter := v1.startErr == nil && slices.ContainsFunc(codeOf(p).files, presentGesture.MatchString) && slices.ContainsFunc(report.Results, failsOnGesture)
	if v1.startErr == nil && !v1.mayNeedV2 && !mayFeelBetter {
		return report
	}
	v2 := on(model.V2)
	second := v2.sit()
	_, v1IsMissing := errors.AsType[*firmware.MissingError](v1.startErr)
	missing, v2IsMissing := errors.AsType[*firmware.MissingError](v2.startErr)
	switch {
	case v2IsMissing && (v1.needsV2 || v1.startErr != nil && !v1IsMissing && p.Kind == program.Python):
		return wantOfV2(report, missing)
	case v1.startErr != nil && !v2IsMissing, v2.startErr == nil && (v1.needsV2 || v1.mayNeedV2 && !sameErrors(report, second)):
		return second
	case mayFeelBetter && second.Points(assignment.Pass, false) > report.Points(assignment.Pass, false):
		return second
	}
	return report
}

// On a V1, MicroPython's present gesture moves on only as often as it is asked for, so it outlasts a sleep. On a V2 it does not.
var presentGesture = regexp.MustCompile(`(current|is)_gesture`)

var gestureInput = regexp.MustCompile(`(?im)^(shake|gesture)`)

func failsOnGesture(r assignment.Result) bool {
	return r.Verdict == assignment.Fail && r.Line == 0 && gestureInput.MatchString(r.Script)
}

var v2Input = regexp.MustCompile(`(?i)^(sound\s|(press|hold)\s+logo)`)

func needsV2(c checklist.Check) bool { return slices.ContainsFunc(c.Commands, v2Input.MatchString) }

// sameErrors reports whether two boards stopped on the same lines, so that the board is not to blame.
func sameErrors(a, b assignment.Report) bool {
	return slices.EqualFunc(a.Results, b.Results, func(a, b assignment.Result) bool { return a.Verdict == b.Verdict && a.Line == b.Line })
}

// wantOfV2 opens what failed in play on a V1, for a program that needs firmware that is not at hand.
func wantOfV2(report assignment.Report, missing *firmware.MissingError) assignment.Report {
	for i, r := range report.Results {
		if r.Verdict == assignment.Fail && (r.Script != "" || report.Board == 0) {
			r.Verdict, r.Hint = assignment.Unknown, ""
			r.Note = fmt.Sprintf("The program needs a micro:bit V2, and %s. On a V1: %s", missing.Brief(), r.Note)
			report.Results[i] = r
		}
	}
	return report
}

// An exam is the marking of one program on one board.
type exam struct {
	list    *checklist.Checklist
	program *program.Program
	options program.Options
	effort  *effort
	goOn    func(int, assignment.Result) bool

	tapes    map[string]*tape
	target   program.Target
	startErr error

	needsV2, mayNeedV2 bool // going by the errors raised
}

func (e *exam) sit() (report assignment.Report) {
	defer e.dropTapes()
	code, seeds := codeOf(e.program), Seeds[:1]
	if e.hasLuck() {
		seeds = Seeds
	}
	for i, c := range e.list.Checks {
		result := assignment.Result{Verdict: assignment.Pass}
		if c.Uses != nil {
			result = code.uses(c.Uses)
		}
		if c.Commands != nil && result.Verdict != assignment.Fail {
			if played := e.check(c.Commands, seeds, code); result.Verdict == assignment.Pass || played.Verdict == assignment.Fail {
				result = played
			}
		}
		report.Results = append(report.Results, finish(result, c))
		if !e.goOn(i, report.Results[i]) {
			break
		}
	}
	report.Board, report.Runtime, report.Demo = e.target.Board, e.target.Runtime, bestPlay(report.Results)
	return report
}

// hasLuck reports whether seeds can differ. They reach a program only as random numbers.
func (e *exam) hasLuck() bool {
	return codeOf(e.program).mayMention(luck) || e.list.Partner != nil && codeOf(e.list.Partner).mayMention(luck)
}

// check gives the first result that is a fail, or else the first that is unknown, or else the first.
func (e *exam) check(s script, seeds []int64, code code) (result assignment.Result) {
	for _, seed := range seeds {
		tape, err := e.tape(seed, s.parse().Saved)
		if err != nil {
			e.startErr = err
			return unstarted(err)
		}
		e.effort.left = math.MaxInt64
		t := &trial{tape: tape, code: code, fruitless: map[string]int{}}
		played := t.try(s)
		e.noteCrash(played.crash)
		switch r := t.result(seed); {
		case r.Verdict == assignment.Fail:
			return r
		case result.Verdict == "", result.Verdict == assignment.Pass && r.Verdict == assignment.Unknown:
			result = r
		}
	}
	return result
}

func (e *exam) noteCrash(crash *sim.Event) {
	const notOnThisBoard = 927 // MakeCode's panic
	switch {
	case crash == nil:
	case crash.Board > 1:
		e.mayNeedV2 = true
	case crash.Exception == nil:
		e.needsV2 = e.needsV2 || crash.Value == notOnThisBoard || (&program.Failure{Event: *crash}).OutOfMemory()
	default:
		files, _ := e.program.Source() // a hex without source has no files
		e.needsV2 = e.needsV2 || advice.NeedsV2(*crash.Exception, files)
		e.mayNeedV2 = e.mayNeedV2 || advice.MayNeedV2(*crash.Exception)
	}
	e.mayNeedV2 = e.mayNeedV2 || e.needsV2
}

func (e *exam) tape(seed int64, saved map[string]int) (*tape, error) {
	const mostMarks = 600 // of some tens of kilobytes each
	key := fmt.Sprint(seed, saved)
	if t := e.tapes[key]; t != nil && t.marks < mostMarks {
		return t, nil
	} else if t != nil {
		e.dropTape(t)
	}
	if e.startErr != nil {
		return nil, e.startErr
	}
	o := e.options
	o.Seed, o.Saved = seed, saved
	machine, targets, err := program.StartWorld(Assignment(e.list).Boards(e.program), o, 0)
	if err != nil {
		if _, _, own := e.program.Start(o); own == nil {
			err = partnerError{err}
		}
		return nil, err
	}
	if e.tapes == nil {
		e.tapes = map[string]*tape{}
	}
	e.target, e.tapes[key] = targets[0], newTape(machine.(record.Rewindable), e.effort)
	return e.tapes[key], nil
}

// A partnerError is not the pupil's.
type partnerError struct{ error }

func (e partnerError) Unwrap() error { return e.error }

func (e *exam) dropTapes() {
	for _, t := range e.tapes {
		e.dropTape(t)
	}
}

func (e *exam) dropTape(t *tape) {
	t.machine.Close()
	maps.DeleteFunc(e.tapes, func(_ string, other *tape) bool { return other == t })
}

// bestPlay is the liveliest that passed, or failing that the liveliest.
func bestPlay(results []assignment.Result) (best assignment.Demo) {
	most := -1
	for _, r := range results {
		points := min(len(r.Play.Inputs), 100)*1000 + min(len(r.Play.Events), 999)
		if r.Verdict == assignment.Pass {
			points += 1_000_000
		}
		if r.Script != "" && points > most {
			best, most = r.Play, points
		}
	}
	return best
}
