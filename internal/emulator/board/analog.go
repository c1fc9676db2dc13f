package board

import (
	"math"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/emulator/nrf"
	"bitcade/internal/support/hardware"
)

// The display doubles as the light sensor: light leaks charge through an LED
// that is biased backwards. The figures here invert the runtimes' formulas, so
// that a program reads the level that was sent.

const (
	// A V1 reads three columns with its ADC.
	lightColumns       nrf.Pins = 1<<4 | 1<<5 | 1<<6
	darkest, brightest          = 338, 75

	// A V2 times the rise of its top row.
	lightRow      nrf.Pins = 1 << 21
	lightSlotTime          = 177776 * time.Microsecond / 16

	microphonePin    = 5
	microphonePeriod = 12 * 91 * time.Microsecond // a whole number of CODAL's samples
)

// Voltage gives 0 for a pin that nothing drives or pulls up.
func (w wiring) Voltage(pin int, at uint64) float64 {
	w.noteUse(pins(pin), hardware.ReadAnalog)
	switch {
	case w.wired.Has(pin): // the converter takes the pin from GPIO, even from a column that the display left high
		return (float64(w.levels[pin]) + 0.5) / (hardware.FullLevel + 1)
	case w.high.Has(pin):
		return 1
	case w.driven.Has(pin):
		return 0
	case w.chip.PulledUp().Has(pin):
		return 1
	case w.model == model.V1 && lightColumns.Has(pin):
		reading := darkest - (w.light*(darkest-brightest)+254)/255
		return (float64(reading) + 0.5) / 1024
	case w.model == model.V2 && pin == microphonePin:
		const bias = 1.0 / 32 // the middle of the range at CODAL's gain
		if at/w.chip.Cycles(microphonePeriod/2)%2 == 0 {
			return bias + w.loudness
		}
		return bias - w.loudness
	}
	return 0
}

// senseLight starts or ends the charging of a V2's top row, when the chip lets go of it or takes it back.
func (b *Board) senseLight(floating bool) {
	switch {
	case !floating:
		b.chip.ClearAlarm(alarmLight)
		if b.rowCharged {
			b.rowCharged = false
			b.updateOutside()
		}
	case b.light > 0:
		b.setAlarm(alarmLight, b.chipTime()+lightSlotTime*time.Duration(2*(255-b.light)+1)/(2*255))
	}
}

// microphoneSwing is the height of the square wave that the runtime reports as a level out of 255.
func microphoneSwing(level int, loss float64) float64 {
	if level == 0 {
		return 0
	}
	const quietest, loudest = 52, 100
	decibels := quietest + (float64(level)+0.5)*(loudest-quietest)/255 + loss
	// CODAL's LevelDetectorSPL takes a count of the 14-bit ADC, at 16 times gain, as 16/32767 Pa.
	const referencePascals, countsPerPascal, countsPerSupply = 20e-6, 32767.0 / 16, 16 << 14
	return math.Round(referencePascals*math.Pow(10, decibels/20)*countsPerPascal) / countsPerSupply
}
