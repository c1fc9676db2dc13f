package debug

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"bitcade/internal/micropython/memory"
	"bitcade/internal/micropython/syntax"
)

const moduleName = "<module>"

// A function is a piece of bytecode that has been studied.
type function struct {
	memory.Code
	bytecode     []byte // a copy, by which to tell that other code has taken its place
	instructions []memory.Instruction
	marks        []memory.LineMark
	source       *source // nil if there is none

	lines  []int   // for each instruction; 0 if it is not known
	lent   []int   // for each instruction, another line that it stands in for, or 0
	starts []start // for each byte from Code.Start on

	isAuthors, isRunner bool // in a translation
}

// A start says whether reaching an instruction starts its line.
type start uint8

const (
	never start = iota
	always
	nextTurn // if it is reached from further on
)

// functionOf returns nil if a frame's code cannot be read.
func (d *Debugger) functionOf(frame memory.Frame) *function {
	d.refresh()
	object := d.heap.Function(frame)
	address := d.heap.Bytecode(object)
	if f := d.functions[address]; f != nil && bytes.Equal(f.bytecode, d.heap.Bytes(address, uint32(len(f.bytecode)))) {
		return f
	}
	code, ok := d.heap.Code(object)
	if !ok {
		return nil
	}
	instructions, end := d.heap.Instructions(code)
	if instructions == nil {
		return nil
	}
	f := &function{
		Code: code, bytecode: slices.Clone(d.heap.Bytes(address, end-address)), instructions: instructions,
		marks: d.heap.LineMarks(code), source: d.sources.named(code.File),
		lines: make([]int, len(instructions)), lent: make([]int, len(instructions)),
		starts: make([]start, end-code.Start),
	}
	f.findLines(d.heap.Arguments(object, code))
	if d.translation != nil {
		d.translation.adapt(f)
	}
	d.functions[address] = f
	return f
}

// refresh forgets what has been studied if a source has changed.
func (d *Debugger) refresh() {
	const mostFunctions = 4096 // exec can make them without end
	if d.sources.refresh(d.cpu) || len(d.functions) > mostFunctions {
		clear(d.functions)
	}
}

func (f *function) holds(ip uint32) bool { return ip-f.Start < uint32(len(f.starts)) }

func (f *function) startsLine(ip, previous uint32) bool {
	if !f.holds(ip) {
		return false
	}
	s := f.starts[ip-f.Start]
	return s == always || s == nextTurn && previous > ip
}

// index gives the number of the first instruction at or after an address.
func (f *function) index(address uint32) int {
	i, _ := slices.BinarySearchFunc(f.instructions, address, func(in memory.Instruction, address uint32) int {
		return cmp.Compare(in.Address, address)
	})
	return i
}

// at gives the number of the instruction that holds an address.
func (f *function) at(ip uint32) int { return max(f.index(ip+1)-1, 0) }

func (f *function) lineAt(ip uint32) int {
	i := f.at(ip)
	return cmp.Or(f.lent[i], f.lines[i])
}

// tracebackLineAt is the line as the firmware would give it, right or wrong.
func (f *function) tracebackLineAt(ip uint32) (line int) {
	for _, mark := range f.marks {
		if mark.Address <= ip {
			line = mark.Line
		}
	}
	return line
}

// onLineOf gives the instructions that share a line with the one at ip.
func (f *function) onLineOf(ip uint32) (all []memory.Instruction) {
	line := f.lines[f.at(ip)]
	for i, in := range f.instructions {
		if f.lines[i] == line {
			all = append(all, in)
		}
	}
	return all
}

// scopes gives those in the source that this code may have been compiled from, given a line of it or 0.
func (f *function) scopes(arguments []string, line int) (found []*syntax.Scope) {
	if f.source == nil {
		return nil
	}
	locals := len(arguments)
	for _, in := range f.instructions {
		if in.Op == memory.LoadLocal || in.Op == memory.StoreLocal {
			locals = max(locals, in.Slot+1)
		}
	}
	for _, scope := range f.source.Scopes {
		if scope.Name != f.Name || line != 0 && (line < scope.Line || line > scope.LastLine) {
			continue
		}
		if slots := scope.Slots(); locals <= len(slots) && len(slots) <= f.Slots && slices.EqualFunc(slots[:len(arguments)], arguments, isArgument) {
			found = append(found, scope)
		}
	}
	return found
}

const unnamedArgument = "*"

func isArgument(v *syntax.Variable, name string) bool {
	return v.Name == name || name == unnamedArgument && (v.Name == "" || v.Storage == syntax.Free)
}

// slotNames has "" for a slot whose name is in doubt. Only those of arguments are on the board.
func (f *function) slotNames(arguments []string, line int) (names []string) {
	for i, scope := range f.scopes(arguments, line) {
		slots := scope.Slots()
		if i == 0 {
			names = make([]string, len(slots))
		}
		names = names[:min(len(names), len(slots))]
		for n := range names {
			if i == 0 {
				names[n] = slots[n].Name
			} else if names[n] != slots[n].Name {
				names[n] = ""
			}
		}
	}
	if names == nil {
		for _, name := range arguments {
			names = append(names, strings.TrimPrefix(name, unnamedArgument))
		}
	}
	return names
}
