// Package asgo puts what a debugger reads from a translated game in the terms of its Go.
package asgo

import (
	"cmp"
	"slices"
	"strings"

	"bitcade/internal/micropython/debug"
	"bitcade/internal/translator/symbols"
	"bitcade/sim"
)

const moduleName = "<module>"

// A Game is one form of a translated game.
type Game struct{ *symbols.Table }

// Translation is what a board's debugger needs in order to speak Go.
func (g Game) Translation() *debug.Translation {
	return &debug.Translation{
		Statement: func(file string, line int) (int, bool) {
			at := g.Line(file, line)
			return at.First, at.Function != ""
		},
		Step: func(step *sim.Step) bool {
			at := g.Line(step.File, step.Line)
			step.File, step.Line = at.Pos.Filename, at.Pos.Line
			return at.IsStep
		},
		Stack: g.stack, Globals: g.Shared, Runner: g.Runner,
	}
}

// stack leaves out the calls that only Python makes. The modules of a packed game become one.
func (g Game) stack(python []sim.Call) (stack []sim.Call) {
	if len(python) == 0 {
		return nil
	}
	main := sim.Call{Function: moduleName, Vars: g.variables(g.Globals, nil, python[len(python)-1].Vars)}
	for _, call := range python {
		switch at := g.Line(call.File, call.Line); {
		case call.Function == moduleName && main.Line == 0:
			main.File, main.Line = at.Pos.Filename, at.Pos.Line
		case isCall(call, at):
			stack = append(stack, sim.Call{File: at.Pos.Filename, Line: at.Pos.Line, Function: at.Function, Vars: g.variables(at.Locals, at.Lost, call.Vars)})
		}
	}
	main.File = cmp.Or(main.File, g.Entry)
	return append(stack, main)
}

// isCall tells a call of the game's from support code, a comprehension and a lambda.
func isCall(call sim.Call, at symbols.Line) bool {
	return at.Function != "" && !strings.HasPrefix(call.Function, "<")
}

// variables gives those that Python has a value for.
func (g Game) variables(wanted, lost []*symbols.Variable, python []sim.Variable) (found []sim.Variable) {
	for _, v := range wanted {
		switch i := slices.IndexFunc(python, func(p sim.Variable) bool { return p.Name == v.Python }); {
		case i < 0:
		case slices.Contains(lost, v):
			found = append(found, sim.Variable{Name: v.Name, Value: sim.NotKnown})
		default:
			found = append(found, sim.Variable{Name: v.Name, Value: g.value(python[i].Value, v.Type), Image: python[i].Image})
		}
	}
	return found
}

// Locate moves an error to the innermost line of Go, with the values that this line uses.
// One that has no such line, as when a file does not fit in memory, stays as it is.
func (g Game) Locate(event *sim.Event) {
	const mostUsed = 8
	x := *event.Exception
	i := slices.IndexFunc(x.Stack, func(call sim.Call) bool {
		at := g.Line(call.File, call.Line)
		return isCall(call, at) || call.Function == moduleName && at.Pos.IsValid()
	})
	if i < 0 {
		return
	}
	at := g.Line(x.Stack[i].File, x.Stack[i].Line)
	x.Stack, x.Used = g.stack(x.Stack), nil
	for _, v := range at.Uses {
		holder := x.Stack[len(x.Stack)-1]
		if slices.Contains(at.Locals, v) {
			holder = x.Stack[0]
		}
		if n := slices.IndexFunc(holder.Vars, func(held sim.Variable) bool { return held.Name == v.Name }); n >= 0 && len(x.Used) < mostUsed {
			x.Used = append(x.Used, holder.Vars[n])
		}
	}
	event.File, event.Line, event.Exception = at.Pos.Filename, at.Pos.Line, &x
}
