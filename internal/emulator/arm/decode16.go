package arm

import "cmp"

// decode16 follows section A5.2 of the ARMv7-M Architecture Reference Manual. pc is
// the instruction's address plus 4. Inside an IT block most set no flags.
func decode16(w word, pc uint32, setflags bool) instruction {
	Rd, Rn, Rdn := w.lowReg(0), w.lowReg(3), w.lowReg(8)
	imm5, imm8 := w.bits(10, 6), w.bits(7, 0)
	switch op := w.bits(15, 11); op {
	case 0b00000, 0b00001, 0b00010: // LSL, LSR, ASR Rd, Rm, #imm5
		return newInstruction(opORR, Rd, none, Rn).shifted(shiftType(op), imm5).setting(setflags)
	case 0b00011: // ADD, SUB Rd, Rn, Rm or #imm3
		op := [...]mnemonic{opADD, opSUB}[w.bit(9)]
		if w.has(10) {
			return withImm(op, Rd, Rn, w.bits(8, 6)).setting(setflags)
		}
		return newInstruction(op, Rd, Rn, w.lowReg(6)).setting(setflags)
	case 0b00100: // MOV Rd, #imm8
		return withImm(opORR, Rdn, none, imm8).setting(setflags)
	case 0b00101: // CMP Rn, #imm8
		return withImm(opSUB, none, Rdn, imm8).setting(true)
	case 0b00110, 0b00111: // ADD, SUB Rdn, #imm8
		return withImm([...]mnemonic{opADD, opSUB}[op&1], Rdn, Rdn, imm8).setting(setflags)
	case 0b01000:
		if w.has(10) {
			return decodeHighRegisters(w)
		}
		return decodeDataProcessing16(w, setflags)
	case 0b01001: // LDR Rt, label
		return withImm(opLDR, Rdn, none, pc&^3+imm8*4)
	case 0b01010, 0b01011: // load or store Rt, [Rn, Rm]
		op := [...]mnemonic{opSTR, opSTRH, opSTRB, opLDRSB, opLDR, opLDRH, opLDRB, opLDRSH}[w.bits(11, 9)]
		return newInstruction(op, Rd, Rn, w.lowReg(6))
	case 0b01100, 0b01101: // STR, LDR Rt, [Rn, #imm5]
		return withImm([...]mnemonic{opSTR, opLDR}[op&1], Rd, Rn, imm5*4)
	case 0b01110, 0b01111: // STRB, LDRB Rt, [Rn, #imm5]
		return withImm([...]mnemonic{opSTRB, opLDRB}[op&1], Rd, Rn, imm5)
	case 0b10000, 0b10001: // STRH, LDRH Rt, [Rn, #imm5]
		return withImm([...]mnemonic{opSTRH, opLDRH}[op&1], Rd, Rn, imm5*2)
	case 0b10010, 0b10011: // STR, LDR Rt, [SP, #imm8]
		return withImm([...]mnemonic{opSTR, opLDR}[op&1], Rdn, SP, imm8*4)
	case 0b10100: // ADR Rd, label
		return withImm(opORR, Rdn, none, pc&^3+imm8*4)
	case 0b10101: // ADD Rd, SP, #imm8
		return withImm(opADD, Rdn, SP, imm8*4)
	case 0b10110, 0b10111:
		return decodeMiscellaneous16(w, pc)
	case 0b11000, 0b11001: // STM, LDM Rn!, registers
		return multiple([...]mnemonic{opSTM, opLDM}[op&1], Rdn, imm8, true)
	case 0b11010, 0b11011:
		return decodeConditionalBranch16(w, pc)
	default: // B label
		return bare(opB, pc+signExtend(w.bits(10, 0)*2, 12))
	}
}

