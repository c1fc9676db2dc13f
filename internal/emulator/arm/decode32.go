package arm

import "math/bits"

// decode32 follows section A5.3 of the ARMv7-M Architecture Reference Manual. The
// first halfword is the top of w, and pc is the instruction's address plus 4.
// Encodings that the manual calls UNPREDICTABLE do the obvious thing.
func decode32(w word, pc uint32) instruction {
	switch w.bits(28, 25) {
	case 0b0100:
		if w.has(22) {
			return decodeDualOrExclusive(w, pc)
		}
		op := [...]mnemonic{2: opSTM, 3: opLDM, 4: opSTMDB, 5: opLDMDB, 7: opUDF}[w.bits(24, 23)<<1|w.bit(20)]
		return multiple(op, w.reg(16), w.bits(15, 0), w.has(21))
	case 0b0101:
		return decodeShiftedRegister(w)
	case 0b0110, 0b0111:
		return decodeFloat(w, pc)
	case 0b1000, 0b1001, 0b1010, 0b1011:
		switch {
		case w.has(15):
			return decodeBranchOrControl(w, pc)
		case w.has(25):
			return decodePlainImmediate(w, pc)
		default:
			return decodeModifiedImmediate(w)
		}
	case 0b1100:
		return decodeLoadStore(w, pc)
	case 0b1101:
		switch {
		case !w.has(24):
			return decodeRegisterOperation(w)
		case w.has(23):
			return decodeLongMultiply(w)
		default:
			return decodeMultiply(w)
		}
	}
	return undefined
}

// orNone reads a register field in which 15 means that there is no such operand.
func orNone(r uint8) uint8 {
	if r == PC {
		return none
	}
	return r
}

// signed applies an encoding's U bit to an offset.
func signed(offset uint32, add bool) uint32 {
	if add {
		return offset
	}
	return -offset
}

// addressed makes a load or store at Rn plus an offset, resolving a literal's address.
func addressed(op mnemonic, Rt, Rn uint8, offset, pc uint32) instruction {
	if Rn == PC {
		return withImm(op, Rt, none, pc&^3+offset)
	}
	return withImm(op, Rt, Rn, offset)
}

// indexed applies an encoding's P and W bits.
func (in instruction) indexed(index, wback bool) instruction {
	if wback && in.n == none {
		return undefined
	}
	in.post, in.wback = !index, wback
	return in
}

// 1110 100 P U 1 W L Rn, Rt Rt2 imm8
func decodeDualOrExclusive(w word, pc uint32) instruction {
	Rn, Rt, load, offset := w.reg(16), w.reg(12), w.bit(20), w.bits(7, 0)*4
	if w.has(24) || w.has(21) {
		in := addressed([...]mnemonic{opSTRD, opLDRD}[load], Rt, Rn, signed(offset, w.has(23)), pc)
		in.a = w.reg(8)
		return in.indexed(w.has(24), w.has(21))
	}
	in := withImm([...]mnemonic{opSTREX, opLDREX}[load], Rt, Rn, 0)
	switch op3 := w.bits(7, 4); {
	case !w.has(23):
		in.width, in.a, in.imm = 32, w.reg(8), offset
	case op3 == 0b0100 || op3 == 0b0101:
		in.width, in.a = 8<<(op3&1), w.reg(0)
	case op3 <= 1 && load == 1:
		return newInstruction([...]mnemonic{opTBB, opTBH}[op3], none, Rn, w.reg(0))
	default:
		return undefined
	}
	return in
}

// 1111 100 S U size L Rn, Rt offset
func decodeLoadStore(w word, pc uint32) instruction {
	op := [16]mnemonic{
		0b0000: opSTRB, 0b0001: opLDRB, 0b0010: opSTRH, 0b0011: opLDRH, 0b0100: opSTR, 0b0101: opLDR,
		0b1001: opLDRSB, 0b1011: opLDRSH,
	}[w.bit(24)<<3|w.bits(22, 20)]
	Rn, Rt, load := w.reg(16), w.reg(12), w.has(20)
	var in instruction
	switch {
	case op == opUDF || Rn == PC && !load:
		return undefined
	case Rn == PC || w.has(23):
		in = addressed(op, Rt, Rn, signed(w.bits(11, 0), w.has(23)), pc)
	case w.has(11) && (w.has(10) || w.has(8)): // 1 P U W imm8
		in = withImm(op, Rt, Rn, signed(w.bits(7, 0), w.has(9))).indexed(w.has(10), w.has(8))
	case w.bits(11, 6) == 0:
		in = newInstruction(op, Rt, Rn, w.reg(0)).shifted(lsl, w.bits(5, 4))
	default:
		return undefined
	}
	if load && Rt == PC && op != opLDR { // PLD, PLI
		return bare(opNOP, 0)
	}
	return in
}

