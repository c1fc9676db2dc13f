// Package judge marks a Catch the Bug program by playing it on real firmware.
//
// The player sees only the LEDs, and works only the buttons and the shake. What
// it has over a person is that it can wind the board back: to try another
// press, to see what would have happened without one, or to let the time run
// out after four catches and then again after five.
//
// The files go from the board up to the verdicts:
//
//	tape, script              running and rewinding a board; play as a script
//	see, field, read, face    the cursor and the bug; scores and faces
//	watch, player, ending     sitting through intros and endings; starting a round
//	move, survey, hunt        a tap; every tap on every cell; catching bugs
//	exam, seeds, boards       which plays are made, and where
//	runs, controls, catching,
//	timer, finale, bonuses,   the criteria
//	variables
//
// A wrong Fail is the worst outcome, so whatever is in doubt is Unknown.
package judge

import (
	"bytes"
	"context"
	"errors"

	"bitcade/internal/firmware"
	"bitcade/internal/hexfile"
	"bitcade/internal/program"
)

// Judge plays a program and marks it. With no board in the options it plays on
// a V1, and on a V2 if the program needs one; it chooses its own seeds. Its work
// is bounded in board time, so that a report is repeatable; if ctx ends first,
// what is still open is Unknown. It may be called from several goroutines at once.
func Judge(ctx context.Context, p *program.Program, options program.Options) Report {
	if source, err := p.Python(); err == nil && len(bytes.TrimSpace(source)) == 0 {
		return Unplayed(Fail, "The file is empty: save your program in it and hand it in again.")
	}
	if options.Board != 0 {
		return newExam(ctx, p, options).sit().report()
	}
	options.Board = hexfile.V1
	v1 := newExam(ctx, p, options)
	v1.mayChangeBoard = true
	if v1.sit(); v1.started() && !v1.mayNeedV2() {
		return v1.report()
	}
	options.Board = hexfile.V2
	v2 := newExam(ctx, p, options).sit()
	var missing *firmware.MissingError
	switch {
	case errors.Is(v1.interrupted, errNeedsV2) && errors.As(v2.interrupted, &missing):
		return v1.wantOfV2(missing)
	case v2.started() && !v2.stopsLike(v1), !v1.started() && !errors.As(v1.interrupted, &missing):
		return v2.report()
	}
	return v1.report()
}

var byPlaying = map[string]func(*exam) finding{
	"left": (*exam).left, "right": (*exam).right, "down": (*exam).down, "wrap": (*exam).wrap,
	"catch": (*exam).catch, "relocate": (*exam).relocate,
	"timer": (*exam).timer, "score_shown": (*exam).scoreShown, "face": (*exam).face,
	"shake": (*exam).shakeBonus, "moving_bug": (*exam).movingBug, "high_score": (*exam).highScore,
}

func (e *exam) report() Report {
	r := Report{Board: e.target.Board, Runtime: e.target.Runtime, Demo: e.demo()}
	for _, c := range Criteria {
		r.Results = append(r.Results, e.judge(c.Name).result(c))
	}
	return r
}

func (e *exam) judge(name string) finding {
	switch {
	case name == "variables":
		return variables(e.program)
	case name == "runs":
		return e.runs()
	case len(e.rounds) == 0:
		return e.withoutPlay(name)
	}
	f := byPlaying[name](e)
	if f.verdict == Unknown && e.interrupted != nil {
		return e.cutShort()
	}
	return f
}
