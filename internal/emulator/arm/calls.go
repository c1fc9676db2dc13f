package arm

import "math/bits"

// Memos pay only at some calls. Each BL is given a trial now and then, and keeps
// using memos for as long as they save more than they cost. Amounts of host time are
// in instructions of the fast path.
const (
	lookCost    = 10 // of looking for a memo
	observeCost = 12 // of each instruction that is observed
	leastGain   = 25 // of a memo that passes a trial
	firstCredit = 20_000
	mostCredit  = 200_000

	maxCallCycles = 4000
)

// calls holds the memos, and the accounts of the BL instructions.
type calls struct {
	sites map[uint32]*callSite // by return address
	memos [1 << 10]struct {
		memo   *memo
		missed uint32 // the hash that last found nothing here
	}
}

type callSite struct {
	inputs         registerSet // of all its memos
	credit         int
	rest, nextRest int // trials to sit out, so that they get ever rarer
}

// gain is what a use of the memo saves.
func (m *memo) gain() int {
	return int(m.instructions) - lookCost - (len(m.reads)+len(m.writes)+len(m.registers))/2
}

// call may run some or all of the function that a BL has just entered, stopping short of
// limit. It reports whether it wants to see that BL's next call too.
func (c *CPU) call(limit uint64) (again bool) {
	k := &c.cache.calls
	site := k.sites[c.r[LR]]
	if site == nil {
		site = new(callSite)
		k.sites[c.r[LR]] = site
	}
	trial := site.credit <= 0
	if trial && !site.trialIsDue() {
		return false
	}
	hash := c.hashOf(site.inputs | 1<<LR)
	switch slot := &k.memos[hash%uint32(len(k.memos))]; {
	case slot.memo != nil && slot.memo.applies(c):
		if c.cycles+slot.memo.cycles < limit {
			slot.memo.apply(c)
			site.credit = min(site.credit+slot.memo.gain(), mostCredit)
		}
	case !trial && slot.missed != hash: // inputs that come only once are not worth observing
		slot.missed = hash
		site.credit -= lookCost
	default:
		before := c.instructions
		m := c.observer.observe(min(limit, c.cycles+maxCallCycles))
		site.credit -= lookCost + observeCost*int(c.instructions-before)
		if m != nil {
			slot.memo, slot.missed, site.inputs = m, 0, site.inputs|m.inputs
			if trial && m.gain() >= leastGain {
				site.credit = firstCredit
			}
		}
	}
	return site.credit > 0
}

func (s *callSite) trialIsDue() bool {
	if s.rest > 0 {
		s.rest--
		return false
	}
	s.nextRest = min(4*s.nextRest+3, 1<<12)
	s.rest = s.nextRest
	return true
}

func (c *CPU) hashOf(registers registerSet) (hash uint32) {
	for ; registers != 0; registers &= registers - 1 {
		hash = (hash ^ c.r[bits.TrailingZeros16(uint16(registers))]) * 0x9E3779B1
		hash ^= hash >> 15
	}
	return hash
}
