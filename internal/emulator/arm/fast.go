package arm

import "math/bits"

// runOps is the fast path. It runs the ops after entry until a branch finds the budget
// spent or has no link yet, or until an op gives up. It returns that op and what is
// left of the budget. A case that steps to o.next is a pair: see fuse.go.
//
// Its shape is for the compiler. Nothing is called that is not inlined, so the few
// variables stay in the host's registers, and with goto in place of a loop each
// case jumps straight to the next dispatch. It must not grow much: Go inlines almost
// nothing into a function that "go build -gcflags=-m=2" calls big.
func (c *CPU) runOps(budget cost) (*op, cost) {
	o := c.entry
	r, k, f := &c.r, &c.cache, &c.flags
next:
	o = o.next
	switch o.kind {
	case giveUp, hook, compiled, lastKind:
		goto leave
	case guard:
		if c.ramHalf(o.pc)|c.ramHalf(o.pc+uint32(o.m))<<16 != o.imm {
			goto leave
		}

	case doMOV:
		c.mov(o)
	case doMOVS:
		c.movs(o)
	case doADD:
		c.add(o)
	case doADDS:
		c.adds(o)
	case doADDShifted:
		r[o.d] = r[o.n] + r[o.m]<<(o.imm&31)
	case doADCS:
		r[o.d] = f.addCarry(r[o.n], r[o.m]+o.imm)
	case doSUB:
		r[o.d] = r[o.n] - r[o.m] - o.imm
	case doSUBS:
		c.subs(o)
	case doSBCS:
		r[o.d] = f.addCarry(r[o.n], ^(r[o.m] + o.imm))
	case doRSB:
		r[o.d] = r[o.m] + o.imm - r[o.n]
	case doRSBS:
		r[o.d] = f.subtract(r[o.m]+o.imm, r[o.n])
	case doAND:
		r[o.d] = r[o.n] & (r[o.m] + o.imm)
	case doANDS:
		c.ands(o)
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
	case doADC:
		r[o.d] = r[o.n] + r[o.m] + o.imm + f.carry()
	case doSBC:
		r[o.d] = r[o.n] + ^(r[o.m] + o.imm) + f.carry()
	case setNZ:
		f.nz = nzOf(r[o.d])
	case setCarry:
		f.c = o.imm != 0

	case doLSL:
		c.lsl(o)
	case doLSLS:
		c.lsls(o)
	case doLSR:
		r[o.d] = r[o.m] >> (o.imm & 31)
	case doLSRS:
		c.lsrs(o)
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
		c.mls(o)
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

	case movsLDR:
		c.movs(o)
		o = o.next
		fallthrough
	case doLDRImm:
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
	case lslLDR:
		c.lsl(o)
		o = o.next
		fallthrough
	case doLDR:
		if addr := r[o.n] + r[o.m]; k.inRAM(addr, 4) {
			r[o.d] = c.ramWord(addr)
		} else if k.inFlash(addr, 4) {
			r[o.d] = c.flashWord(addr)
		} else {
			goto leave
		}
	case addLDRH:
		c.add(o)
		o = o.next
		fallthrough
	case doLDRH:
		if addr := r[o.n] + r[o.m] + o.imm; k.inRAM(addr, 2) {
			r[o.d] = c.ramHalf(addr)
		} else if k.inFlash(addr, 2) {
			r[o.d] = c.flashHalf(addr)
		} else if c.splits(addr, 2) && k.inFlash(addr, 1) && k.inFlash(addr+1, 1) && budget >= splitCycles*oneCycle {
			// MicroPython reads the hashes of its strings like this.
			r[o.d] = uint32(c.flash[addr%maxFlash]) | uint32(c.flash[(addr+1)%maxFlash])<<8
			budget -= splitCycles * oneCycle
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
	case addsSTR:
		c.adds(o)
		o = o.next
		fallthrough
	case doSTRImm:
		if !c.str(o) {
			goto leave
		}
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
		c.loadList(o, addr)
		r[o.d] = end
	case doSTM:
		addr := r[o.n]
		end := addr + uint32(o.m)
		if !k.inRAM(addr, 4) || !k.inRAM(end-4, 4) {
			goto leave
		}
		c.storeList(o, addr)
		r[o.d] = end
	case doSTMDB:
		end := r[o.n]
		addr := end - uint32(o.m)
		if !k.inRAM(addr, 4) || !k.inRAM(end-4, 4) {
			goto leave
		}
		c.storeList(o, addr)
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

	case movMOV:
		c.mov(o)
		o = o.next
		c.mov(o)
	case movLDR:
		c.mov(o)
		o = o.next
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
	case movBL:
		c.mov(o)
		o = o.next
		r[LR] = o.imm
		goto taken
	case movsMOV:
		c.movs(o)
		o = o.next
		c.mov(o)
	case movsMOVS:
		c.movs(o)
		o = o.next
		c.movs(o)
	case lslsLSLS:
		c.lsls(o)
		o = o.next
		c.lsls(o)
	case addsLDR:
		c.adds(o)
		o = o.next
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
	case ldrLDR:
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
		o = o.next
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
	case ldrADD:
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
		o = o.next
		c.add(o)
	case ldrADDS:
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
		o = o.next
		c.adds(o)
	case addsADCS:
		c.adds(o)
		o = o.next
		r[o.d] = f.addCarry(r[o.n], r[o.m]+o.imm)
	case subsSBCS:
		c.subs(o)
		o = o.next
		r[o.d] = f.addCarry(r[o.n], ^(r[o.m] + o.imm))
	case movsSUBS:
		c.movs(o)
		o = o.next
		c.subs(o)
	case movsLSLS:
		c.movs(o)
		o = o.next
		c.lsls(o)
	case lslsADDS:
		c.lsls(o)
		o = o.next
		c.adds(o)
	case addsCmpBNE:
		c.adds(o)
		o = o.next
		if x, y := c.cmp(o); x != y {
			goto taken
		}

	case doPOPPC:
		addr := r[o.n]
		end := addr + uint32(o.m)
		if to := k.find(c.ramWord(end)); o.mayGo(to, budget) && k.inRAM(addr, 4) && k.inRAM(end, 4) {
			c.loadList(o, addr)
			r[o.d] = end + 4
			o, budget = to, budget-o.cost
			goto enter
		}
	case doBX:
		if to := k.find(r[o.m] | o.imm); o.mayGo(to, budget) {
			o, budget = to, budget-o.cost
			goto enter
		}
	case doBLX:
		if to := k.find(r[o.m]); o.mayGo(to, budget) {
			r[LR] = o.imm
			o, budget = to, budget-o.cost
			goto enter
		}
	case doTBB:
		addr := o.imm + r[o.m]
		if to := k.find(o.imm + 2*uint32(c.flash[addr%maxFlash]) + 1); o.mayGo(to, budget) && k.inFlash(addr, 1) {
			o, budget = to, budget-o.cost
			goto enter
		}
	case doTBH:
		addr := o.imm + 2*r[o.m]
		if to := k.find(o.imm + 2*c.flashHalf(addr) + 1); o.mayGo(to, budget) && k.inFlash(addr, 2) {
			o, budget = to, budget-o.cost
			goto enter
		}

	case doB:
		goto taken
	case movsBL:
		c.movs(o)
		o = o.next
		fallthrough
	case doBL:
		r[LR] = o.imm
		goto taken
	case doBEQ:
		if f.zero() {
			goto taken
		}
	case andsBNE:
		c.ands(o)
		o = o.next
		fallthrough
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
	case doBMI:
		if f.negative() {
			goto taken
		}
	case doBPL:
		if !f.negative() {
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

	case ldrCmpBEQ:
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
		o = o.next
		fallthrough
	case cmpBEQ:
		if x, y := c.cmp(o); x == y {
			goto taken
		}
	case ldrCmpBNE:
		if !c.ldrRAM(o) && !c.ldrFlash(o) {
			goto leave
		}
		o = o.next
		fallthrough
	case cmpBNE:
		if x, y := c.cmp(o); x != y {
			goto taken
		}
	case cmpBCS:
		if x, y := c.cmp(o); x >= y {
			goto taken
		}
	case divideStep5:
		c.lsls(o)
		o = o.next
		fallthrough
	case divideStep4:
		c.subs(o)
		o = o.next
		fallthrough
	case divideStep3:
		r[o.d] = f.addCarry(r[o.n], r[o.m]+o.imm)
		o = o.next
		fallthrough
	case lsrsCmpBCC:
		c.lsrs(o)
		o = o.next
		fallthrough
	case cmpBCC:
		if x, y := c.cmp(o); x < y {
			goto taken
		}
	case cmpBHI:
		if x, y := c.cmp(o); x > y {
			goto taken
		}
	case cmpBLS:
		if x, y := c.cmp(o); x <= y {
			goto taken
		}
	case cmpBGE:
		if x, y := c.cmp(o); int32(x) >= int32(y) {
			goto taken
		}
	case cmpBLT:
		if x, y := c.cmp(o); int32(x) < int32(y) {
			goto taken
		}
	case cmpBGT:
		if x, y := c.cmp(o); int32(x) > int32(y) {
			goto taken
		}
	case cmpBLE:
		if x, y := c.cmp(o); int32(x) <= int32(y) {
			goto taken
		}
	}
	goto next

taken:
	if !o.mayGo(o.link, budget) {
		goto leave
	}
	o, budget = o.link, budget-o.cost
enter:
	o.imm++
	goto next
leave:
	return o, budget - o.cost
}
