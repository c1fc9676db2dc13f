package arm

import (
	"maps"
	"os"
	"slices"
	"unsafe"

	"bitcade/internal/emulator/arm/jit"
)

// A unit is the hot traces of a cohort, compiled together so that they can jump to one another.
// It never changes: when more traces have become hot, another takes its place.
type unit struct {
	code     jit.Code
	sections map[uint32]int // by address
	exits    []exit
}

// The heat of a trace is the number of times that it has been entered in the interpreter.
const (
	reviewEvery   = 1 << 19 // interpreted instructions
	leastHeat     = 16
	compilingHeat = 600  // loses about as much time as compiling one trace takes
	maxSections   = 4000 // the varied programs need up to 1200
)

// host compiles units. Where it is nil, all is interpreted.
var host = func() jit.Host {
	if os.Getenv("BITCADE_INTERPRET") == "1" {
		return nil
	}
	return jit.Native
}()

// review makes a new unit once the time lost for want of it is about what it will cost.
func (c *CPU) review() {
	h := c.cache.cohort
	h.interpreted = 0
	if host == nil || h.refused || h.unit.code == nil && c.borrow() {
		return
	}
	hot, heat := c.hotTraces(leastHeat)
	if total := len(h.unit.sections) + len(hot); total <= maxSections && heat > compilingHeat*total {
		if h.refused = c.addToUnit(hot) != nil; !h.refused {
			c.publish()
		}
	}
}

// hotTraces returns the addresses of those that are worth adding to the unit, and their heat in all.
func (c *CPU) hotTraces(least uint32) (starts []uint32, heat int) {
	for pc, start := range c.cache.cohort.starts {
		if start.imm >= least && c.cache.inFlash(pc, 2) && start.next.kind >= doMOV && !countsDown(start) {
			starts, heat = append(starts, pc), heat+int(start.imm)
		}
	}
	return starts, heat
}

// countsDown reports whether a trace is a delay loop, which the interpreter skips.
func countsDown(start *op) bool { return start.next.next != nil && start.next.next.kind == countdown }

func (c *CPU) addToUnit(added []uint32) error {
	h := c.cache.cohort
	starts := slices.AppendSeq(slices.Clone(added), maps.Keys(h.unit.sections))
	slices.Sort(starts)
	u, err := c.compile(starts)
	if err != nil {
		return err
	}
	h.unit = u
	for _, pc := range added {
		markCompiled(h.starts[pc], pc)
	}
	return nil
}

func markCompiled(start *op, pc uint32) { start.next = &op{kind: compiled, pc: pc, next: start.next} }

// runUnit runs compiled code from pc. It returns the op after which to go on, or else what runTraces is to.
func (c *CPU) runUnit(limit uint64) (resume *op, mustStep bool) {
	u := c.cache.cohort.unit
	if c.listed != u {
		c.list(u)
	}
	e := c.enter(u, uint32(c.sections[c.pc/2]), limit, 0)
	for e.access != nil && isDeviceWord(c.target) {
		if !c.accessDevice(e.access, c.target) {
			return nil, false
		}
		e = c.enter(u, e.section, c.limit(), e.cost)
	}
	if e == &u.exits[notCompiled] {
		c.pc = c.target &^ 1
		return heat(c.traceAt(c.pc)), false
	}
	if c.it = e.it; c.it.active() || e.mustStep {
		return nil, true
	}
	switch resume = c.traceAt(c.pc); {
	case !e.gaveUp:
		heat(resume)
	case resume.next.kind == compiled:
		resume = resume.next
	}
	return resume, false
}

// enter runs a unit from a section, which will charge for some time that has already been spent.
func (c *CPU) enter(u *unit, section uint32, limit uint64, spent cost) *exit {
	given := c.budgetUntil(limit)
	c.budget, c.target = given+spent, section
	e := &u.exits[u.code(unsafe.Pointer(c))]
	c.spend(given - c.budget + e.cost)
	c.pc = e.pc
	return e
}

func heat(start *op) *op {
	start.imm++
	return start
}

// list fills in CPU.sections. Most of that is never touched, and so takes no memory.
func (c *CPU) list(u *unit) {
	for pc := range c.listed.sections {
		c.sections[pc/2] = notCompiled
	}
	for pc, section := range u.sections {
		c.sections[pc/2] = uint16(section)
	}
	c.listed = u
}
