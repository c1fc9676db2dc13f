package debug

import (
	"slices"
	"strings"

	"bitcade/internal/micropython/memory"
	"bitcade/sim"
)

// A Translation says how a program's Python stands for what its author wrote in another language.
type Translation struct {
	// Statement gives the line on which the statement with a line in it starts, or 0 for code that the
	// author did not write. inFunction says whether it is in one of the author's functions.
	Statement func(file string, line int) (first int, inFunction bool)

	// Step moves a step at the first line of a statement to the author's line, and reports whether it is one there.
	Step func(*sim.Step) bool

	// Stack puts a stack in the author's terms.
	Stack func([]sim.Call) []sim.Call

	// Globals is the module that holds the program's variables, or "" for the main one.
	Globals string

	// Runner is a function, or "", whose first local after its argument lists the calls that have
	// not returned, outermost first. They are generators, and all but the last are suspended.
	Runner string
}

// adapt leaves a function one start for each statement, and none if it is a comprehension or a lambda.
func (t *Translation) adapt(f *function) {
	_, inFunction := t.Statement(f.File, f.lines[0])
	isPart := f.Name != moduleName && strings.HasPrefix(f.Name, "<")
	f.isAuthors, f.isRunner = inFunction && !isPart, f.Name == t.Runner && !inFunction
	begun := 0
	for i, in := range f.instructions {
		line := f.lineAt(in.Address)
		first, _ := t.Statement(f.File, line)
		switch {
		case first == 0 || isPart || f.startOf(i) == always && first == begun && first != line:
			f.setStart(i, never)
		case f.startOf(i) == always:
			begun = first
		}
	}
}

// withSuspended puts the calls that wait in a runner's list where they would be on the stack.
func (d *Debugger) withSuspended(frames []memory.Frame) []memory.Frame {
	if d.translation == nil || d.translation.Runner == "" {
		return frames
	}
	for i, frame := range slices.Backward(frames) {
		if f := d.functionOf(frame); f != nil && f.isRunner {
			waiting := slices.DeleteFunc(d.heap.Generators(d.heap.Local(frame, f.Code, 1)), func(generator memory.Frame) bool {
				return slices.Contains(frames[:i], generator)
			})
			slices.Reverse(waiting)
			return slices.Concat(frames[:i], waiting, frames[i:])
		}
	}
	return frames
}

// translatedStep reports whether a step is one for the author, and counts only the author's calls in its depth.
func (d *Debugger) translatedStep(step *sim.Step, frames []memory.Frame) bool {
	if !d.translation.Step(step) {
		return false
	}
	step.Depth = 1
	for _, frame := range d.withSuspended(frames) {
		if f := d.functionOf(frame); f != nil && f.isAuthors {
			step.Depth++
		}
	}
	return true
}

// translatedGlobals gives the last call of a stack the variables of the module that holds them, once it is imported.
func (d *Debugger) translatedGlobals(main *sim.Call) (ok bool) {
	dict := d.heap.LoadedModules()[d.translation.Globals]
	if main.Vars, ok = nil, true; dict != 0 {
		main.Vars, ok = d.ownGlobals(dict, d.translation.Globals+".py")
	}
	return ok
}
