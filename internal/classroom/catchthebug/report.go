package catchthebug

import (
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

// A Criterion is one line of the rubric.
type Criterion struct {
	Name        string // as in JSON and CSV
	Bonus       bool   // Fail then means that the program does not have it
	Description string
}

// Criteria is the rubric, in order.
var Criteria = []Criterion{
	{"runs", false, "The program starts, and ordinary play raises no error."},
	{"left", false, "A moves the cursor one column left."},
	{"right", false, "B moves the cursor one column right."},
	{"down", false, "A and B together move the cursor one row down."},
	{"wrap", false, "Crossing the left, right or bottom edge leads to the opposite edge."},
	{"catch", false, "The score rises by 1 for each catch, and at no other time."},
	{"relocate", false, "After each catch the bug appears away from the cursor."},
	{"timer", false, "Play ends by itself after a fixed, playable time."},
	{"score_shown", false, "The score scrolls when play ends."},
	{"face", false, "The ending shows a happy face for a score of 5 or more, else a sad face."},
	{"variables", false, "The seven variables of the assignment are assigned and used."},
	{"shake", true, "A shake moves the cursor one row up."},
	{"moving_bug", true, "The bug moves by itself about once a second."},
	{"high_score", true, "After a worse second round, the earlier best score is displayed."},
}

// A Verdict says whether a program meets a criterion.
type Verdict string

// The verdicts.
const (
	Pass    Verdict = "pass"
	Fail    Verdict = "fail"
	Unknown Verdict = "unknown" // the player could not tell, so the teacher should look
)

// A Result is the verdict on one criterion, with its evidence.
type Result struct {
	Criterion
	Verdict Verdict
	Note    string // one sentence for the pupil; it may quote what the program displayed
	Hint    string // how to mend the error that the note names, if the machine knows
	Script  string // shows the same under `bitcade run --board`; "" if play is not the evidence
}

// A Report is the marking of one program.
type Report struct {
	Board   model.Board // where it was played; zero if it never started
	Runtime string      // such as "MicroPython 1.1.1"
	Results []Result    // one for each of Criteria, in that order
	Demo    Demo
}

// Result returns the result for the criterion of that name.
func (r Report) Result(name string) Result {
	for _, result := range r.Results {
		if result.Name == name {
			return result
		}
	}
	return Result{}
}

// A Demo is one play from power-on: the player catches bugs, as far as the
// program lets it, and watches the ending. It is empty if the program never started.
type Demo struct {
	Script  string
	Length  time.Duration
	Catches int
	Events  []sim.Event // the frames, scrolled texts and error, in time order
	Inputs  []Input     // in time order
}

// An Input is a button going down or up, or a shake, at a board time.
type Input struct {
	At time.Duration
	sim.Input
}

// Unplayed is the report on a file that cannot be put on a board at all:
// `runs` has the verdict and note given, and the rest is unknown.
func Unplayed(runs Verdict, note string) Report {
	var r Report
	for _, c := range Criteria {
		r.Results = append(r.Results, Result{Criterion: c, Verdict: Unknown, Note: "The program could not be played."})
	}
	r.Results[0].Verdict, r.Results[0].Note = runs, note
	return r
}
