package arm

// An exception's stack frame, as offsets in bytes. It opens with R0 to R3, R12, LR, the return address and xPSR.
const (
	frameS0    = 0x20
	frameFPSCR = 0x60

	basicFrameSize    = 0x20
	extendedFrameSize = 0x68
)

// Bits of EXC_RETURN, and of the stacked xPSR.
const (
	excReturnSpace   = 0xF0000000
	excReturnBase    = 0xFFFFFFE1
	excReturnProcess = 1 << 2
	excReturnThread  = 1 << 3
	excReturnBasic   = 1 << 4

	xpsrRealigned = 1 << 9
	xpsrThumb     = 1 << 24
)

// takeException enters the handler of the most urgent exception, if it may preempt.
func (c *CPU) takeException() bool {
	exception := c.nextException(c.executionPriority())
	if exception == 0 {
		return false
	}
	c.pushFrame()
	c.r[LR] = excReturnBase |
		excReturnProcess*bitOf(c.control&controlSPSEL != 0) |
		excReturnThread*bitOf(c.ipsr == 0) |
		excReturnBasic*bitOf(c.control&controlFPCA == 0)
	c.selectStack(false)
	c.control &^= controlFPCA
	c.ipsr, c.it = uint32(exception), 0
	c.nvic.pending &^= 1 << exception
	c.nvic.active |= 1 << exception
	c.sleep, c.event, c.exclusive = awake, true, false
	c.cycles += timings[c.config.Model].entry
	c.branchToVector(c.ipsr)
	return true
}

func (c *CPU) branchToVector(exception uint32) {
	handler := c.load(c.scb.vtor+4*exception, 4)
	if handler&1 == 0 {
		c.fault(NotThumb, handler)
	}
	c.pc = handler &^ 1
}

func frameSize(extended bool) uint32 {
	return [...]uint32{basicFrameSize, extendedFrameSize}[bitOf(extended)]
}

// pushFrame saves the floating-point registers at once. A real core only reserves
// their room until the handler needs them, which leaves a program the same values.
func (c *CPU) pushFrame() {
	extended := c.control&controlFPCA != 0
	frame := c.r[SP] - frameSize(extended)
	xpsr := c.apsr() | uint32(c.it&3)<<25 | xpsrThumb | uint32(c.it>>2)<<10 | c.ipsr
	if frame&4 != 0 && (extended || c.scb.ccr&ccrSTKALIGN != 0) {
		frame -= 4
		xpsr |= xpsrRealigned
	}
	c.r[SP] = frame
	c.storeWords(frame, []uint32{c.r[0], c.r[1], c.r[2], c.r[3], c.r[12], c.r[LR], c.pc, xpsr})
	if extended {
		c.storeWords(frame+frameS0, c.fpu.s[:16])
		c.store(frame+frameFPSCR, 4, uint32(c.fpu.fpscr))
	}
}

func (c *CPU) popFrame(extended bool) {
	frame := c.r[SP]
	var saved [basicFrameSize / 4]uint32
	c.loadWords(frame, saved[:])
	c.r[0], c.r[1], c.r[2], c.r[3], c.r[12], c.r[LR] = saved[0], saved[1], saved[2], saved[3], saved[4], saved[5]
	c.branch(saved[6] &^ 1)
	xpsr := word(saved[7])
	if xpsr&xpsrThumb == 0 {
		c.fault(NotThumb, c.next)
	}
	c.setAPSR(xpsr, true, true)
	c.ipsr = xpsr.bits(5, 0)
	if c.config.Model == M4F {
		c.it = itState(xpsr.bits(15, 10)<<2 | xpsr.bits(26, 25))
	}
	if extended {
		c.loadWords(frame+frameS0, c.fpu.s[:16])
		c.fpu.fpscr = fpscr(c.load(frame+frameFPSCR, 4) & fpscrWritable)
	}
	c.control = merge(c.control, -bitOf(extended), controlFPCA)
	c.r[SP] = frame + frameSize(extended) + 4*bitOf(xpsr&xpsrRealigned != 0)
}

func (c *CPU) returnFromException(excReturn uint32) {
	thread, process, extended := excReturn&excReturnThread != 0, excReturn&excReturnProcess != 0, excReturn&excReturnBasic == 0
	finished := uint64(1) << c.ipsr
	if excReturn&^(excReturnProcess|excReturnThread|excReturnBasic) != excReturnBase ||
		process && !thread || extended && c.config.Model == M0 || c.nvic.active&finished == 0 {
		c.fault(BadReturn, excReturn)
		return
	}
	c.faultmask = c.faultmask && c.ipsr == excNMI
	c.nvic.active &^= finished
	c.pend(c.nvic.lines & finished)
	c.selectStack(process)
	c.popFrame(extended)
	if thread != (c.ipsr == 0) {
		c.fault(BadReturn, excReturn)
	}
	c.event, c.exclusive = true, false
	c.cycles += timings[c.config.Model].exit
	if thread && c.scb.scr&scrSLEEPONEXIT != 0 {
		c.sleep = waitingForInterrupt
	}
}
