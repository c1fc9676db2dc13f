package checker

import (
	"errors"
	"fmt"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/translator"
	"bitcade/sim"
)

// result judges the trial's best play.
func (t *trial) result(seed int64) assignment.Result {
	p := t.best
	r := assignment.Result{Verdict: assignment.Unknown, Play: p.demo(seed)}
	limit, remark := p.notices()
	switch {
	case p.holds():
		r.Verdict, r.Note = assignment.Pass, p.passed()
	case p.crash != nil && p.crash.Board > 1:
		r.Note = fmt.Sprintf("The teacher's program on the other board stopped with an error (%s), so this could not be tried.", p.crash.Text)
	case p.crash != nil:
		r.Note, r.Hint, r.At, r.File, r.Line = p.crashed(), p.crash.Hint, p.crash.At, p.crash.File, p.crash.Line
		if isMakeCodes := p.crash.Value >= 980; isMakeCodes || (&program.Failure{Event: *p.crash}).Certain() {
			r.Verdict = assignment.Fail
		} else {
			r.Note += " That may come of a part that the emulated board does not have, so try it on a real one."
		}
	case p.stopped || t.effort.isOver():
		r.Note = "There was not time to try this in every way."
	case p.failure.Wanted == "":
		r.Note = fmt.Sprintf("This could not be tried: %s.", p.failure.Problem)
	case limit != "":
		r.Note, r.At = fmt.Sprintf("%s But %s.", p.failed(), limit), p.failure.At
	case t.startsLate > 0:
		r.Note = fmt.Sprintf("%s It came after %s with nothing to see, which may be a pause or a mistake.", p.failed(), spoken(t.startsLate))
	case verbOf(p.script[p.failure.Step]) == "never": // which no missed input explains
		r.Verdict, r.Note, r.At = assignment.Fail, p.failed(), p.failure.At
	default:
		r.Verdict, r.Note, r.Hint, r.At = assignment.Fail, p.failed(), remark, p.failure.At
	}
	r.Script, r.Play.Caption = r.Play.Script, r.Note
	return r
}

// notices gives the first that tells of something that the emulator cannot show, and the first other as a sentence.
func (p *play) notices() (limit, remark string) {
	for _, e := range p.events {
		switch {
		case e.Kind != sim.NoticeEvent:
		case strings.Contains(e.Text, "not modelled"):
			return e.Text, ""
		case remark == "":
			remark = plaintext.Capitalised(e.Text) + "."
		}
	}
	return "", remark
}

// unstarted is the result for a program that could not be put on a board.
func unstarted(err error) assignment.Result {
	r := assignment.Result{Verdict: assignment.Unknown}
	reason, _, _ := strings.Cut(err.Error(), "\n")
	if missing, ok := errors.AsType[*firmware.MissingError](err); ok {
		r.Note = fmt.Sprintf("This could not be tried: %s.", missing.Brief())
	} else if _, ok := errors.AsType[partnerError](err); ok {
		r.Note = fmt.Sprintf("The teacher's program for the other board could not be started: %s.", reason)
	} else if r.Note = fmt.Sprintf("The program could not be put on a board: %s.", strings.TrimSuffix(reason, ".")); isTheProgramsFault(err) {
		r.Verdict = assignment.Fail
	}
	return r
}

func isTheProgramsFault(err error) bool {
	_, isTooBig := errors.AsType[*hexfile.SpaceError](err)
	_, isRefused := errors.AsType[translator.Errors](err)
	return isTooBig || isRefused
}

// finish gives a result its criterion, and the teacher's part in it.
func finish(r assignment.Result, c checklist.Check) assignment.Result {
	switch r.Criterion = c.Criterion; {
	case c.ByEye:
		r.Verdict, r.Note = assignment.Unknown, strings.TrimSpace("The teacher judges this by eye. "+r.Note)
	case r.Verdict == assignment.Fail && r.Line > 0 && r.Hint != "": // the error comes first
	case r.Verdict == assignment.Fail:
		r.Hint = strings.TrimSpace(r.Hint + " " + c.Tip)
	}
	return r
}
