package memory

import "slices"

// An Op is a kind of bytecode instruction, of those that matter to a debugger.
type Op uint8

// The kinds of instruction.
const (
	unknownOp Op = iota
	OtherOp
	Push // of a constant, or of a block for try
	LoadLocal
	LoadName // as a module or a class does
	LoadGlobal
	LoadMethod
	Duplicate
	Reshape    // prepares to delete an item, or to take or replace a slice
	StoreLocal // or delete one
	Store      // into a namespace, an object or a container, or an operator that may do so
	CallMethod
	Jump
	Branch // may go to its target: a conditional jump, or the start of a with block
	ForNext
	Leave // return or raise
)

// An Instruction is one of a function's bytecodes.
type Instruction struct {
	Address uint32
	Op      Op
	Target  uint32 // where it may go, if anywhere but on
	Slot    int    // of a local
	Name    string // of a global or a method that it loads
}

type operand uint8

const (
	noOperand operand = iota
	slotInOpcode
	number
	name
	signedLabel
	forwardLabel
	pointer // aligned, in the code itself
)

type opcode struct {
	op      Op
	operand operand
	extra   bool // one more byte follows
}

type opcodeTable [256]opcode

type opcodeRun struct {
	first, last uint8
	opcode
}

// newOpcodeTable lets a later run override an earlier one.
func newOpcodeTable(runs ...opcodeRun) *opcodeTable {
	var table opcodeTable
	for _, run := range slices.Concat(sharedOpcodes, runs) {
		for i := int(run.first); i <= int(run.last); i++ {
			table[i] = run.opcode
		}
	}
	return &table
}

func ops(first, last uint8, op Op, operand operand) opcodeRun {
	return opcodeRun{first, last, opcode{op: op, operand: operand}}
}

func (r opcodeRun) andByte() opcodeRun {
	r.extra = true
	return r
}

