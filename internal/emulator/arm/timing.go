package arm

import "math/bits"

// timing is a model's cycle counts with no wait states, from the instruction set
// summaries in ARM's Cortex-M0 and Cortex-M4 Technical Reference Manuals. Where the
// M4's manual gives a range, the middle is taken.
type timing struct {
	extra       [mnemonicCount]uint8 // beyond one cycle, and one for each register in a list
	entry, exit uint64               // of an exception
}

const (
	refillCycles = 2 // for the pipeline after a taken branch
	splitCycles  = 1 // for an unaligned access
	skipCycles   = 1 // for an instruction whose IT condition fails
)

var timings = [...]timing{
	M0: {entry: 16, exit: 10, extra: [mnemonicCount]uint8{
		opLDR: 1, opLDRH: 1, opLDRSH: 1, opLDRB: 1, opLDRSB: 1, opSTR: 1, opSTRH: 1, opSTRB: 1,
		opBL: 1, opMRS: 3, opMSR: 3, opBarrier: 3, opWFI: 1, opWFE: 1,
	}},
	// A store goes through the write buffer, and so takes one cycle.
	M4F: {entry: 12, exit: 8, extra: [mnemonicCount]uint8{
		opLDR: 1, opLDRH: 1, opLDRSH: 1, opLDRB: 1, opLDRSB: 1, opLDRD: 2, opSTRD: 2,
		opLDREX: 1, opSTREX: 1, opTBB: 1, opTBH: 1, opSDIV: 6, opUDIV: 6,
		opVDIV: 13, opVSQRT: 13,
		opVMLA: 2, opVMLS: 2, opVNMLA: 2, opVNMLS: 2, opVFMA: 2, opVFMS: 2, opVFNMA: 2, opVFNMS: 2,
	}},
}

func (t *timing) cost(in *instruction) uint8 {
	cycles := 1 + t.extra[in.mnemonic]
	switch in.mnemonic {
	case opLDM, opSTM, opLDMDB, opSTMDB:
		cycles += uint8(bits.OnesCount32(in.imm))
	case opVLDR, opVSTR, opVLDM, opVSTM:
		cycles += in.amount
	case opVMOVToCore, opVMOVFromCore:
		cycles += uint8(bitOf(in.a != none))
	}
	return cycles
}