// dataProcessing32 decodes what the two forms of second operand have in common.
func dataProcessing32(w word) instruction {
	op := [16]mnemonic{
		0b0000: opAND, 0b0001: opBIC, 0b0010: opORR, 0b0011: opORN, 0b0100: opEOR,
		0b1000: opADD, 0b1010: opADC, 0b1011: opSBC, 0b1101: opSUB, 0b1110: opRSB,
	}[w.bits(24, 21)]
	in := newInstruction(op, w.reg(8), w.reg(16), none).setting(w.has(20))
	if op == opORR || op == opORN { // MOV, MVN
		in.n = orNone(in.n)
	}
	if in.setflags { // TST, TEQ, CMN, CMP
		in.d = orNone(in.d)
	}
	return in
}

// 1110 101 op S Rn, 0 imm3 Rd imm2 type Rm
func decodeShiftedRegister(w word) instruction {
	in := dataProcessing32(w)
	if w.bits(24, 20) == 0b01100 && !w.has(4) {
		in.mnemonic = opPKH
	}
	in.m = w.reg(0)
	return in.shifted(shiftType(w.bits(5, 4)), w.bits(14, 12)<<2|w.bits(7, 6))
}

func imm12(w word) uint32 { return w.bit(26)<<11 | w.bits(14, 12)<<8 | w.bits(7, 0) }

// 1111 0 i 0 op S Rn, 0 imm3 Rd imm8
func decodeModifiedImmediate(w word) instruction {
	in := dataProcessing32(w)
	if imm := word(imm12(w)); imm.bits(11, 10) == 0 { // ThumbExpandImm
		in.imm = imm.bits(7, 0) * [...]uint32{1, 0x00010001, 0x01000100, 0x01010101}[imm.bits(9, 8)]
	} else {
		in.imm, in.rotated = bits.RotateLeft32(0x80|imm.bits(6, 0), -int(imm.bits(11, 7))), true
	}
	return in
}

// 1111 0 i 1 op Rn, 0 imm3 Rd imm8
func decodePlainImmediate(w word, pc uint32) instruction {
	Rd, Rn := w.reg(8), w.reg(16)
	imm16 := w.bits(19, 16)<<12 | imm12(w)
	lsb, last := w.bits(14, 12)<<2|w.bits(7, 6), w.bits(4, 0)
	switch op := w.bits(24, 20); op {
	case 0b00000, 0b01010: // ADDW, SUBW, ADR
		return addressed(opADD, Rd, Rn, signed(imm12(w), op == 0), pc)
	case 0b00100: // MOVW
		return withImm(opORR, Rd, none, imm16)
	case 0b01100:
		return withImm(opMOVT, Rd, none, imm16)
	case 0b10000, 0b10010, 0b11000, 0b11010:
		in := newInstruction(opSAT, Rd, none, Rn)
		in.unsigned, in.width = w.has(23), uint8(last+1-w.bit(23))
		if w.has(21) && lsb == 0 {
			in.mnemonic = opSAT16
			return in
		}
		return in.shifted(shiftType(w.bit(21)<<1), lsb)
	case 0b10100, 0b11100:
		if lsb+last < 32 {
			return bitField([...]mnemonic{opSBFX, opUBFX}[w.bit(23)], Rd, Rn, lsb, last+1)
		}
	case 0b10110:
		if last >= lsb {
			return bitField(opBFI, Rd, orNone(Rn), lsb, last-lsb+1)
		}
	}
	return undefined
}

func bitField(op mnemonic, Rd, Rn uint8, lsb, width uint32) instruction {
	in := newInstruction(op, Rd, Rn, none)
	in.amount, in.width = uint8(lsb), uint8(width)
	return in
}

