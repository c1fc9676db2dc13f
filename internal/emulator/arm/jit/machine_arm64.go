//go:build unix

package jit

import "math/bits"

// The encodings are those of the Arm Architecture Reference Manual for A-profile, for 32 bits unless they say otherwise.

type register uint32

// An expression is worked out in X1 to X6, each operand in the next that is free.
// X18 is the system's, and those after X26 are Go's.
const (
	theValue     register = 0
	firstFree    register = 1
	lastFree     register = 6
	zeroRegister register = 31
)

var variableRegisters = [...]register{7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26}

const (
	addImm      = 0x11000000
	subImm      = 0x51000000
	cmpImm      = 0x71000000
	movn        = 0x12800000
	movz        = 0x52800000
	movkHigh    = 0x72A00000
	highHalf    = 1 << 21 // of MOVN and MOVZ
	tst         = 0x6A000000
	cset        = 0x1A9F07E0
	sxtw        = 0x93407C00
	highWord    = 0xD360FC00 // LSR Xd, Xn, #32
	addWords    = 0x8B204800 // ADD Xd, Xn, Wm, UXTW #2
	adr         = 0x10000000
	jump        = 0x14000000
	jumpIf      = 0x54000000
	jumpTo      = 0xD61F0000
	ret         = 0xD65F03C0
	atImmediate = 0x39000000 // a load or store at Xn + imm12 × its size
	atRegister  = 0x38204800 // at Xn + Wm
)

var (
	withRegisters = [...]uint32{
		leadingZeros: 0x5AC01000, add: 0x0B000000, sub: 0x4B000000, mul: 0x1B007C00, and: 0x0A000000, or: 0x2A000000, xor: 0x4A000000,
		shiftLeft: 0x1AC02000, shiftRight: 0x1AC02400, shiftSigned: 0x1AC02800, rotateRight: 0x1AC02C00,
		mulHigh: 0x9BA07C00, mulHighSigned: 0x9B207C00, div: 0x1AC00800, divSigned: 0x1AC00C00, compare: 0x6B000000,
	}
	conditions = [...]uint32{
		Equal: 0, NotEqual: 1, AtLeast: 2, Below: 3, Above: 8, AtMost: 9,
		AtLeastSigned: 10, BelowSigned: 11, AboveSigned: 12, AtMostSigned: 13,
	}
	// These have the fields size and opc.
	stores = [...]uint32{Word: 2 << 30, Half: 1 << 30, Byte: 0, SignedLong: 3 << 30}
	loads  = [...]uint32{Word: 2<<30 | 1<<22, Half: 1<<30 | 1<<22, SignedHalf: 1<<30 | 3<<22, Byte: 1 << 22, SignedByte: 3 << 22}
)

func (a *machine) do(op uint32, d, n, m register) { a.emit32(op | uint32(m<<16|n<<5|d)) }

func (a *machine) moveVariable(number int, store bool) {
	op := loads[Word]
	if store {
		op = stores[Word]
	}
	a.access(op, variableRegisters[number], Place{Offset: int32(a.variables[number].Offset)}, firstFree+1)
}

// finish returns, and writes the table.
func (a *machine) finish() {
	a.emit32(ret)
	a.mark(a.table)
	for _, section := range a.sections {
		a.branch(section, nil)
	}
}

func (a *machine) setResult(n uint32) { a.into(firstFree, Const(n), firstFree) }

func complete(reference uint32, distance int) (completed uint32, ok bool) {
	width, at := 19, 5
	if reference == jump {
		width, at = 26, 0
	}
	words := distance / 4
	return reference | uint32(words&(1<<width-1))<<at, bits.Len(uint(max(words, -words))) < width
}

func (a *machine) Set(v, value *Expr) { a.into(variableRegisters[v.n], value, firstFree) }

