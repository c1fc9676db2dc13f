package play

import (
	"slices"
	"time"

	"bitcade/sim"
)

// A Call is a function that is running, as in [sim.Call].
type Call struct {
	Place
	Function      string
	Vars, Globals []Variable
}

// A Variable is a name and its value.
type Variable struct {
	sim.Variable
	Changed bool // a moment ago, or if the board is paused, since it was last seen elsewhere
}

// A variable is known by where it lives, which is the same from one moment to the next.
type variable struct {
	file, name string
	function   string // "" for a global
	depth      int    // of a local's call, where the main program's is 1
}

const module = "<module>"

func identify(stack []sim.Call, i int, name string, global bool) variable {
	if call := stack[i]; !global && call.Function != module {
		return variable{call.File, name, call.Function, len(stack) - i}
	}
	return variable{file: stack[i].File, name: name}
}

func named(vars []sim.Variable, name string) int {
	return slices.IndexFunc(vars, func(v sim.Variable) bool { return v.Name == name })
}

func variableIn(stack []sim.Call, i int, name string) (v variable, ok bool) {
	if i < 0 || i >= len(stack) {
		return v, false
	}
	local, global := named(stack[i].Vars, name) >= 0, named(stack[i].Globals, name) >= 0
	return identify(stack, i, name, !local), local || global
}

// valueIn gives "" for a variable that has no value. A module's globals are known only while it has a call on the stack.
func (v variable) valueIn(stack []sim.Call) (value string, known bool) {
	for i, call := range stack {
		vars := call.Vars
		if identify(stack, i, v.name, false) != v {
			if vars = call.Globals; vars == nil || identify(stack, i, v.name, true) != v {
				continue
			}
		}
		if at := named(vars, v.name); at >= 0 {
			return vars[at].Value, vars[at].Value != sim.NotKnown
		}
		return "", true
	}
	return "", v.function != "" && stack != nil
}

// stack returns the calls and their time. Once an error has unwound them, they are as they were when it was raised.
func (p *Player) stack() ([]sim.Call, time.Duration) {
	if p.debugger == nil {
		return nil, 0
	}
	stack := p.debugger.Stack()
	if e := p.Error(); raisedAt(e) != 0 && len(e.Exception.Stack) > 0 && (len(stack) == 0 || stack[0].Line == 0 || raisedAt(e) == p.Now()) {
		return e.Exception.Stack, raisedAt(e)
	}
	return stack, p.Now()
}

// A sighting is the variables as they were last shown.
type sighting struct {
	at     time.Duration // board time
	values map[variable]seen
}

type seen struct {
	value     string
	changedAt time.Time
	justNow   bool
}

// Calls returns the running calls with their variables, innermost first. The first has the line
// that is running or about to, and the last the program's globals. It is nil while nothing is known.
func (p *Player) Calls() []Call {
	const standsOutFor = 600 * time.Millisecond
	stack, _ := p.stack()
	before, wall := p.sighting, p.Options.Clock()
	moved := before.at != p.Now()
	now := sighting{p.Now(), map[variable]seen{}}
	look := func(i int, vars []sim.Variable, global bool) (shown []Variable) {
		for _, v := range vars {
			key := identify(stack, i, v.Name, global)
			s := before.values[key]
			if moved {
				s.justNow = before.values != nil && s.value != v.Value && v.Value != sim.NotKnown
			}
			if v.Value != sim.NotKnown {
				s.value = v.Value
			}
			if moved && s.justNow {
				s.changedAt = wall
			}
			now.values[key] = s
			shown = append(shown, Variable{v, s.justNow || !p.paused && wall.Sub(s.changedAt) < standsOutFor})
		}
		return shown
	}
	var calls []Call
	for i, call := range stack {
		calls = append(calls, Call{Place{File: call.File, Line: call.Line}, call.Function, look(i, call.Vars, false), look(i, call.Globals, true)})
	}
	if stack != nil {
		p.sighting = now
	}
	return calls
}
