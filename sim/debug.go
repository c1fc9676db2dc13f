package sim

import (
	"errors"
	"strings"
	"time"
)

// A Debugger follows a program's source lines and reads its variables. It only
// looks on, so no event or its time is changed by it.
type Debugger interface {
	// Watch has stop called, from within the machine's RunUntil, whenever a source
	// line is about to start. It may call Stack and Display, but nothing of the machine.
	//
	// If stop returns true, the machine's clock halts at the step's time, and stays
	// there until the next Watch or until a snapshot is restored. Watch(nil) ends
	// the watching. A snapshot holds nothing of who watches.
	Watch(stop func(Step) bool)

	// Stack returns the calls that are running, innermost first. The last has the
	// program's own globals, and is there with line 0 if no code is running. It is
	// nil while nothing can be known, as when the firmware is starting.
	Stack() []Call

	// Display returns the picture that the program has drawn by this instant, which the LEDs
	// take some milliseconds to show. It gives false if the display is off or cannot be read.
	Display() (Frame, bool)

	// Heap returns the bytes that are in use, leaving out garbage that waits to be
	// collected, and the size of the heap. Both are 0 while they cannot be known.
	Heap() (live, size int)
}

// A Step is the instant at which a source line is about to start. Each turn of a
// loop starts the loop's line again, but a return into the middle of a line is no step.
type Step struct {
	At    time.Duration // RunUntil(At) reaches this very instant, and no other step shares it
	File  string
	Line  int
	Depth int // the length of the stack: 1 outside any function
}

// A Debuggable is a machine that may have a [Debugger]. A machine that wraps another
// stays debuggable by returning [DebuggerOf] the inner one, and by letting its own
// RunUntil end early when the inner clock has halted.
type Debuggable interface {
	Debugger() (Debugger, error)
}

// DebuggerOf returns a machine's debugger, or says in plain words why it has no lines.
func DebuggerOf(m Machine) (Debugger, error) {
	if d, ok := m.(Debuggable); ok {
		return d.Debugger()
	}
	return nil, errors.New("the program has no lines here, since it is not running on an emulated board")
}

// A Call is a function that is running, and the line that it has reached.
type Call struct {
	File     string // "<string>" for code given to exec, and "<stdin>" at the prompt
	Line     int
	Function string // "<module>" outside any function, and "" for a file that did not compile

	// Vars are the arguments and then the locals that have a value. Those of a "<module>"
	// are its globals in the order of their names, without its imports, functions and classes.
	Vars []Variable
	// Globals are those of a function's module, unless that is the main program.
	Globals []Variable
}

// A Variable is a name and its value.
type Variable struct {
	Name  string
	Value string // as repr gives it, with … for what is left out of a long one; or NotKnown
	Image *Frame // the picture, if the value is an image that fits the display
}

// NotKnown stands for a value, or a part of one, that cannot be read.
const NotKnown = "<not known>"

// An Exception is what stopped a Python program. It never changes once it is in an event.
type Exception struct {
	Type    string // such as "NameError"
	Message string
	Stack   []Call // innermost first; empty if there was no memory for a traceback

	// RaisedAt is some time before the error's event, or 0 if it is not known. A debugger
	// gives the stack of that instant after RunUntil(RaisedAt). Stack has the same variables,
	// unless the program had just caught the same exception many times over.
	RaisedAt time.Duration
	Used     []Variable // those that the failing line uses
}

// Values says what the failing line's variables held, a line for each, as in "x was 5".
// It is empty if there are none, or if x is nil.
func (x *Exception) Values() string {
	if x == nil {
		return ""
	}
	lines := make([]string, len(x.Used))
	for i, v := range x.Used {
		lines[i] = v.Name + " was " + v.Value
	}
	return strings.Join(lines, "\n")
}
