package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"bitcade/internal/support/suggest"
)

// A follower is what a running script knows of the program's lines.
type follower struct {
	Debugger // nil until a command needs it

	last     Step // of those that were watched
	isAtStep bool // the machine is still there, and no line condition has matched it
	halted   bool

	ended  bool       // the program has returned or raised
	raised *Exception // if it was that
}

// watch has stop called at each step, and halts the machine at the first for which it is true.
// It also lets a halted machine go on. With nil it ends the watching.
func (f *follower) watch(stop func(Step) bool) {
	if f.halted = false; stop == nil {
		f.Watch(nil)
		return
	}
	f.Watch(func(step Step) bool {
		f.last, f.isAtStep, f.ended, f.raised = step, true, false, nil
		f.halted = stop(step)
		f.isAtStep = f.isAtStep && f.halted
		return f.halted
	})
}

// stack is the present one, or after an error that of when it was raised.
func (f *follower) stack() []Call {
	if f.raised != nil && len(f.raised.Stack) > 0 {
		return f.raised.Stack
	}
	return f.Stack()
}

// whereabouts says where the program is, for when it is not where it was wanted.
func (f *follower) whereabouts() string {
	switch stack := f.stack(); {
	case len(stack) > 0 && stack[0].Line > 0 && f.ended:
		return fmt.Sprintf("an error in %s:%d", stack[0].File, stack[0].Line)
	case f.ended:
		return "the end of the program"
	case len(stack) > 0 && stack[0].Line > 0:
		return fmt.Sprintf("line %s:%d", stack[0].File, stack[0].Line)
	}
	return "no line running"
}

// nextLine is what the step command waits for. The end of the program will do too.
type nextLine struct{ after time.Duration }

func (c nextLine) holds(w *witness) bool { return w.lines.last.At > c.after || w.lines.ended }
func (nextLine) wanted() string          { return "the start of a line" }
func (nextLine) seen(w *witness) string  { return w.lines.whereabouts() }
func (nextLine) readsLines()             {}

type lineCondition struct {
	file string // "" for the main program
	line int
}

func (w *words) lineCondition() (c lineCondition) {
	if w.rest == "" {
		w.fail("a line, such as 12 or helper.py:12, is missing")
	}
	word := w.nextAsWritten()
	colon := strings.LastIndexByte(word, ':')
	c.file = word[:max(colon, 0)]
	if c.line, _ = strconv.Atoi(word[colon+1:]); c.line < 1 || colon == 0 {
		w.fail("a line is written 12 or helper.py:12, and the first is 1")
	}
	return c
}

func (c lineCondition) holds(w *witness) bool {
	step := w.lines.last
	inFile := strings.EqualFold(step.File, cmp.Or(c.file, "main.py")) || c.file == "" && strings.HasSuffix(step.File, ".go")
	return w.lines.isAtStep && inFile && step.Line == c.line
}

func (c lineCondition) wanted() string {
	return "line " + strings.TrimPrefix(fmt.Sprintf("%s:%d", c.file, c.line), ":")
}

func (lineCondition) seen(w *witness) string { return w.lines.whereabouts() }
func (lineCondition) readsLines()            {}

type varCondition struct{ name, value string }

func (w *words) varCondition() (c varCondition) {
	c.name = w.nextAsWritten()
	switch {
	case c.name == "" || w.rest == "":
		w.fail(`a variable takes its name and its value, as in "var score 5"`)
	case w.rest[0] == '=':
		w.fail(`write the value with no = before it, as in "var score 5"`)
	case w.rest[0] == '"' || w.rest[0] == '`':
		c.value = w.quoted()
	default:
		c.value = w.bareValue()
	}
	return c
}

// bareValue reads up to a space outside Python's brackets and single quotes.
func (w *words) bareValue() string {
	depth, quoted := 0, false
	end := strings.IndexFunc(w.rest+" ", func(c rune) bool {
		switch {
		case c == '\'':
			quoted = !quoted
		case quoted:
		case strings.ContainsRune("([{<", c):
			depth++
		case strings.ContainsRune(")]}>", c):
			depth--
		}
		return unicode.IsSpace(c) && !quoted && depth <= 0
	})
	if end < 0 {
		w.fail(`the value does not end; put it in double quotes, as in "'Ada'"`)
		return ""
	}
	value := w.rest[:end]
	w.skip(end)
	return value
}

// visible gives the variables of the innermost call, and then the globals.
func visible(stack []Call) []Variable {
	if len(stack) == 0 {
		return nil
	}
	return slices.Concat(stack[0].Vars, stack[0].Globals, stack[len(stack)-1].Vars)
}

func (c varCondition) find(variables []Variable) (value string, found bool) {
	for _, v := range variables {
		if v.Name == c.name {
			return v.Value, true
		}
	}
	return "", false
}

func (c varCondition) holds(w *witness) bool {
	value, found := c.find(visible(w.lines.stack()))
	return found && value == c.value && !strings.Contains(value, NotKnown)
}

func (c varCondition) wanted() string { return c.name + " = " + c.value }
func (varCondition) readsLines()      {}

func (c varCondition) seen(w *witness) string {
	variables := visible(w.lines.stack())
	value, found := c.find(variables)
	seen := c.name + " = " + value
	if !found {
		var names []string
		for _, v := range variables {
			names = append(names, v.Name)
		}
		if seen = "no variable " + c.name; suggest.Likely(c.name, names) != "" {
			seen += " (but there is " + suggest.Likely(c.name, names) + ")"
		}
	}
	return seen + ", at " + w.lines.whereabouts()
}
