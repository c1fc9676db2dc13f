// Package leds reads a micro:bit's display off the pins that drive it, as an
// eye would: it gives the picture, and the text that scrolls across it.
//
// Only one row of the matrix is lit at a time. While firmware scans the rows in
// order, as all the runtimes do, each row's turn gives its levels exactly
// (scan.go). Any other way of driving them is judged by how long each LED is
// lit (exposure.go). Text is read from whole pictures (text.go), or from single
// turns when it moves too fast for that (fast.go).
package leds

import (
	"iter"
	"math/bits"
	"time"
	"unsafe"

	"bitcade/sim"
)

// An Observer is told what a Reader sees.
type Observer interface {
	Frame(sim.Frame)
	Text(string)

	// The firmware's RAM and flash settle only what the LEDs cannot: see spelling.go.
	Memory() []byte
	Flash() []byte
}

// Habits are how a runtime differs from microbit-dal and CODAL in its use of the display.
type Habits struct {
	// Level, if set, gives the level of an LED that was lit for part of its row's turn: for how
	// long, what that comes to out of 255, and whether it came on in the first millisecond.
	Level func(lit time.Duration, brightness int, early bool) uint8

	Proportional bool          // text may be spaced by the width of each character
	ClearsFirst  bool          // a scroll starts from a blank display
	MarksUnknown bool          // a byte that the font lacks is drawn as a question mark, not left blank
	Tick         time.Duration // if set, text moves only at multiples of this

	// Scrolls, if set, gives each text that is or was being scrolled, and whether its scroll is over.
	Scrolls func(ram, flash []byte) iter.Seq2[[]byte, bool]
}

// PollEvery is how often a Reader needs Poll.
const PollEvery = 10 * time.Millisecond

const ledCount = 25

// A set has bit 5y + x for the LED at x, y.
type set uint32

func (s set) first() int { return bits.TrailingZeros32(uint32(s)) }

// levels is a frame, indexed like a set.
type levels [ledCount]uint8

func (l *levels) lit() (s set) {
	for i, level := range l {
		if level != 0 {
			s |= 1 << i
		}
	}
	return s
}

// A Reader watches one display. A copy made with Clone goes on by itself.
type Reader struct {
	matrix *Matrix
	habits *Habits

	driven, high uint64
	lights       lights
	scan         scan
	exposure     exposure
	shown        levels
	text         textReader
	fast         fastReader
}

// NewReader returns a reader of a dark display.
func NewReader(matrix *Matrix, habits *Habits) Reader { return Reader{matrix: matrix, habits: habits} }

// Clone returns an independent copy.
func (r *Reader) Clone() Reader {
	clone := *r
	clone.text.strip, clone.fast = r.text.strip.clone(), r.fast.clone()
	return clone
}

// Size is about the number of bytes that a clone holds outside itself.
func (r *Reader) Size() int { return len(r.fast.guesses) * int(unsafe.Sizeof(guess{})) }

// lights is which LEDs are lit, and for how long each has been in all.
type lights struct {
	on    set
	since [ledCount]time.Duration // its last change
	total [ledCount]time.Duration // up to its last change
}

func (l *lights) change(now time.Duration, on set) {
	for s := l.on ^ on; s != 0; s &= s - 1 {
		i := s.first()
		l.total[i], l.since[i] = l.litFor(i, now), now
	}
	l.on = on
}

func (l *lights) litFor(led int, now time.Duration) time.Duration {
	if l.on>>led&1 != 0 {
		return l.total[led] + now - l.since[led]
	}
	return l.total[led]
}

// Pins takes the pins that the chip drives and those that it drives high, at
// each change and at each write of the whole port.
func (r *Reader) Pins(now time.Duration, driven, high uint64, o Observer) {
	changed := (driven ^ r.driven) | (high ^ r.high)
	r.driven, r.high = driven, high
	if changed != 0 && changed&r.matrix.pins == 0 {
		return
	}
	rows, on := r.matrix.decode(driven, high)
	if !r.scan.locked {
		r.exposure.rising(now, on&^r.lights.on, &r.lights, len(r.matrix.rows))
	}
	r.lights.change(now, on)
	r.followScan(now, rows, o)
}

// Poll notices what has stopped happening.
func (r *Reader) Poll(now time.Duration, o Observer) {
	if r.scan.locked && now-r.scan.lastGood > scanTimeout {
		r.scan.locked = false
		r.exposure = exposure{}
	}
	mayLock := r.scan.inOrder > 0 && r.scan.inOrder < len(r.matrix.rows) && now-r.scan.turn.start < longestTurn
	if !r.scan.locked {
		if picture, settled := r.exposure.poll(now, &r.lights); settled && !mayLock {
			r.show(now, &picture, o)
		}
	}
	r.text.poll(now, o)
}

// show reports a picture that first appeared at a given time, if it is new.
func (r *Reader) show(appeared time.Duration, picture *levels, o Observer) {
	if *picture == r.shown {
		return
	}
	r.shown = *picture
	var frame sim.Frame
	for y := range frame {
		copy(frame[y][:], picture[5*y:])
	}
	r.text.frame(appeared, picture.lit(), r.habits, o)
	o.Frame(frame)
}

// linearLevel maps a brightness out of 255 to the nearest level. A lit LED is never 0.
func linearLevel(brightness int) uint8 {
	if brightness <= 0 {
		return 0
	}
	return uint8(max(1, (min(brightness, 255)*9+127)/255))
}
