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
	Hint    string // how to mend the error that the note names, if the machine knows
	Script  string // shows the same under `bitcade run --board`; "" if play is not the evidence
}

// A Report is the marking of one program.
type Report struct {
	Board   model.Board // where it was played; zero if it never started
	Runtime string      // such as "MicroPython 1.1.1"
	Results []Result    // in the order of the rubric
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

// A Demo is one play from power-on: the one that shows the program best.
// It is empty if the program never started.
type Demo struct {
	Script  string
	Length  time.Duration
	Caption string         // what the play came to, as a sentence
	Events  []sim.Event    // the frames, scrolled texts and error, in time order
	Inputs  []record.Input // in time order
}
