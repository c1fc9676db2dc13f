package arm

// op is a step of a trace: an instruction in the form that is quickest to run.
type op struct {
	kind    kind
	d, n, m uint8
	imm     uint32

	next *op

	// The rest is for leaving the trace here. A branch leaves for pc once it is done,
	// and link is the trace there, once that has been needed. Any other op leaves by
	// giving up, before it has changed anything: then pc is its own instruction, and
	// link may be an op whose imm is the IT state, and whose d is 1 if the instruction is more than
	// a transfer. (Fields for those would take an op past 32 bytes, and cost 5% in the host's cache.)
	link *op
	pc   uint32
	cost cost // since the start of the trace
}

// cost is cycles and instructions in one number, so that one subtraction counts both.
// Instructions are the low bits, and never outnumber cycles.
type cost int32

const (
	oneInstruction cost = 1
	oneCycle       cost = 1 << 15
	maxBudget           = int(oneCycle) - 1 - maxTraceCycles // in cycles
)

func cyclesCost(cycles uint8) cost { return cost(cycles) * oneCycle }

func (c cost) cycles() uint64       { return uint64(uint32(c) / uint32(oneCycle)) }
func (c cost) instructions() uint64 { return uint64(uint32(c) % uint32(oneCycle)) }

// scratch is a register of the fast path's own, for temporary and unwanted results.
const scratch = none + 1

// kind is what an op does. A final S means that it sets flags. Unless a comment says
// otherwise, the operands are Rn and Rm+imm, where either Rm is none or imm is 0.
type kind uint8

const (
	giveUp   kind = iota // leaves the instruction to CPU.step
	guard                // gives up, and has all traces dropped, unless code in RAM is still imm
	hook                 // leaves, to have a Hook called
	compiled             // leaves, to have the trace run as compiled code

	doMOV // Rm+imm
	doMOVS
	doADD
	doADDS
	doADDShifted // Rn + Rm<<imm
	doADCS
	doSUB
	doSUBS
	doSBCS
	doRSB
	doRSBS
	doAND
	doANDS
	doBIC
	doBICS
	doORR
	doORRS
	doEOR
	doEORS
	doORN
	doADC
	doSBC
	setNZ    // from Rd
	setCarry // to imm

	doLSL // Rm by imm, from 1 to 31
	doLSLS
	doLSR
	doLSRS
	doASR
	doASRS
	doROR
	doLSLReg // Rn by Rm; sets flags if imm is 1
	doLSRReg
	doASRReg

	doMULS
	doMLA // imm is Ra
	doMLS
	doUMULL // imm is RdHi
	doSMULL
	doUDIV
	doSDIV

	doUBFX // Rn>>m & imm
	doSBFX // Rn<<m >> imm
	doBFI  // Rn<<m into Rd, under the mask imm
	doCLZ
	doREV

	doLDRImm // at Rn+imm
	doLDR    // at Rn+Rm
	doLDRH   // at Rn+Rm+imm
	doLDRSH
	doLDRB
	doLDRSB
	doSTRImm
	doSTR
	doSTRH
	doSTRB
	doLDM // m bytes at Rn, with the new base going to Rd; imm has a bit for each register
	doSTM
	doSTMDB

	doCPSID
	doCPSIE
	doMRSPrimask

	// Pairs, named for their two ops. They come before doB, since their first may give up.
	lsrsCmpBCC
	divideStep3
	divideStep4
	divideStep5
	ldrCmpBNE
	ldrCmpBEQ
	movsBL
	movsLDR
	addsSTR
	lslLDR
	addLDRH
	andsBNE
	movMOV
	movLDR
	movBL
	movsMOV
	movsMOVS
	lslsLSLS
	addsLDR
	ldrLDR
	ldrADD
	ldrADDS
	addsADCS
	subsSBCS
	movsSUBS
	movsLSLS
	lslsADDS
	addsCmpBNE

	doPOPPC // doLDM, then a branch to the next word
	doBX    // to Rm|imm
	doBLX   // imm is the return address
	doTBB   // imm is the PC
	doTBH

	doB // the ops from here on are the branches that have a link
	doBL
	doBEQ
	doBNE
	doBCS
	doBCC
	doBMI
	doBPL
	doBIf // bit number NZCV of imm says whether to branch
	doCBZ
	doCBNZ
	countdown // the BNE of a loop that only subtracts one from Rd

	cmpBEQ // CMP, then a branch; in the order of the conditions
	cmpBNE
	cmpBCS
	cmpBCC
	cmpBHI
	cmpBLS
	cmpBGE
	cmpBLT
	cmpBGT
	cmpBLE

	kindCount
	lastKind kind = 255 // is no op, but its case spares the dispatch a bounds check
)

// wordTransfers names the instruction of each kind that is, or starts with, an LDR or STR.
var wordTransfers = [kindCount]mnemonic{
	doLDRImm: opLDR, doLDR: opLDR, ldrCmpBNE: opLDR, ldrCmpBEQ: opLDR, ldrLDR: opLDR, ldrADD: opLDR, ldrADDS: opLDR,
	doSTRImm: opSTR, doSTR: opSTR,
}

// transfersWord reports whether the op is all that is left of a simple LDR or STR.
func (o *op) transfersWord() bool {
	return wordTransfers[o.kind] != opUDF && (o.link == nil || o.link.d == 0)
}

// it is the IT state of an op that has given up.
func (o *op) it() itState {
	if o.link == nil {
		return 0
	}
	return itState(o.link.imm)
}
