package nrf

import (
	"math"
	"math/bits"
)

const never = math.MaxUint64

// WiringAlarms is the number of alarms that the wiring may use.
const WiringAlarms = 64 - maxUnits

// alarms holds one alarm for each unit, followed by the wiring's.
// Few are set at a time, so looking through them beats a heap.
type alarms struct {
	set      uint64
	due      [64]uint64
	earliest uint64 // no alarm is due before this
}

// SetAlarm has Wiring.Alarm(n) called at a cycle, in place of any earlier request.
func (c *Chip) SetAlarm(n int, at uint64) { c.setAlarm(uint8(maxUnits+n), max(at, c.Now())) }

// ClearAlarm undoes SetAlarm.
func (c *Chip) ClearAlarm(n int) { c.clearAlarm(uint8(maxUnits + n)) }

func (c *Chip) alarmSet(n uint8) bool { return c.alarms.set>>n&1 != 0 }

func (c *Chip) setAlarm(n uint8, at uint64) {
	a := &c.alarms
	a.set |= 1 << n
	a.due[n&63] = at
	if at < a.earliest {
		a.earliest = at
		if c.executing {
			c.cpu.StopAt(at)
		}
	}
}

func (c *Chip) clearAlarm(n uint8) { c.alarms.set &^= 1 << n }

// ringAlarms moves time on to a cycle, ringing each alarm on the way at its own time.
func (c *Chip) ringAlarms(until uint64) {
	a := &c.alarms
	for a.earliest <= until {
		n := a.findEarliest()
		if a.earliest > until {
			break
		}
		a.set &^= 1 << n
		c.now = max(c.now, a.earliest)
		if n < maxUnits {
			c.units[n].alarm(c)
		} else {
			c.wiring.Alarm(n - maxUnits)
		}
	}
	c.now = max(c.now, until)
}

func (a *alarms) findEarliest() (n int) {
	earliest := uint64(never)
	for set := a.set; set != 0; set &= set - 1 {
		if i := bits.TrailingZeros64(set); a.due[i&63] < earliest {
			n, earliest = i, a.due[i&63]
		}
	}
	a.earliest = earliest
	return n
}
