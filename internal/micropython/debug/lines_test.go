package debug_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"bitcade/sim"
)

func TestLines(t *testing.T) {
	cases := strings.Split(string(must(os.ReadFile("testdata/lines.txt"))), "\n== ")[1:]
	eachPython(t, func(t *testing.T, p python) {
		for _, text := range cases {
			name, text, _ := strings.Cut(text, "\n")
			source, wanted, _ := strings.Cut(text, "-> ")
			t.Run(name, func(t *testing.T) { want(t, "steps", stepsOf(t, p.start(source)), strings.TrimSpace(wanted)) })
		}
	})
}

// stepsOf also checks that the stack agrees with each step.
func stepsOf(t *testing.T, r *rig) string {
	var steps []string
	r.each(func(step sim.Step) {
		steps = append(steps, fmt.Sprint(strings.Repeat(".", step.Depth-1), step.Line))
		if stack := r.Stack(); len(stack) != step.Depth || stack[0].Line != step.Line || stack[0].File != step.File {
			t.Errorf("at %+v the stack is %s", step, describe(stack))
		}
	})
	r.finish(t, "")
	return strings.Join(steps, " ")
}

func TestLineEndsMakeNoDifference(t *testing.T) {
	const source = "def f():\n    a = 1\n    while True:\n        return a\nf()\n"
	eachPython(t, func(t *testing.T, p python) {
		for _, end := range []string{"\r\n", "\r"} {
			want(t, "steps", stepsOf(t, p.start(strings.ReplaceAll(source, "\n", end))), "1 5 .2 .3 .4")
		}
	})
}

func TestLinesFarApart(t *testing.T) {
	source := "x = [" + strings.Repeat("1, ", 100) + "]" + strings.Repeat("\n", 300) + "y = 1" + strings.Repeat("\n", 5) + "z = 1\n"
	eachPython(t, func(t *testing.T, p python) { want(t, "steps", stepsOf(t, p.start(source)), "1 301 306") })
}
