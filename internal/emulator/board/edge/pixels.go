package edge

import (
	"encoding/hex"
	"time"

	"bitcade/sim"
)

// NeoPixels take a pulse for each bit, about every 1.25 µs. Nothing else on a micro:bit is that fast.
const (
	// SlowestBit is the pace of CODAL before June 2023.
	SlowestBit = 2 * time.Microsecond

	usualBit     = 1500 * time.Nanosecond
	longestZero  = 470 * time.Nanosecond // the datasheet's 0.6 µs would misread MakeCode on a V2
	longestOne   = 1200 * time.Nanosecond
	latchTime    = 50 * time.Microsecond // a pause this long ends a frame
	bitsPerPixel = 24
	mostPixels   = 4096

	frameTime = 4 * time.Millisecond // of frames that come faster, only the latest is reported
)

// A strip gathers the bits of a frame. The runtimes send to one pin at a time.
type strip struct {
	pin     int
	bytes   []byte
	bits    int
	fast    int // bits that came at the pace of NeoPixels, not after a breath between bytes
	last    time.Duration
	latchAt time.Duration
}

func (s *strip) due() time.Duration {
	if s.bits == 0 {
		return Never
	}
	return s.latchAt
}

func (s *strip) isFrame() bool {
	return bitsPerPixel <= s.bits && s.bits <= bitsPerPixel*mostPixels && s.fast > s.bits*3/4
}

// Bits takes the pulses that a PWM unit has just sent, one each step. Their lengths are in ticks of 16 MHz.
// More may come until the time given.
func (c *Connector) Bits(number int, start, step, more time.Duration, ticks []uint16) {
	p := c.touch(number)
	for i, length := range ticks {
		if length != 0 {
			c.bit(p, start+step*time.Duration(i), time.Duration(length)*time.Microsecond/16, SlowestBit)
		}
	}
	c.strip.latchAt = more + latchTime
}

// pulse takes a pulse that the processor has timed itself.
func (c *Connector) pulse(p *pin, start, length time.Duration) {
	if length <= longestOne {
		c.bit(p, start, length, usualBit)
	} else if p.use == forPixels {
		p.use = forAnything
	}
}

func (c *Connector) bit(p *pin, start, length, pace time.Duration) {
	s := &c.strip
	if s.pin != p.number || start-s.last > latchTime {
		c.latch()
	}
	if start-s.last <= pace {
		s.fast++
	}
	s.pin, s.last, s.latchAt = p.number, start, start+latchTime
	if s.bits < bitsPerPixel*mostPixels {
		if s.bits%8 == 0 {
			s.bytes = append(s.bytes, 0)
		}
		if length > longestZero {
			s.bytes[s.bits/8] |= 0x80 >> (s.bits % 8)
		}
	}
	if s.bits = min(s.bits+1, bitsPerPixel*mostPixels+1); s.isFrame() {
		p.use = forPixels
	} else if s.bits > bitsPerPixel && p.use == forPixels {
		p.use = forAnything // it is only toggling
	}
}

func (c *Connector) latch() {
	s := &c.strip
	if s.isFrame() {
		c.touch(s.pin).colours.latest = string(s.bytes[:s.bits/8])
	}
	*s = strip{bytes: s.bytes[:0]}
}

// colours are what the NeoPixels on a pin show.
type colours struct {
	latest, decoded string // frames, as they were sent
	shown           string // as in an event
	white           bool   // frames of the decoded one's length have a fourth byte for each pixel
	nextAt          time.Duration
}

func (c *colours) due() time.Duration {
	if c.latest == c.decoded {
		return Never
	}
	return c.nextAt
}

func (p *pin) showColours(now time.Duration, o Observer) {
	c := &p.colours
	if size := len(c.latest); size != len(c.decoded) {
		c.white = size%4 <= 1 && o.HasWhite(size/4) // MakeCode on a V1 sends a byte too many
	}
	c.decoded = c.latest
	if shown := decode(c.latest, c.white); shown != c.shown {
		c.shown, c.nextAt = shown, now+frameTime
		o.Emit(sim.Event{Kind: sim.PixelsEvent, Pin: p.number, Text: shown})
	}
}

// decode takes green, red, blue and perhaps white, which adds to the others. What is left over reaches no pixel.
func decode(frame string, hasWhite bool) string {
	size := 3
	if hasWhite {
		size = 4
	}
	rgb := make([]byte, 0, len(frame))
	for ; len(frame) >= size; frame = frame[size:] {
		var white byte
		if hasWhite {
			white = frame[3]
		}
		for _, colour := range [...]byte{frame[1], frame[0], frame[2]} {
			rgb = append(rgb, colour+min(white, 0xFF-colour))
		}
	}
	return hex.EncodeToString(rgb)
}
