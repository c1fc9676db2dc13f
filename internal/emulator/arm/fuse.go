package arm

import "cmp"

// pairs gives the kind that runs two ops for one dispatch. These are the commonest
// neighbours in MicroPython on both boards. The second may be a pair itself: the divide
// steps are the five ops with which GCC finds a bit of a quotient on the M0.
var pairs = [kindCount][kindCount]kind{
	doLSRS:   {cmpBCC: lsrsCmpBCC},
	doADCS:   {lsrsCmpBCC: divideStep3},
	doSUBS:   {divideStep3: divideStep4, doSBCS: subsSBCS},
	doLSLS:   {divideStep4: divideStep5, doLSLS: lslsLSLS, doADDS: lslsADDS},
	doLDRImm: {cmpBNE: ldrCmpBNE, cmpBEQ: ldrCmpBEQ, doLDRImm: ldrLDR, doADD: ldrADD, doADDS: ldrADDS},
	doADDS:   {doSTRImm: addsSTR, doLDRImm: addsLDR, doADCS: addsADCS, cmpBNE: addsCmpBNE},
	doMOVS:   {doBL: movsBL, doLDRImm: movsLDR, doMOV: movsMOV, doMOVS: movsMOVS, doSUBS: movsSUBS, doLSLS: movsLSLS},
	doLSL:    {doLDR: lslLDR},
	doADD:    {doLDRH: addLDRH},
	doANDS:   {doBNE: andsBNE},
	doMOV:    {doMOV: movMOV, doLDRImm: movLDR, doBL: movBL},
}

// fuse changes only the kind of a pair's first op. The second stays in the trace
// with its operands, so it can still give up, branch or be branched to.
func fuse(trace []op) {
	var second, secondFused kind
	for i := len(trace) - 1; i >= 0; i-- {
		first := trace[i].kind
		trace[i].kind = cmp.Or(pairs[first][secondFused], pairs[first][second], first)
		second, secondFused = first, trace[i].kind
	}
}
