package debug

import (
	"slices"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/micropython/memory"
	"bitcade/sim"
)

// Stack returns the calls that are running, innermost first, or nil if they cannot be read.
func (d *Debugger) Stack() []sim.Call {
	if d.translation != nil {
		return d.translation.Stack(d.pythonStack())
	}
	return d.pythonStack()
}

func (d *Debugger) pythonStack() []sim.Call {
	const narrowInstruction = 2
	switch pc := d.cpu.Reg(arm.PC); {
	case pc == d.heap.Raise+narrowInstruction:
		top, _ := d.heap.Raising(d.cpu)
		return d.stackFrom(top, true)
	case !d.inStop && pc != d.heap.Dispatch+narrowInstruction:
		d.allowForChanges()
		defer func() { d.heap.InHand = nil }()
	}
	return d.stackFrom(d.heap.TopBuffer(), false)
}

// stackFrom gives lines as a traceback would if asTraceback is set, so that an error names one line everywhere.
// Nobody compares a translation's lines with its traceback, so they are always the true ones.
func (d *Debugger) stackFrom(top memory.Buffer, asTraceback bool) (stack []sim.Call) {
	d.refresh()
	frames, ok := d.framesFrom(top)
	frames = d.withSuspended(frames)
	for i, frame := range frames {
		f, ip := d.functionOf(frame), d.heap.IP(frame)
		if i == 0 && d.inStop {
			_, ip = d.heap.Dispatched(d.cpu)
		}
		if f == nil || !f.holds(ip) && !f.holds(ip-1) { // a frame that has yielded is past its instruction
			return nil
		}
		call := sim.Call{File: f.File, Line: d.lineOf(f, ip, frames[i+1:]), Function: f.Name}
		if ok = ok && d.addVariables(&call, f, frame); asTraceback && d.translation == nil {
			call.Line = f.tracebackLineAt(ip)
		}
		stack = append(stack, call)
	}
	if ok && (len(frames) == 0 || !d.isMain(frames[len(frames)-1])) {
		main := sim.Call{File: memory.MainFile, Function: moduleName}
		main.Vars, ok = d.ownGlobals(d.heap.MainDict(), main.File)
		stack = append(stack, main)
	}
	if ok && d.translation != nil && d.translation.Globals != "" {
		ok = d.translatedGlobals(&stack[len(stack)-1])
	}
	if !ok {
		return nil
	}
	return stack
}

func (d *Debugger) addVariables(call *sim.Call, f *function, frame memory.Frame) (ok bool) {
	function := d.heap.Function(frame)
	dict := d.heap.Globals(function)
	switch isMain := dict == d.heap.MainDict(); {
	case f.Name == moduleName && isMain:
		call.Vars, ok = d.ownGlobals(dict, memory.MainFile)
		return ok
	case f.Name == moduleName:
		call.Vars, ok = d.ownGlobals(dict, f.File)
		return ok
	case !isMain:
		call.Globals, _ = d.ownGlobals(dict, f.File)
	}
	for n, name := range f.slotNames(d.heap.Arguments(function, f.Code), call.Line) {
		if value := d.heap.Local(frame, f.Code, n); value != 0 && name != "" && name != "__class__" {
			call.Vars = append(call.Vars, d.heap.Variable(name, value))
		}
	}
	return true
}

// These methods change a container in many small steps.
var (
	growers  = []string{"add", "update", "setdefault", "fromkeys"}
	shifters = []string{"insert", "pop", "remove", "sort", "reverse", "shuffle"}
)

// allowForChanges is for the middle of a bytecode, when a container may be neither as it was nor as it will be.
func (d *Debugger) allowForChanges() {
	frames, _ := d.framesFrom(d.heap.TopBuffer())
	if len(frames) == 0 {
		return
	}
	f, ip := d.functionOf(frames[0]), d.heap.IP(frames[0])
	if f == nil {
		return
	}
	op := f.instructions[f.at(ip)].Op
	growing, shifting := op == memory.Store, false
	for _, in := range f.onLineOf(ip) {
		isCalled := in.Op == memory.LoadMethod && op == memory.CallMethod
		growing = growing || isCalled && slices.Contains(growers, in.Name)
		shifting = shifting || isCalled && slices.Contains(shifters, in.Name) || in.Op == memory.Reshape && op == memory.Store
	}
	if growing || shifting {
		d.heap.InHand, d.heap.Shifting = d.heap.WorkingWords(d.cpu), shifting
	}
}
