// Package catchthebug marks a Catch the Bug program by playing it on real firmware.
//
// The player goes by the LEDs, and works only the buttons and the shake. What it has
// over a person is that it can wind the board back, to try another press or to let the
// time run out after four catches and then again after five. Where the LEDs leave
// doubt, it reads the variables that the assignment names, and follows the lines.
//
// The files go from the board up to the verdicts:
//
//	grid, tape, peek          cells; running and rewinding a board; its variables and lines
//	see, field, read, face    the cursor and the bug; scores and faces
//	watch, player, ending     sitting through intros and endings; starting a round
//	move, tap                 one press; finding how this program wants it made
//	survey, chart             taps across the display; what each button does
//	hunt, rematch             catching bugs, still or roaming; further rounds
//	exam, judge               which plays are made, and where
//	runs, controls, catching,
//	relocate, timer, finale,  the criteria
//	bonuses, variables
//	finding, evidence         what comes out
//
// A wrong Fail is the worst outcome, so whatever is in doubt is Unknown.
package catchthebug

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"bitcade/internal/classroom/assignment"
	emulated "bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/sim"
)

// Assignment is Catch the Bug.
var Assignment = &assignment.Assignment{
	Title:  "Catch the Bug",
	Name:   "Bug",
	HandIn: []string{"py", "txt", "hex", "png", "mp4"},
	Brief:  brief,
	Rubric: rubric,
	Judge:  judge,

	Unchecked: "sound, the style of the code, whose work it is, what the screenshot and the video show, the demonstration on a real board and the code word",
	Reminder: `The assignment also wants three things that only you can do:
  1. A screenshot of your code inside the Python editor. This .png is not one.
  2. A demonstration on a real micro:bit, to your teacher and on video.
     The video made here is marked as emulated.
  3. The code word that your teacher gives you then, in your comment when you
     hand in.`,
}

const brief = `Write a game with two lights on the display: your cursor, and a bug.

A moves the cursor left, B moves it right, and both together move it down. Past an edge it comes back on the other side. When the cursor reaches the bug, the score goes up by 1 and the bug appears somewhere else.

After a fixed time the game ends. Scroll the score, then show a happy face for 5 or more, or else a sad one.

Use the variables player_x, player_y, bug_x, bug_y, score, start_time and GAME_LENGTH.`

var rubric = assignment.Rubric{
	{Name: "runs", Points: 1, Description: "The program starts, and ordinary play raises no error."},
	{Name: "left", Points: 1, Description: "A moves the cursor one column left."},
	{Name: "right", Points: 1, Description: "B moves the cursor one column right."},
	{Name: "down", Points: 1, Description: "A and B together move the cursor one row down."},
	{Name: "wrap", Points: 1, Description: "Crossing the left, right or bottom edge leads to the opposite edge."},
	{Name: "catch", Points: 1, Description: "The score rises by 1 for each catch, and at no other time."},
	{Name: "relocate", Points: 1, Description: "After each catch the bug appears away from the cursor."},
	{Name: "timer", Points: 1, Description: "Play ends by itself after a fixed, playable time."},
	{Name: "score_shown", Points: 1, Description: "The score scrolls when play ends."},
	{Name: "face", Points: 1, Description: "The ending shows a happy face for a score of 5 or more, else a sad face."},
	{Name: "variables", Points: 1, Description: "The seven variables of the assignment are assigned and used."},
	{Name: "shake", Points: 1, Bonus: true, Description: "A shake moves the cursor one row up."},
	{Name: "moving_bug", Points: 1, Bonus: true, Description: "The bug moves by itself about once a second."},
	{Name: "high_score", Points: 1, Bonus: true, Description: "After a worse second round, the earlier best score is displayed."},
}

