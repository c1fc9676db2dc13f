package nrf

import (
	"encoding/binary"
	"time"
)

var pwmIDs = [...]int{28, 33, 34, 45}

const (
	pwmTasksStop        = 0x004
	pwmTasksSeqStart    = 0x008
	pwmEventsStopped    = 0x104
	pwmEventsSeqStarted = 0x108
	pwmEventsSeqEnd     = 0x110
	pwmEventsPeriodEnd  = 0x118
	pwmEventsLoopsDone  = 0x11C
	pwmMode             = 0x504
	pwmCounterTop       = 0x508
	pwmPrescaler        = 0x50C
	pwmDecoder          = 0x510
	pwmLoop             = 0x514
	pwmSeqPtr           = 0x520 // and 32 bytes on for sequence 1
	pwmSeqRefresh       = 0x528
	pwmSeqEndDelay      = 0x52C
	pwmPselOut          = 0x560
	pwmChannels         = 4

	pwmShortSeqEndStop     = 1 << 0 // and the next bit for sequence 1
	pwmShortLoopsSeqStart0 = 1 << 2
	pwmShortLoopsSeqStart1 = 1 << 3
	pwmShortLoopsStop      = 1 << 4

	pwmLoadWaveform = 3
	pwmStartsHigh   = 1 << 15

	// A PWM with a shorter period is a carrier for samples; a longer one is itself the sound.
	pwmCarrierPeriod = 60 * time.Microsecond
	// A loop over one value has nothing new to report, so it may be slower than it should.
	pwmShortestSequence = 20 * time.Microsecond
)

// pwm plays sequences of duty values from memory. It tells the board what each
// sequence amounts to, and moves only the pins of lamps edge by edge (wave.go).
type pwm struct {
	unit
	playing  uint32 // which sequence
	sequence transfer
	start    uint64
	reported uint32              // steps of a carrier
	loops    uint32              // still to play
	held     [pwmChannels]uint16 // the first step of the sequence, for each channel
	pulsing  [pwmChannels]pulses // as last reported
	waving   Pins
	running  bool   // playing, or holding the last value
	ends     uint64 // when the sequence does; 0 once it has
}

func (p *pwm) reset(c *Chip, id uint8) {
	p.halt(c)
	*p = pwm{unit: newUnit(id, pwmPselOut, pwmPselOut+4, pwmPselOut+8, pwmPselOut+12)}
	p.set(pwmCounterTop, 0x3FF)
}

func (p *pwm) write(c *Chip, offset, value uint32) {
	if _, isPin := index(offset, pwmPselOut, pwmChannels); isPin && p.ends != 0 && p.isCarrier(c) && value != p.get(offset) {
		p.reportSamples(c) // CODAL moves on to a second strip of NeoPixels before the first one's sequence has ended
	}
	p.unit.write(c, offset, value)
	switch n, isStart := index(offset, pwmTasksSeqStart, 2); {
	case isStart && p.get(regEnable) != 0:
		p.loops = p.get(pwmLoop) & 0xFFFF
		p.play(c, n)
	case offset == pwmTasksStop:
		p.stop(c)
	case offset == regEnable && value == 0:
		p.halt(c)
	case p.running && p.isSetting(offset):
		p.reportPulses(c)
		p.arm(c)
	}
}

func (p *pwm) halt(c *Chip) {
	if p.running {
		p.running, p.ends = false, 0
		p.reportPulses(c)
		p.arm(c)
	}
}

func (p *pwm) stop(c *Chip) {
	p.halt(c)
	p.raise(c, pwmEventsStopped)
}

// stride is the number of values in memory for each step of a sequence.
func (p *pwm) stride() uint32 { return [...]uint32{1, 2, 4, 4}[p.get(pwmDecoder)&3] }

func (p *pwm) value(c *Chip, n uint32) uint32 { return p.entry(c, n) &^ pwmStartsHigh }

// entry is the nth value of the sequence, with its polarity.
func (p *pwm) entry(c *Chip, n uint32) uint32 {
	if memory := c.dma(p.sequence.address+2*n, 2); len(memory) == 2 {
		return uint32(binary.LittleEndian.Uint16(memory))
	}
	return 0
}

func (p *pwm) top(c *Chip) uint32 {
	if p.get(pwmDecoder)&3 == pwmLoadWaveform {
		return p.value(c, 3)
	}
	return p.get(pwmCounterTop) & 0x7FFF
}

func (p *pwm) period(c *Chip) uint64 {
	return uint64(max(p.top(c), 3)) << (p.get(pwmMode)&1 + p.get(pwmPrescaler)&7) << c.clockShift
}

func (p *pwm) stepTime(c *Chip) uint64 {
	return p.period(c) * uint64(p.get(pwmSeqRefresh+32*p.playing)&0xFFFFFF+1)
}

func (p *pwm) isCarrier(c *Chip) bool { return p.period(c) < c.Cycles(pwmCarrierPeriod) }

// pins returns the pins of count channels, from the first given.
func (p *pwm) pins(c *Chip, first, count uint32) (pins Pins) {
	for ch := first; ch < first+count; ch++ {
		if pin := p.pin(c, pwmPselOut+4*ch); pin != NoPin {
			pins |= 1 << pin
		}
	}
	return pins
}

