package arm

import "math/bits"

// These tell the observer what an instruction is about to do, and report whether a memo can say it.

func (o *observer) follow(in *instruction) bool {
	c := o.cpu
	if cond := c.it.condition(); c.it.active() {
		if !o.test(cond) {
			return false
		} else if !c.flags.satisfy(cond) {
			return true
		}
	}
	switch op := in.mnemonic; {
	case op == opUDF:
		return false
	case op <= opUMULL || op == opSDIV || op == opUDIV:
		return o.compute(in)
	case op >= opLDR && op <= opSTRD:
		return o.transfer(in)
	case op >= opLDM && op <= opSTMDB:
		return o.transferMultiple(in)
	case op >= opB && op <= opTBH:
		return o.branch(in)
	default:
		return op == opNOP || op == opIT
	}
}

func (o *observer) compute(in *instruction) bool {
	op, from := in.mnemonic, origin(none)
	if (op == opADC || op == opSBC || in.shift == rrx) && !o.allSet {
		return false
	}
	switch {
	case op == opORR && in.n == none && in.amount == 0 && in.d != SP && in.d != PC:
		from = o.origins[in.m]
	case op == opMOVT || op == opBFI:
		o.use(in.d, in.n)
	case op == opSMULL || op == opUMULL:
		o.use(in.n, in.m)
		o.set(in.a, none)
	default:
		o.use(in.n, in.m, in.a)
	}
	o.set(in.d, from)
	if in.setflags {
		o.nz, o.nzSet, o.allSet = from, true, o.allSet || op >= opADD && op <= opRSB
	}
	return true
}

func (o *observer) branch(in *instruction) bool {
	c := o.cpu
	o.use(in.n, in.m)
	if in.mnemonic == opBL || in.mnemonic == opBLX {
		o.set(LR, none)
	}
	switch in.mnemonic {
	case opBX:
		return c.r[in.m] < excReturnSpace
	case opTBB, opTBH:
		size := 1 + uint32(in.mnemonic-opTBB)
		return in.n == PC && in.m != PC && o.load(none, c.pc+4+size*c.r[in.m], size)
	}
	return o.test(in.cond)
}

func (o *observer) transfer(in *instruction) (ok bool) {
	if in.n == PC || in.m == PC {
		return false
	}
	o.use(in.n, in.m)
	addr, _ := o.cpu.address(in)
	size := accessSizes[in.mnemonic]
	switch op := in.mnemonic; {
	case op == opLDRD:
		ok = o.load(in.a, addr+4, 4) && o.load(in.d, addr, 4)
	case op == opSTRD:
		ok = o.store(in.d, addr, 4) && o.store(in.a, addr+4, 4)
	case op < opSTR:
		ok = o.load(in.d, addr, size)
	default:
		ok = o.store(in.d, addr, size)
	}
	if in.wback {
		o.set(in.n, none)
	}
	return ok
}

func (o *observer) transferMultiple(in *instruction) bool {
	o.use(in.n)
	addr := o.cpu.r[in.n]
	if in.mnemonic == opLDMDB || in.mnemonic == opSTMDB {
		addr -= 4 * uint32(bits.OnesCount32(in.imm))
	}
	transfer := o.store
	if in.mnemonic == opLDM || in.mnemonic == opLDMDB {
		transfer = o.load
	}
	for list := in.imm; list != 0; list, addr = list&(list-1), addr+4 {
		if !transfer(uint8(bits.TrailingZeros32(list)), addr, 4) {
			return false
		}
	}
	if in.wback {
		o.set(in.n, none)
	}
	return in.n != PC
}

func (o *observer) load(register uint8, addr, size uint32) bool {
	c, from := o.cpu, origin(none)
	switch k := &c.cache; {
	case k.inFlash(addr, 1) && k.inFlash(addr+size-1, 1):
		k.dependOn(addr, size)
	case k.inRAM(addr, 4) && size == 4:
		from = o.read(addr).origin
	case !k.inRAM(addr, 1) || !k.inRAM(addr+size-1, 1):
		return false
	default:
		o.dependOn(o.read(addr + size - 1).origin)
		o.dependOn(o.read(addr).origin)
	}
	o.set(register, from)
	return register != PC || addr%4 == 0 && c.load(addr, 4) < excReturnSpace
}

func (o *observer) store(register uint8, addr, size uint32) bool {
	if !o.cpu.cache.inRAM(addr, size) {
		return false
	}
	w, from := o.word(addr), o.origins[register]
	if size < 4 { // a memo writes whole words
		o.dependOn(o.read(addr).origin)
		o.dependOn(from)
		from = none
	}
	if !w.touched {
		o.touched = append(o.touched, addr)
	}
	*w = observedWord{touched: true, written: true, origin: from}
	return true
}
