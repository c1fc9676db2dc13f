package arm

import "slices"

const (
	// maxTraceCycles bounds the time between two looks at the deadline.
	maxTraceCycles = 64
	// maxOps bounds the cache, at 4 MB.
	maxOps = 1 << 17

	recentSize  = 1 << 12
	decodedSize = 1 << 12
	lineSize    = 64
)

// cache holds the traces. When it is full or anything in it is stale, all are dropped.
type cache struct {
	cohort *cohort // has the traces
	inUse  bool    // a trace has been entered since the cache was cleared
	buffer []op    // for the translator

	// An address has none of these bits if it is in the memory and aligned, by size of access.
	outsideRAM, outsideFlash [5]uint32

	// sources marks the lines of flash that any of these depend on.
	sources [maxFlash / lineSize]bool
}

func (k *cache) init(config *Config) {
	for _, size := range []int{1, 2, 4} {
		k.outsideRAM[size], k.outsideFlash[size] = ^uint32(config.RAMSize-size), ^uint32(config.FlashSize-size)
	}
}

func (k *cache) clear() {
	k.inUse = false
	clear(k.sources[:])
}

func (k *cache) empty() bool { return !k.inUse }

// lines returns the part of sources that covers some bytes of flash.
func (k *cache) lines(addr, size uint32) []bool {
	return k.sources[addr/lineSize : (addr+size-1)/lineSize+1]
}

func (k *cache) dependOn(addr, size uint32) {
	lines := k.lines(addr, size)
	lines[0], lines[len(lines)-1] = true, true
}

func (c *CPU) flashChanged(addr, size uint32) {
	if slices.Contains(c.cache.lines(addr, size), true) {
		c.dropTraces()
	}
}

// find returns the trace for a branch target if it is in recent, or else nil.
func (k *cache) find(target uint32) *op {
	if entry := &k.cohort.recent[target/2%recentSize]; entry.target == target {
		return entry.start
	}
	return nil
}

// fetchNext returns the instruction that is about to run, or nil and the reason.
func (c *CPU) fetchNext() (*instruction, FaultKind) {
	i := c.pc / 2 % decodedSize
	in, tag := &c.cache.cohort.decoded[i], &c.cache.cohort.tags[i]
	if tag.address == c.pc|1 && tag.it == c.it {
		return in, 0
	}
	tag.address = 0
	if why, ok := c.fetch(in, c.pc, c.it); !ok {
		return nil, why
	}
	in.hasHook = c.hookAt(c.pc) != nil
	if !c.config.Plain && c.cache.inFlash(c.pc, 2) {
		tag.address, tag.it = c.pc|1, c.it
		c.translateFrom(c.pc, uint32(in.size))
	}
	return in, 0
}

// traceAt returns the trace that starts at pc, making it if need be.
func (c *CPU) traceAt(pc uint32) *op {
	k := &c.cache
	k.inUse = true
	start := k.find(pc | 1)
	if start != nil {
		return start
	}
	if start = k.cohort.starts[pc]; start == nil {
		if k.cohort.used > maxOps {
			k.cohort.startAfresh()
			k.inUse = true
		}
		trace := c.translate(pc)
		if start = &trace[0]; k.cohort.unit.sections[pc] != notCompiled {
			markCompiled(start, pc)
		}
		k.cohort.used += len(trace)
		k.cohort.starts[pc] = start
	}
	if pc < excReturnSpace {
		entry := &k.cohort.recent[pc/2%recentSize]
		entry.target, entry.start = pc|1, start
	}
	return start
}
