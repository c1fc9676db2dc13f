package nrf

import "time"

const (
	tempTasksStart    = 0x000
	tempEventsDatardy = 0x100
	tempValue         = 0x508 // in quarters of a degree

	tempTime = 36 * time.Microsecond
)

// temp is the thermometer on the die.
type temp struct{ unit }

func (t *temp) write(c *Chip, offset, value uint32) {
	if offset == tempTasksStart {
		t.after(c, c.Cycles(tempTime))
		return
	}
	t.unit.write(c, offset, value)
}

func (t *temp) alarm(c *Chip) {
	t.set(tempValue, uint32(4*c.wiring.Celsius()))
	t.raise(c, tempEventsDatardy)
}
