package arm

import "slices"

const (
	// maxTraceCycles bounds the time between two looks at the deadline.
	maxTraceCycles = 64
	// maxTraceOps allows for instructions that become several ops.
	maxTraceOps = 8 * maxTraceCycles

	recentSize = 1 << 12
	lineSize   = 64
)

// cache holds the traces. When it is full or anything in it is stale, all are dropped.
type cache struct {
	starts map[uint32]opIndex // by address
	used   int

	// An address has none of these bits if it is in the memory and aligned, by size of access.
	outsideRAM, outsideFlash [5]uint32

	// recent is a quick index over starts, for branches to a register.
	recent [recentSize]struct {
		target uint32 // with the Thumb bit
		start  opIndex
	}
	// sources marks the lines of flash from which traces were made.
	sources [maxFlash / lineSize]bool
	ops     [1 << 16]op
}

func (k *cache) init(config *Config) {
	k.starts, k.used = map[uint32]opIndex{}, 1
	for _, size := range []int{1, 2, 4} {
		k.outsideRAM[size], k.outsideFlash[size] = ^uint32(config.RAMSize-size), ^uint32(config.FlashSize-size)
	}
}

func (k *cache) drop() {
	if k.used > 1 {
		k.used = 1
		clear(k.starts)
		clear(k.recent[:])
		clear(k.sources[:])
	}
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

// find returns the trace for a branch target if it is in recent, or else 0.
func (k *cache) find(target uint32) opIndex {
	if entry := &k.recent[target/2%recentSize]; entry.target == target {
		return entry.start
	}
	return 0
}

// traceAt returns the trace that starts at pc, making it if need be.
func (c *CPU) traceAt(pc uint32) opIndex {
	k := &c.cache
	start := k.find(pc | 1)
	if start != 0 {
		return start
	}
	if start = k.starts[pc]; start == 0 {
		start = opIndex(k.used)
		k.used += len(c.translate(pc, start))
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
	const longestRun = 1 << 40
	var unlinked *op
	for limit-c.cycles > maxTraceCycles {
		if c.cache.used > len(c.cache.ops)-maxTraceOps {
			c.cache.drop()
			unlinked = nil
		}
		start := c.traceAt(c.pc)
		if unlinked != nil {
			unlinked.link = start
		}
		budget := int64(min(limit-c.cycles-maxTraceCycles-1, longestRun))
		last, left := c.runOps(start, budget)
		c.cycles += uint64(budget - left)
		c.pc = last.pc
		if last.kind < doB {
			c.it = itState(last.link)
			if last.kind == guard {
				c.cache.drop()
			}
			return
		}
		unlinked = last
	}
}
