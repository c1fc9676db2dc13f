package arm

import "math/bits"

// lower emits the ops for the instruction in hand. It returns false for one that
// is rare or awkward enough to be left to CPU.step; the caller then discards them.
func (t *translator) lower() (ok bool) {
	in := &t.in
	switch op := in.mnemonic; {
	case op >= opB && op <= opTBH:
		return t.lowerBranch()
	case op >= opNOP:
		return t.lowerSystem()
	case op == opUDF || in.n == PC || in.m == PC || in.a == PC || in.a == SP:
		return false
	case op >= opLDR:
		return t.lowerLoadStore()
	case in.d == PC:
		return t.lowerMoveToPC()
	case op <= opShift:
		ok = t.lowerDataProcessing()
	case op <= opCLZ:
		ok = t.lowerBits()
	default:
		ok = t.lowerMultiply()
	}
	t.alignSP()
	return ok
}

func (t *translator) do(k kind, d, n, m uint8, imm uint32) {
	t.emit(op{kind: k, d: d, n: n, m: m, imm: imm})
}

// alignSP clears the bits that SP lacks, if the instruction may have set them.
func (t *translator) alignSP() {
	in := &t.in
	adjusts := (in.mnemonic == opADD || in.mnemonic == opSUB) && in.n == SP && in.m == none && in.imm%4 == 0
	if in.d == SP && !adjusts {
		t.do(doBIC, SP, SP, none, 3)
	}
}

// dataKinds is the op for each mnemonic, without and with flags.
var dataKinds = [...][2]kind{
	opAND: {doAND, doANDS}, opBIC: {doBIC, doBICS}, opORR: {doORR, doORRS}, opORN: {doORN, doORN}, opEOR: {doEOR, doEORS},
	opADD: {doADD, doADDS}, opADC: {doADC, doADCS}, opSUB: {doSUB, doSUBS}, opSBC: {doSBC, doSBCS}, opRSB: {doRSB, doRSBS},
}

func (t *translator) lowerDataProcessing() bool {
	in := &t.in
	d, m, S := in.d, in.m, bitOf(in.setflags)
	if d == none {
		d = scratch
	}
	logical, move := in.mnemonic <= opEOR, in.mnemonic == opORR && in.n == none
	switch {
	case in.mnemonic == opShift:
		t.do(doLSLReg+kind(in.shift), d, in.n, m, S)
		return in.shift != ror
	case in.amount == 0:
	case move:
		return t.lowerShift(d, in.setflags)
	case in.mnemonic == opADD && in.shift == lsl && !in.setflags:
		t.do(doADDShifted, d, in.n, m, uint32(in.amount))
		return true
	case t.lowerShift(scratch, logical && in.setflags):
		m = scratch
	default:
		return false
	}
	if in.rotated && logical && in.setflags {
		t.do(setCarry, 0, 0, 0, in.imm>>31)
	}
	if move {
		t.do(doMOV+kind(S), d, none, m, in.imm)
		return true
	}
	t.do(dataKinds[in.mnemonic][S], d, in.n, m, in.imm)
	if in.mnemonic == opORN && in.setflags {
		t.do(setNZ, d, 0, 0, 0)
	}
	return true
}

// lowerShift puts the shifted Rm in Rd.
func (t *translator) lowerShift(d uint8, setflags bool) bool {
	in := &t.in
	if in.amount == 32 || in.shift == rrx || in.shift == ror && setflags {
		return false
	}
	t.do(doLSL+2*kind(in.shift)+kind(bitOf(setflags)), d, none, in.m, uint32(in.amount))
	return true
}

func (t *translator) lowerBits() bool {
	in := &t.in
	width := uint32(in.width)
	switch in.mnemonic {
	case opMOVT:
		t.do(doAND, in.d, in.d, none, 0xFFFF)
		t.do(doORR, in.d, in.d, none, in.imm<<16)
	case opBFI:
		t.do(doBFI, in.d, in.n, in.amount, ones(width)<<in.amount)
	case opUBFX:
		t.do(doUBFX, in.d, in.n, in.amount, ones(width))
	case opSBFX:
		t.do(doSBFX, in.d, in.n, 32-in.width-in.amount, 32-width)
	case opSXTAB, opSXTAH, opUXTAB, opUXTAH:
		return t.lowerExtend()
	case opCLZ:
		t.do(doCLZ, in.d, none, in.m, 0)
	case opREV:
		t.do(doREV, in.d, none, in.m, 0)
	default:
		return false
	}
	return true
}

func (t *translator) lowerExtend() bool {
	in := &t.in
	d, width := in.d, uint8(16)
	if in.n != none {
		d = scratch
	}
	if in.mnemonic == opSXTAB || in.mnemonic == opUXTAB {
		width = 8
	}
	if in.mnemonic == opUXTAB || in.mnemonic == opUXTAH {
		t.do(doUBFX, d, in.m, in.amount, ones(uint32(width)))
	} else {
		t.do(doSBFX, d, in.m, 32-width-in.amount, uint32(32-width))
	}
	if in.n != none {
		t.do(doADD, in.d, in.n, scratch, 0)
	}
	return in.amount+width <= 32
}

func (t *translator) lowerMultiply() bool {
	in := &t.in
	k := [mnemonicCount]kind{opMLA: doMLA, opMLS: doMLS, opUMULL: doUMULL, opSMULL: doSMULL, opUDIV: doUDIV, opSDIV: doSDIV}[in.mnemonic]
	if in.setflags {
		k = doMULS
	}
	t.do(k, in.d, in.n, in.m, uint32(in.a))
	return k != giveUp
}

