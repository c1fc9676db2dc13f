package drafting

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/checker"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program"
)

// mostFaults keeps a test of the checks to about a class's worth of marking.
const mostFaults = 40

// A Fault is a small change to one line of a model.
type Fault struct {
	Line int    `json:"line"`
	Was  string `json:"was"`
	Now  string `json:"now"`

	source string
}

// A Test is what came of trying an assignment's checks.
type Test struct {
	Model  assignment.Report
	Tried  int     // 0 if the model itself loses marks
	Missed []Fault // those that still get full marks
}

// TestChecks marks a Python model, and then faulty copies of it, on every core.
// progress is called as each is done, from any goroutine.
func TestChecks(ctx context.Context, list *checklist.Checklist, p *program.Program, o program.Options, progress func(of int)) (Test, error) {
	if p.Kind != program.Python {
		return Test{}, errors.New("faulty copies can be made only of a model in Python")
	}
	test := Test{Model: checker.Assignment(list).Judge(ctx, p, o)}
	if slices.ContainsFunc(test.Model.Results, checker.IsLoss) {
		return test, ctx.Err()
	}
	o.Board = test.Model.Board
	files, _ := p.Source() // Python has it
	faults := faultsIn(string(files[0].Data))
	isMissed := make([]bool, len(faults))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, fault := range faults {
		workers.Go(func() error {
			faulty, err := p.Edited(slices.Concat([]program.File{{Name: files[0].Name, Data: []byte(fault.source)}}, files[1:]))
			isMissed[i] = err == nil && ctx.Err() == nil && checker.LosesNothing(ctx, list, faulty, o)
			progress(len(faults))
			return err
		})
	}
	err := workers.Wait()
	for i, fault := range faults {
		if test.Tried++; isMissed[i] {
			test.Missed = append(test.Missed, fault)
		}
	}
	return test, errors.Join(err, ctx.Err())
}

// Summary says in a sentence or two what the test came to.
func (t Test) Summary() string {
	switch {
	case slices.ContainsFunc(t.Model.Results, checker.IsLoss):
		return "The model itself does not pass every check, so mend the model or the check first."
	case t.Tried == 0:
		return "The model passes every check. It has nothing in which to make a faulty change."
	case len(t.Missed) == 0:
		return fmt.Sprintf("The model passes every check, and each of %d faulty changes to it loses marks.", t.Tried)
	}
	return fmt.Sprintf("The model passes every check. Of %d faulty changes to it, %d would still get full marks. "+
		"Add a check for any that matter; some may be harmless.", t.Tried, len(t.Missed))
}

// swaps are the slips that pupils make with one word.
var swaps = map[string]string{
	"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "!=", "!=": "==", "+": "-", "-": "+", "+=": "-=", "-=": "+=", "*": "+",
	"and": "or", "or": "and", "not": "", "True": "False", "False": "True",
	"button_a": "button_b", "button_b": "button_a", "pin0": "pin1", "pin1": "pin2", "pin2": "pin1", "get_x": "get_y", "get_y": "get_x",
}

// faultsIn spreads its choice evenly over the source, if there are too many.
func faultsIn(source string) (faults []Fault) {
	lines := strings.Split(source, "\n")
	change := func(first, last syntax.Token, text string) {
		changed := source[:first.Offset] + text + source[last.End():]
		isNew := changed != source && !slices.ContainsFunc(faults, func(f Fault) bool { return f.source == changed })
		if isNew && len(faults) < 20*mostFaults && syntax.Parse(changed, model.V2).Err == nil {
			now := strings.Split(changed, "\n")[first.Line-1]
			faults = append(faults, Fault{first.Line, strings.TrimSpace(lines[first.Line-1]), strings.TrimSpace(now), changed})
		}
	}
	for _, line := range syntax.Lines(source) {
		changeLine(line.Tokens, change)
	}
	if len(faults) <= mostFaults {
		return faults
	}
	chosen := make([]Fault, mostFaults)
	for i := range chosen {
		chosen[i] = faults[i*len(faults)/mostFaults]
	}
	return chosen
}

func changeLine(tokens []syntax.Token, change func(first, last syntax.Token, text string)) {
	first, last := tokens[0], tokens[len(tokens)-1]
	switch {
	case slices.Contains([]string{"import", "from", "def", "class", "global"}, first.Text), first.Kind == syntax.String:
		return
	case len(tokens) == 4 && first.Text == "sleep" && isBrief(tokens[2]): // it only saves the battery
		return
	case first.Text == "while" && last.Text == ":":
		change(first, first, "if")
		if len(tokens) == 3 {
			return
		}
	case (first.Text == "if" || first.Text == "elif") && last.Text == ":":
		change(tokens[1], tokens[len(tokens)-2], "True")
	case first.Kind == syntax.Name && (len(tokens) < 2 || tokens[1].Text != "="):
		change(first, last, "pass")
	}
	for i, t := range tokens {
		before := func(n int) string { return tokens[max(i-n, 0)].Text }
		switch other, isSwapped := swaps[t.Text]; {
		case isSwapped:
			change(t, t, other)
		case t.Kind == syntax.Number:
			if n, err := strconv.Atoi(t.Text); err == nil {
				change(t, t, strconv.Itoa(wrongNumber(n)))
			}
		case t.Kind == syntax.String && before(2) != "Image" && !strings.Contains(before(2), "gesture"):
			change(t, t, `"oops"`)
		case before(2) == "Image" && before(1) == "." && t.Text == strings.ToUpper(t.Text):
			change(t, t, map[bool]string{false: "DUCK", true: "COW"}[t.Text == "DUCK"])
		case t.Text == "randint" && i+5 < len(tokens) && tokens[i+5].Text == ")" && before(2) == "random":
			change(tokens[i-2], tokens[i+5], tokens[i+2].Text)
		}
	}
}

func isBrief(t syntax.Token) bool {
	ms, err := strconv.Atoi(t.Text)
	return err == nil && ms <= 100
}

// wrongNumber is out by one if small, and otherwise by enough to notice.
func wrongNumber(n int) int {
	switch {
	case n == 1:
		return 0
	case n < 10:
		return n + 1
	}
	return 3 * n
}
