package arm

// Bits of the CONTROL register. The M0 has only SPSEL.
const (
	controlNPRIV = 1 << 0
	controlSPSEL = 1 << 1
	controlFPCA  = 1 << 2
)

// Special registers, by the SYSm field of MRS and MSR. Those below 8 are parts of xPSR.
const (
	sysMSP        = 8
	sysPSP        = 9
	sysPRIMASK    = 16
	sysBASEPRI    = 17
	sysBASEPRIMAX = 18
	sysFAULTMASK  = 19
	sysCONTROL    = 20
)

func (c *CPU) executeSystem(in *instruction) {
	switch in.mnemonic {
	case opIT:
		c.it = itState(in.imm)
	case opWFI:
		c.sleep = waitingForInterrupt
	case opWFE:
		if !c.event {
			c.sleep = waitingForEvent
		}
		c.event = false
	case opSEV:
		c.event = true
	case opCLREX:
		c.exclusive = false
	case opCPSIE, opCPSID:
		disable := bitOf(in.mnemonic == opCPSID)
		if word(in.imm).has(1) {
			c.writeSpecial(sysPRIMASK, disable)
		}
		if word(in.imm).has(0) {
			c.writeSpecial(sysFAULTMASK, disable)
		}
	case opMRS:
		c.r[in.d] = c.readSpecial(in.imm)
	case opMSR:
		if SYSm := in.imm & 0xFF; SYSm >= 8 {
			c.writeSpecial(SYSm, c.r[in.n])
		} else if SYSm < 4 {
			c.setAPSR(word(c.r[in.n]), word(in.imm).has(11), word(in.imm).has(10))
		}
	case opSVC:
		c.supervisorCall(uint8(in.imm))
	case opBKPT:
		c.fault(Breakpoint, c.pc)
	}
}

func (c *CPU) supervisorCall(number uint8) {
	switch {
	case c.config.SVC != nil && c.config.SVC(number):
	case c.groupPriority(excSVCall) >= c.executionPriority():
		c.fault(SVCNotAllowed, c.pc)
	default:
		c.pend(1 << excSVCall)
	}
}

func (c *CPU) privileged() bool { return c.ipsr != 0 || c.control&controlNPRIV == 0 }

func (c *CPU) apsr() uint32 { return c.flags.nzcv()<<28 | bitOf(c.q)<<27 | c.ge<<16 }

func (c *CPU) setAPSR(value word, nzcvq, ge bool) {
	if nzcvq {
		c.flags, c.q = flagsOf(value), value.has(27) && c.config.Model == M4F
	}
	if ge && c.config.Model == M4F {
		c.ge = value.bits(19, 16)
	}
}

// stackPointer returns where PSP or MSP is kept at the moment.
func (c *CPU) stackPointer(process bool) *uint32 {
	if process == (c.control&controlSPSEL != 0) {
		return &c.r[SP]
	}
	return &c.otherSP
}

func (c *CPU) selectStack(process bool) {
	if process != (c.control&controlSPSEL != 0) {
		c.r[SP], c.otherSP = c.otherSP, c.r[SP]
		c.control ^= controlSPSEL
	}
}

func (c *CPU) readSpecial(SYSm uint32) uint32 {
	switch {
	case SYSm < 8:
		return c.ipsr*(SYSm&1) | c.apsr()*bitOf(SYSm < 4)
	case SYSm == sysCONTROL:
		return c.control
	case !c.privileged():
		return 0
	}
	switch SYSm {
	case sysMSP, sysPSP:
		return *c.stackPointer(SYSm == sysPSP)
	case sysPRIMASK:
		return bitOf(c.primask)
	case sysBASEPRI, sysBASEPRIMAX:
		return uint32(c.basepri)
	case sysFAULTMASK:
		return bitOf(c.faultmask)
	default:
		return 0
	}
}

func (c *CPU) writeSpecial(SYSm, value uint32) {
	if !c.privileged() || c.config.Model == M0 && SYSm >= sysBASEPRI && SYSm <= sysFAULTMASK {
		return
	}
	priority := uint8(value) & c.priorityMask()
	switch SYSm {
	case sysMSP, sysPSP:
		*c.stackPointer(SYSm == sysPSP) = value &^ 3
	case sysPRIMASK:
		c.primask = value&1 != 0
	case sysBASEPRI:
		c.basepri = priority
	case sysBASEPRIMAX:
		if priority != 0 && (priority < c.basepri || c.basepri == 0) {
			c.basepri = priority
		}
	case sysFAULTMASK:
		c.faultmask = value&1 != 0 && (c.faultmask || c.ipsr != excNMI)
	case sysCONTROL:
		if c.ipsr == 0 {
			c.selectStack(value&controlSPSEL != 0)
		}
		if c.config.Model == M4F {
			c.control = merge(c.control, value, controlNPRIV|controlFPCA)
		}
	}
}
