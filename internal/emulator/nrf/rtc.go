package nrf

var rtcIDs = [...]int{idRTC0, 17, 36}

const (
	rtcTasksStart    = 0x000
	rtcTasksStop     = 0x004
	rtcTasksClear    = 0x008
	rtcTasksOverflow = 0x00C
	rtcEventsTick    = 0x100
	rtcEventsOvrflw  = 0x104
	rtcEventsCompare = 0x140
	rtcEvten         = 0x340
	rtcEvtenSet      = 0x344
	rtcEvtenClr      = 0x348
	rtcCounter       = 0x504
	rtcPrescaler     = 0x508
	rtcCC            = 0x540
	rtcChannels      = 4

	rtcMask     = 1<<24 - 1
	slowClockHz = 32768
)

// rtc is a 24-bit counter on the 32,768 Hz clock.
type rtc struct {
	unit
	evten   uint32
	running bool
	count   uint32 // at the time since
	since   uint64 // in periods of the slow clock
}

func (c *Chip) slowClock() uint64 { return c.Now() * 64 / (c.Hz() / (slowClockHz / 64)) }

// slowClockCycle gives the cycle at which slowClock reaches a value.
func (c *Chip) slowClockCycle(periods uint64) uint64 {
	return (periods*(c.Hz()/(slowClockHz/64)) + 63) / 64
}

func (r *rtc) reset(_ *Chip, id uint8) { *r = rtc{unit: newUnit(id)} }

func (r *rtc) read(c *Chip, offset uint32) uint32 {
	switch offset {
	case rtcCounter:
		r.catchUp(c)
		return r.count
	case rtcEvten, rtcEvtenSet, rtcEvtenClr:
		return r.evten
	}
	return r.unit.read(c, offset)
}

func (r *rtc) write(c *Chip, offset, value uint32) {
	r.catchUp(c)
	switch offset {
	case rtcTasksStart:
		if !r.running {
			// It starts on the clock's next edge. Embassy counts on that, for it then waits to read 0.
			r.running, r.since = true, c.slowClock()+1
		}
	case rtcTasksStop:
		r.running = false
	case rtcTasksClear:
		r.count, r.since = 0, max(r.since, c.slowClock())
	case rtcTasksOverflow:
		r.count = rtcMask - 15
	case rtcEvten:
		r.evten = value
	case rtcEvtenSet:
		r.evten |= value
	case rtcEvtenClr:
		r.evten &^= value
	default:
		r.unit.write(c, offset, value)
	}
	r.arm(c)
}

func (r *rtc) divider() uint64 { return uint64(r.get(rtcPrescaler)&0xFFF) + 1 }

// wants reports whether an event is switched on: to save power, an RTC raises no others.
func (r *rtc) wants(event uint32) bool { return (r.evten|r.inten)&eventBit(event) != 0 }

func (r *rtc) catchUp(c *Chip) {
	if now := c.slowClock(); r.running && now > r.since {
		ticks := (now - r.since) / r.divider()
		r.count = (r.count + uint32(ticks)) & rtcMask
		r.since += ticks * r.divider()
	}
}

func (r *rtc) arm(c *Chip) {
	if !r.running {
		c.clearAlarm(r.id)
		return
	}
	ticks := rtcMask - r.count + 1
	if r.wants(rtcEventsTick) {
		ticks = 1
	}
	for n := range uint32(rtcChannels) {
		ticks = min(ticks, (r.get(rtcCC+4*n)-r.count-1)&rtcMask+1)
	}
	c.setAlarm(r.id, c.slowClockCycle(r.since+uint64(ticks)*r.divider()))
}

func (r *rtc) alarm(c *Chip) {
	r.catchUp(c)
	r.arm(c)
	count := r.count
	r.raiseIf(c, rtcEventsTick, true)
	r.raiseIf(c, rtcEventsOvrflw, count == 0)
	for n := range uint32(rtcChannels) {
		r.raiseIf(c, rtcEventsCompare+4*n, r.get(rtcCC+4*n)&rtcMask == count)
	}
}

func (r *rtc) raiseIf(c *Chip, event uint32, due bool) {
	if due && r.wants(event) {
		r.raise(c, event)
	}
}
