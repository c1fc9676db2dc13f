package arm

import "slices"

const (
	// maxTraceCycles bounds the time between two looks at the deadline.
	maxTraceCycles = 64
	// maxOps bounds the cache, at 4 MB.
	maxOps = 1 << 17

	recentSize  = 1 << 12
	decodedSize = 1 << 9
	lineSize    = 64
)

// cache holds the traces. When it is full or anything in it is stale, all are dropped.
type cache struct {
	starts map[uint32]*op // by address
	entry  *op            // where runOps starts
	used   int            // ops
	buffer []op           // for the translator

	// An address has none of these bits if it is in the memory and aligned, by size of access.
	outsideRAM, outsideFlash [5]uint32

	// recent is a quick index over starts, for branches to a register.
	recent [recentSize]struct {
		target uint32 // with the Thumb bit
		start  *op
	}
	// decoded spares CPU.step the decoding of instructions in flash that it meets often.
	decoded [decodedSize]struct {
		address uint32 // with the Thumb bit
		it      itState
		in      instruction
	}
	// sources marks the lines of flash that traces and decoded depend on.
	sources [maxFlash / lineSize]bool
}

func (k *cache) init(config *Config) {
	k.starts = map[uint32]*op{}
	for _, size := range []int{1, 2, 4} {
		k.outsideRAM[size], k.outsideFlash[size] = ^uint32(config.RAMSize-size), ^uint32(config.FlashSize-size)
	}
}

func (k *cache) drop() {
	k.used = 0
	clear(k.starts)
	clear(k.recent[:])
	clear(k.decoded[:])
	clear(k.sources[:])
}

// lines returns the part of sources that covers some bytes of flash.
func (k *cache) lines(addr, size uint32) []bool {
	return k.sources[addr/lineSize : (addr+size-1)/lineSize+1]
}

func (k *cache) dependOn(addr, size uint32) {
	lines := k.lines(addr, size)
	lines[0], lines[len(lines)-1] = true, true
}

func (k *cache) flashChanged(addr, size uint32) {
	if slices.Contains(k.lines(addr, size), true) {
		k.drop()
	}
}

// find returns the trace for a branch target if it is in recent, or else nil.
func (k *cache) find(target uint32) *op {
	if entry := &k.recent[target/2%recentSize]; entry.target == target {
		return entry.start
	}
	return nil
}

// fetchNext is fetch for the instruction that is about to run.
func (c *CPU) fetchNext(in *instruction) (why FaultKind, ok bool) {
	entry := &c.cache.decoded[c.pc/2%decodedSize]
	if entry.address == c.pc|1 && entry.it == c.it {
		*in = entry.in
		return 0, true
	}
	why, ok = c.fetch(in, c.pc, c.it)
	if ok && !c.config.Plain && c.cache.inFlash(c.pc, 2) {
		entry.address, entry.it, entry.in = c.pc|1, c.it, *in
		c.cache.dependOn(c.pc, uint32(in.size))
	}
	return why, ok
}

// traceAt returns the trace that starts at pc, making it if need be.
func (c *CPU) traceAt(pc uint32) *op {
	k := &c.cache
	start := k.find(pc | 1)
	if start != nil {
		return start
	}
	if start = k.starts[pc]; start == nil {
		if k.used > maxOps {
			k.drop()
		}
		trace := c.translate(pc)
		start = &trace[0]
		k.used += len(trace)
		k.starts[pc] = start
	}
	if pc < excReturnSpace {
		entry := &k.recent[pc/2%recentSize]
		entry.target, entry.start = pc|1, start
	}
	return start
}

// runTraces runs until the next instruction needs CPU.step, or limit is near.
// It always stops short of limit, with no exception newly able to preempt.
func (c *CPU) runTraces(limit uint64) {
	var unlinked *op
	for limit-c.cycles > maxTraceCycles {
		start := c.traceAt(c.pc)
		if unlinked != nil {
			unlinked.link = start
		}
		budget := cost(min(limit-c.cycles-maxTraceCycles, uint64(maxBudget)))*oneCycle - 1
		c.cache.entry = start
		last, left := c.runOps(budget)
		c.cycles += uint64((budget - left) / oneCycle)
		c.instructions += uint64((budget - left) % oneCycle)
		c.pc = last.pc
		if last.kind < doB {
			if last.link != nil {
				c.it = itState(last.link.imm)
			}
			if last.kind == guard {
				c.cache.drop()
			}
			return
		}
		if last.kind == countdown {
			c.countDown(last, limit)
		}
		unlinked = last
	}
}

// countDown skips as many turns of a delay loop as end before limit, but for its last.
func (c *CPU) countDown(o *op, limit uint64) {
	cycles, instructions := uint64(o.cost/oneCycle), uint64(o.cost%oneCycle)
	turns := min(uint64(c.r[o.d]-1), (limit-c.cycles-1)/cycles)
	c.r[o.d] = c.flags.subtract(c.r[o.d]-uint32(turns)+1, 1)
	c.cycles += turns * cycles
	c.instructions += turns * instructions
}
