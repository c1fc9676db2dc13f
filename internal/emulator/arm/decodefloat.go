package arm

// decodeFloat follows chapter A6 of the ARMv7-M Architecture Reference Manual. The
// FPU computes in single precision only, but can move pairs of registers as doubles.
func decodeFloat(w word, pc uint32) instruction {
	switch {
	case w.bits(11, 9) != 0b101 || w.bits(25, 24) == 0b11: // another coprocessor
		return undefined
	case w.bits(25, 21) == 0b00010:
		return decodeFloatPairTransfer(w)
	case !w.has(25):
		return decodeFloatLoadStore(w, pc)
	case w.has(4):
		return decodeFloatTransfer(w)
	case w.has(8):
		return undefined
	default:
		return decodeFloatArithmetic(w)
	}
}

// floatReg returns the first single register named by a four-bit field and its extra bit.
func (w word) floatReg(lo, extra uint32, double bool) uint8 {
	if double {
		return (uint8(w.bit(extra))<<4 | w.reg(lo)) * 2
	}
	return w.reg(lo)<<1 | uint8(w.bit(extra))
}

// 1110 110 P U D W L Rn, Vd 101 sz imm8. The number of words goes in amount.
func decodeFloatLoadStore(w word, pc uint32) instruction {
	Sd, Rn, load := w.floatReg(12, 22, w.has(8)), w.reg(16), w.bit(20)
	index, add, wback := w.has(24), w.has(23), w.has(21)
	offset := signed(w.bits(7, 0)*4, add)
	var in instruction
	switch {
	case index && !wback:
		in = addressed([...]mnemonic{opVSTR, opVLDR}[load], Sd, Rn, offset, pc)
		in.amount = 1 << w.bit(8)
	case index != add:
		in = withImm([...]mnemonic{opVSTM, opVLDM}[load], Sd, Rn, offset).indexed(index, wback)
		in.amount = uint8(w.bits(7, 0) &^ w.bit(8))
	}
	if in.amount == 0 || int(Sd)+int(in.amount) > 32 {
		return undefined
	}
	return in
}

// 1110 1100 010 op Rt2, Rt 101 sz 00 M 1 Vm
func decodeFloatPairTransfer(w word) instruction {
	in := newInstruction(floatMove(w), w.floatReg(0, 5, w.has(8)), w.reg(12), none)
	in.a = w.reg(16)
	if in.d >= 31 || w.bits(7, 6) != 0 || !w.has(4) {
		return undefined
	}
	return in
}

func floatMove(w word) mnemonic { return [...]mnemonic{opVMOVFromCore, opVMOVToCore}[w.bit(20)] }

// 1110 1110 A L Vn, Rt 101 C N B 1 0000
func decodeFloatTransfer(w word) instruction {
	Rt := w.reg(12)
	switch A := w.bits(23, 21); {
	case w.has(8): // half of a double
		if A <= 1 && w.bits(7, 5) == 0 {
			return newInstruction(floatMove(w), w.reg(16)*2+uint8(A), Rt, none)
		}
	case A == 0b000:
		return newInstruction(floatMove(w), w.floatReg(16, 7, false), Rt, none)
	case A == 0b111 && w.reg(16) == 1: // FPSCR
		return newInstruction([...]mnemonic{opVMSR, opVMRS}[w.bit(20)], none, Rt, none)
	}
	return undefined
}

// 1110 1110 opc1 opc2, Vd 1010 opc3 M 0 opc4
func decodeFloatArithmetic(w word) instruction {
	in := newInstruction(opUDF, w.floatReg(12, 22, false), w.floatReg(16, 7, false), w.floatReg(0, 5, false))
	switch op := w.bit(23)<<3 | w.bits(21, 20)<<1 | w.bit(6); op {
	case 0b1110: // VFPExpandImm
		imm8 := word(w.bits(19, 16)<<4 | w.bits(3, 0))
		in.mnemonic, in.imm = opVMOVImm, imm8.bit(7)<<31|(0x20-imm8.bit(6))<<25|imm8.bits(5, 0)<<19
	case 0b1111:
		return decodeFloatUnary(w, in)
	default:
		in.mnemonic = [...]mnemonic{
			opVMLA, opVMLS, opVNMLS, opVNMLA, opVMUL, opVNMUL, opVADD, opVSUB,
			opVDIV, opUDF, opVFNMS, opVFNMA, opVFMA, opVFMS,
		}[op]
	}
	return in
}

// decodeFloatUnary puts a conversion's number of fraction bits in amount.
func decodeFloatUnary(w word, in instruction) instruction {
	switch opc2 := w.bits(19, 16); opc2 {
	case 0b0000, 0b0001:
		in.mnemonic = [...]mnemonic{opVMOV, opVABS, opVNEG, opVSQRT}[opc2<<1|w.bit(7)]
	case 0b0010, 0b0011: // VCVTB, VCVTT
		in.mnemonic, in.mTop = [...]mnemonic{opVCVTFromHalf, opVCVTToHalf}[opc2&1], w.has(7)
	case 0b0100, 0b0101: // imm is the E bit: whether a quiet NaN is invalid too
		in.mnemonic, in.imm = [...]mnemonic{opVCMP, opVCMPZero}[opc2&1], w.bit(7)
	case 0b1000:
		in.mnemonic, in.width, in.unsigned, in.round = opVCVTFromFixed, 32, !w.has(7), true
	case 0b1100, 0b1101: // VCVT, VCVTR
		in.mnemonic, in.width, in.unsigned, in.round = opVCVTToFixed, 32, !w.has(16), !w.has(7)
	case 0b1010, 0b1011, 0b1110, 0b1111:
		width, integerBits := uint8(16)<<w.bit(7), in.m
		if integerBits > width {
			return undefined
		}
		in.mnemonic = [...]mnemonic{opVCVTFromFixed, opVCVTToFixed}[w.bit(18)]
		in.m, in.width, in.amount, in.unsigned = in.d, width, width-integerBits, w.has(16)
	}
	return in
}
