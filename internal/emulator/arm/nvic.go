package arm

import "math/bits"

// Exception numbers.
const (
	excReset   = 1
	excNMI     = 2
	excSVCall  = 11
	excPendSV  = 14
	excSysTick = 15
	excIRQ0    = 16

	exceptionCount = 64
	// systemExceptions are those that cannot be disabled.
	systemExceptions = 1<<excIRQ0 - 1
)

// threadPriority is the priority of code outside any handler. Lower numbers preempt higher.
const threadPriority = 256

// nvic is the interrupt controller. Each set has a bit for each exception number.
type nvic struct {
	enabled, pending, active uint64
	lines                    uint64 // the inputs that are high
	priority                 [exceptionCount]uint8
}

func (n *nvic) waiting() bool { return n.pending&n.enabled != 0 }

// SetIRQ sets the level of an interrupt line, from 0 to 47. A rising edge makes the
// interrupt pending, and so does a line that is still high when its handler returns.
func (c *CPU) SetIRQ(irq int, level bool) {
	line := uint64(1) << (excIRQ0 + irq)
	if !level {
		c.nvic.lines &^= line
	} else if c.nvic.lines&line == 0 {
		c.nvic.lines |= line
		c.pend(line)
	}
}

func (c *CPU) pend(exceptions uint64) {
	if exceptions&^c.nvic.pending != 0 && c.scb.scr&scrSEVONPEND != 0 {
		c.event = true
	}
	c.nvic.pending |= exceptions
}

// unpend has no effect on an interrupt whose line is asking for it again.
func (c *CPU) unpend(exceptions uint64) {
	c.nvic.pending &^= exceptions &^ (c.nvic.lines &^ c.nvic.active)
}

// priorityMask is the bits of a priority that the chip implements.
func (c *CPU) priorityMask() uint8 { return [...]uint8{M0: 0xC0, M4F: 0xE0}[c.config.Model] }

func (c *CPU) priorityOf(exception int) int {
	if exception == excNMI {
		return -2
	}
	return int(c.nvic.priority[exception])
}

// group drops the subpriority, which orders waiting exceptions but never preempts.
func (c *CPU) group(priority int) int {
	if priority < 0 {
		return priority
	}
	return priority &^ int(ones(c.scb.prigroup+1))
}

func (c *CPU) groupPriority(exception int) int { return c.group(c.priorityOf(exception)) }

// mostUrgent returns the exception in a set that goes first, or 0 if it is empty.
func (c *CPU) mostUrgent(set uint64) (exception int) {
	best := threadPriority
	for ; set != 0; set &= set - 1 {
		if e := bits.TrailingZeros64(set); c.priorityOf(e) < best {
			exception, best = e, c.priorityOf(e)
		}
	}
	return exception
}

// priorityUnmasked is the execution priority without PRIMASK, which WFI ignores.
func (c *CPU) priorityUnmasked() int {
	priority := threadPriority
	if c.nvic.active != 0 {
		priority = c.groupPriority(c.mostUrgent(c.nvic.active))
	}
	if c.basepri != 0 {
		priority = min(priority, c.group(int(c.basepri)))
	}
	if c.faultmask {
		priority = min(priority, -1)
	}
	return priority
}

func (c *CPU) executionPriority() int {
	if c.primask {
		return min(c.priorityUnmasked(), 0)
	}
	return c.priorityUnmasked()
}

// nextException returns the exception that would preempt code of some priority, or 0.
func (c *CPU) nextException(priority int) int {
	if e := c.mostUrgent(c.nvic.pending & c.nvic.enabled); e != 0 && c.groupPriority(e) < priority {
		return e
	}
	return 0
}

// The NVIC's registers. The first five are arrays with a bit for each interrupt.
const (
	nvicISER = 0xE000E100
	nvicICER = 0xE000E180
	nvicISPR = 0xE000E200
	nvicICPR = 0xE000E280
	nvicIABR = 0xE000E300
	nvicIPR  = 0xE000E400
	nvicEnd  = nvicIPR + exceptionCount - excIRQ0
)

// nvicArray returns the array that holds addr, and the exception of that word's first bit.
func nvicArray(addr uint32) (array, first uint32) { return addr &^ 0x7F, excIRQ0 + addr&0x7F*8 }

func (c *CPU) readNVIC(addr uint32) uint32 {
	switch array, first := nvicArray(addr); array {
	case nvicISER, nvicICER:
		return uint32(c.nvic.enabled >> first)
	case nvicISPR, nvicICPR:
		return uint32(c.nvic.pending >> first)
	case nvicIABR:
		return uint32(c.nvic.active >> first)
	case nvicIPR:
		return le.Uint32(c.nvic.priority[excIRQ0+addr-nvicIPR:])
	default:
		return 0
	}
}

func (c *CPU) writeNVIC(addr, value, mask uint32) {
	array, first := nvicArray(addr)
	switch set := uint64(value) << first; array {
	case nvicISER:
		c.nvic.enabled |= set
	case nvicICER:
		c.nvic.enabled &^= set
	case nvicISPR:
		c.pend(set)
	case nvicICPR:
		c.unpend(set)
	case nvicIPR:
		c.setPriorities(excIRQ0+addr-nvicIPR, value, mask)
	}
}

// setPriorities writes a word that holds the priorities of four exceptions.
func (c *CPU) setPriorities(first, value, mask uint32) {
	four := c.nvic.priority[first:]
	le.PutUint32(four, merge(le.Uint32(four), value, mask&(uint32(c.priorityMask())*0x01010101)))
}

// SetPriority does what a write to an interrupt's byte of NVIC_IPR would.
func (c *CPU) SetPriority(irq int, priority uint8) {
	c.nvic.priority[excIRQ0+irq] = priority & c.priorityMask()
}
