package console

import (
	"bytes"
	"cmp"
	"regexp"
	"time"

	"bitcade/sim"
)

// Python follows what MicroPython prints, to tell when the program has returned
// or raised. It is a plain value.
type Python struct {
	hasProgram bool
	v1         bool
	running    bool
	hung       bool

	line   [4096]byte
	length int
	last   time.Duration

	inTraceback bool
	exception   exception // the latest printed, until it is known whether the program did that itself
	doubted     bool      // there was no sign at first that it stopped the program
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
	bannerLine = regexp.MustCompile(`MicroPython v.* with nRF5\d+$`)

	// With the heap full, an exception may have no traceback, and a V2 gives up while showing it.
	bareError = regexp.MustCompile(`[A-Z][A-Za-z]*Error: .*`)
	fatalLine = regexp.MustCompile(`^FATAL: uncaught NLR [0-9a-f]+$`)
)

func (p *Python) readLine(line []byte, o Observer) {
	ends := func(suffix string) bool { return bytes.HasSuffix(line, []byte(suffix)) }
	has := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	if p.running && has("FATAL") && fatalLine.Match(line) {
		p.exception.name = cmp.Or(p.exception.name, memoryError)
		p.stop(o)
	}
	if p.doubted {
		p.forget() // a stopped program would print no more
	}
	switch {
	case !p.running && ends("soft reboot"):
		p.Restart()
	case !p.running:
	case ends("raw REPL; CTRL-B to exit"):
		p.running = false
	case has("MicroPython v") && bannerLine.Match(line):
		p.reachPrompt(o)
	case ends("Traceback (most recent call last):"):
		p.inTraceback, p.exception = true, exception{}
	case p.inTraceback:
		p.inTraceback = p.exception.readTraceback(string(line))
	case p.exception.file == "" && has("Error: ") && bareError.Match(line):
		p.exception = exception{}
		p.exception.readTraceback(string(bareError.Find(line)))
	case p.exception.name != "":
		p.exception.extend(" " + string(line))
	}
}

// The firmware starts to show an exception at once, unless it must first collect garbage.
const soonestShown, latestShown = 20 * time.Millisecond, 2 * time.Second

// Poll looks for signs that the program has stopped.
func (p *Python) Poll(now time.Duration, o Observer) {
	switch silence := now - p.last; {
	case !p.running || silence < soonestShown:
	case p.v1 && o.Hung():
		p.hang(o)
	case p.exception.name == "":
	case p.exception.isBeingShown(o.Memory()):
		p.stop(o)
	case silence >= latestShown:
		p.forget()
	default:
		p.doubted = true
	}
}

// reachPrompt is for the banner that opens the REPL.
func (p *Python) reachPrompt(o Observer) {
	switch {
	case p.exception.name == "KeyboardInterrupt":
	case p.exception.isBeingShown(o.Memory()):
		p.stop(o)
	default:
		o.Emit(sim.Event{Kind: sim.FinishedEvent})
	}
	p.running = false
	p.forget()
}

// hang is for a V1 that has no memory left to show an exception, or even to raise one.
func (p *Python) hang(o Observer) {
	if p.exception.name != "" {
		p.stop(o)
	} else {
		o.Emit(sim.Event{Kind: sim.ErrorEvent, Text: "MicroPython has hung", Hint: CrashHint(p.v1)})
	}
	p.running, p.hung = false, true
}

// Hung reports whether MicroPython has been reported as hanging. A fault may follow, and is no news.
func (p *Python) Hung() bool { return p.hung }

func (p *Python) stop(o Observer) {
	o.Emit(p.exception.event(p.v1))
	p.running = false
	p.forget()
}

func (p *Python) forget() { p.exception, p.doubted = exception{}, false }
