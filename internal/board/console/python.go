package console

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"bitcade/sim"
)

const mainFile = "main.py"

// Python follows what MicroPython prints, to tell when the program has returned
// or raised. It is a plain value.
type Python struct {
	hasProgram bool
	v1         bool
	running    bool

	line   [512]byte
	length int
	last   time.Duration

	inTraceback bool
	report      report
}

// A report is an exception that has been printed.
type report struct {
	file          string
	line          int
	innermostLine int // it may be in code given to exec
	name, message string
}

// NewPython returns a watcher for firmware that is starting.
func NewPython(hasProgram, v1 bool) Python {
	return Python{hasProgram: hasProgram, v1: v1, running: hasProgram}
}

// Restart is for when the firmware starts again.
func (p *Python) Restart() { *p = NewPython(p.hasProgram, p.v1) }

// Byte takes a byte from the board.
func (p *Python) Byte(now time.Duration, b byte, o Observer) {
	p.last = now
	if b == '\n' {
		line := bytes.TrimSuffix(p.line[:p.length], []byte("\r"))
		p.length = 0
		p.readLine(line, o)
		return
	}
	if p.length == len(p.line) {
		// Keep both ends: a message is known by its start, and a traceback may follow unfinished output.
		const half, quarter = len(p.line) / 2, len(p.line) / 4
		p.length = half + copy(p.line[half:], p.line[half+quarter:])
	}
	p.line[p.length] = b
	p.length++
}

var (
	bannerLine    = regexp.MustCompile(`MicroPython v.* with nRF5\d+$`)
	frameLine     = regexp.MustCompile(`^  File "(.*)"(?:, line (\d+))?`)
	exceptionLine = regexp.MustCompile(`^([^\s:]+)(?:: ?(.*))?$`)
)

func (p *Python) readLine(line []byte, o Observer) {
	ends := func(suffix string) bool { return bytes.HasSuffix(line, []byte(suffix)) }
	switch {
	case !p.running && ends("soft reboot"):
		p.Restart()
	case !p.running:
	case ends("raw REPL; CTRL-B to exit"):
		p.running = false
	case bytes.Contains(line, []byte("MicroPython v")) && bannerLine.Match(line):
		p.reachPrompt(o)
	case ends("Traceback (most recent call last):"):
		p.inTraceback, p.report = true, report{}
	case p.inTraceback:
		p.readTraceback(string(line))
	case bytes.HasPrefix(line, []byte("MemoryError:")):
		p.report = report{} // a program too big to compile has no traceback
		p.readTraceback(string(line))
	case p.report.name != "" && len(p.report.message) < len(p.line):
		p.report.message += " " + string(line)
	}
}

func (p *Python) readTraceback(line string) {
	r := &p.report
	if frame := frameLine.FindStringSubmatch(line); frame != nil {
		r.innermostLine, _ = strconv.Atoi(frame[2])
		if file := frame[1]; file == "__main__" {
			r.file, r.line = mainFile, r.innermostLine
		} else if !strings.HasPrefix(file, "<") {
			r.file, r.line = file, r.innermostLine
		}
		return
	}
	p.inTraceback = false
	if exception := exceptionLine.FindStringSubmatch(line); exception != nil {
		r.name, r.message = exception[1], exception[2]
	}
}

// Poll judges an exception once the firmware has had time to start showing it.
func (p *Python) Poll(now time.Duration, o Observer) {
	if p.report.name != "" && now-p.last >= 20*time.Millisecond {
		p.judge(o)
		p.report = report{}
	}
}

// reachPrompt is for the banner that opens the REPL.
func (p *Python) reachPrompt(o Observer) {
	interrupted := p.report.name == "KeyboardInterrupt"
	if p.report.name != "" {
		p.judge(o)
	}
	if p.running && !interrupted {
		o.Emit(sim.Event{Kind: sim.FinishedEvent})
	}
	p.running, p.report = false, report{}
}

func (p *Python) judge(o Observer) {
	if r := &p.report; r.stoppedProgram(o.Memory()) {
		p.running = false
		o.Emit(r.event(p.v1))
	}
}

// stoppedProgram tells an exception that nothing caught from one that the
// program printed. For the first, MicroPython goes on to scroll "line 3
// NameError …", and builds that text at once.
func (r *report) stoppedProgram(memory []byte) bool {
	has := func(format string, args ...any) bool {
		return bytes.Contains(memory, fmt.Appendf(nil, format, args...))
	}
	switch r.name {
	case "KeyboardInterrupt", "SystemExit":
		return false
	case "MemoryError":
		// There may be no room for the text.
		if strings.HasPrefix(r.message, "memory allocation failed") {
			return true
		}
	}
	return has("line %d %s ", r.innermostLine, r.name) || has("line %d \x00", r.innermostLine) ||
		r.innermostLine == 0 && has("%s %s\x00", r.name, r.message)
}

func (r *report) event(v1 bool) sim.Event {
	e := sim.Event{Kind: sim.ErrorEvent, File: r.file, Line: r.line, Hint: hint(r.name, r.message, v1)}
	if e.File == "" {
		e.File = mainFile
	}
	e.Text = e.File
	if e.Line > 0 {
		e.Text += " line " + strconv.Itoa(e.Line)
	}
	e.Text += ": " + r.name
	if message := strings.TrimSpace(r.message); message != "" {
		e.Text += ": " + message
	}
	if r.name == "MemoryError" {
		e.Text += " (" + outOfMemory(v1) + ")"
	}
	return e
}
