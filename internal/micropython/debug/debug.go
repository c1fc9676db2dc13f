// Package debug follows MicroPython's lines and reads its variables, from outside.
//
// It hooks two instructions of the interpreter. One runs before each bytecode, and is hooked
// only while somebody watches. Whether a line starts there follows from the bytecode's address
// and that of the one before, both of which are on the board, so watching can begin at any
// moment and needs no place in a snapshot. The other runs when an exception is raised.
package debug

import (
	"errors"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/memory"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// A Debugger is the [sim.Debugger] of a board with MicroPython on it.
type Debugger struct {
	probe board.Probe
	cpu   *arm.CPU
	heap  memory.Heap

	stop      func(sim.Step) bool
	following bool // Dispatch is hooked
	inStop    bool
	raises    Raises

	translation *Translation // nil if the author wrote Python
	sources     sources
	functions   map[uint32]*function // by the address of their bytecode
	running     *function            // at the last bytecode, or nil
	frames      []memory.Frame       // used again for each walk of the stack
	builtIn     map[member]bool      // of all the firmware's modules
}

// New hooks a board. The names of locals come from its files, which files finds in flash.
// files and translation may be nil.
func New(probe board.Probe, b model.Board, files func(flash []byte) []userfile.File, translation *Translation) (*Debugger, error) {
	cpu := probe.CPU()
	build := memory.FindBuild(cpu.Flash())
	if build == nil {
		return nil, errors.New("the program has no lines to follow on this build of MicroPython, only on " + memory.KnownVersions)
	}
	d := &Debugger{
		probe: probe, cpu: cpu, heap: memory.Heap{View: memory.View{RAM: cpu.RAM(), Flash: cpu.Flash()}, Build: build},
		translation: translation, sources: sources{board: b, files: files}, functions: map[uint32]*function{},
	}
	d.follow(false)
	return d, nil
}

// Watch has stop called whenever a line is about to start.
func (d *Debugger) Watch(stop func(sim.Step) bool) {
	d.stop, d.running = stop, nil
	if d.probe.Resume(); stop != nil && !d.following {
		d.follow(true)
	}
}

// Display returns the picture that the program has drawn.
func (d *Debugger) Display() (sim.Frame, bool) { return d.heap.Display() }

// Poll takes the hook away once nobody watches. Moving a hook costs the processor all its
// traces, so that is not done between one step and the next.
func (d *Debugger) Poll() {
	if d.stop == nil && d.following {
		d.follow(false)
	}
}

func (d *Debugger) follow(lines bool) {
	hooks := []arm.Hook{{Address: d.heap.Raise, Call: d.raised}}
	if d.following = lines; lines {
		hooks = append(hooks, arm.Hook{Address: d.heap.Dispatch, Call: d.dispatched})
	}
	d.cpu.SetHooks(hooks...)
}

// Heap returns the bytes that are in use, and the size of the heap.
func (d *Debugger) Heap() (live, size int) { return d.heap.Usage(d.cpu) }

// Snapshot returns all that a board's snapshot must hold of the debugger.
func (d *Debugger) Snapshot() Raises { return d.raises }

// Restore takes a snapshot, or the zero value when the firmware starts again.
func (d *Debugger) Restore(raises Raises) {
	d.raises, d.running = raises, nil
	clear(d.functions)
}

// dispatched is called before every bytecode, so the common case comes first.
func (d *Debugger) dispatched() {
	if d.stop == nil {
		return
	}
	frame, ip := d.heap.Dispatched(d.cpu)
	previous, f := d.heap.IP(frame), d.running
	// A frame that is entered has its ip already, and its code may be new at an old address.
	if f == nil || ip == previous || !f.holds(ip) {
		f = d.functionOf(frame)
		d.running = f
	}
	if f != nil && f.startsLine(ip, previous) {
		d.step(f, ip)
	}
}

func (d *Debugger) step(f *function, ip uint32) {
	frames, ok := d.framesFrom(d.heap.TopBuffer())
	if !ok || len(frames) == 0 {
		return
	}
	step := sim.Step{At: d.probe.Instant(), File: f.File, Line: d.lineOf(f, ip, frames[1:]), Depth: len(frames)}
	if step.Line == 0 {
		return
	}
	if !d.isMain(frames[len(frames)-1]) {
		step.Depth++
	}
	if d.translation != nil && !d.translatedStep(&step, frames) {
		return
	}
	d.inStop = true
	halt := d.stop(step)
	if d.inStop = false; halt {
		d.probe.Halt()
	}
}

func (d *Debugger) framesFrom(top memory.Buffer) (frames []memory.Frame, ok bool) {
	d.frames, ok = d.heap.AppendFrames(d.frames[:0], top, d.cpu.Reg(arm.SP))
	return d.frames, ok
}

// isMain reports whether a frame runs the main program's own code, or what was typed at the prompt.
func (d *Debugger) isMain(frame memory.Frame) bool {
	f := d.functionOf(frame)
	return f != nil && f.Name == moduleName && d.heap.Globals(d.heap.Function(frame)) == d.heap.MainDict()
}

// lineOf lets the body of a class, or a comprehension, that has no line of its own take its caller's.
func (d *Debugger) lineOf(f *function, ip uint32, callers []memory.Frame) int {
	line := f.lineAt(ip)
	if line != 0 || len(callers) == 0 || f.Name == "<lambda>" || f.Name == "<genexpr>" {
		return line
	}
	if caller := d.functionOf(callers[0]); caller != nil {
		return d.lineOf(caller, d.heap.IP(callers[0]), callers[1:])
	}
	return 0
}
