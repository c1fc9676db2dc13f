package console

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"bitcade/sim"
)

const (
	mainFile    = "main.py"
	memoryError = "MemoryError"

	longestMessage = 2000 // in bytes; a longer one ends in an ellipsis
	deepestStack   = 200  // more calls than fit on either board
)

// An exception is what MicroPython has printed about one.
type exception struct {
	file          string
	line          int
	innermostLine int // it may be in code given to exec
	name, message string
	stack         []sim.Call
}

var (
	frameLine     = regexp.MustCompile(`^  File "(.*)"(?:, line (\d+))?(?:, in (.*))?`)
	exceptionLine = regexp.MustCompile(`^([^\s:]+)(?:: ?(.*))?$`)
)

// readTraceback takes a line of a traceback, and reports whether more are to come.
func (x *exception) readTraceback(line string) (more bool) {
	if frame := frameLine.FindStringSubmatch(line); frame != nil {
		x.innermostLine, _ = strconv.Atoi(frame[2])
		call := sim.Call{File: frame[1], Line: x.innermostLine, Function: frame[3]}
		if call.File == "__main__" {
			call.File = mainFile
		}
		if !strings.HasPrefix(call.File, "<") {
			x.file, x.line = call.File, call.Line
		}
		x.stack = append([]sim.Call{call}, x.stack[:min(len(x.stack), deepestStack-1)]...)
		return true
	}
	if last := exceptionLine.FindStringSubmatch(line); last != nil {
		x.name = last[1]
		x.extend(last[2])
	}
	return false
}

// extend adds to the message, which may have many lines.
func (x *exception) extend(text string) {
	if len(x.message) <= longestMessage {
		x.message += text
	}
}

// isBeingShown tells an exception that nothing caught from one that the program
// printed. For the first, MicroPython goes on to scroll "line 3 NameError …",
// and builds that text at once.
func (x *exception) isBeingShown(memory []byte) bool {
	has := func(format string, args ...any) bool {
		return bytes.Contains(memory, fmt.Appendf(nil, format, args...))
	}
	switch x.name {
	case "", "KeyboardInterrupt", "SystemExit":
		return false
	}
	// Only a full heap leaves an exception without a traceback, and then it cannot format
	// a message either. Any other such line is a program showing what it caught.
	if x.file == "" && x.name != memoryError && x.message != "" && !strings.Contains(x.message, "%") {
		return false
	}
	return has("line %d %s ", x.innermostLine, x.name) || has("line %d \x00", x.innermostLine) ||
		x.innermostLine == 0 && has("%s %s\x00", x.name, x.message)
}

func (x *exception) event(v1 bool) sim.Event {
	e := sim.Event{Kind: sim.ErrorEvent, File: cmp.Or(x.file, mainFile), Line: x.line, Hint: hint(x.name, x.message, v1)}
	e.Exception = &sim.Exception{Type: x.name, Message: x.tidyMessage(), Stack: x.stack}
	e.Text = e.File
	if e.Line > 0 {
		e.Text += " line " + strconv.Itoa(e.Line)
	}
	e.Text += ": " + x.name
	if message := e.Exception.Message; message != "" {
		e.Text += ": " + message
	}
	if x.name == memoryError {
		e.Text += " (" + outOfMemory(v1) + ")"
	}
	return e
}

func (x *exception) tidyMessage() string {
	switch message := strings.TrimSpace(x.message); {
	case len(message) > longestMessage:
		return strings.ToValidUTF8(message[:longestMessage], "") + "…"
	case x.name == memoryError && isClipped(message):
		return allocationFailed
	default:
		return message
	}
}

const allocationFailed = "memory allocation failed"

// isClipped knows the start of "memory allocation failed, allocating 48 bytes". A V2
// builds that on the heap that has just run out, and prints as much of it as fitted.
func isClipped(message string) bool {
	const lead = allocationFailed + ", allocating "
	if amount, ok := strings.CutPrefix(message, lead); ok {
		return !strings.HasSuffix(amount, " bytes")
	}
	return message != "" && strings.HasPrefix(lead, message)
}
