package arm

import "math"

// SysTick and the DWT's cycle counter. Neither is stepped: each works out its value
// from the clock when read. Both go on counting while the core sleeps.

const never = math.MaxUint64

const (
	systCSR = 0xE000E010
	systRVR = 0xE000E014
	systCVR = 0xE000E018

	systENABLE    = 1 << 0
	systTICKINT   = 1 << 1
	systCLKSOURCE = 1 << 2
	systCOUNTFLAG = 1 << 16
)

// sysTick counts down to zero, and takes its reload value on the cycle after.
type sysTick struct {
	csr, reload uint32
	value       uint32 // at the cycle since
	since       uint64
	due         uint64 // when it next reaches zero
}

// current relies on Run having dealt with any due time that has passed.
func (t *sysTick) current(now uint64) uint32 {
	if t.due == never || now == t.since {
		return t.value
	}
	return uint32(t.due - now)
}

func (t *sysTick) start(value uint32, now uint64) {
	t.value, t.since = value, now
	switch {
	case t.csr&systENABLE == 0 || value == 0 && t.reload == 0:
		t.due = never
	case value == 0:
		t.due = now + uint64(t.reload) + 1
	default:
		t.due = now + uint64(value)
	}
}

func (c *CPU) sysTickWrapped() {
	t := &c.sysTick
	t.csr |= systCOUNTFLAG
	if t.csr&systTICKINT != 0 {
		c.pend(1 << excSysTick)
	}
	t.start(0, c.cycles-(c.cycles-t.due)%(uint64(t.reload)+1))
}

func (c *CPU) readSysTick(addr uint32) uint32 {
	switch t := &c.sysTick; addr {
	case systCSR:
		csr := t.csr
		t.csr &^= systCOUNTFLAG
		return csr | systCLKSOURCE
	case systRVR:
		return t.reload
	default:
		return t.current(c.cycles)
	}
}

func (c *CPU) writeSysTick(addr, value uint32) {
	t := &c.sysTick
	current := t.current(c.cycles)
	switch addr {
	case systCSR:
		t.csr = merge(t.csr, value, systENABLE|systTICKINT)
	case systRVR:
		t.reload = value & ones(24)
	default:
		current = 0
		t.csr &^= systCOUNTFLAG
	}
	t.start(current, c.cycles)
}

const (
	dwtCTRL    = 0xE0001000
	dwtCYCCNT  = 0xE0001004
	debugDEMCR = 0xE000EDFC

	dwtCYCCNTENA = 1 << 0
	dwtNUMCOMP   = 4 << 28
	demcrTRCENA  = 1 << 24
)

type dwt struct {
	ctrl, demcr uint32
	count       uint32 // at the cycle since
	since       uint64
}

func (d *dwt) read(addr uint32, now uint64) uint32 {
	switch {
	case addr == dwtCTRL:
		return d.ctrl | dwtNUMCOMP
	case addr == debugDEMCR:
		return d.demcr
	case d.ctrl&dwtCYCCNTENA != 0 && d.demcr&demcrTRCENA != 0:
		return d.count + uint32(now-d.since)
	default:
		return d.count
	}
}

func (d *dwt) write(addr, value uint32, now uint64) {
	d.count, d.since = d.read(dwtCYCCNT, now), now
	switch addr {
	case dwtCTRL:
		d.ctrl = value & dwtCYCCNTENA
	case debugDEMCR:
		d.demcr = value
	default:
		d.count = value
	}
}
