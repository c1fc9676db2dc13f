package debug

import (
	"slices"
	"strings"
	"time"

	"bitcade/internal/micropython/memory"
	"bitcade/sim"
)

// Raises are the latest exceptions, the newest first. Which of them nothing catches is known
// only when the calls that raised it are gone, so the stack is read for each. It is a plain value.
type Raises [8]raise

type raise struct {
	exception memory.Object
	typeName  string
	at        time.Duration
	path      []uint32 // the ip of each frame

	stack  []sim.Call
	used   []sim.Variable
	readAt time.Duration // before at, if the values are those of an earlier time
	times  int           // that this path has raised this type
}

// A program may catch thousands of exceptions a second. Once the same calls have raised the
// same type this often, and so survived it, the stack is read only now and then.
const (
	alwaysRead = 20
	readEvery  = 250 * time.Millisecond
)

// raised is called when an exception reaches a frame: the one that raised it, and then each caller.
func (d *Debugger) raised() {
	top, exception := d.heap.Raising(d.cpu)
	frames, ok := d.framesFrom(top)
	if !ok {
		return
	}
	r := raise{exception: exception, typeName: d.heap.TypeName(exception), at: d.probe.Instant(), path: make([]uint32, len(frames))}
	for i, frame := range frames {
		r.path[i] = d.heap.IP(frame)
	}
	if i := slices.IndexFunc(d.raises[:], func(old raise) bool { return old.exception == exception }); i >= 0 &&
		(d.heap.HasTraceback(exception) || i == 0 && r.isCallerOf(d.raises[0])) {
		d.raises.put(d.raises[i], i)
		return
	}
	place := slices.IndexFunc(d.raises[:], func(old raise) bool { return old.typeName == r.typeName && slices.Equal(old.path, r.path) })
	if place >= 0 {
		old := d.raises[place]
		r.stack, r.readAt, r.times = old.stack, old.readAt, old.times+1
	} else {
		place = len(d.raises) - 1
	}
	if r.times < alwaysRead || r.at-r.readAt >= readEvery {
		r.stack, r.readAt = d.stackFrom(top, true), r.at
		r.used = d.usedIn(r.stack, frames)
	}
	d.raises.put(r, place)
}

// isCallerOf tells that an exception is on its way out when the heap is too full for a traceback.
func (r raise) isCallerOf(inner raise) bool {
	extra := len(inner.path) - len(r.path)
	return extra > 0 && r.typeName == inner.typeName && slices.Equal(inner.path[extra:], r.path)
}

// put makes r the newest, in place of another.
func (all *Raises) put(r raise, replaced int) {
	copy(all[1:], all[:replaced])
	all[0] = r
}

// usedIn gives the variables that the innermost line in one of the program's files reads.
func (d *Debugger) usedIn(stack []sim.Call, frames []memory.Frame) (used []sim.Variable) {
	const mostUsed = 8
	i := slices.IndexFunc(stack, func(call sim.Call) bool { return !strings.HasPrefix(call.File, "<") })
	if i < 0 || i >= len(frames) {
		return nil
	}
	call, f, function := stack[i], d.functionOf(frames[i]), d.heap.Function(frames[i])
	ip := d.heap.IP(frames[i])
	locals, globals := f.slotNames(d.heap.Arguments(function, f.Code), d.lineOf(f, ip, frames[i+1:])), call.Globals
	if f.Name == moduleName {
		globals = call.Vars
	} else if d.heap.Globals(function) == d.heap.MainDict() {
		globals = stack[len(stack)-1].Vars
	}
	add := func(name string, from []sim.Variable) {
		isIt := func(v sim.Variable) bool { return v.Name == name }
		if n := slices.IndexFunc(from, isIt); n >= 0 && !slices.ContainsFunc(used, isIt) && len(used) < mostUsed {
			used = append(used, from[n])
		}
	}
	for _, in := range f.onLineOf(ip) {
		switch {
		case in.Op == memory.LoadLocal && in.Slot < len(locals):
			add(locals[in.Slot], call.Vars)
		case in.Op == memory.LoadGlobal, in.Op == memory.LoadName && f.Name == moduleName:
			add(in.Name, globals)
		}
	}
	return used
}

// Recall gives an exception that was read from a traceback the time and the variables of when
// it was raised. It leaves the exception alone unless the traceback bears the record out.
func (d *Debugger) Recall(x *sim.Exception) {
	i := slices.IndexFunc(d.raises[:], func(r raise) bool { return r.typeName == x.Type })
	if i < 0 || d.raises[i].stack == nil {
		return
	}
	r, calls := d.raises[i], x.Stack
	var uncompiled []sim.Call
	if len(calls) > 0 && calls[0].Function == "" {
		uncompiled, calls, r.used = calls[:1], calls[1:], nil
	}
	if inner := r.stack[0]; len(x.Stack) > 0 &&
		(len(calls) == 0 || calls[0].File != inner.File || calls[0].Line != inner.Line && d.translation == nil || calls[0].Function != inner.Function) {
		return
	}
	if x.RaisedAt = r.at; r.readAt == r.at {
		x.Stack, x.Used = slices.Concat(uncompiled, r.stack), r.used
	}
}
