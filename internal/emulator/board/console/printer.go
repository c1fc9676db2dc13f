// Package console is the computer at the other end of a board's serial line.
// It groups what the board prints into pieces, and types no faster than the firmware can take.
package console

import (
	"time"
	"unicode/utf8"
)

// An Observer is given the board's output.
type Observer interface{ Serial(text string) }

const (
	shortSilence = 4 * time.Millisecond
	longestHold  = 100 * time.Millisecond // for a line that goes on and on
	brokenRune   = 2 * time.Second        // when the rest of a character is given up on
)

// A Printer gathers bytes into serial events: a line, or what came before a
// silence, and never part of a character. It is a plain value.
type Printer struct {
	buffer      [512]byte
	length      int
	first, last time.Duration
}

// Byte takes a byte from the board.
func (p *Printer) Byte(now time.Duration, b byte, o Observer) {
	if p.length == 0 || now-p.last >= shortSilence {
		p.first = now
	}
	p.last = now
	p.buffer[p.length] = b
	p.length++
	if b == '\n' || p.length == len(p.buffer) {
		p.emit(p.wholeRunes(), o)
	}
}

// Poll gives out what has waited long enough.
func (p *Printer) Poll(now time.Duration, o Observer) {
	switch {
	case p.length == 0:
	case now-p.last >= brokenRune:
		p.Flush(o)
	case now-p.last >= shortSilence, now-p.first >= longestHold:
		p.emit(p.wholeRunes(), o)
	}
}

// Flush gives out everything.
func (p *Printer) Flush(o Observer) { p.emit(p.length, o) }

func (p *Printer) wholeRunes() int {
	for start := p.length - 1; start >= max(0, p.length-utf8.UTFMax); start-- {
		if utf8.RuneStart(p.buffer[start]) && !utf8.FullRune(p.buffer[start:p.length]) {
			return start
		}
	}
	return p.length
}

func (p *Printer) emit(n int, o Observer) {
	if n > 0 {
		o.Serial(string(p.buffer[:n]))
		p.length, p.first = copy(p.buffer[:], p.buffer[n:p.length]), p.last
	}
}