// The numbers are those of py/bc0.h.
var (
	sharedOpcodes = []opcodeRun{
		ops(0x70, 0xAF, Push, noOperand), ops(0xB0, 0xBF, LoadLocal, slotInOpcode), ops(0xC0, 0xCF, StoreLocal, slotInOpcode),
		ops(0xD0, 0xFF, OtherOp, noOperand),
	}
	opcodes192 = newOpcodeTable(
		ops(0x10, 0x12, Push, noOperand), ops(0x14, 0x16, Push, number), ops(0x17, 0x17, Push, pointer), ops(0x18, 0x18, Reshape, noOperand),
		ops(0x19, 0x1A, LoadLocal, number), ops(0x1B, 0x1B, LoadName, name), ops(0x1C, 0x1C, LoadGlobal, name),
		ops(0x1D, 0x1D, OtherOp, name), ops(0x1E, 0x1F, LoadMethod, name), ops(0x20, 0x20, Push, noOperand), ops(0x21, 0x21, OtherOp, noOperand),
		ops(0x22, 0x23, StoreLocal, number), ops(0x24, 0x26, Store, name), ops(0x27, 0x27, Store, noOperand),
		ops(0x28, 0x29, StoreLocal, number), ops(0x2A, 0x2B, Store, name),
		ops(0x30, 0x30, Duplicate, noOperand), ops(0x31, 0x34, OtherOp, noOperand),
		ops(0x35, 0x35, Jump, signedLabel), ops(0x36, 0x39, Branch, signedLabel), ops(0x3D, 0x3D, Branch, forwardLabel),
		ops(0x3E, 0x47, OtherOp, noOperand), ops(0x3F, 0x40, Push, forwardLabel), ops(0x43, 0x43, ForNext, forwardLabel),
		ops(0x46, 0x46, Jump, signedLabel).andByte(),
		ops(0x50, 0x5A, OtherOp, number), ops(0x50, 0x53, Push, number), ops(0x54, 0x54, Store, noOperand), ops(0x57, 0x57, Store, number), ops(0x58, 0x58, Reshape, number),
		ops(0x5B, 0x5B, Leave, noOperand), ops(0x5C, 0x5C, Leave, noOperand).andByte(), ops(0x5D, 0x5E, OtherOp, noOperand),
		ops(0x60, 0x61, Push, pointer), ops(0x62, 0x63, Push, pointer).andByte(),
		ops(0x64, 0x65, OtherOp, number), ops(0x66, 0x67, CallMethod, number),
		ops(0x68, 0x69, OtherOp, name), ops(0x6A, 0x6A, Store, noOperand), ops(0xE4, 0xEF, Store, noOperand),
	)
	opcodes118 = newOpcodeTable(
		ops(0x10, 0x10, Push, name), ops(0x11, 0x11, LoadName, name), ops(0x12, 0x12, LoadGlobal, name),
		ops(0x13, 0x1C, OtherOp, name), ops(0x14, 0x15, LoadMethod, name), ops(0x16, 0x1A, Store, name),
		ops(0x20, 0x21, Push, number).andByte(), ops(0x22, 0x23, Push, number),
		ops(0x24, 0x25, LoadLocal, number), ops(0x26, 0x29, StoreLocal, number), ops(0x2A, 0x2C, Push, number),
		ops(0x2D, 0x35, OtherOp, number), ops(0x2E, 0x2E, Reshape, number), ops(0x2F, 0x2F, Store, number),
		ops(0x32, 0x33, Push, number), ops(0x36, 0x37, CallMethod, number),
		ops(0x40, 0x40, Jump, signedLabel).andByte(), ops(0x42, 0x42, Jump, signedLabel), ops(0x43, 0x46, Branch, signedLabel),
		ops(0x47, 0x47, Branch, forwardLabel), ops(0x48, 0x49, Push, forwardLabel), ops(0x4A, 0x4A, Jump, forwardLabel), ops(0x4B, 0x4B, ForNext, forwardLabel),
		ops(0x50, 0x54, Push, noOperand), ops(0x53, 0x53, Reshape, noOperand),
		ops(0x55, 0x68, OtherOp, noOperand), ops(0x56, 0x56, Store, noOperand), ops(0x57, 0x57, Duplicate, noOperand),
		ops(0x62, 0x62, Store, noOperand), ops(0x63, 0x66, Leave, noOperand), ops(0x69, 0x69, Store, noOperand), ops(0xE0, 0xEC, Store, noOperand),
	)
)

// Instructions decodes a function, and returns the address after it too. Its length is kept
// nowhere, so it ends where nothing leads further. There are none if it cannot be decoded.
func (h *Heap) Instructions(code Code) (all []Instruction, end uint32) {
	c, furthest := &cursor{h.View, code.Start}, code.Start
	for {
		in := h.decode(c)
		if in.Op == unknownOp || in.Target != 0 && in.Target < code.Start {
			return nil, 0
		}
		all, furthest = append(all, in), max(furthest, in.Target)
		if (in.Op == Leave || in.Op == Jump) && c.at > furthest {
			return all, c.at
		}
	}
}

func (h *Heap) decode(c *cursor) Instruction {
	in := Instruction{Address: c.at}
	first := c.byte()
	opcode := h.opcodes[first]
	switch in.Op = opcode.op; opcode.operand {
	case noOperand:
	case slotInOpcode:
		in.Slot = int(first % 16)
	case number:
		in.Slot = int(c.number() & 0xFFFF)
	case name:
		read := c.half
		if h.old {
			read = c.number
		}
		in.Name = h.name(read())
	case signedLabel:
		in.Target = c.half() - 0x8000
		in.Target += c.at
	case forwardLabel:
		in.Target = c.half()
		in.Target += c.at
	case pointer:
		c.at = (c.at+3)&^3 + 4
	}
	if opcode.extra {
		c.byte()
	}
	return in
}
