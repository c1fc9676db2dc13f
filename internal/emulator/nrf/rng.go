package nrf

import "time"

const (
	rngTasksStart   = 0x000
	rngTasksStop    = 0x004
	rngEventsValrdy = 0x100
	rngValue        = 0x508
	rngShortStop    = 1

	rngByteTime = 120 * time.Microsecond
)

// rng gives the bytes of a seeded stream. It makes one only when the last has
// been acknowledged, so the stream does not depend on the firmware's timing.
type rng struct {
	unit
	running bool
}

func (r *rng) reset(_ *Chip, id uint8) { *r = rng{unit: newUnit(id)} }

func (r *rng) write(c *Chip, offset, value uint32) {
	switch offset {
	case rngTasksStart:
		r.running = true
	case rngTasksStop:
		r.running = false
		c.clearAlarm(r.id)
	default:
		r.unit.write(c, offset, value)
	}
	if r.running && !r.happened(rngEventsValrdy) && !c.alarmSet(r.id) {
		r.after(c, c.Cycles(rngByteTime))
	}
}

func (r *rng) alarm(c *Chip) {
	r.set(rngValue, uint32(c.entropy.Uint64()>>56))
	r.running = r.shorts&rngShortStop == 0
	r.raise(c, rngEventsValrdy)
}
