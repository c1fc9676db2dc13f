package microbit

import (
	"fmt"
	"time"

	"bitcade/internal/support/hal"
	"bitcade/internal/support/hardware"
)

// A Pin is a place on the edge connector to wire something to. Pins 0, 1 and 2
// are the large rings. The pins that a Board lacks serve its display, buttons and sensors.
//
// Sound comes out of pin 0, so a game that plays any should leave that one alone.
type Pin struct {
	device *hal.Device
	number int
}

// Set drives the pin high or low, which switches an LED on or off.
// In MicroPython: pin1.write_digital(high).
func (p Pin) Set(high bool) {
	var out hal.Output
	if high {
		out.Level = hardware.FullLevel
	}
	p.drive(out, drawCost)
}

// SetLevel pulses the pin for a mean level from 0 to 1023, which dims an LED.
// In MicroPython: pin1.write_analog(level).
func (p Pin) SetLevel(level int) {
	const period = 20 * time.Millisecond
	if level < 0 || level > hardware.FullLevel {
		panic(fmt.Sprintf("there is no level %d: a pin's levels go from 0 to 1023", level))
	}
	out := hal.Output{Level: level}
	if level != 0 && level != hardware.FullLevel {
		out.Pulse, out.Period = (period * time.Duration(level) / hardware.FullLevel).Round(time.Microsecond), period
	}
	p.drive(out, drawCost)
}

// SetAngle turns a servo to an angle from 0 to 180 degrees, by pulses of 0.5 to 2.5 ms.
func (p Pin) SetAngle(degrees int) {
	if degrees < 0 || degrees > 180 {
		panic(fmt.Sprintf("there is no angle %d: a servo's angles go from 0 to 180", degrees))
	}
	p.SetLevel(((degrees+45)*hardware.FullLevel + 900) / 1800)
}

// ShowPixels lights a strip of NeoPixels, each in a colour such as 0xff8000 for
// orange: two hex digits each of red, green and blue. In MicroPython: module neopixel.
func (p Pin) ShowPixels(colours []int) {
	const perPixel = 30 * time.Microsecond // 24 bits at 800 kHz
	if len(colours) == 0 {
		panic("a strip has at least one pixel")
	}
	var digits []byte
	for _, colour := range colours {
		if colour < 0 || colour > 0xffffff {
			panic(fmt.Sprintf("there is no colour %#x: colours go from 0 to 0xffffff", colour))
		}
		digits = fmt.Appendf(digits, "%06x", colour)
	}
	p.drive(hal.Output{Pixels: string(digits)}, perPixel*time.Duration(len(colours)))
}

// IsHigh reports whether something holds the pin high, as a button wired to 3V does.
// With nothing attached it is low. In MicroPython: pin1.read_digital() == 1.
func (p Pin) IsHigh() bool { return p.sense().Level() > hardware.FullLevel/2 }

// Level measures what a dial or a sensor gives, from 0 to 1023. Only pins 0, 1 and 2 can.
// In MicroPython: pin1.read_analog().
func (p Pin) Level() int {
	p.checkRing("measure a level")
	return p.sense().Level()
}

// IsTouched reports whether someone is touching both the ring and GND. Only
// pins 0, 1 and 2 can feel that. In MicroPython: pin1.is_touched().
func (p Pin) IsTouched() bool {
	p.checkRing("feel a touch")
	in := p.sense()
	return in.Touched || in.IsDriven && in.Driven <= hardware.FullLevel/2
}

func (p Pin) checkRing(job string) {
	if p.number > 2 {
		panic(fmt.Sprintf("pin %d cannot %s: only pins 0, 1 and 2 can", p.number, job))
	}
}

func (p Pin) drive(out hal.Output, cost time.Duration) {
	p.device.Drive(p.number, out)
	p.device.Work(cost)
}

// sense makes the pin an input, so that it drives nothing.
func (p Pin) sense() hal.Input {
	p.drive(hal.Output{}, pollCost)
	return p.device.Inputs[p.number]
}
