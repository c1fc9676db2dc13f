package watch

import (
	"bytes"
	"cmp"
	"regexp"
	"time"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/micropython/debug"
	"bitcade/internal/micropython/memory"
	"bitcade/sim"
)

// output follows what MicroPython prints, to tell when the program has returned or raised.
type output struct {
	running bool
	hung    bool

	line   [4096]byte
	length int
	last   time.Duration

	inTraceback bool
	exception   exception // the latest printed, until it is known whether the program did that itself
	doubted     bool      // there was no sign at first that it stopped the program
}

// Restarted is for when the firmware starts again.
func (w *Watcher) Restarted() {
	if w.output = (output{running: w.hasProgram}); w.debugger != nil {
		w.debugger.Restore(debug.Raises{})
	}
}

// Printed takes a byte from the board.
func (w *Watcher) Printed(b byte) {
	w.last = w.probe.Now()
	if b == '\n' {
		line := bytes.TrimSuffix(w.line[:w.length], []byte("\r"))
		w.length = 0
		w.readLine(line)
		return
	}
	if w.length == len(w.line) {
		// Keep both ends: a message is known by its start, and a traceback may follow unfinished output.
		const half, quarter = len(w.line) / 2, len(w.line) / 4
		w.length = half + copy(w.line[half:], w.line[half+quarter:])
	}
	w.line[w.length] = b
	w.length++
}

var (
	bannerLine = regexp.MustCompile(`MicroPython v.* with nRF5\d+$`)

	// With the heap full, an exception may have no traceback, and a V2 gives up while showing it.
	bareError = regexp.MustCompile(`[A-Z][A-Za-z]*Error: .*`)
	fatalLine = regexp.MustCompile(`^FATAL: uncaught NLR [0-9a-f]+$`)
)

func (w *Watcher) readLine(line []byte) {
	ends := func(suffix string) bool { return bytes.HasSuffix(line, []byte(suffix)) }
	has := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	if w.running && has("FATAL") && fatalLine.Match(line) {
		w.exception.Type = cmp.Or(w.exception.Type, memoryError)
		w.stop()
	}
	if w.doubted {
		w.forget() // a stopped program would print no more
	}
	switch {
	case !w.running && ends("soft reboot"):
		w.Restarted()
	case !w.running:
	case ends("raw REPL; CTRL-B to exit"):
		w.running = false
	case has("MicroPython v") && bannerLine.Match(line):
		w.reachPrompt()
	case ends("Traceback (most recent call last):"):
		w.inTraceback, w.exception = true, exception{}
	case w.inTraceback:
		w.inTraceback = w.exception.readTraceback(string(line))
	case w.exception.place().File == "" && has("Error: ") && bareError.Match(line):
		w.exception = exception{}
		w.exception.readTraceback(string(bareError.Find(line)))
	case w.exception.Type != "":
		w.exception.extend(" " + string(line))
	}
}

// The firmware starts to show an exception at once, unless it must first collect garbage.
const soonestShown, latestShown = 20 * time.Millisecond, 2 * time.Second

// Poll looks for signs that the program has stopped.
func (w *Watcher) Poll() {
	if w.debugger != nil {
		w.debugger.Poll()
	}
	switch silence := w.probe.Now() - w.last; {
	case !w.running || silence < soonestShown:
	case w.program.Board == model.V1 && w.isInEmptyLoop():
		w.hang()
	case w.exception.Type == "":
	case w.exception.isBeingShown(w.probe.CPU().RAM()):
		w.stop()
	case silence >= latestShown:
		w.forget()
	default:
		w.doubted = true
	}
}

// reachPrompt is for the banner that opens the REPL.
func (w *Watcher) reachPrompt() {
	switch {
	case w.exception.Type == "KeyboardInterrupt":
	case w.exception.isBeingShown(w.probe.CPU().RAM()):
		w.stop()
	default:
		w.probe.Emit(sim.Event{Kind: sim.FinishedEvent})
	}
	w.running = false
	w.forget()
}

// isInEmptyLoop knows the loop in which a V1 gives up.
func (w *Watcher) isInEmptyLoop() bool {
	const branchToItself = 0xE7FE
	cpu := w.probe.CPU()
	return uint16(memory.View{Flash: cpu.Flash()}.Word(cpu.Reg(arm.PC))) == branchToItself
}

// hang is for a V1 that has no memory left to show an exception, or even to raise one.
func (w *Watcher) hang() {
	if w.exception.Type != "" {
		w.stop()
	} else {
		w.probe.Emit(sim.Event{Kind: sim.ErrorEvent, Text: "MicroPython has hung", Hint: advice.Crash(w.program.Board)})
	}
	w.running, w.hung = false, true
}

// Crashed reports a fault, unless it follows a hang and is no news.
func (w *Watcher) Crashed(e sim.Event) {
	if !w.hung {
		e.Hint = advice.Crash(w.program.Board)
		w.probe.Emit(e)
	}
}

func (w *Watcher) stop() {
	if w.debugger != nil {
		w.debugger.Recall((*sim.Exception)(&w.exception))
	}
	w.probe.Emit(w.exception.event(w.program))
	w.running = false
	w.forget()
}

func (w *Watcher) forget() { w.exception, w.doubted = exception{}, false }
