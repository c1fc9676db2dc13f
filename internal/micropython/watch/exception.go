package watch

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/memory"
	"bitcade/sim"
)

const (
	memoryError = "MemoryError"

	longestMessage = 2000 // in bytes; a longer one ends in an ellipsis
	deepestStack   = 200  // more calls than fit on either board
)

// An exception is what MicroPython has printed about one.
type exception sim.Exception

var (
	frameLine     = regexp.MustCompile(`^  File "(.*)"(?:, line (\d+))?(?:, in (.*))?`)
	exceptionLine = regexp.MustCompile(`^([^\s:]+)(?:: ?(.*))?$`)
)

// readTraceback takes a line of a traceback, and reports whether more are to come.
func (x *exception) readTraceback(line string) (more bool) {
	if frame := frameLine.FindStringSubmatch(line); frame != nil {
		call := sim.Call{File: frame[1], Function: frame[3]}
		call.Line, _ = strconv.Atoi(frame[2])
		if call.File == "__main__" {
			call.File = memory.MainFile
		}
		x.Stack = append([]sim.Call{call}, x.Stack[:min(len(x.Stack), deepestStack-1)]...)
		return true
	}
	if last := exceptionLine.FindStringSubmatch(line); last != nil {
		x.Type = last[1]
		x.extend(last[2])
	}
	return false
}

// extend adds to the message, which may have many lines.
func (x *exception) extend(text string) {
	if len(x.Message) <= longestMessage {
		x.Message += text
	}
}

// isBeingShown tells an exception that nothing caught from one that the program
// printed. For the first, MicroPython goes on to scroll "line 3 NameError …",
// and builds that text at once.
func (x *exception) isBeingShown(ram []byte) bool {
	has := func(format string, args ...any) bool {
		return bytes.Contains(ram, fmt.Appendf(nil, format, args...))
	}
	switch x.Type {
	case "", "KeyboardInterrupt", "SystemExit":
		return false
	}
	// Only a full heap leaves an exception without a traceback, and then it cannot format
	// a message either. Any other such line is a program showing what it caught.
	if x.place().File == "" && x.Type != memoryError && x.Message != "" && !strings.Contains(x.Message, "%") {
		return false
	}
	line := 0
	if len(x.Stack) > 0 {
		line = x.Stack[0].Line // even if that is in code given to exec
	}
	return has("line %d %s ", line, x.Type) || has("line %d \x00", line) || line == 0 && has("%s %s\x00", x.Type, x.Message)
}

// place is the innermost call that is in a file, if there is one.
func (x *exception) place() sim.Call {
	for _, call := range x.Stack {
		if !strings.HasPrefix(call.File, "<") {
			return call
		}
	}
	return sim.Call{}
}

func (x exception) event(p Program) sim.Event {
	x.Message = x.tidyMessage()
	e := sim.Event{Kind: sim.ErrorEvent, File: cmp.Or(x.place().File, memory.MainFile), Line: x.place().Line, Exception: (*sim.Exception)(&x)}
	if p.Explain != nil {
		p.Explain(&e, p.Board)
	}
	e.Text = e.File
	if e.Line > 0 {
		e.Text += " line " + strconv.Itoa(e.Line)
	}
	e.Text += ": " + x.Type
	if x.Message != "" {
		e.Text += ": " + x.Message
	}
	if x.Type == memoryError {
		e.Text += " (out of memory: " + heapSizes[p.Board] + " for a program and its data)"
	}
	return e
}

var heapSizes = map[model.Board]string{model.V1: "a V1 has only 10 KB", model.V2: "a V2 has 64 KB"}

func (x *exception) tidyMessage() string {
	switch message := strings.TrimSpace(x.Message); {
	case len(message) > longestMessage:
		return strings.ToValidUTF8(message[:longestMessage], "") + "…"
	case x.Type == memoryError && isClipped(message):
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