var transferKinds = [...]kind{
	opLDR: doLDR, opLDRH: doLDRH, opLDRSH: doLDRSH, opLDRB: doLDRB, opLDRSB: doLDRSB,
	opSTR: doSTR, opSTRH: doSTRH, opSTRB: doSTRB, opLDRD: doLDR, opSTRD: doSTR,
}

func (t *translator) lowerLoadStore() bool {
	in := &t.in
	switch {
	case in.mnemonic >= opLDM:
		return t.lowerMultiple()
	case in.d == SP || in.d == PC && in.mnemonic != opLDR:
		return false
	case in.d == PC && in.n == SP && in.post && in.imm == 4:
		t.branchToRegister(op{kind: doPOPPC, d: SP, n: SP})
		return true
	case in.wback && (in.d == in.n || in.a == in.n || in.d == PC || in.n == SP && in.imm%4 != 0):
		return false
	case in.mnemonic == opLDR && in.n == none && in.d != PC && in.imm&t.cpu.cache.outsideFlash[4] == 0:
		t.cpu.translateFrom(in.imm, 4)
		t.do(doMOV, in.d, none, none, t.cpu.load(in.imm, 4))
		return true
	}
	m, offset := in.m, in.imm
	if in.amount != 0 {
		t.do(doLSL, scratch, none, m, uint32(in.amount))
		m = scratch
	}
	if in.post {
		offset = 0
	}
	// If the second of a pair gives up, the first is done again, so it must leave Rn alone.
	switch {
	case in.d == PC:
		t.transfer(scratch, m, offset)
		t.branchToRegister(op{kind: doBX, m: scratch})
	case in.a == none:
		t.transfer(in.d, m, offset)
	case in.d == in.a && in.mnemonic == opLDRD:
		return false
	case in.d == in.n && in.mnemonic == opLDRD:
		t.transfer(in.a, m, offset+4)
		t.transfer(in.d, m, offset)
	default:
		t.transfer(in.d, m, offset)
		t.transfer(in.a, m, offset+4)
	}
	if in.wback {
		t.do(doADD, in.n, in.n, none, in.imm)
	}
	return true
}

func (t *translator) transfer(Rt, Rm uint8, offset uint32) {
	k := transferKinds[t.in.mnemonic]
	switch {
	case k == doLDR && Rm == none:
		k = doLDRImm
	case k == doSTR && Rm == none:
		k = doSTRImm
	}
	t.do(k, Rt, t.in.n, Rm, offset)
}

func (t *translator) lowerMultiple() bool {
	in := &t.in
	registers, k := word(in.imm), [mnemonicCount]kind{opLDM: doLDM, opSTM: doSTM, opSTMDB: doSTMDB}[in.mnemonic]
	if k == doLDM && registers.has(PC) {
		k, registers = doPOPPC, registers&^(1<<PC)
	}
	if k == giveUp || registers.has(SP) || registers.has(PC) {
		return false
	}
	o := op{kind: k, d: scratch, n: in.n, m: uint8(4 * bits.OnesCount32(uint32(registers))), imm: uint32(registers)}
	if in.wback {
		o.d = in.n
	}
	if k == doPOPPC {
		t.branchToRegister(o)
	} else {
		t.emit(o)
	}
	return true
}

func (t *translator) lowerBranch() bool {
	switch in := &t.in; in.mnemonic {
	case opB:
		t.lowerB()
	case opBL:
		t.emitBranch(op{kind: doBL, imm: t.next | 1}, in.imm)
		t.ended = true
	case opCBZ, opCBNZ:
		t.emitBranch(op{kind: [...]kind{opCBZ: doCBZ, opCBNZ: doCBNZ}[in.mnemonic], n: in.n}, in.imm)
	case opBX:
		t.branchToRegister(op{kind: doBX, m: in.m})
	case opBLX:
		t.branchToRegister(op{kind: doBLX, m: in.m, imm: t.next | 1})
	default: // TBB, TBH
		t.branchToRegister(op{kind: doTBB + kind(in.mnemonic-opTBB), m: in.m, imm: t.next})
		return in.n == PC && in.m != PC
	}
	return t.in.m != PC
}

func (t *translator) lowerB() {
	in := &t.in
	if in.cond == condAL {
		t.next = in.imm
		t.cost += refillCycles * oneCycle
		return
	}
	if in.cond == condNE && in.imm == t.entry {
		if Rd, ok := t.counter(); ok {
			t.emitBranch(op{kind: countdown, d: Rd}, in.imm)
			return
		}
	}
	t.emitBranch(t.branchIf(in.cond), in.imm)
}

func (t *translator) lowerMoveToPC() bool {
	in := &t.in
	t.branchToRegister(op{kind: doBX, m: in.m, imm: 1})
	return in.mnemonic == opORR && in.size == 2
}

// branchToRegister ends the trace. When the op cannot go straight to another, it does
// nothing, and the one after it gives up.
func (t *translator) branchToRegister(o op) {
	t.emitBranch(o, 0)
	t.giveUp()
}

func (t *translator) lowerSystem() bool {
	switch in := &t.in; {
	case in.mnemonic == opNOP || in.mnemonic == opBarrier || in.mnemonic == opIT:
	case in.mnemonic == opCPSID && in.imm == 0b10:
		t.emit(op{kind: doCPSID})
	case in.mnemonic == opCPSIE && in.imm == 0b10:
		t.emit(op{kind: doCPSIE})
	case in.mnemonic == opMRS && in.imm == sysPRIMASK && in.d < SP:
		t.emit(op{kind: doMRSPrimask, d: in.d})
	default:
		return false
	}
	return true
}
