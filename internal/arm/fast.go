package arm

import "math/bits"

// runOps is the fast path. It runs from the op at index i until a branch finds the
// budget of cycles spent or has no link yet, or until an op gives up. It returns
// that op and what is left of the budget.
//
// It is one long function, and calls nothing that is not inlined, so that the
// compiler can keep its variables in the host's registers.
func (c *CPU) runOps(budget cost) (*op, cost) {
	o := c.cache.entry
	r, k, f := &c.r, &c.cache, &c.flags
next:
	o = o.next
	switch o.kind {
	case giveUp:
		goto leave
	case guard:
		if c.ramHalf(o.pc)|c.ramHalf(o.pc+uint32(o.m))<<16 != o.imm {
			goto leave
		}

	case doMOV:
		r[o.d] = r[o.m] + o.imm
	case doMOVS:
		r[o.d] = f.logical(r[o.m] + o.imm)
	case doADD:
		r[o.d] = r[o.n] + r[o.m] + o.imm
	case doADDS:
		r[o.d] = f.add(r[o.n], r[o.m]+o.imm)
	case doADDShifted:
		r[o.d] = r[o.n] + r[o.m]<<(o.imm&31)
	case doADC:
		r[o.d] = r[o.n] + r[o.m] + o.imm + f.carry()
	case doADCS:
		r[o.d], *f = addWithCarry(r[o.n], r[o.m]+o.imm, f.carry())
	case doSUB:
		r[o.d] = r[o.n] - r[o.m] - o.imm
	case doSUBS:
		r[o.d] = f.subtract(r[o.n], r[o.m]+o.imm)
	case doSBC:
		r[o.d] = r[o.n] + ^(r[o.m] + o.imm) + f.carry()
	case doSBCS:
		r[o.d], *f = addWithCarry(r[o.n], ^(r[o.m] + o.imm), f.carry())
	case doRSB:
		r[o.d] = r[o.m] + o.imm - r[o.n]
	case doRSBS:
		r[o.d] = f.subtract(r[o.m]+o.imm, r[o.n])
	case doAND:
		r[o.d] = r[o.n] & (r[o.m] + o.imm)
	case doANDS:
		r[o.d] = f.logical(r[o.n] & (r[o.m] + o.imm))
	case doBIC:
		r[o.d] = r[o.n] &^ (r[o.m] + o.imm)
	case doBICS:
		r[o.d] = f.logical(r[o.n] &^ (r[o.m] + o.imm))
	case doORR:
		r[o.d] = r[o.n] | (r[o.m] + o.imm)
	case doORRS:
		r[o.d] = f.logical(r[o.n] | (r[o.m] + o.imm))
	case doEOR:
		r[o.d] = r[o.n] ^ (r[o.m] + o.imm)
	case doEORS:
		r[o.d] = f.logical(r[o.n] ^ (r[o.m] + o.imm))
	case doORN:
		r[o.d] = r[o.n] | ^(r[o.m] + o.imm)
	case setNZ:
		f.nz = nzOf(r[o.d])
	case setCarry:
		f.c = o.imm != 0

	case doLSL:
		r[o.d] = r[o.m] << (o.imm & 31)
	case doLSLS:
		r[o.d] = f.shiftLeft(r[o.m], o.imm)
	case doLSR:
		r[o.d] = r[o.m] >> (o.imm & 31)
	case doLSRS:
		r[o.d] = f.shiftRight(int64(r[o.m]), o.imm)
	case doASR:
		r[o.d] = uint32(int32(r[o.m]) >> (o.imm & 31))
	case doASRS:
		r[o.d] = f.shiftRight(whole(r[o.m]), o.imm)
	case doROR:
		r[o.d] = bits.RotateLeft32(r[o.m], -int(o.imm))
	case doLSLReg, doLSRReg, doASRReg:
		x, amount := r[o.n], min(r[o.m]&0xFF, 33)
		before := *f
		switch {
		case amount == 0:
			r[o.d] = f.logical(x)
		case o.kind == doLSLReg:
			r[o.d] = f.shiftLeft(x, amount)
		case o.kind == doLSRReg:
			r[o.d] = f.shiftRight(int64(x), amount)
		default:
			r[o.d] = f.shiftRight(whole(x), amount)
		}
		if o.imm == 0 {
			*f = before
		}

	case doMULS:
		r[o.d] = f.logical(r[o.n] * r[o.m])
	case doMLA:
		r[o.d] = r[uint8(o.imm)] + r[o.n]*r[o.m]
	case doMLS:
		r[o.d] = r[uint8(o.imm)] - r[o.n]*r[o.m]
	case doUMULL:
		product := uint64(r[o.n]) * uint64(r[o.m])
		r[o.d], r[uint8(o.imm)] = uint32(product), uint32(product>>32)
	case doSMULL:
		product := whole(r[o.n]) * whole(r[o.m])
		r[o.d], r[uint8(o.imm)] = uint32(product), uint32(product>>32)
	case doUDIV: // exact in float64, and an integer division would tie up two host registers
		if r[o.m] == 0 {
			goto leave
		}
		r[o.d] = uint32(int64(float64(r[o.n]) / float64(r[o.m])))
	case doSDIV:
		if r[o.m] == 0 {
			goto leave
		}
		r[o.d] = uint32(int64(float64(int32(r[o.n])) / float64(int32(r[o.m]))))

	case doUBFX:
		r[o.d] = r[o.n] >> (o.m & 31) & o.imm
	case doSBFX:
		r[o.d] = uint32(int32(r[o.n]<<(o.m&31)) >> (o.imm & 31))
	case doBFI:
		r[o.d] = merge(r[o.d], r[o.n]<<(o.m&31), o.imm)
	case doCLZ:
		r[o.d] = uint32(bits.LeadingZeros32(r[o.m]))
	case doREV:
		r[o.d] = bits.ReverseBytes32(r[o.m])

	case doLDRImm:
		if addr := r[o.n] + o.imm; k.inRAM(addr, 4) {
			r[o.d] = c.ramWord(addr)
		} else if k.inFlash(addr, 4) {
			r[o.d] = c.flashWord(addr)
		} else {
			goto leave
		}
	case doLDR:
		if addr := r[o.n] + r[o.m]; k.inRAM(addr, 4) {
			r[o.d] = c.ramWord(addr)
		} else if k.inFlash(addr, 4) {
			r[o.d] = c.flashWord(addr)
		} else {
			goto leave
		}
	case doLDRH:
		if addr := r[o.n] + r[o.m] + o.imm; k.inRAM(addr, 2) {
			r[o.d] = c.ramHalf(addr)
		} else if k.inFlash(addr, 2) {
			r[o.d] = c.flashHalf(addr)
		} else {
			goto leave
		}
	case doLDRSH:
		if addr := r[o.n] + r[o.m] + o.imm; k.inRAM(addr, 2) {
			r[o.d] = signExtend(c.ramHalf(addr), 16)
		} else if k.inFlash(addr, 2) {
			r[o.d] = signExtend(c.flashHalf(addr), 16)
		} else {
			goto leave
		}
	case doLDRB:
		if addr := r[o.n] + r[o.m] + o.imm; k.inRAM(addr, 1) {
			r[o.d] = uint32(c.ram[addr%maxRAM])
		} else if k.inFlash(addr, 1) {
			r[o.d] = uint32(c.flash[addr%maxFlash])
		} else {
			goto leave
		}
	case doLDRSB:
		if addr := r[o.n] + r[o.m] + o.imm; k.inRAM(addr, 1) {
			r[o.d] = uint32(int8(c.ram[addr%maxRAM]))
		} else if k.inFlash(addr, 1) {
			r[o.d] = uint32(int8(c.flash[addr%maxFlash]))
		} else {
			goto leave
		}
	case doSTRImm:
		addr := r[o.n] + o.imm
		if !k.inRAM(addr, 4) {
			goto leave
		}
		c.setRAMWord(addr, r[o.d])
	case doSTR:
		addr := r[o.n] + r[o.m]
		if !k.inRAM(addr, 4) {
			goto leave
		}
		c.setRAMWord(addr, r[o.d])
	case doSTRH:
		addr := r[o.n] + r[o.m] + o.imm
		if !k.inRAM(addr, 2) {
			goto leave
		}
		c.setRAMHalf(addr, r[o.d])
	case doSTRB:
		addr := r[o.n] + r[o.m] + o.imm
		if !k.inRAM(addr, 1) {
			goto leave
		}
		c.ram[addr%maxRAM] = byte(r[o.d])
	case doLDM:
		addr := r[o.n]
		end := addr + uint32(o.m)
		if !k.inRAM(addr, 4) || !k.inRAM(end-4, 4) {
			goto leave
		}
		c.loadList(o, addr, end)
		r[o.d] = end
	case doSTM:
		addr := r[o.n]
		end := addr + uint32(o.m)
		if !k.inRAM(addr, 4) || !k.inRAM(end-4, 4) {
			goto leave
		}
		c.storeList(o, addr, end)
		r[o.d] = end
	case doSTMDB:
		end := r[o.n]
		addr := end - uint32(o.m)
		if !k.inRAM(addr, 4) || !k.inRAM(end-4, 4) {
			goto leave
		}
		c.storeList(o, addr, end)
		r[o.d] = addr

	case doCPSID:
		if !c.privileged() {
			goto leave
		}
		c.primask = true
	case doCPSIE:
		if !c.privileged() || c.nvic.waiting() {
			goto leave
		}
		c.primask = false
	case doMRSPrimask:
		r[o.d] = bitOf(c.primask && c.privileged())

	case doPOPPC:
		addr := r[o.n]
		end := addr + uint32(o.m)
		if to := k.find(c.ramWord(end)); o.mayGo(to, budget) && k.inRAM(addr, 4) && k.inRAM(end, 4) {
			c.loadList(o, addr, end)
			r[o.d] = end + 4
			o, budget = to, budget-o.cost
			goto next
		}
	case doBX:
		if to := k.find(r[o.m] | o.imm); o.mayGo(to, budget) {
			o, budget = to, budget-o.cost
			goto next
		}
	case doBLX:
		if to := k.find(r[o.m]); o.mayGo(to, budget) {
			r[LR] = o.imm
			o, budget = to, budget-o.cost
			goto next
		}
	case doTBB:
		addr := o.imm + r[o.m]
		if to := k.find(o.imm + 2*uint32(c.flash[addr%maxFlash]) + 1); o.mayGo(to, budget) && k.inFlash(addr, 1) {
			o, budget = to, budget-o.cost
			goto next
		}
	case doTBH:
		addr := o.imm + 2*r[o.m]
		if to := k.find(o.imm + 2*c.flashHalf(addr) + 1); o.mayGo(to, budget) && k.inFlash(addr, 2) {
			o, budget = to, budget-o.cost
			goto next
		}

	case doB:
		goto taken
	case doBL:
		r[LR] = o.imm
		goto taken
	case doBEQ:
		if f.zero() {
			goto taken
		}
	case doBNE:
		if !f.zero() {
			goto taken
		}
	case doBCS:
		if f.c {
			goto taken
		}
	case doBCC:
		if !f.c {
			goto taken
		}
	case doBIf:
		if o.imm>>(f.nzcv()&15)&1 != 0 {
			goto taken
		}
	case doCBZ:
		if r[o.n] == 0 {
			goto taken
		}
	case doCBNZ:
		if r[o.n] != 0 {
			goto taken
		}
	case countdown:
		if !f.zero() {
			goto leave
		}

	case cmpBEQ:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); x == y {
			goto taken
		}
	case cmpBNE:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); x != y {
			goto taken
		}
	case cmpBCS:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); x >= y {
			goto taken
		}
	case cmpBCC:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); x < y {
			goto taken
		}
	case cmpBHI:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); x > y {
			goto taken
		}
	case cmpBLS:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); x <= y {
			goto taken
		}
	case cmpBGE:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); int32(x) >= int32(y) {
			goto taken
		}
	case cmpBLT:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); int32(x) < int32(y) {
			goto taken
		}
	case cmpBGT:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); int32(x) > int32(y) {
			goto taken
		}
	case cmpBLE:
		x, y := r[o.n], r[o.m]+o.imm
		if f.subtract(x, y); int32(x) <= int32(y) {
			goto taken
		}
	default:
		goto leave
	}
	goto next

taken:
	if !o.mayGo(o.link, budget) {
		goto leave
	}
	o, budget = o.link, budget-o.cost
	goto next
leave:
	return o, budget - o.cost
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

func (c *CPU) loadList(o *op, addr, end uint32) {
	for list := registerList(o.imm) | ninthIsLR; addr != end; addr, list = addr+4, list>>4 {
		c.r[list&15] = c.ramWord(addr)
	}
}

func (c *CPU) storeList(o *op, addr, end uint32) {
	for list := registerList(o.imm) | ninthIsLR; addr != end; addr, list = addr+4, list>>4 {
		c.setRAMWord(addr, c.r[list&15])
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
