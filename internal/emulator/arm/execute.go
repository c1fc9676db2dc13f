package arm

import "math/bits"

// step executes one instruction. It is the definition of what each one does.
func (c *CPU) step() {
	in, why := c.fetchNext()
	if in == nil {
		c.fault(why, c.pc)
		return
	}
	if in.hasHook {
		c.callHook()
	}
	c.r[PC], c.next = c.pc+4, c.pc+uint32(in.size)
	it := c.it
	c.it = it.advance()
	if it.active() && !c.flags.satisfy(it.condition()) {
		c.cycles += skipCycles
	} else {
		c.execute(in)
		c.cycles += uint64(in.cycles)
	}
	c.r[SP] &^= 3
	c.retire()
}

// retire moves on from an instruction, unless it has faulted.
func (c *CPU) retire() {
	if c.err == nil {
		c.pc = c.next
		c.instructions++
	}
}

// execute relies on the order in which the mnemonics are declared.
func (c *CPU) execute(in *instruction) {
	switch op := in.mnemonic; {
	case op == opUDF:
		c.fault(Undefined, c.pc)
	case op <= opShift:
		c.executeDataProcessing(in)
	case op <= opCLZ:
		c.r[in.d] = c.rearrangeBits(in)
	case op <= opUDIV:
		c.executeMultiply(in)
	case op <= opSMLSLD:
		c.executeDSP(in)
	case op <= opSTREX:
		c.executeLoadStore(in)
	case op <= opTBH:
		c.executeBranch(in)
	case op <= opBKPT:
		c.executeSystem(in)
	default:
		c.executeFloat(in)
	}
}

// operand returns an instruction's second operand, and the carry out of making it.
func (c *CPU) operand(in *instruction) (value, carry uint32) {
	switch {
	case in.m != none:
		return shiftWithCarry(c.r[in.m], in.shift, uint32(in.amount), c.flags.carry())
	case in.rotated:
		return in.imm, in.imm >> 31
	default:
		return in.imm, c.flags.carry()
	}
}

func (c *CPU) executeDataProcessing(in *instruction) {
	x := c.r[in.n]
	y, carry := c.operand(in)
	f := c.flags
	f.c = carry != 0
	var result uint32
	switch in.mnemonic {
	case opAND:
		result = x & y
	case opBIC:
		result = x &^ y
	case opORR:
		result = x | y
	case opORN:
		result = x | ^y
	case opEOR:
		result = x ^ y
	case opADD:
		result, f = addWithCarry(x, y, 0)
	case opADC:
		result, f = addWithCarry(x, y, c.flags.carry())
	case opSUB:
		result, f = addWithCarry(x, ^y, 1)
	case opSBC:
		result, f = addWithCarry(x, ^y, c.flags.carry())
	case opRSB:
		result, f = addWithCarry(^x, y, 1)
	case opShift:
		result, carry = shiftWithCarry(x, in.shift, y&0xFF, carry)
		f.c = carry != 0
	}
	if in.setflags {
		f.nz = nzOf(result)
		c.flags = f
	}
	switch in.d {
	case none:
	case PC:
		c.branch(result &^ 1)
	default:
		c.r[in.d] = result
	}
}

func (c *CPU) rearrangeBits(in *instruction) uint32 {
	x, lsb, width := c.r[in.n], in.amount, uint32(in.width)
	y, _ := c.operand(in)
	switch in.mnemonic {
	case opMOVT:
		return y<<16 | c.r[in.d]&0xFFFF
	case opBFI:
		return merge(c.r[in.d], x<<lsb, ones(width)<<lsb)
	case opSBFX:
		return signExtend(x>>lsb, width)
	case opUBFX:
		return x >> lsb & ones(width)
	case opSXTAB:
		return x + signExtend(y, 8)
	case opSXTAH:
		return x + signExtend(y, 16)
	case opUXTAB:
		return x + y&0xFF
	case opUXTAH:
		return x + y&0xFFFF
	case opREV:
		return bits.ReverseBytes32(y)
	case opREV16:
		return bits.RotateLeft32(bits.ReverseBytes32(y), 16)
	case opREVSH:
		return signExtend(bits.ReverseBytes32(y)>>16, 16)
	case opRBIT:
		return bits.Reverse32(y)
	default: // CLZ
		return uint32(bits.LeadingZeros32(y))
	}
}

func (c *CPU) executeMultiply(in *instruction) {
	x, y := c.r[in.n], c.r[in.m]
	signedProduct, unsignedProduct := int64(int32(x))*int64(int32(y)), uint64(x)*uint64(y)
	switch in.mnemonic {
	case opMLA:
		c.r[in.d] = c.r[in.a] + x*y
		if in.setflags {
			c.flags.nz = nzOf(c.r[in.d])
		}
	case opMLS:
		c.r[in.d] = c.r[in.a] - x*y
	case opSMULL:
		c.setLong(in, uint64(signedProduct))
	case opUMULL:
		c.setLong(in, unsignedProduct)
	case opSMLAL:
		c.setLong(in, c.long(in)+uint64(signedProduct))
	case opUMLAL:
		c.setLong(in, c.long(in)+unsignedProduct)
	case opUMAAL:
		c.setLong(in, uint64(c.r[in.d])+uint64(c.r[in.a])+unsignedProduct)
	case opSDIV, opUDIV:
		c.r[in.d] = c.divide(in.mnemonic, x, y)
	}
}

// long returns RdHi:RdLo.
func (c *CPU) long(in *instruction) uint64 { return uint64(c.r[in.a])<<32 | uint64(c.r[in.d]) }

func (c *CPU) setLong(in *instruction, value uint64) {
	c.r[in.d], c.r[in.a] = uint32(value), uint32(value>>32)
}

func (c *CPU) divide(op mnemonic, x, y uint32) uint32 {
	switch {
	case y == 0:
		if c.scb.ccr&ccrDIV0TRP != 0 {
			c.fault(DivideByZero, c.pc)
		}
		return 0
	case op == opSDIV:
		return uint32(int32(x) / int32(y))
	default:
		return x / y
	}
}

func (c *CPU) executeBranch(in *instruction) {
	switch in.mnemonic {
	case opB:
		if c.flags.satisfy(in.cond) {
			c.branch(in.imm)
		}
	case opBL:
		c.r[LR] = c.next | 1
		c.branch(in.imm)
	case opBX:
		c.branchOrReturn(c.r[in.m])
	case opBLX:
		target := c.r[in.m]
		c.r[LR] = c.next | 1
		c.branchToThumb(target)
	case opCBZ, opCBNZ:
		if (c.r[in.n] == 0) == (in.mnemonic == opCBZ) {
			c.branch(in.imm)
		}
	case opTBB:
		c.branch(c.r[PC] + 2*c.load(c.r[in.n]+c.r[in.m], 1))
	case opTBH:
		c.branch(c.r[PC] + 2*c.loadUnaligned(c.r[in.n]+2*c.r[in.m], 2))
	}
}

func (c *CPU) branch(target uint32) {
	c.next = target
	c.cycles += refillCycles
}

// branchToThumb is BLXWritePC: bit 0 of the target names the only instruction set there is.
func (c *CPU) branchToThumb(target uint32) {
	if target&1 == 0 {
		c.fault(NotThumb, target)
	}
	c.branch(target &^ 1)
}

// branchOrReturn is BXWritePC: in a handler, the highest addresses are EXC_RETURN values.
func (c *CPU) branchOrReturn(target uint32) {
	if c.ipsr != 0 && target >= excReturnSpace {
		c.returnFromException(target)
	} else {
		c.branchToThumb(target)
	}
}
