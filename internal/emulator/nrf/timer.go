package nrf

import "slices"

var timerIDs = [...]int{idTimer0, 9, 10, 26, 27}

const (
	timerTasksStart    = 0x000
	timerTasksStop     = 0x004
	timerTasksCount    = 0x008
	timerTasksClear    = 0x00C
	timerTasksShutdown = 0x010
	timerTasksCapture  = 0x040
	timerEventsCompare = 0x140
	timerMode          = 0x504
	timerBitMode       = 0x508
	timerPrescaler     = 0x510
	timerCC            = 0x540
	timerChannels      = 6

	timerStopShorts = 8 // SHORTS has the bits that clear from 0, and those that stop from here
)

// A timer does not count: it remembers when it was at zero, and works out when each compare is due.
type timer struct {
	unit
	cc [timerChannels]uint32

	channels uint32
	shift    uint8  // a tick is 1<<shift cycles
	mask     uint32 // the counter's bits

	started bool
	ticking bool   // started, and not in counter mode
	count   uint32 // while not ticking
	origin  uint64 // while ticking, a cycle at which the counter was zero
	due     [timerChannels]uint64

	// A timer that clears itself, and whose events nobody is waiting for,
	// coasts with no alarm. This is then its period in cycles.
	coasting uint64
	pacesADC bool
}

func (t *timer) reset(c *Chip, id uint8) {
	if t.coasting != 0 && t.pacesADC {
		c.saadc.pace(c, 0)
	}
	*t = timer{unit: newUnit(id), channels: 4}
	t.set(timerPrescaler, 4)
	if int(id) >= timerIDs[3] {
		t.channels = timerChannels
	}
	t.configure(c)
}

func (t *timer) read(c *Chip, offset uint32) uint32 {
	if n, ok := index(offset, timerCC, t.channels); ok {
		return t.cc[n]
	}
	return t.unit.read(c, offset)
}

func (t *timer) write(c *Chip, offset, value uint32) {
	t.stopCoasting(c)
	if n, ok := index(offset, timerTasksCapture, t.channels); ok {
		t.setCC(c, n, t.counter(c))
		return
	}
	if n, ok := index(offset, timerCC, t.channels); ok {
		t.setCC(c, n, value)
		return
	}
	switch offset {
	case timerTasksStart:
		if !t.started {
			t.started = true
			t.runFrom(c, t.count)
		}
	case timerTasksStop:
		t.started = false
		t.runFrom(c, t.counter(c))
	case timerTasksShutdown:
		t.started = false
		t.runFrom(c, 0)
	case timerTasksClear:
		t.runFrom(c, 0)
	case timerTasksCount:
		t.countOne(c)
	case timerMode, timerBitMode, timerPrescaler:
		t.set(offset, value)
		t.configure(c)
	default:
		t.signals.write(c, offset, value)
	}
}

func (t *timer) configure(c *Chip) {
	count := t.counter(c)
	t.shift = uint8(min(t.get(timerPrescaler)&15, 9)) + c.clockShift
	t.mask = [...]uint32{0xFFFF, 0xFF, 0xFFFFFF, 0xFFFFFFFF}[t.get(timerBitMode)&3]
	if !c.isNRF52 && t.id != idTimer0 {
		t.mask &= 0xFFFF
	}
	t.runFrom(c, count&t.mask)
}

func (t *timer) counter(c *Chip) uint32 {
	if t.ticking {
		return uint32((c.Now()-t.origin)>>t.shift) & t.mask
	}
	return t.count
}

// runFrom sets the counter, which goes on from there if the timer is started.
func (t *timer) runFrom(c *Chip, count uint32) {
	t.count, t.ticking = count, t.started && t.get(timerMode)&3 == 0
	if !t.ticking {
		c.clearAlarm(t.id)
		return
	}
	t.origin = c.Now() - uint64(count)<<t.shift
	t.planAll(c)
}

func (t *timer) setCC(c *Chip, n, value uint32) {
	t.cc[n] = value
	if t.ticking {
		t.plan(c.Now(), n)
		t.arm(c)
	}
}

// plan works out when the counter next steps onto CC[n].
func (t *timer) plan(now uint64, n uint32) {
	ticks := (now - t.origin) >> t.shift
	ahead := uint64((t.cc[n]-uint32(ticks)-1)&t.mask) + 1
	t.due[n] = t.origin + (ticks+ahead)<<t.shift
}

func (t *timer) planAll(c *Chip) {
	now := c.Now()
	for n := range t.channels {
		t.plan(now, n)
	}
	t.arm(c)
}

func (t *timer) arm(c *Chip) { c.setAlarm(t.id, slices.Min(t.due[:t.channels])) }

func (t *timer) alarm(c *Chip) {
	var matched uint32
	for n := range t.channels {
		if t.due[n] <= c.now {
			matched |= 1 << n
			t.plan(c.now, n)
		}
	}
	t.arm(c)
	period := uint64(t.counter(c)) << t.shift
	t.compared(c, matched)
	if t.shorts&matched != 0 && t.ticking && period != 0 {
		t.tryCoasting(c, period, matched)
	}
}

func (t *timer) countOne(c *Chip) {
	if !t.started || t.ticking {
		return
	}
	t.count = (t.count + 1) & t.mask
	var matched uint32
	for n := range t.channels {
		matched |= bit(t.cc[n]&t.mask == t.count) << n
	}
	t.compared(c, matched)
}

// compared applies the shortcuts and raises the events of the channels that the counter has reached.
func (t *timer) compared(c *Chip, matched uint32) {
	if t.shorts>>timerStopShorts&matched != 0 {
		t.write(c, timerTasksStop, 1)
	}
	if t.shorts&matched != 0 {
		t.runFrom(c, 0)
	}
	for n := uint32(0); matched>>n != 0; n++ {
		if matched>>n&1 != 0 {
			t.raise(c, timerEventsCompare+4*n)
		}
	}
}

// tryCoasting drops the alarm of a timer that has just cleared itself, if its
// next periods would change nothing. CODAL leaves one running at 178 kHz to
// pace the SAADC, which can count those periods for itself.
func (t *timer) tryCoasting(c *Chip, period uint64, matched uint32) {
	if t.shorts>>timerStopShorts != 0 {
		return
	}
	pacesADC := false
	for n := range t.channels {
		event := timerEventsCompare + 4*n
		switch last := matched>>n&1 != 0; {
		case t.due[n] > c.now+period: // never reached
		case !t.happened(event), !last && t.shorts>>n&1 != 0:
			return
		case c.ppi.heard[t.id]&eventBit(event) == 0:
		case last && c.saadc.canBePaced(c) && c.ppi.onlyTriggers(registerAddress(t.id, event), registerAddress(idADC, saadcTasksSample)):
			pacesADC = true
		default:
			return
		}
	}
	t.coasting, t.pacesADC = period, pacesADC
	c.clearAlarm(t.id)
	if pacesADC {
		c.saadc.pace(c, period)
	}
}

func (t *timer) stopCoasting(c *Chip) {
	if t.coasting != 0 {
		t.resume(c)
	}
}

func (t *timer) resume(c *Chip) {
	t.origin += (c.Now() - t.origin) / t.coasting * t.coasting
	t.coasting = 0
	t.planAll(c)
	if t.pacesADC {
		c.saadc.pace(c, 0)
	}
}