// 1111 0 S imm10, 1 op1 imm11
func decodeBranchOrControl(w word, pc uint32) instruction {
	S, J1, J2, imm11 := w.bit(26), w.bit(13), w.bit(11), w.bits(10, 0)
	switch {
	case w.has(12):
		I1, I2 := J1^S^1, J2^S^1
		offset := S<<24 | I1<<23 | I2<<22 | w.bits(25, 16)<<12 | imm11<<1
		return bare([...]mnemonic{opB, opBL}[w.bit(14)], pc+signExtend(offset, 25))
	case w.has(14):
		return undefined
	case w.bits(25, 23) != 0b111:
		offset := S<<20 | J2<<19 | J1<<18 | w.bits(21, 16)<<12 | imm11<<1
		return branchIf(condition(w.bits(25, 22)), pc+signExtend(offset, 21))
	}
	switch w.bits(26, 20) {
	case 0b0111000, 0b0111001: // imm is mask, two zeros and SYSm
		return withImm(opMSR, none, w.reg(16), w.bits(11, 0))
	case 0b0111110, 0b0111111:
		return withImm(opMRS, w.reg(8), none, w.bits(7, 0))
	case 0b0111010:
		if w.bits(10, 8) == 0 {
			return hint(w.bits(7, 0))
		}
	case 0b0111011: // CLREX, DSB, DMB, ISB
		return bare([16]mnemonic{2: opCLREX, 4: opBarrier, 5: opBarrier, 6: opBarrier}[w.bits(7, 4)], 0)
	}
	return undefined
}

// 1111 1010 op1 Rn, 1111 Rd op2 Rm
func decodeRegisterOperation(w word) instruction {
	in := newInstruction(opUDF, w.reg(8), w.reg(16), w.reg(0))
	op1, op2 := w.bits(23, 20), w.bits(7, 4)
	switch {
	case w.bits(15, 12) != 0b1111:
	case op1 < 8 && op2 == 0:
		in.mnemonic, in.shift, in.setflags = opShift, shiftType(op1>>1), w.has(20)
	case op1 < 6 && op2 >= 8:
		in.mnemonic = [...]mnemonic{opSXTAH, opUXTAH, opXTAB16, opXTAB16, opSXTAB, opUXTAB}[op1]
		in.n, in.unsigned = orNone(in.n), w.has(20)
		in.shift, in.amount = ror, uint8(w.bits(5, 4)*8)
	case op1 >= 8 && op2 < 8 && op1&3 != 3 && op2&3 != 3:
		in.mnemonic, in.unsigned, in.imm = opParallel, w.has(6), op1&7<<2|op2&3
	case op1>>2 == 0b10 && op2>>2 == 0b10:
		in.mnemonic = [16]mnemonic{
			opQADD, opQDADD, opQSUB, opQDSUB, opREV, opREV16, opRBIT, opREVSH, 8: opSEL, 12: opCLZ,
		}[op1&3<<2|op2&3]
	}
	return in
}

// 1111 1011 0 op1 Rn, Ra Rd 00 op2 Rm
func decodeMultiply(w word) instruction {
	in := newInstruction(opUDF, w.reg(8), w.reg(16), w.reg(0))
	in.a, in.nTop, in.mTop, in.round = orNone(w.reg(12)), w.has(5), w.has(4), w.has(4)
	switch op1, op2 := w.bits(22, 20), w.bits(7, 4); {
	case op1 == 0b001 && op2 < 4:
		in.mnemonic = opSMLAxy
	case op2 == 0:
		in.mnemonic = [8]mnemonic{opMLA, 2: opSMLAD, opSMLAWy, opSMLSD, opSMMLA, opSMMLS, opUSADA8}[op1]
	case op2 == 1:
		in.mnemonic = [8]mnemonic{opMLS, 2: opSMLAD, opSMLAWy, opSMLSD, opSMMLA, opSMMLS}[op1]
	}
	return in
}

// 1111 1011 1 op1 Rn, RdLo RdHi op2 Rm
func decodeLongMultiply(w word) instruction {
	op := [128]mnemonic{
		0b000_0000: opSMULL, 0b001_1111: opSDIV, 0b010_0000: opUMULL, 0b011_1111: opUDIV, 0b100_0000: opSMLAL,
		0b100_1000: opSMLALxy, opSMLALxy, opSMLALxy, opSMLALxy, opSMLALD, opSMLALD,
		0b101_1100: opSMLSLD, opSMLSLD, 0b110_0000: opUMLAL, 0b110_0110: opUMAAL,
	}[w.bits(22, 20)<<4|w.bits(7, 4)]
	if op == opSDIV || op == opUDIV {
		return newInstruction(op, w.reg(8), w.reg(16), w.reg(0))
	}
	in := newInstruction(op, w.reg(12), w.reg(16), w.reg(0))
	in.a, in.nTop, in.mTop = w.reg(8), w.has(5), w.has(4)
	return in
}
