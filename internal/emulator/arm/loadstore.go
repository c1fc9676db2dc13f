package arm

import "math/bits"

var accessSizes = [mnemonicCount]uint32{
	opLDR: 4, opLDRH: 2, opLDRSH: 2, opLDRB: 1, opLDRSB: 1, opSTR: 4, opSTRH: 2, opSTRB: 1, opLDRD: 4, opSTRD: 4,
}

func (c *CPU) executeLoadStore(in *instruction) {
	if in.mnemonic >= opLDM && in.mnemonic <= opSTMDB {
		c.transferMultiple(in)
		return
	}
	addr, updated := c.address(in)
	value := c.r[in.d]
	switch size := accessSizes[in.mnemonic]; in.mnemonic {
	case opLDR, opLDRH, opLDRB:
		value = c.loadUnaligned(addr, size)
	case opLDRSH, opLDRSB:
		value = signExtend(c.loadUnaligned(addr, size), 8*size)
	case opSTR, opSTRH, opSTRB:
		c.storeUnaligned(addr, size, value)
	case opLDRD:
		value, c.r[in.a] = c.load(addr, 4), c.load(addr+4, 4)
	case opSTRD:
		c.store(addr, 4, value)
		c.store(addr+4, 4, c.r[in.a])
	case opLDREX:
		value, c.exclusive = c.load(addr, uint32(in.width/8)), true
	case opSTREX:
		if c.exclusive {
			c.store(addr, uint32(in.width/8), value)
		}
		c.r[in.a], c.exclusive = bitOf(!c.exclusive), false
	}
	c.r[in.d] = value
	if in.wback {
		c.r[in.n] = updated
	}
	if in.mnemonic == opLDR && in.d == PC {
		c.branchOrReturn(value)
	}
}

// address returns where a load or store goes, and what writeback would leave in Rn.
func (c *CPU) address(in *instruction) (addr, updated uint32) {
	offset, _ := c.operand(in)
	base := c.r[in.n]
	if in.post {
		return base, base + offset
	}
	return base + offset, base + offset
}

func (c *CPU) transferMultiple(in *instruction) {
	size := 4 * uint32(bits.OnesCount32(in.imm))
	addr, updated := c.r[in.n], c.r[in.n]+size
	if in.mnemonic == opLDMDB || in.mnemonic == opSTMDB {
		addr, updated = addr-size, addr-size
	}
	load := in.mnemonic == opLDM || in.mnemonic == opLDMDB
	for list := in.imm; list != 0; list &= list - 1 {
		if i := bits.TrailingZeros32(list); load {
			c.r[i] = c.load(addr, 4)
		} else {
			c.store(addr, 4, c.r[i])
		}
		addr += 4
	}
	if in.wback {
		c.r[in.n] = updated
	}
	if load && word(in.imm).has(PC) {
		c.branchOrReturn(c.r[PC])
	}
}
