package arm

import "math/bits"

// A memo is what one call of a function did, with all that this depended on.
// Firmware repeats itself: MicroPython looks up the same names in the same tables.
type memo struct {
	entry, returnTo uint32

	// What it depended on, apart from flash.
	inputs registerSet
	before [LR]uint32
	ccr    uint32
	reads  []memoWord

	// What it did.
	writes, registers    []memoWord
	flags                flags
	cycles, instructions uint64
}

// A memoWord is a word at an address in RAM, or in a register. It is value, plus what
// the register from held when the call began.
type memoWord struct {
	at, value uint32
	from      uint8
}

type registerSet uint16

// applies reports whether the call that is starting would do the same again.
func (m *memo) applies(c *CPU) bool {
	if c.pc != m.entry || c.r[LR] != m.returnTo|1 || c.scb.ccr != m.ccr {
		return false
	}
	for set := m.inputs; set != 0; set &= set - 1 {
		if i := bits.TrailingZeros16(uint16(set)); c.r[i] != m.before[i] {
			return false
		}
	}
	for _, w := range m.reads {
		if c.ramWord(w.at) != w.value {
			return false
		}
	}
	return true
}

// apply leaves the processor as the call would.
func (m *memo) apply(c *CPU) {
	for _, w := range m.writes {
		c.setRAMWord(w.at, w.value+c.r[w.from])
	}
	before := [none + 1]uint32(c.r[:])
	for _, w := range m.registers {
		c.r[w.at] = w.value + before[w.from]
	}
	c.flags, c.pc = m.flags, m.returnTo
	c.cycles += m.cycles
	c.instructions += m.instructions
}
