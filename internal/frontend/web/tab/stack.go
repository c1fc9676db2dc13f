package tab

import (
	"reflect"
	"slices"
	"time"

	"bitcade/internal/play"
)

const stackInterval = 150 * time.Millisecond

// A stack is where the program is, and its variables.
type stack struct {
	State    string       `json:"state"`    // playing, slow, paused, breakpoint, raising or failed
	Arrived  bool         `json:"arrived"`  // it has just stopped here
	Scopes   []scope      `json:"scopes"`   // the globals, and then the calls from the outermost in
	NeverRan []play.Place `json:"neverRan"` // empty until it is known
}

// A scope is a call's variables or, with no Depth, the globals of a module.
type scope struct {
	File      string     `json:"file"`
	Line      int        `json:"line"`
	Function  string     `json:"function"` // "" outside any
	Depth     int        `json:"depth"`    // the main program's is 1
	Variables []variable `json:"variables"`
}

func (s scope) is(other scope) bool {
	return s.File == other.File && s.Function == other.Function && s.Depth == other.Depth
}

type variable struct {
	Name    string `json:"name"`
	Value   string `json:"value"`
	Image   string `json:"image,omitempty"`
	Changed bool   `json:"changed"`
}

// shownStack is what the page has been told of the stack, and when that was read.
type shownStack struct {
	stack
	at time.Time
}

// showStack waits for the end of a step, so that what stands out is all that the step has changed.
func (p *playing) showStack(now time.Time) {
	s, stop := &p.shown.stack, p.follower.stop
	isResting := p.Paused() && !p.Behind() && !p.Walking()
	if stop == 0 && (p.Moving() || !isResting && now.Sub(s.at) < stackInterval) {
		return
	}
	neverRan, _ := p.NeverRan()
	next := stack{State: p.stateAfter(stop), Scopes: scopesOf(p.Calls()), NeverRan: append([]play.Place{}, neverRan...)}
	if stop == 0 && next.State == "paused" && s.State == "breakpoint" {
		next.State = s.State
	}
	if stop != 0 || !reflect.DeepEqual(next, s.stack) {
		s.stack = next
		next.Arrived = stop != 0
		p.send("stack", next)
	}
	s.at, p.follower.stop = now, 0
}

func (p *playing) stateAfter(stop play.Stop) string {
	switch {
	case p.isRaising():
		return "raising"
	case p.Error() != nil:
		return "failed"
	case stop == play.Breakpoint:
		return "breakpoint"
	case p.Walking():
		return "slow"
	case p.Paused():
		return "paused"
	}
	return "playing"
}

// isRaising reports whether the board stands where an error was raised, and has yet to say so itself.
func (p *playing) isRaising() bool { return p.Error() != p.State().Error }

func scopesOf(calls []play.Call) []scope {
	scopes := []scope{}
	for i := range slices.Backward(calls) {
		scopes = append(scopes, scopeOf(calls, i))
	}
	for _, call := range calls {
		hasGlobals := slices.ContainsFunc(scopes, func(s scope) bool { return s.File == call.File && s.Function == "" })
		if len(call.Globals) > 0 && !hasGlobals {
			scopes = slices.Insert(scopes, 1, scope{File: call.File, Variables: variablesOf(call.Globals)})
		}
	}
	return scopes
}

func scopeOf(calls []play.Call, i int) scope {
	s := scope{calls[i].File, calls[i].Line, calls[i].Function, len(calls) - i, variablesOf(calls[i].Vars)}
	if s.Function == "<module>" {
		s.Function = ""
	}
	return s
}

func variablesOf(vars []play.Variable) []variable {
	shown := make([]variable, len(vars))
	for i, v := range vars {
		shown[i] = variable{Name: v.Name, Value: v.Value, Changed: v.Changed}
		if v.Image != nil {
			shown[i].Image = v.Image.String()
		}
	}
	return shown
}
