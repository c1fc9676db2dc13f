package board

import (
	"time"

	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

// A program whose work has no effect here would look broken, so it gets a notice.

func (w wiring) Unmodelled(what string) {
	w.notice("the program uses " + what + ", which is not modelled: nothing is sent or received")
}

func (b *Board) notice(text string) { b.emit(sim.Event{Kind: sim.NoticeEvent, Text: text}) }

// noticed is what the board has remarked on, or is about to.
type noticed struct {
	speech, neoPixels bool

	fastPulses int // in one burst
	lastPulse  time.Duration
}

func (w wiring) Unpitched() {
	if !w.noticed.speech {
		w.noticed.speech = true
		w.notice("the program plays speech or another sound with no steady pitch, which is not modelled: it cannot be heard")
	}
}

// NeoPixels take 24 bits each, one every 1.25 µs. Nothing else on a micro:bit is that fast.
const (
	neoPixelBits    = 24
	neoPixelBitTime = 1500 * time.Nanosecond
	neoPixelPause   = 5 * time.Microsecond // some drivers take a breath between bytes
)

func (b *Board) watchForNeoPixels(now time.Duration, rose nrf.Pins) {
	n := &b.noticed
	if rose&^nrf.Pins(b.matrix.Pins()) == 0 {
		return
	}
	switch gap := now - n.lastPulse; {
	case gap <= neoPixelBitTime:
		n.fastPulses++
	case gap > neoPixelPause:
		n.fastPulses = 1
	}
	n.lastPulse = now
	if n.fastPulses == neoPixelBits {
		b.noticeNeoPixels()
	}
}

func (b *Board) noticeNeoPixels() {
	if !b.noticed.neoPixels {
		b.noticed.neoPixels = true
		b.notice("the program drives NeoPixels, which are not modelled: nothing is attached to the pins")
	}
}
