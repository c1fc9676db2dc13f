// Package edge reads what a board does to the pins of its edge connector, as
// the parts on them would: a level, a train of pulses, sound, or colours for NeoPixels.
//
// A change of level is reported a fixed time late, when it is known not to be
// the start of a train. A train is measured, and reported when it changes (train.go).
package edge

import (
	"math"
	"math/bits"
	"slices"
	"time"
	"unsafe"

	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// An Observer takes a Connector's events.
type Observer interface {
	Emit(sim.Event)
	HasWhite(pixels int) bool // whether a strip of that many has white LEDs too
}

// settleTime is a little over the usual period of a PWM. Slower pulses are reported one by one.
const settleTime = 25 * time.Millisecond

// Shorter pulses are reported only if they keep coming. MakeCode's PWM on a V1 makes some for a value of 0.
const shortestPulse = 5 * time.Microsecond

// Never is when a Connector is due that has nothing left to report.
const Never = time.Duration(math.MaxInt64)

// A Connector watches the pins, by their numbers on the edge. A copy made with Clone goes on by itself.
type Connector struct {
	pins      []pin  // up to the highest that has been used
	unsettled uint32 // a bit for each pin that may have something to report
	strip     strip
}

// Clone returns an independent copy.
func (c *Connector) Clone() Connector {
	clone := *c
	clone.pins, clone.strip.bytes = slices.Clone(c.pins), slices.Clone(c.strip.bytes)
	return clone
}

// Size is about the number of bytes that a clone holds outside itself.
func (c *Connector) Size() int { return len(c.pins)*int(unsafe.Sizeof(pin{})) + len(c.strip.bytes) }

// An output is what a pin is doing: pulses if it has a period, and otherwise a level.
type output struct {
	value         int
	pulse, period time.Duration
}

func level(high bool) output {
	if high {
		return output{value: hardware.FullLevel}
	}
	return output{}
}

// pulses counts the value out of 1024, as the runtimes do, so that a program sees the number that it wrote.
func pulses(pulse, period time.Duration) output {
	if pulse <= 0 || pulse >= period {
		return level(pulse > 0)
	}
	return output{min(int((pulse*(hardware.FullLevel+1)+period/2)/period), hardware.FullLevel), pulse, period}
}

// An edge is the latest rise or fall of a pin.
type edge struct {
	at      time.Duration
	waiting bool // to be reported
}

type pin struct {
	number     int
	high       bool
	rise, fall edge
	faint      bool // all its pulses since it was at rest were too short to report
	shown      output
	train      train
	use        use

	// A PWM unit says what it does, so that needs no measuring.
	hasPWM bool
	pwm    output

	change edge // the first, since the last report, that no rise or fall stands for

	colours colours
}

func (c *Connector) touch(number int) *pin {
	for len(c.pins) <= number {
		c.pins = append(c.pins, pin{number: len(c.pins)})
	}
	c.unsettled |= 1 << number
	return &c.pins[number]
}

// Level takes a pin's level, which is low if the chip does not drive it.
func (c *Connector) Level(now time.Duration, number int, high bool, o Observer) {
	p := c.touch(number)
	if p.high == high {
		return
	}
	p.high = high
	this := &p.fall
	if high {
		this = &p.rise
	}
	switch {
	case p.hasPWM:
		return
	case this.waiting && !p.train.running:
		p.train = train{running: true}
	}
	if !high {
		p.faint = now-p.rise.at < shortestPulse && (p.faint || !p.fall.waiting)
		c.pulse(p, p.rise.at, now-p.rise.at)
	} else if p.train.running && p.rise.waiting && p.use != forPixels {
		p.cycle(p.fall.at-p.rise.at, now-p.rise.at, o)
	}
	*this = edge{now, true}
}

// Adopt starts watching a pin that is at a level already.
func (c *Connector) Adopt(now time.Duration, number int, high bool) {
	p := c.touch(number)
	p.high, p.change = high, edge{now, true}
}

// PWM takes what a PWM unit now does to a pin. With no period it has let go.
func (c *Connector) PWM(now time.Duration, number int, pulse, period time.Duration) {
	p := c.touch(number)
	p.hasPWM, p.pwm = period != 0, pulses(pulse, period)
	p.rest()
	p.use = p.useOf(p.pwm)
	if !p.change.waiting {
		p.change = edge{now, true}
	}
}

// Drop stops watching a pin, which counts as low from now on.
func (c *Connector) Drop(number int, o Observer) {
	p := c.touch(number)
	p.show(output{}, o)
	*p = pin{number: number}
}

// ForgetPulses drops the pulses that have come and gone, and are yet to be reported.
func (c *Connector) ForgetPulses() {
	for i := range c.pins {
		if p := &c.pins[i]; p.shown == level(p.high) {
			p.rest()
		}
	}
}

func (p *pin) rest() { p.train, p.rise.waiting, p.fall.waiting = train{}, false, false }

// Due is when Settle may next have something to do.
func (c *Connector) Due() time.Duration {
	due := c.strip.due()
	for set := c.unsettled; set != 0; set &= set - 1 {
		due = min(due, c.pins[bits.TrailingZeros32(set)].due())
	}
	return due
}

// Settle reports what has waited long enough.
func (c *Connector) Settle(now time.Duration, o Observer) {
	if now >= c.strip.due() {
		c.latch()
	}
	for set := c.unsettled; set != 0; set &= set - 1 {
		p := &c.pins[bits.TrailingZeros32(set)]
		for p.due() <= now {
			p.settle(now, o)
		}
		if p.due() == Never {
			c.unsettled &^= 1 << p.number
		}
	}
}

// Finish reports the changes that are still waiting, when no more can come. A train is left as it was last reported.
func (c *Connector) Finish(now time.Duration, o Observer) {
	for i := range c.pins {
		for p := &c.pins[i]; !p.train.running && p.due() != Never; {
			p.settle(now, o)
		}
	}
}

func (e edge) due() time.Duration {
	if e.waiting {
		return e.at + settleTime
	}
	return Never
}

func (p *pin) due() time.Duration {
	edges := min(p.rise.due(), p.fall.due())
	if p.train.running {
		edges = max(p.rise.at, p.fall.at) + settleTime
	}
	return min(edges, p.change.due(), p.colours.due())
}

// settle does the thing that is due first.
func (p *pin) settle(now time.Duration, o Observer) {
	switch due := p.due(); {
	case due == p.colours.due():
		p.showColours(now, o)
	case due == p.change.due():
		if p.change.waiting = false; p.hasPWM {
			p.showPulses(p.pwm, o)
		} else if !p.rise.waiting && !p.fall.waiting {
			p.show(level(p.high), o)
		}
	case p.train.running:
		p.endTrain(o)
	case due == p.rise.due():
		p.rise.waiting = false
		p.show(level(p.high || !p.faint), o)
	default:
		p.fall.waiting = false
		p.show(level(false), o)
	}
}

func (p *pin) show(out output, o Observer) {
	if out != p.shown {
		p.shown = out
		o.Emit(sim.Event{
			Kind: sim.PinEvent, Pin: p.number, Value: out.value,
			Pulse: out.pulse.Round(time.Microsecond), Period: out.period.Round(time.Microsecond),
		})
	}
}
