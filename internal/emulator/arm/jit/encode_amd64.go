//go:build unix || windows

package jit

// The encodings are those of Intel's Software Developer's Manual, volume 2.

// A register is also the digit with which some opcodes go on in its field.
type register uint8

const (
	rax register = iota
	rcx
	rdx
	rbx
	noRegister // RSP, which is also how an address says that it has no index
	rbp
	rsi
	rdi
)

// An operand is the register base, or the memory at base + index + offset.
type operand struct {
	base, index register
	offset      int32
	memory      bool
}

func (r register) operand() operand { return operand{base: r} }

func (o operand) isRegister() bool { return !o.memory }

func inValue(index register, offset int32) operand {
	return operand{base: rbx, index: index, offset: offset, memory: true}
}

// An opcode is a byte, and bits that stand for its prefixes.
type opcode uint16

const (
	escaped opcode = 0x100 << iota // 0F
	wide                           // REX.W
	narrow                         // 66
	lowByte                        // REX, without which SIL would be DH
)

const (
	movsxd         = 0x63 | wide
	withImm32      = 0x81
	withImm8       = 0x83
	movStore       = 0x89
	movLoad        = 0x8B
	lea            = 0x8D
	pop            = 0x8F
	shiftByImm     = 0xC1
	movImm         = 0xC7
	shiftByCL      = 0xD3
	testImm        = 0xF7
	longArithmetic = 0xF7
	push           = 0xFF
	jumpTo         = 0xFF
	setIf          = 0x90 | escaped
	highestBit     = 0xBD | escaped

	// These have no operand.
	signToRDX = 0x99
	ret       = 0xC3
	jump      = 0xE9
	jumpIf    = 0x80 // after 0F
)

var (
	loads  = [...]opcode{Word: movLoad, Half: 0xB7 | escaped, SignedHalf: 0xBF | escaped, Byte: 0xB6 | escaped, SignedByte: 0xBE | escaped}
	stores = [...]opcode{Word: movStore, Half: movStore | narrow, Byte: 0x88 | lowByte, SignedLong: movStore | wide}

	conditions = [...]opcode{
		Equal: 0x4, NotEqual: 0x5, AtLeast: 0x3, Below: 0x2, Above: 0x7, AtMost: 0x6,
		AtLeastSigned: 0xD, BelowSigned: 0xC, AboveSigned: 0xF, AtMostSigned: 0xE,
	}

	arithmetic = [...]struct {
		opcode opcode   // with a second operand in a register or in memory
		digit  register // for the other forms
	}{
		add: {0x03, 0}, or: {0x0B, 1}, and: {0x23, 4}, sub: {0x2B, 5}, xor: {0x33, 6}, compare: {0x3B, 7}, mul: {opcode: 0xAF | escaped},
		rotateRight: {digit: 1}, shiftLeft: {digit: 4}, shiftRight: {digit: 5}, shiftSigned: {digit: 7},
		mulHigh: {digit: 4}, mulHighSigned: {digit: 5}, div: {digit: 6}, divSigned: {digit: 7},
	}
)

func (a *machine) emit(code ...byte) { a.parts[a.part] = append(a.parts[a.part], code...) }

// do writes an instruction that has a ModR/M byte.
func (a *machine) do(op opcode, r register, o operand) {
	if op&narrow != 0 {
		a.emit(0x66)
	}
	rex := byte(r>>3<<2 | o.index>>3<<1 | o.base>>3)
	if op&wide != 0 {
		rex |= 8
	}
	if rex != 0 || op&lowByte != 0 {
		a.emit(0x40 | rex)
	}
	if op&escaped != 0 {
		a.emit(0x0F)
	}
	short, mode := o.offset == int32(int8(o.offset)), byte(0x80)
	if o.isRegister() {
		mode = 0xC0
	} else if short {
		mode = 0x40
	}
	if fields := mode | byte(r&7<<3); o.memory && (o.index != noRegister || o.base&7 == 4) {
		a.emit(byte(op), fields|4, byte(o.index&7<<3|o.base&7))
	} else {
		a.emit(byte(op), fields|byte(o.base&7))
	}
	if o.memory && short {
		a.emit(byte(o.offset))
	} else if o.memory {
		a.emit32(uint32(o.offset))
	}
}
