package arm

import "math/bits"

// The commonest ops are methods, so that pairs can be made of them. Those that can
// give up report whether they ran. All must stay small enough to be inlined.

func (c *CPU) mov(o *op)  { c.r[o.d] = c.r[o.m] + o.imm }
func (c *CPU) movs(o *op) { c.r[o.d] = c.flags.logical(c.r[o.m] + o.imm) }
func (c *CPU) add(o *op)  { c.r[o.d] = c.r[o.n] + c.r[o.m] + o.imm }
func (c *CPU) adds(o *op) { c.r[o.d] = c.flags.add(c.r[o.n], c.r[o.m]+o.imm) }
func (c *CPU) subs(o *op) { c.r[o.d] = c.flags.subtract(c.r[o.n], c.r[o.m]+o.imm) }
func (c *CPU) lsl(o *op)  { c.r[o.d] = c.r[o.m] << (o.imm & 31) }
func (c *CPU) lsls(o *op) { c.r[o.d] = c.flags.shiftLeft(c.r[o.m], o.imm) }
func (c *CPU) lsrs(o *op) { c.r[o.d] = c.flags.shiftRight(int64(c.r[o.m]), o.imm) }
func (c *CPU) ands(o *op) { c.r[o.d] = c.flags.logical(c.r[o.n] & (c.r[o.m] + o.imm)) }
func (c *CPU) mls(o *op)  { c.r[o.d] = c.r[uint8(o.imm)] - c.r[o.n]*c.r[o.m] }

func (c *CPU) cmp(o *op) (x, y uint32) {
	x, y = c.r[o.n], c.r[o.m]+o.imm
	c.flags.subtract(x, y)
	return x, y
}

func (c *CPU) ldrRAM(o *op) bool {
	addr := c.r[o.n] + o.imm
	if !c.cache.inRAM(addr, 4) {
		return false
	}
	c.r[o.d] = c.ramWord(addr)
	return true
}

func (c *CPU) ldrFlash(o *op) bool {
	addr := c.r[o.n] + o.imm
	if !c.cache.inFlash(addr, 4) {
		return false
	}
	c.r[o.d] = c.flashWord(addr)
	return true
}

func (c *CPU) str(o *op) bool {
	addr := c.r[o.n] + o.imm
	if !c.cache.inRAM(addr, 4) {
		return false
	}
	c.setRAMWord(addr, c.r[o.d])
	return true
}

// mayGo reports whether a branch can go straight on to another trace.
func (o *op) mayGo(to *op, budget cost) bool { return to != nil && budget >= o.cost }

func (k *cache) inRAM(addr, size uint32) bool   { return addr&k.outsideRAM[size] == RAMBase }
func (k *cache) inFlash(addr, size uint32) bool { return addr&k.outsideFlash[size] == 0 }

// These take any address, and mask it so that the compiler needs no bounds check.

func (c *CPU) ramWord(addr uint32) uint32   { return le.Uint32(c.ram[addr&(maxRAM-4):][:4]) }
func (c *CPU) ramHalf(addr uint32) uint32   { return uint32(le.Uint16(c.ram[addr&(maxRAM-2):][:2])) }
func (c *CPU) flashWord(addr uint32) uint32 { return le.Uint32(c.flash[addr&(maxFlash-4):][:4]) }
func (c *CPU) flashHalf(addr uint32) uint32 {
	return uint32(le.Uint16(c.flash[addr&(maxFlash-2):][:2]))
}

func (c *CPU) setRAMWord(addr, value uint32) { le.PutUint32(c.ram[addr&(maxRAM-4):][:4], value) }
func (c *CPU) setRAMHalf(addr, value uint32) {
	le.PutUint16(c.ram[addr&(maxRAM-2):][:2], uint16(value))
}

func (c *CPU) loadList(o *op, addr uint32) {
	for list := o.imm; list != 0; addr, list = addr+4, list&(list-1) {
		c.r[uint8(bits.TrailingZeros32(list))] = c.ramWord(addr)
	}
}

func (c *CPU) storeList(o *op, addr uint32) {
	for list := o.imm; list != 0; addr, list = addr+4, list&(list-1) {
		c.setRAMWord(addr, c.r[uint8(bits.TrailingZeros32(list))])
	}
}

// These return a result and set the flags by it, as addWithCarry and shiftWithCarry
// would, but in fewer steps.

func (f *flags) logical(result uint32) uint32 {
	f.nz = nzOf(result)
	return result
}

func (f *flags) add(x, y uint32) uint32 {
	sum := x + y
	f.c, f.vx, f.vy = sum < y, sum, y
	return f.logical(sum)
}

func (f *flags) addCarry(x, y uint32) uint32 {
	wide := uint64(x) + uint64(y) + uint64(f.carry())
	sum := uint32(wide)
	f.nz, f.c, f.vx, f.vy = int64(int32(sum)), wide>>32 != 0, (x^sum)&(y^sum)&signBit, 1
	return sum
}

func (f *flags) subtract(x, y uint32) uint32 {
	f.c, f.vx, f.vy = x >= y, x, y
	return f.logical(x - y)
}

// shiftLeft takes an amount from 1 to 33.
func (f *flags) shiftLeft(x, amount uint32) uint32 {
	wide := uint64(x) << (amount & 63)
	f.c = wide&(1<<32) != 0
	return f.logical(uint32(wide))
}

// shiftRight takes x widened with or without its sign, and an amount from 1 to 33.
func (f *flags) shiftRight(x int64, amount uint32) uint32 {
	x >>= (amount - 1) & 63
	f.c = x&1 != 0
	return f.logical(uint32(x >> 1))
}