// 0100 00 opcode Rm Rdn
func decodeDataProcessing16(w word, setflags bool) instruction {
	Rdn, Rm := w.lowReg(0), w.lowReg(3)
	switch op := w.bits(9, 6); op {
	case 0b0010, 0b0011, 0b0100, 0b0111:
		in := newInstruction(opShift, Rdn, Rdn, Rm).setting(setflags)
		in.shift = [...]shiftType{0b0010: lsl, 0b0011: lsr, 0b0100: asr, 0b0111: ror}[op]
		return in
	case 0b1000, 0b1010, 0b1011: // TST, CMP, CMN
		return newInstruction([...]mnemonic{0b1000: opAND, 0b1010: opSUB, 0b1011: opADD}[op], none, Rdn, Rm).setting(true)
	case 0b1001: // RSB Rd, Rn, #0
		return withImm(opRSB, Rdn, Rm, 0).setting(setflags)
	case 0b1111: // MVN
		return newInstruction(opORN, Rdn, none, Rm).setting(setflags)
	default:
		return newInstruction([...]mnemonic{
			0b0000: opAND, 0b0001: opEOR, 0b0101: opADC, 0b0110: opSBC, 0b1100: opORR, 0b1101: opMLA, 0b1110: opBIC,
		}[op], Rdn, Rdn, Rm).setting(setflags)
	}
}

// 0100 01 opcode DN Rm Rdn
func decodeHighRegisters(w word) instruction {
	Rdn, Rm := uint8(w.bit(7))<<3|w.lowReg(0), w.reg(3)
	switch w.bits(9, 8) {
	case 0b00:
		return newInstruction(opADD, Rdn, Rdn, Rm)
	case 0b01: // CMP
		return newInstruction(opSUB, none, Rdn, Rm).setting(true)
	case 0b10: // MOV
		return newInstruction(opORR, Rdn, none, Rm)
	default:
		return newInstruction([...]mnemonic{opBX, opBLX}[w.bit(7)], none, none, Rm)
	}
}

// 1011 opcode
func decodeMiscellaneous16(w word, pc uint32) instruction {
	Rd, Rm := w.lowReg(0), w.lowReg(3)
	switch w.bits(11, 8) {
	case 0b0000: // ADD, SUB SP, #imm7
		return withImm([...]mnemonic{opADD, opSUB}[w.bit(7)], SP, SP, w.bits(6, 0)*4)
	case 0b0001, 0b0011, 0b1001, 0b1011:
		return withImm([...]mnemonic{opCBZ, opCBNZ}[w.bit(11)], none, Rd, pc+w.bit(9)<<6+w.bits(7, 3)*2)
	case 0b0010:
		return newInstruction([...]mnemonic{opSXTAH, opSXTAB, opUXTAH, opUXTAB}[w.bits(7, 6)], Rd, none, Rm)
	case 0b0100, 0b0101: // PUSH
		return multiple(opSTMDB, SP, w.bit(8)<<LR|w.bits(7, 0), true)
	case 0b0110:
		if w.bits(7, 5) == 0b011 {
			return bare([...]mnemonic{opCPSIE, opCPSID}[w.bit(4)], w.bits(1, 0))
		}
	case 0b1010:
		return newInstruction([...]mnemonic{opREV, opREV16, opUDF, opREVSH}[w.bits(7, 6)], Rd, none, Rm)
	case 0b1100, 0b1101: // POP
		return multiple(opLDM, SP, w.bit(8)<<PC|w.bits(7, 0), true)
	case 0b1110:
		return bare(opBKPT, w.bits(7, 0))
	case 0b1111:
		if w.bits(3, 0) != 0 {
			return bare(opIT, w.bits(7, 0))
		}
		return hint(w.bits(7, 4))
	}
	return undefined
}

// 1101 cond imm8
func decodeConditionalBranch16(w word, pc uint32) instruction {
	switch cond := condition(w.bits(11, 8)); cond {
	case 0b1110:
		return undefined
	case 0b1111:
		return bare(opSVC, w.bits(7, 0))
	default:
		return branchIf(cond, pc+signExtend(w.bits(7, 0)*2, 9))
	}
}

func branchIf(cond condition, target uint32) instruction {
	in := bare(opB, target)
	in.cond = cond
	return in
}

// multiple makes an LDM or STM. A base register that is loaded is not written back.
func multiple(op mnemonic, Rn uint8, registers uint32, wback bool) instruction {
	if registers == 0 {
		return undefined
	}
	in := withImm(op, none, Rn, registers)
	in.wback = wback && (op == opSTM || op == opSTMDB || registers>>Rn&1 == 0)
	return in
}

// hint makes a NOP of all but three.
func hint(number uint32) instruction {
	return bare(cmp.Or([256]mnemonic{2: opWFE, 3: opWFI, 4: opSEV}[number], opNOP), 0)
}
