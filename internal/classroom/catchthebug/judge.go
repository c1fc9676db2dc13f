// Package catchthebug marks a Catch the Bug program by playing it on real firmware.
//
// The player sees only the LEDs, and works only the buttons and the shake. What
// it has over a person is that it can wind the board back: to try another
// press, to see what would have happened without one, or to let the time run
// out after four catches and then again after five.
//
// The files go from the board up to the verdicts:
//
//	grid, tape, script        cells; running and rewinding a board; play as a script
//	see, field, read, face    the cursor and the bug; scores and faces
//	watch, player, ending     sitting through intros and endings; starting a round
//	move, tap                 one press; finding how this program wants it made
//	survey, chart             every tap on every cell; what each button does
//	hunt, rematch             catching bugs, still or roaming; further rounds
//	exam, seeds, boards       which plays are made, and where
//	runs, controls, catching,
//	timer, finale, bonuses,   the criteria
//	variables
//	finding, demo             what comes out
//
// A wrong Fail is the worst outcome, so whatever is in doubt is Unknown.
package catchthebug

import (
	"bytes"
	"context"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/program"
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

// judge plays on a V1 unless told otherwise, and on a V2 if the program needs one. It
// chooses its own seeds. Its work is bounded in board time, so that a report is repeatable.
func judge(ctx context.Context, p *program.Program, options program.Options) assignment.Report {
	if source, err := p.Python(); err == nil && len(bytes.TrimSpace(source)) == 0 {
		return rubric.Unplayed(assignment.Fail, "The file is empty: save your program in it and hand it in again.")
	}
	if options.Board != 0 {
		return newExam(ctx, p, options).sit().report()
	}
	return judgeOnEitherBoard(ctx, p, options)
}

var byPlaying = map[string]func(*exam) finding{
	"left": (*exam).left, "right": (*exam).right, "down": (*exam).down, "wrap": (*exam).wrap,
	"catch": (*exam).catch, "relocate": (*exam).relocate,
	"timer": (*exam).timer, "score_shown": (*exam).scoreShown, "face": (*exam).face,
	"shake": (*exam).shakeBonus, "moving_bug": (*exam).movingBug, "high_score": (*exam).highScore,
}

func (e *exam) report() assignment.Report {
	r := assignment.Report{Board: e.target.Board, Runtime: e.target.Runtime, Demo: e.demo()}
	for _, c := range rubric {
		r.Results = append(r.Results, e.find(c.Name).result(c))
	}
	return r
}

func (e *exam) find(name string) finding {
	switch {
	case name == "variables":
		return variables(e.program)
	case name == "runs":
		return e.runs()
	case len(e.rounds) == 0:
		return e.withoutPlay(name)
	}
	f := byPlaying[name](e)
	if f.verdict == assignment.Unknown && e.interrupted != nil {
		return e.cutShort()
	}
	return f
}