// lanePins returns the pins that take the nth value of each step.
func (p *pwm) lanePins(c *Chip, lane uint32) Pins {
	width := pwmChannels / p.stride()
	return p.pins(c, lane*width, width)
}

func (p *pwm) play(c *Chip, n uint32) {
	p.playing, p.sequence, p.start, p.reported = n, p.newTransfer(pwmSeqPtr+32*n), c.Now(), 0
	steps := uint64(p.sequence.length / p.stride())
	delay := p.period(c) * uint64(p.get(pwmSeqEndDelay+32*n)&0xFFFFFF)
	p.running, p.ends = true, p.start+max(steps*p.stepTime(c)+delay, c.Cycles(pwmShortestSequence))
	p.arm(c)
	if steps > 0 {
		for ch := range uint32(pwmChannels) {
			p.held[ch] = uint16(p.entry(c, ch*p.stride()/pwmChannels))
		}
		p.reportPulses(c)
	}
	p.raise(c, pwmEventsSeqStarted+4*n)
}

// pulses are what one channel does to its pin, in cycles.
type pulses struct {
	pin          Pins
	high, period uint64
}

// reportPulses tells the board of each channel whose steady train of pulses has changed. A carrier of samples is none.
func (p *pwm) reportPulses(c *Chip) {
	steps := p.sequence.length / p.stride()
	steady := p.running && (steps == 1 || steps > 1 && !p.isCarrier(c))
	for ch, before := range p.pulsing {
		var now pulses
		if pin := p.pins(c, uint32(ch), 1); steady && pin != 0 {
			period, top := p.period(c), uint64(max(p.top(c), 1))
			now = pulses{pin, min(uint64(p.held[ch]&^pwmStartsHigh), top) * period / top, period}
			if p.held[ch]&pwmStartsHigh == 0 {
				now.high = period - now.high
			}
		}
		if p.pulsing[ch] = now; before.pin != 0 && before.pin != now.pin {
			c.wiring.Pulses(before.pin, 0, 0)
		}
		if now.pin != 0 && now != before {
			c.wiring.Pulses(now.pin, now.high, now.period)
		}
	}
}

// arm brings the lamps' pins up to date, and waits for their next edge or for the end of the sequence.
func (p *pwm) arm(c *Chip) {
	next := p.wave(c)
	if p.ends != 0 {
		next = min(next, p.ends)
	}
	if next == never {
		c.clearAlarm(p.id)
	} else {
		c.setAlarm(p.id, next)
	}
}

func (p *pwm) alarm(c *Chip) {
	if p.ends != 0 && c.now >= p.ends {
		p.endSequence(c)
	}
	if !c.alarmSet(p.id) {
		p.arm(c)
	}
}

// endSequence leaves the PWM holding the last value, unless it is to stop or to loop.
func (p *pwm) endSequence(c *Chip) {
	p.ends = 0
	if p.isCarrier(c) {
		p.reportSamples(c)
	}
	ended := p.playing
	p.raise(c, pwmEventsPeriodEnd)
	p.raise(c, pwmEventsSeqEnd+4*ended)
	switch {
	case p.shorts&(pwmShortSeqEndStop<<ended) != 0:
		p.stop(c)
	case p.loops == 0:
	case ended == 0:
		p.play(c, 1)
	case p.loops > 1:
		p.loops--
		p.play(c, 0)
	default:
		p.finishLoops(c)
	}
}

func (p *pwm) finishLoops(c *Chip) {
	p.loops = 0
	p.raise(c, pwmEventsLoopsDone)
	switch {
	case p.shorts&pwmShortLoopsStop != 0:
		p.stop(c)
	case p.shorts&pwmShortLoopsSeqStart0 != 0:
		p.write(c, pwmTasksSeqStart, 1)
	case p.shorts&pwmShortLoopsSeqStart1 != 0:
		p.write(c, pwmTasksSeqStart+4, 1)
	}
}

// SampledTo is the cycle before which all samples have been reported.
func (c *Chip) SampledTo() uint64 {
	to := c.Now()
	for i := range c.pwm {
		if p := &c.pwm[i]; p.ends != 0 && p.isCarrier(c) {
			to = min(to, p.start)
		}
	}
	return to
}

// reportSamples gives the steps that have been played since it was last called.
func (p *pwm) reportSamples(c *Chip) {
	stride, step := p.stride(), p.stepTime(c)
	first, steps := p.reported, p.sequence.length/stride
	if p.reported = steps; p.ends != 0 {
		p.reported = max(first, uint32(min((c.Now()-p.start)/step, uint64(steps))))
	}
	if p.reported <= first {
		return
	}
	memory := c.dma(p.sequence.address+2*first*stride, 2*(p.reported-first)*stride)
	for lane := range stride {
		pins := p.lanePins(c, lane)
		if pins == 0 {
			continue
		}
		samples := c.samples[:0]
		for at := 2 * lane; int(at)+1 < len(memory); at += 2 * stride {
			samples = append(samples, binary.LittleEndian.Uint16(memory[at:])&^pwmStartsHigh)
		}
		c.samples = samples
		c.wiring.Samples(Samples{
			Pins: pins, Start: p.start + uint64(first)*step, Step: step,
			Top: int(max(p.top(c), 1)), Duty: samples, Whole: uint64(steps) * step,
		})
	}
}
