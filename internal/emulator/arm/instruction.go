package arm

// instruction is the decoded form that all encodings of an operation share.
// Operands that are relative to the PC have been turned into addresses.
type instruction struct {
	mnemonic mnemonic
	size     uint8 // 2 or 4 bytes
	cycles   uint8 // not counting a taken branch
	hasHook  bool  // set by fetchNext, so that CPU.step need not look each time

	// Rd (or Rt, RdLo), Rn, Rm and Ra (or Rt2, RdHi). Most instructions have a
	// second operand: Rm shifted, or imm when m is none.
	d, n, m, a uint8
	shift      shiftType
	amount     uint8
	imm        uint32

	setflags bool
	rotated  bool // imm was made by rotation, so its top bit is the shifter's carry

	post  bool // the offset is applied after the access
	wback bool // Rn is updated

	cond     condition // of B
	width    uint8     // of a bit field, a saturation, a fixed-point number or a lane, in bits
	unsigned bool
	nTop     bool // takes the top half of Rn
	mTop     bool // takes the top half of Rm, or swaps its halves
	round    bool
}

// mnemonic is an operation, by its name in the ARMv7-M Architecture Reference Manual.
type mnemonic uint8

const (
	opUDF mnemonic = iota

	// Data processing. TST, TEQ, CMN and CMP are AND, EOR, ADD and SUB with no Rd.
	// MOV and MVN are ORR and ORN with no Rn, which covers shifts by a constant too.
	opAND
	opBIC
	opORR
	opORN
	opEOR
	opADD
	opADC
	opSUB
	opSBC
	opRSB
	opShift // LSL, LSR, ASR and ROR by a register

	// Bits and bytes. SXTB is SXTAB with no Rn, and BFC is BFI with none.
	opMOVT
	opBFI
	opSBFX
	opUBFX
	opSXTAB
	opSXTAH
	opUXTAB
	opUXTAH
	opREV
	opREV16
	opREVSH
	opRBIT
	opCLZ

	// Multiply and divide. MUL is MLA with no Ra.
	opMLA
	opMLS
	opSMULL
	opUMULL
	opSMLAL
	opUMLAL
	opUMAAL
	opSDIV
	opUDIV

	// Saturation and DSP. Here too an absent Ra gives the plain multiplication.
	opSAT   // SSAT, USAT
	opSAT16 // SSAT16, USAT16
	opQADD
	opQSUB
	opQDADD
	opQDSUB
	opParallel // SADD16, UQSUB8, SHASX and the rest
	opSEL
	opPKH
	opXTAB16 // SXTAB16, UXTAB16
	opUSADA8
	opSMLAxy
	opSMLAWy
	opSMLAD
	opSMLSD
	opSMMLA
	opSMMLS
	opSMLALxy
	opSMLALD
	opSMLSLD

	// Loads and stores. PUSH and POP are STM and LDM on SP.
	opLDR
	opLDRH
	opLDRSH
	opLDRB
	opLDRSB
	opSTR
	opSTRH
	opSTRB
	opLDRD
	opSTRD
	opLDM
	opSTM
	opLDMDB
	opSTMDB
	opLDREX
	opSTREX

	// Branches.
	opB
	opBL
	opBX
	opBLX
	opCBZ
	opCBNZ
	opTBB
	opTBH

	// Hints and system instructions.
	opNOP // also YIELD, DBG, PLD and PLI
	opBarrier
	opIT
	opWFI
	opWFE
	opSEV
	opCLREX
	opCPSIE
	opCPSID
	opMRS
	opMSR
	opSVC
	opBKPT

	// Floating point. These number the registers S0 to S31, except where noted.
	opVLDR
	opVSTR
	opVLDM
	opVSTM
	opVMOVToCore   // Sd to Rn, and the next to Ra if there is one
	opVMOVFromCore // the reverse
	opVMRS
	opVMSR
	opVMOVImm
	opVMOV
	opVABS
	opVNEG
	opVADD
	opVSUB
	opVMUL
	opVNMUL
	opVDIV
	opVSQRT
	opVMLA
	opVMLS
	opVNMLA
	opVNMLS
	opVFMA
	opVFMS
	opVFNMA
	opVFNMS
	opVCMP
	opVCMPZero
	opVCVTToFixed // an integer is a fixed-point number with no fraction
	opVCVTFromFixed
	opVCVTToHalf
	opVCVTFromHalf

	mnemonicCount
)

// newInstruction starts an instruction with registers Rd, Rn and Rm.
func newInstruction(op mnemonic, d, n, m uint8) instruction {
	return instruction{mnemonic: op, d: d, n: n, m: m, a: none, cond: condAL}
}

// withImm starts an instruction whose second operand is a constant.
func withImm(op mnemonic, d, n uint8, imm uint32) instruction {
	return instruction{mnemonic: op, d: d, n: n, m: none, a: none, cond: condAL, imm: imm}
}

// bare starts an instruction that has no registers.
func bare(op mnemonic, imm uint32) instruction { return withImm(op, none, none, imm) }

var undefined = bare(opUDF, 0)

func (in instruction) setting(setflags bool) instruction {
	in.setflags = setflags
	return in
}

// shifted applies a shift as it is encoded, where 0 has other meanings (DecodeImmShift).
func (in instruction) shifted(kind shiftType, imm5 uint32) instruction {
	in.shift, in.amount = kind, uint8(imm5)
	switch {
	case imm5 != 0 || kind == lsl:
	case kind == ror:
		in.shift, in.amount = rrx, 1
	default:
		in.amount = 32
	}
	return in
}

// isWide reports whether a halfword is the first of a 32-bit instruction.
func isWide(first uint16) bool { return first >= 0xE800 }

// decode reads the instruction at the start of code, which lies at addr.
func decode(code []byte, addr uint32, model Model, it itState) (in instruction) {
	if first := le.Uint16(code); isWide(first) {
		in = decode32(word(first)<<16|word(le.Uint16(code[2:])), addr+4)
		in.size = 4
	} else {
		in = decode16(word(first), addr+4, !it.active())
		in.size = 2
	}
	if model == M0 && !inARMv6M(&in) {
		in.mnemonic = opUDF
	}
	in.cycles = timings[model].cost(&in)
	return in
}

func inARMv6M(in *instruction) bool {
	switch in.mnemonic {
	case opBL, opBarrier, opMRS, opMSR:
		return true
	case opCBZ, opCBNZ, opIT:
		return false
	default:
		return in.size == 2
	}
}