// judge plays on a V1, which is several times faster to emulate, unless it is told otherwise or the program
// needs a V2. It chooses its own seeds. Its work is bounded in board time, so that a report is repeatable.
func judge(ctx context.Context, p *program.Program, options program.Options) assignment.Report {
	if source, err := p.Python(); err == nil && len(bytes.TrimSpace(source)) == 0 {
		return rubric.Unplayed(assignment.Fail, "The file is empty: save your program in it and hand it in again.")
	}
	if options.Board != 0 {
		return newExam(ctx, p, options).sit().report()
	}
	options.Board = model.V1
	v1 := newExam(ctx, p, options)
	v1.mayChangeBoard = true
	if v1.sit(); v1.started() && !v1.mayNeedV2() {
		return v1.report()
	}
	options.Board = model.V2
	v2 := newExam(ctx, p, options).sit()
	var missing *firmware.MissingError
	switch {
	case errors.Is(v1.interrupted, errNeedsV2) && errors.As(v2.interrupted, &v1.wantsV2): // the V1's report says so
	case v2.started() && (v1.losesCursor() || !v2.stopsLike(v1)):
		return v2.report()
	case !v1.started() && !errors.As(v1.interrupted, &missing): // it is not for a V1, so the V2's reason is the one to give
		return v2.report()
	}
	return v1.report()
}

var errNeedsV2 = errors.New("the program needs a V2")

// needsV2 reports whether an error on a V1 comes of something that only a V2 has, or has room for.
func needsV2(p *program.Program, crash *sim.Event) bool {
	if crash.Exception == nil {
		return emulated.IsOutOfMemory(crash.Value)
	}
	files, _ := p.Source() // a hex without source has no files
	return advice.NeedsV2(*crash.Exception, files)
}

// mayNeedV2 is also true of a cursor that a V1 does not show, and of the errors that a V2's newer Python might not raise.
func (e *exam) mayNeedV2() bool {
	return errors.Is(e.interrupted, errNeedsV2) || e.losesCursor() || slices.ContainsFunc(e.crashes, func(h history) bool {
		return h.crash.Exception != nil && advice.MayNeedV2(*h.crash.Exception)
	})
}

// stopsLike reports whether two boards met their first errors on the same line, so that the board is not to blame.
func (e *exam) stopsLike(other *exam) bool {
	return len(e.crashes) > 0 && len(other.crashes) > 0 && !errors.Is(other.interrupted, errNeedsV2) &&
		e.crashes[0].crash.Line == other.crashes[0].crash.Line
}

var byPlaying = map[string]func(*exam) finding{
	"left":  func(e *exam) finding { return e.control(sim.A, leftward) },
	"right": func(e *exam) finding { return e.control(sim.B, rightward) },
	"down":  func(e *exam) finding { return e.control(sim.AB, downward) },
	"wrap":  (*exam).wrap, "catch": (*exam).catch, "relocate": (*exam).relocate,
	"timer": (*exam).timer, "score_shown": (*exam).scoreShown, "face": (*exam).face,
	"shake": (*exam).shakeBonus, "moving_bug": (*exam).movingBug, "high_score": (*exam).highScore,
}

func (e *exam) report() assignment.Report {
	r := assignment.Report{Board: e.target.Board, Runtime: e.target.Runtime}
	if play, catches := e.best(); play.history != nil {
		r.Demo = play.demo()
		r.Demo.Caption = fmt.Sprintf("Bugs caught: %d.", catches)
	}
	for _, c := range rubric {
		r.Results = append(r.Results, e.find(c.Name).result(c))
	}
	return r
}

func (e *exam) find(name string) finding {
	switch {
	case name == "variables":
		return e.source.variables()
	case e.wantsV2 != nil && name == "runs":
		h := &e.crashes[len(e.crashes)-1]
		return unknown(whole(h), "A V1 stops with %s, so the program needs a V2, and %s.", described(h.crash), e.wantsV2.Brief())
	case e.wantsV2 != nil:
		return unknown(whole(&e.crashes[len(e.crashes)-1]), "The program needs a micro:bit V2, and %s.", e.wantsV2.Brief())
	case name == "runs":
		return e.runs()
	case len(e.rounds) == 0:
		return e.withoutPlay(name)
	case e.idle == nil:
		return e.cutShort()
	}
	f := byPlaying[name](e)
	if f.verdict == assignment.Unknown && e.interrupted != nil && !e.rematch.played {
		return e.cutShort()
	}
	return f
}
