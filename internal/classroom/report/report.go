// Package report shows a class's marks: in the terminal, as JSON and as a web page.
package report

import (
	"slices"

	"bitcade/internal/classroom/assignment"
)

// absent is shown in place of Fail for a bonus, which nobody has to attempt.
const absent assignment.Verdict = "absent"

// standing is the verdict that is shown.
func standing(r assignment.Result) assignment.Verdict {
	if r.Bonus && r.Verdict == assignment.Fail {
		return absent
	}
	return r.Verdict
}

var symbols = map[assignment.Verdict]string{assignment.Pass: "✓", assignment.Fail: "✗", assignment.Unknown: "?", absent: "·"}

// withoutRepeats is for a list of every result, in which the same sentence ten times would hide the others.
func withoutRepeats(results []assignment.Result) []assignment.Result {
	listed := slices.Clone(results)
	for i := 1; i < len(results); i++ {
		if results[i].Note == results[i-1].Note && results[i].Script == results[i-1].Script {
			listed[i].Note, listed[i].Script = "As above.", ""
		}
	}
	return listed
}