func (a *machine) Store(to Place, value *Expr) {
	from := a.inRegister(value, firstFree)
	if to.Width == SignedLong {
		a.do(sxtw, firstFree, from, 0)
		from = firstFree
	}
	a.access(stores[to.Width], from, to, firstFree+1)
}

func (a *machine) Switch(section *Expr) {
	number := a.inRegister(section, firstFree)
	const entry = firstFree + 1
	a.refer(a.table, adr|uint32(entry))
	a.do(addWords, entry, entry, number)
	a.do(jumpTo, 0, entry, 0)
}

func (a *machine) branch(to label, condition *Expr) {
	if condition == nil {
		a.refer(to, jump)
	} else {
		a.refer(to, jumpIf|a.test(condition, firstFree))
	}
}

func (a *machine) access(op uint32, r register, p Place, free register) {
	offset, size := uint32(p.Offset), uint32(1)<<(op>>30)
	switch {
	case p.Index != nil:
		a.do(op|atRegister, r, theValue, a.inRegister(p.Index.Plus(offset), free))
	case offset%size == 0 && offset/size < 1<<12:
		a.do(op|atImmediate|offset/size<<10, r, theValue, 0)
	default:
		a.do(op|atRegister, r, theValue, a.inRegister(Const(offset), free))
	}
}

// inRegister works a value out in the free register, unless it is a variable.
func (a *machine) inRegister(e *Expr, free register) register {
	if e.op == variable {
		return variableRegisters[e.n]
	}
	if free > lastFree {
		panic("jit: an expression is too deep")
	}
	a.into(free, e, free)
	return free
}

// into works a value out in a register. It writes no variable before it has read all.
func (a *machine) into(to register, e *Expr, free register) {
	switch {
	case e.op == constant:
		a.constant(to, e.n)
	case e.op == variable:
		a.do(withRegisters[or], to, zeroRegister, variableRegisters[e.n])
	case e.op == load:
		a.access(loads[e.width], to, e.place(), free)
	case e.op == leadingZeros:
		a.do(withRegisters[e.op], to, a.inRegister(e.x, free), 0)
	case e.op >= compare:
		a.do(cset|(a.test(e, free)^1)<<12, to, 0, 0)
	case e.op == add && isSmall(e.y):
		a.do(addImm|e.y.n<<10, to, a.inRegister(e.x, free), 0)
	case e.op == sub && isSmall(e.y):
		a.do(subImm|e.y.n<<10, to, a.inRegister(e.x, free), 0)
	default:
		a.do(withRegisters[e.op], to, a.inRegister(e.x, free), a.inRegister(e.y, free+1))
		if e.op == mulHigh || e.op == mulHighSigned {
			a.do(highWord, to, to, 0)
		}
	}
}

func isSmall(e *Expr) bool { return e.op == constant && e.n < 1<<12 }

func (a *machine) constant(to register, n uint32) {
	switch low, high := n&0xFFFF, n>>16; {
	case high == 0xFFFF:
		a.do(movn|^n<<5, to, 0, 0)
	case low == 0:
		a.do(movz|highHalf|high<<5, to, 0, 0)
	default:
		if a.do(movz|low<<5, to, 0, 0); high != 0 {
			a.do(movkHigh|high<<5, to, 0, 0)
		}
	}
}

// test sets the flags, and returns the code of the condition under which e is not 0.
func (a *machine) test(e *Expr, free register) uint32 {
	switch {
	case e.op == and:
		a.do(tst, zeroRegister, a.inRegister(e.x, free), a.inRegister(e.y, free+1))
		return conditions[NotEqual]
	case e.op < compare:
		return a.test(e.Is(NotEqual, Const(0)), free)
	case isSmall(e.y):
		a.do(cmpImm|e.y.n<<10, zeroRegister, a.inRegister(e.x, free), 0)
	default:
		a.do(withRegisters[compare], zeroRegister, a.inRegister(e.x, free), a.inRegister(e.y, free+1))
	}
	return conditions[e.op-compare]
}
