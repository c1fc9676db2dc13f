package arm

import (
	"fmt"
	"math/bits"
)

// Model is a kind of processor.
type Model int

// The processors of the two boards.
const (
	M0  Model = iota // Cortex-M0: ARMv6-M, two priority bits
	M4F              // Cortex-M4F: ARMv7E-M with FPv4-SP, three priority bits
)

// Registers with a role of their own.
const (
	SP = 13
	LR = 14
	PC = 15

	// none stands for an operand that an instruction lacks. It reads as zero.
	none = 16
)

// Bus is everything but RAM, reads of flash and the processor's own registers.
// A size is 1, 2 or 4 bytes and addr is a multiple of it. Returning false is a bus fault.
type Bus interface {
	Read(addr uint32, size int) (value uint32, ok bool)
	Write(addr uint32, size int, value uint32) (ok bool)
}

// Range is the addresses from Start up to, but not including, End.
type Range struct{ Start, End uint32 }

// Config describes a processor and what it is wired to.
type Config struct {
	Model Model
	// FlashSize and RAMSize are powers of two from 1 KB up to 512 KB and 128 KB.
	FlashSize, RAMSize int
	Bus                Bus
	// SVC, if set, may answer a supervisor call in place of the firmware's handler.
	SVC func(number uint8) (handled bool)
	// NoExecute lists code that must never be decoded. Reaching it is a fault.
	NoExecute []Range
	// Plain runs one instruction at a time: the reference for the fast path.
	Plain bool
}

// CPU is a processor with its flash and RAM.
type CPU struct {
	// entry is where runOps starts. As the first field it takes the shortest instruction to
	// load, which keeps the dispatch within one line of an x86's cache. That is worth 13%.
	entry *op

	state

	config   Config
	deadline uint64 // of the current Run
	next     uint32 // where the instruction in progress will continue

	latest       *Snapshot // the last taken or restored
	flashWritten bool      // since then

	workspace
	flash    [maxFlash]byte
	ram      [maxRAM]byte
	sections [maxFlash / 2]uint16 // of the unit that is listed, by address
	listed   *unit
	cache    cache

	hooks        []Hook
	hooked       uint64 // the number of the last instruction whose hook was called
	flashVersion uint64
}

// state is all that changes as a program runs, apart from memory. Assignment copies it.
type state struct {
	// r[PC] is what an instruction reads: its address plus 4. Any byte is a valid index.
	r  [256]uint32
	pc uint32 // address of the instruction in progress, or of the next to run

	flags     flags
	q         bool   // APSR.Q
	ge        uint32 // APSR.GE
	it        itState
	ipsr      uint32
	otherSP   uint32 // whichever of MSP and PSP is not r[SP]
	control   uint32
	primask   bool
	faultmask bool
	basepri   uint8
	exclusive bool // the local monitor of LDREX and STREX

	sleep sleepState
	event bool // the latch of WFE

	err          error // ends every Run until the next Reset or Restore
	cycles       uint64
	instructions uint64

	nvic    nvic
	scb     scb
	sysTick sysTick
	dwt     dwt
	fpu     fpu
}

type sleepState uint8

const (
	awake sleepState = iota
	waitingForInterrupt
	waitingForEvent
)

// New returns a processor with erased flash. Load it with WriteFlash, then call Reset.
func New(config Config) *CPU {
	if !validSize(config.FlashSize, maxFlash) || !validSize(config.RAMSize, maxRAM) {
		panic(fmt.Sprintf("arm: cannot have %d bytes of flash and %d of RAM", config.FlashSize, config.RAMSize))
	}
	c := &CPU{config: config, latest: new(Snapshot), listed: new(unit), flashWritten: true}
	for filled := copy(c.Flash(), "\xFF"); filled < config.FlashSize; filled *= 2 {
		copy(c.Flash()[filled:], c.flash[:filled])
	}
	c.cache.init(&config)
	c.moveTo(newCohort())
	c.Reset(0)
	return c
}

func validSize(size, limit int) bool {
	return size >= pageSize && size <= limit && bits.OnesCount(uint(size)) == 1
}

// Reset restarts from the vector table at vectorBase, which serves for exceptions
// too, even on an M0. Memory and the counters are kept; all IRQ lines go low.
func (c *CPU) Reset(vectorBase uint32) {
	c.state = state{cycles: c.cycles, instructions: c.instructions}
	c.flags = flagsOf(0)
	c.nvic.enabled = systemExceptions
	c.scb = scb{vtor: vectorBase, ccr: ccrSTKALIGN}
	if c.config.Model == M0 {
		c.scb.ccr |= ccrUNALIGNTRP
	}
	c.sysTick.due = never
	c.fpu.fpccr = fpccrASPEN | fpccrLSPEN
	c.r[SP] = c.load(vectorBase, 4) &^ 3
	c.r[LR] = 0xFFFFFFFF
	c.branchToVector(excReset)
}

// Run executes up to the first instruction boundary at or after cycle until, and
// to that very cycle if the core is asleep. How a stretch of time is cut into
// calls makes no difference. The error is [ErrReset] or a [*Fault], and is
// returned again until Reset or Restore.
func (c *CPU) Run(until uint64) error {
	c.deadline = until
	for c.err == nil && c.cycles < c.deadline {
		if c.cycles >= c.sysTick.due {
			c.sysTickWrapped()
		}
		if c.nvic.waiting() && c.takeException() {
			continue
		}
		limit := c.limit()
		if c.sleep != awake && !c.wake() {
			c.cycles = limit
			continue
		}
		if c.config.Plain || c.it.active() || c.runTraces(limit) {
			c.step()
		}
	}
	return c.err
}

// limit is the next cycle at which something may happen by itself.
func (c *CPU) limit() uint64 { return min(c.deadline, c.sysTick.due) }

// wake ends a sleep for a reason other than taking an exception, if there is one.
func (c *CPU) wake() bool {
	switch {
	case c.sleep == waitingForEvent && c.event:
		c.event = false
	case c.sleep == waitingForInterrupt && c.nextException(c.priorityUnmasked()) != 0:
	default:
		return false
	}
	c.sleep = awake
	return true
}

// StopAt lets a handler bring the deadline of the current Run forward.
func (c *CPU) StopAt(cycle uint64) { c.deadline = min(c.deadline, cycle) }

// Stall halts the core for some cycles, as writing to flash does.
func (c *CPU) Stall(cycles uint64) { c.cycles += cycles }

// Cycles is the time since New. A handler sees the start of the instruction that called it.
func (c *CPU) Cycles() uint64 { return c.cycles }

// Instructions is how many have been executed since New.
func (c *CPU) Instructions() uint64 { return c.instructions }

// Sleeping reports whether the core waits in WFI or WFE.
func (c *CPU) Sleeping() bool { return c.sleep != awake }

// Masked reports whether PRIMASK holds interrupts off.
func (c *CPU) Masked() bool { return c.primask }

// Reg returns register n. In a handler, PC is the address of the instruction that called it.
func (c *CPU) Reg(n int) uint32 {
	if n == PC {
		return c.pc
	}
	return c.r[n]
}

// SetReg sets register n. Setting PC in a handler takes effect after the current instruction.
func (c *CPU) SetReg(n int, value uint32) {
	switch n {
	case PC:
		c.pc, c.next = value&^1, value&^1
	case SP:
		c.r[SP] = value &^ 3
	default:
		c.r[:PC][n] = value
	}
}
