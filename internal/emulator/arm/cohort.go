package arm

import (
	"bytes"
	"reflect"
	"slices"
)

// A cohort is the processors that run one set of traces. Most often there is just one.
// Thirty with a set each would not fit in the host's cache, and would run at half the speed.
//
// All its members have the same flash wherever a trace was made or an instruction decoded.
// One that differs leaves, and so does one that drops its traces, so the others notice nothing.
type cohort struct {
	// recent is a quick index over starts, for branches to a register.
	recent [recentSize]struct {
		target uint32 // with the Thumb bit
		start  *op
	}
	// decoded spares CPU.step the decoding of instructions in flash that it meets often.
	decoded [decodedSize]instruction
	tags    [decodedSize]struct {
		address uint32 // with the Thumb bit
		it      itState
	}

	devices addressSet // the instructions that have reached one

	members []*CPU
	starts  map[uint32]*op // by address
	used    int            // ops

	unit        *unit  // the traces that are compiled
	refused     bool   // the host would not compile them
	interpreted uint64 // instructions since the last review
}

// ShareTraces has c run the traces of another processor if it can, which changes
// no result. Neither may have run yet, and from then on they must never run at once.
func (c *CPU) ShareTraces(other *CPU) bool {
	alike := c.setting().equals(other.setting()) && other.cache.cohort.used == 0
	if alike {
		c.moveTo(other.cache.cohort)
	}
	return alike
}

// A setting is all but flash that a trace depends on.
type setting struct {
	model              Model
	flashSize, ramSize int
	noExecute          []Range
	hooks              []uint32
}

func (c *CPU) setting() setting {
	s := setting{model: c.config.Model, flashSize: c.config.FlashSize, ramSize: c.config.RAMSize, noExecute: c.config.NoExecute}
	for _, h := range c.hooks {
		s.hooks = append(s.hooks, h.Address)
	}
	return s
}

func (s setting) equals(other setting) bool { return reflect.DeepEqual(s, other) }

func newCohort() *cohort { return &cohort{starts: map[uint32]*op{}, unit: new(unit)} }

// moveTo empties the processor's cache, and has it join a cohort that has no traces yet.
func (c *CPU) moveTo(next *cohort) {
	if old := c.cache.cohort; old != nil {
		old.members = slices.DeleteFunc(slices.Clone(old.members), func(member *CPU) bool { return member == c })
	}
	c.cache.clear()
	c.cache.cohort, next.members = next, append(next.members, c)
}

// dropTraces is for when anything in the cache is stale.
func (c *CPU) dropTraces() {
	if h := c.cache.cohort; len(h.members) == 1 {
		h.startAfresh()
	} else {
		c.moveTo(newCohort())
	}
}

// startAfresh drops the traces of all the members.
func (h *cohort) startAfresh() {
	h.used, h.unit = 0, new(unit)
	clear(h.starts)
	clear(h.recent[:])
	clear(h.tags[:])
	for _, member := range h.members {
		member.cache.clear()
	}
}

// translateFrom notes that the cohort is keeping what it made of some bytes of flash. Members with other bytes there leave together.
func (c *CPU) translateFrom(addr, size uint32) {
	var others *cohort
	for _, member := range c.cache.cohort.members {
		if bytes.Equal(member.flash[addr:addr+size], c.flash[addr:addr+size]) {
			member.cache.dependOn(addr, size)
			continue
		}
		if others == nil {
			others = newCohort()
		}
		member.moveTo(others)
	}
}

// An addressSet has a bit for each halfword of flash. Other addresses share those.
type addressSet [maxFlash / 2 / 8]uint8

func (s *addressSet) add(addr uint32)      { s[addr%maxFlash/16] |= 1 << (addr / 2 % 8) }
func (s *addressSet) has(addr uint32) bool { return s[addr%maxFlash/16]>>(addr/2%8)&1 != 0 }
