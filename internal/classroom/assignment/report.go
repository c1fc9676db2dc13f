package assignment

import (
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play/record"
	"bitcade/sim"
)

// A Verdict says whether a program meets a criterion.
type Verdict string

// The verdicts.
const (
	Pass    Verdict = "pass"
	Fail    Verdict = "fail"
	Unknown Verdict = "unknown" // the judge could not tell, so the teacher should look
)

// A Result is the verdict on one criterion, with its evidence.
type Result struct {
	Criterion
	Verdict Verdict
	Note    string // one sentence for the pupil; it may quote what the program displayed
	Hint    string // how to mend the error that the note names, if the machine or the teacher knows

	// Script shows the same under `bitcade run --board`, with the assignment's partner
	// as a second program. It sets its own seed. It is "" if play is not the evidence.
	Script string
	Play   Demo          // what Script did on the pupil's board; a pass may leave it empty
	At     time.Duration // the board time to look at; 0 for the end of the play
	File   string        // with Line, the place in the pupil's code to mark
	Line   int           // 0 if no line is to blame
}

// A Report is the marking of one program.
type Report struct {
	Board   model.Board // where it was played; zero if it never started
	Runtime string      // such as "MicroPython 1.1.1"
	Results []Result    // in the order of the rubric
	Demo    Demo
}

// Points adds up what the results with a verdict are worth, among the required criteria or the bonuses.
func (r Report) Points(verdict Verdict, bonus bool) (points int) {
	for _, result := range r.Results {
		if result.Verdict == verdict && result.Bonus == bonus {
			points += result.Points
		}
	}
	return points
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

// A Demo is one play from power-on. A report's is the one that shows the program best,
// and is empty if the program never started.
type Demo struct {
	Script  string
	Length  time.Duration
	Caption string         // what the play came to, as a sentence
	Events  []sim.Event    // the frames, scrolled texts and error, in time order
	Inputs  []record.Input // in time order
}
