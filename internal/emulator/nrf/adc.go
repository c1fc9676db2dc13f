package nrf

import (
	"math/bits"
	"time"
)

const (
	adcTasksStart = 0x000
	adcEventsEnd  = 0x100
	adcBusy       = 0x400
	adcConfig     = 0x504
	adcResult     = 0x508

	adcTime = 68 * time.Microsecond

	supplyVolts = 3.3
)

var adcPins = [8]int{26, 27, 1, 2, 3, 4, 5, 6}

// adc is the nRF51's converter.
type adc struct{ unit }

func (a *adc) read(c *Chip, offset uint32) uint32 {
	if offset == adcBusy {
		return bit(c.alarmSet(a.id))
	}
	return a.unit.read(c, offset)
}

func (a *adc) write(c *Chip, offset, value uint32) {
	if offset == adcTasksStart {
		a.after(c, c.Cycles(adcTime))
		return
	}
	a.unit.write(c, offset, value)
}

func (a *adc) alarm(c *Chip) {
	config := a.get(adcConfig)
	resolution, input, reference, pins := min(config&3, 2), config>>2&7, config>>5&3, uint8(config>>8)
	voltage := 1.0 // inputs from 4 up are the supply
	if input < 4 {
		voltage = c.wiring.Voltage(adcPins[bits.TrailingZeros8(pins)&7], c.now)
	}
	voltage *= [...]float64{1, 2. / 3, 1. / 3, 1}[input&3]
	voltage /= [...]float64{1.2 / supplyVolts, 1, 1. / 2, 1. / 3}[reference]
	full := 256 << resolution
	a.set(adcResult, uint32(min(int(voltage*float64(full)), full-1)))
	a.raise(c, adcEventsEnd)
}
