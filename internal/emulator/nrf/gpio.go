package nrf

import "math/bits"

const (
	gpioOut    = 0x504
	gpioOutSet = 0x508
	gpioOutClr = 0x50C
	gpioIn     = 0x510
	gpioDir    = 0x514
	gpioDirSet = 0x518
	gpioDirClr = 0x51C
	gpioLatch  = 0x520
	gpioPinCnf = 0x700

	gpioPort1 = 0x300 // how far port 1's registers lie beyond port 0's

	pinDisconnected = 1 << 1 // PIN_CNF's value at reset
)

// gpio is both ports.
type gpio struct {
	out, dir Pins
	config   [64]uint32 // PIN_CNF, but for its DIR bit

	// What config says.
	connected, pullUp, pullDown, openDrain, highDrive, senseHigh, senseLow Pins

	waved, waveHigh Pins // taken over by a PWM

	outside      Outside
	driven, high Pins // as last reported
	level        Pins
	latch        Pins
	detect       bool
}

// Outside is what the board does to the pins that the chip does not drive.
// A pin that nothing pulls reads low.
type Outside struct {
	High, Low Pins // stronger than the chip's pull resistors
	WeakHigh  Pins // weaker than they are
}

// SetOutside changes what the board does to the pins.
func (c *Chip) SetOutside(outside Outside) {
	if outside != c.gpio.outside {
		c.gpio.outside = outside
		c.sensePins()
	}
}

// PulledUp returns the pins whose pull-up resistors are on.
func (c *Chip) PulledUp() Pins { return c.gpio.pullUp }

// Amplified returns the pins that GPIOTE drives at high strength, as it does for a loudspeaker.
func (c *Chip) Amplified() Pins { return c.gpiote.outputs & c.gpio.highDrive }

func (g *gpio) reset() {
	*g = gpio{outside: g.outside, driven: g.driven, high: g.high, level: g.level}
	for pin := range g.config {
		g.config[pin] = pinDisconnected
	}
}

// port splits an offset into port 0's register and the port's first pin.
func port(offset uint32) (register, first uint32) {
	if offset >= gpioOut+gpioPort1 {
		return offset - gpioPort1, 32
	}
	return offset, 0
}

func (g *gpio) read(offset uint32) uint32 {
	register, first := port(offset)
	switch register {
	case gpioOut, gpioOutSet, gpioOutClr:
		return uint32(g.out >> first)
	case gpioIn:
		return uint32(g.level & g.connected >> first)
	case gpioDir, gpioDirSet, gpioDirClr:
		return uint32(g.dir >> first)
	case gpioLatch:
		return uint32(g.latch >> first)
	}
	if n, ok := index(register, gpioPinCnf, 32); ok {
		return g.config[first+n] | uint32(g.dir>>(first+n)&1)
	}
	return 0
}

// kept is what a register's other bytes go on holding when only part of it is
// written. Unlike the other peripherals, GPIO allows that, and the microbit-dal
// of 2016 drives the display so.
func (g *gpio) kept(offset uint32) uint32 {
	if register, _ := port(offset); register == gpioOut || register == gpioDir || register >= gpioPinCnf {
		return g.read(offset)
	}
	return 0
}

func (g *gpio) write(c *Chip, offset, value uint32) {
	register, first := port(offset)
	pins, all := Pins(value)<<first, Pins(0xFFFFFFFF)<<first
	switch register {
	case gpioOut:
		g.out = g.out&^all | pins
		if !c.updatePins() {
			c.wiring.Outputs(g.driven, g.high)
		}
		return
	case gpioOutSet:
		g.out |= pins
	case gpioOutClr:
		g.out &^= pins
	case gpioDir:
		g.dir = g.dir&^all | pins
	case gpioDirSet:
		g.dir |= pins
	case gpioDirClr:
		g.dir &^= pins
	case gpioLatch:
		g.latch &^= pins
		c.sensePins() // a pin that is still sensed stays latched
	default:
		if n, ok := index(register, gpioPinCnf, 32); ok {
			g.configure(first+n, value)
			if !c.updatePins() {
				c.sensePins()
			}
			if value&1 != 0 {
				c.wiring.MadeOutput(1<<(first+n), g.highDrive.Has(int(first+n)))
			} else if value&pinDisconnected == 0 {
				c.wiring.MadeInput(1<<(first+n), g.pullUp.Has(int(first+n)), g.pullDown.Has(int(first+n)))
			}
		}
		return
	}
	c.updatePins()
}

func (g *gpio) configure(pin, value uint32) {
	g.config[pin] = value &^ 1
	pull, drive, sense := value>>2&3, value>>8&7, value>>16&3
	g.dir.put(pin, value&1 != 0)
	g.connected.put(pin, value&pinDisconnected == 0)
	g.pullDown.put(pin, pull == 1)
	g.pullUp.put(pin, pull == 3)
	g.highDrive.put(pin, drive == 3)
	g.openDrain.put(pin, drive >= 6)
	g.senseHigh.put(pin, sense == 2)
	g.senseLow.put(pin, sense == 3)
}

func (p *Pins) put(pin uint32, in bool) { *p = *p&^(1<<pin) | Pins(bit(in))<<pin }

// Has reports whether a pin is in the set.
func (p Pins) Has(pin int) bool { return p>>(uint(pin)&63)&1 != 0 }

// First returns the lowest pin in the set.
func (p Pins) First() int { return bits.TrailingZeros64(uint64(p)) }

// updatePins works out what the chip drives, and tells the board if that has changed.
func (c *Chip) updatePins() (changed bool) {
	g, te := &c.gpio, &c.gpiote
	high := (g.out&^g.waved|g.waveHigh)&^te.outputs | te.high
	driven := (g.dir&^te.inputs | te.outputs | g.waved) &^ (g.openDrain & high)
	high &= driven
	if driven == g.driven && high == g.high {
		return false
	}
	g.driven, g.high = driven, high
	c.wiring.Outputs(driven, high)
	c.sensePins()
	return true
}

// sensePins works out each pin's level, and raises the events that follow from it.
func (c *Chip) sensePins() {
	g := &c.gpio
	pulled := (g.outside.WeakHigh&^g.pullDown | g.pullUp | g.outside.High) &^ g.outside.Low
	level := g.high | pulled&^g.driven
	edges := (level ^ g.level) & c.gpiote.inputs
	g.level = level
	if edges != 0 {
		c.gpiote.edges(c, edges)
	}
	sensed := (level&g.senseHigh | g.senseLow&^level) & g.connected
	g.latch |= sensed
	rose := sensed != 0 && !g.detect
	g.detect = sensed != 0
	if rose {
		c.gpiote.raise(c, gpioteEventsPort)
		if c.power == powerOff {
			c.clock.after(c, 0)
		}
	}
}
