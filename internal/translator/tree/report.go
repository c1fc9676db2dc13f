package tree

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"runtime"
	"slices"
	"strings"

	"bitcade/internal/support/plaintext"
	"bitcade/internal/translator/collect"
)

// An Error is something in the source that is not Go, or cannot be translated.
type Error struct {
	Pos     token.Position
	Problem string
	Advice  string // a way forward; may be "" for a mistake that Go itself reports
	Source  string // the line that Pos is on
}

// Error gives the place and the problem, the line with a caret, and the advice.
func (e Error) Error() string {
	text := e.Problem
	if e.Pos.IsValid() {
		text = fmt.Sprintf("%s: %s%s", e.Pos, e.Problem, e.excerpt())
	}
	if e.Advice != "" {
		text += "\n    " + e.Advice
	}
	return plaintext.Printable(text)
}

// excerpt shows the source around the column, with a caret under it.
func (e Error) excerpt() string {
	const reach = 70 // characters on each side
	if strings.TrimSpace(e.Source) == "" {
		return ""
	}
	column := min(max(e.Pos.Column-1, 0), len(e.Source))
	line := strings.ReplaceAll(e.Source, "\t", " ")
	before, after := []rune(strings.TrimLeft(line[:column], " ")), []rune(line[column:])
	before, after = before[max(len(before)-reach, 0):], after[:min(len(after), reach)]
	return fmt.Sprintf("\n    %s%s\n    %s^", string(before), string(after), strings.Repeat(" ", len(before)))
}

// Errors is all that is wrong with a game, in the order of its source.
type Errors []Error

func (list Errors) Error() string { return strings.Join(collect.Map(list, Error.Error), "\n") }

// A Report gathers the errors that the passes find.
type Report struct {
	src    *Package
	errors Errors
}

// Refuse records an error, unless its line has the same one already.
func (r *Report) Refuse(at ast.Node, problem, advice string) {
	r.Add(r.src.Written(at.Pos()), problem, advice)
}

// Stop records an error and ends the translation. A panic would not do: go/types prints those that pass through it.
func (r *Report) Stop(pos token.Position, problem, advice string) {
	r.add(pos, problem, advice)
	runtime.Goexit()
}

// Add records an error that has no node.
func (r *Report) Add(pos token.Position, problem, advice string) {
	if len(r.errors) == maxErrors {
		r.Stop(pos, fmt.Sprintf("there are more than %d things to mend", maxErrors), "Mend these, and try again to see the rest.")
	}
	r.add(pos, problem, advice)
}

func (r *Report) add(pos token.Position, problem, advice string) {
	problem, advice = r.src.AsWritten(problem), r.src.AsWritten(advice)
	if slices.ContainsFunc(r.errors, func(e Error) bool {
		return e.Pos.Filename == pos.Filename && e.Pos.Line == pos.Line && e.Problem == problem
	}) {
		return
	}
	source := ""
	if lines := r.src.Lines[pos.Filename]; pos.Line >= 1 && pos.Line <= len(lines) {
		source = lines[pos.Line-1]
	}
	r.errors = append(r.errors, Error{Pos: pos, Problem: problem, Advice: advice, Source: source})
}

func (r *Report) Errors() Errors {
	slices.SortStableFunc(r.errors, func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.Pos.Filename, b.Pos.Filename), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
	return r.errors
}
