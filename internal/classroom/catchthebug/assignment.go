package catchthebug

import "bitcade/internal/classroom/assignment"

// Assignment is Catch the Bug.
var Assignment = &assignment.Assignment{
	Title:  "Catch the Bug",
	Name:   "Bug",
	HandIn: []string{"py", "txt", "hex", "png", "mp4"},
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

var rubric = assignment.Rubric{
	{Name: "runs", Description: "The program starts, and ordinary play raises no error."},
	{Name: "left", Description: "A moves the cursor one column left."},
	{Name: "right", Description: "B moves the cursor one column right."},
	{Name: "down", Description: "A and B together move the cursor one row down."},
	{Name: "wrap", Description: "Crossing the left, right or bottom edge leads to the opposite edge."},
	{Name: "catch", Description: "The score rises by 1 for each catch, and at no other time."},
	{Name: "relocate", Description: "After each catch the bug appears away from the cursor."},
	{Name: "timer", Description: "Play ends by itself after a fixed, playable time."},
	{Name: "score_shown", Description: "The score scrolls when play ends."},
	{Name: "face", Description: "The ending shows a happy face for a score of 5 or more, else a sad face."},
	{Name: "variables", Description: "The seven variables of the assignment are assigned and used."},
	{Name: "shake", Bonus: true, Description: "A shake moves the cursor one row up."},
	{Name: "moving_bug", Bonus: true, Description: "The bug moves by itself about once a second."},
	{Name: "high_score", Bonus: true, Description: "After a worse second round, the earlier best score is displayed."},
}
