package arm

import "math/bits"

// scb is the system control block.
type scb struct {
	vtor     uint32
	prigroup uint32
	scr      uint32
	ccr      uint32
	shcsr    uint32
}

// Registers on the private peripheral bus. Any other there reads as zero and ignores writes.
const (
	scbCPUID = 0xE000ED00
	scbICSR  = 0xE000ED04
	scbVTOR  = 0xE000ED08
	scbAIRCR = 0xE000ED0C
	scbSCR   = 0xE000ED10
	scbCCR   = 0xE000ED14
	scbSHPR1 = 0xE000ED18
	scbSHPR2 = 0xE000ED1C
	scbSHPR3 = 0xE000ED20
	scbSHCSR = 0xE000ED24
	scbCPACR = 0xE000ED88
	mpuTYPE  = 0xE000ED90
	nvicSTIR = 0xE000EF00
	fpFPCCR  = 0xE000EF34
	fpFPDSCR = 0xE000EF3C
	fpMVFR0  = 0xE000EF40
	fpMVFR1  = 0xE000EF44

	itmStimulusEnd = ppbBase + 0x80
)

const (
	icsrPENDSTCLR  = 1 << 25
	icsrPENDSTSET  = 1 << 26
	icsrPENDSVCLR  = 1 << 27
	icsrPENDSVSET  = 1 << 28
	icsrNMIPENDSET = 1 << 31

	aircrVECTKEY     = 0x05FA
	aircrSYSRESETREQ = 1 << 2

	scrSLEEPONEXIT = 1 << 1
	scrSLEEPDEEP   = 1 << 2
	scrSEVONPEND   = 1 << 4

	ccrUNALIGNTRP = 1 << 3
	ccrDIV0TRP    = 1 << 4
	ccrSTKALIGN   = 1 << 9
	ccrWritable   = 0x31B
)

// readSystem reads a word of the private peripheral bus.
func (c *CPU) readSystem(addr uint32) uint32 {
	switch addr {
	case systCSR, systRVR, systCVR:
		return c.readSysTick(addr)
	case scbCPUID:
		return [...]uint32{M0: 0x410CC200, M4F: 0x410FC241}[c.config.Model]
	case scbICSR:
		return c.icsr()
	case scbAIRCR:
		return 0xFA05<<16 | c.scb.prigroup<<8
	case scbSCR:
		return c.scb.scr
	case scbCCR:
		return c.scb.ccr
	case scbSHPR1, scbSHPR2, scbSHPR3:
		return le.Uint32(c.nvic.priority[4+addr-scbSHPR1:])
	}
	switch {
	case addr >= nvicISER && addr < nvicEnd:
		return c.readNVIC(addr)
	case c.config.Model == M4F:
		return c.readSystemM4(addr)
	default:
		return 0
	}
}

func (c *CPU) readSystemM4(addr uint32) uint32 {
	switch addr {
	case scbVTOR:
		return c.scb.vtor
	case scbSHCSR:
		return c.scb.shcsr
	case scbCPACR:
		return c.fpu.cpacr
	case mpuTYPE: // eight regions, so that an RTOS starts; none is enforced
		return 8 << 8
	case fpFPCCR:
		return c.fpu.fpccr
	case fpFPDSCR:
		return c.fpu.fpdscr
	case fpMVFR0:
		return 0x10110021
	case fpMVFR1:
		return 0x11000011
	case dwtCTRL, dwtCYCCNT, debugDEMCR:
		return c.dwt.read(addr, c.cycles)
	default: // the trace ports are always ready, and lead nowhere
		return bitOf(addr < itmStimulusEnd)
	}
}

// writeSystem writes the bytes under mask of a word of the private peripheral bus.
func (c *CPU) writeSystem(addr, value, mask uint32) {
	switch addr {
	case systCSR, systRVR, systCVR:
		c.writeSysTick(addr, value)
	case scbICSR:
		c.unpend(uint64(bitOf(value&icsrPENDSVCLR != 0)<<excPendSV | bitOf(value&icsrPENDSTCLR != 0)<<excSysTick))
		c.pend(uint64(bitOf(value&icsrPENDSVSET != 0)<<excPendSV | bitOf(value&icsrPENDSTSET != 0)<<excSysTick |
			bitOf(value&icsrNMIPENDSET != 0)<<excNMI))
	case scbAIRCR:
		c.writeAIRCR(word(value))
	case scbSCR:
		c.scb.scr = merge(c.scb.scr, value, mask&(scrSLEEPONEXIT|scrSLEEPDEEP|scrSEVONPEND))
	case scbSHPR1, scbSHPR2, scbSHPR3:
		c.setPriorities(4+addr-scbSHPR1, value, mask)
	default:
		if addr >= nvicISER && addr < nvicEnd {
			c.writeNVIC(addr, value, mask)
		} else if c.config.Model == M4F {
			c.writeSystemM4(addr, value, mask)
		}
	}
}

func (c *CPU) writeSystemM4(addr, value, mask uint32) {
	switch addr {
	case scbVTOR:
		c.scb.vtor = merge(c.scb.vtor, value, mask&^0x7F)
	case scbCCR:
		c.scb.ccr = merge(c.scb.ccr, value, mask&ccrWritable)
	case scbSHCSR:
		c.scb.shcsr = merge(c.scb.shcsr, value, mask&(7<<16))
	case scbCPACR:
		c.fpu.cpacr = merge(c.fpu.cpacr, value, mask&(15<<20))
	case nvicSTIR:
		c.pend(1 << (excIRQ0 + value&0x1FF))
	case fpFPCCR:
		c.fpu.fpccr = merge(c.fpu.fpccr, value, mask&(fpccrASPEN|fpccrLSPEN))
	case fpFPDSCR:
		c.fpu.fpdscr = merge(c.fpu.fpdscr, value, mask&fpscrModes)
	case dwtCTRL, dwtCYCCNT, debugDEMCR:
		c.dwt.write(addr, value, c.cycles)
	}
}

func (c *CPU) icsr() uint32 {
	pending := word(c.nvic.pending)
	returnsToBase := c.config.Model == M4F && bits.OnesCount64(c.nvic.active) <= 1
	return pending.bit(excNMI)*icsrNMIPENDSET | pending.bit(excPendSV)*icsrPENDSVSET | pending.bit(excSysTick)*icsrPENDSTSET |
		bitOf(c.nvic.pending>>excIRQ0 != 0)<<22 | uint32(c.mostUrgent(c.nvic.pending&c.nvic.enabled))<<12 |
		bitOf(returnsToBase)<<11 | c.ipsr
}

func (c *CPU) writeAIRCR(value word) {
	if value.bits(31, 16) != aircrVECTKEY {
		return
	}
	if c.config.Model == M4F {
		c.scb.prigroup = value.bits(10, 8)
	}
	if value&aircrSYSRESETREQ != 0 {
		c.err = ErrReset
	}
}
