package board

import (
	"fmt"
	"slices"
	"time"

	"bitcade/internal/emulator/board/sensors"
	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

// A program whose work has no effect here would look broken, so it gets a notice.

func (w wiring) Unmodelled(what string) {
	w.notice("the program uses %s, which is not modelled: nothing is sent or received", what)
}

func (w wiring) Unpitched() {
	w.notice("the program plays %s, which is not modelled: it cannot be heard", "speech or another sound with no steady pitch")
}

func (b *Board) noticeMissedShake() {
	switch b.sensors.Motion.Missed {
	case sensors.TooSoon:
		b.notice("a shake came %s to count as a gesture: the firmware first takes 30 more readings, which is 600 ms or longer", "too soon after the last")
	case sensors.TooSeldom:
		b.notice("the program reads the accelerometer %s for a shake to count as a gesture: that takes four readings within a second", "too seldom")
	}
	b.sensors.Motion.Missed = 0
}

// notice remarks on a subject, the first time only.
func (b *Board) notice(format, subject string) {
	if n := &b.noticed; !slices.Contains(n.subjects, subject) {
		n.subjects = append(slices.Clip(n.subjects), subject) // snapshots share the old list
		b.emit(sim.Event{Kind: sim.NoticeEvent, Text: fmt.Sprintf(format, subject)})
	}
}

// noticed is what the board has remarked on, or is about to.
type noticed struct {
	subjects []string

	fastPulses int // in one burst
	lastPulse  time.Duration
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
	b.notice("the program drives %s, which are not modelled: nothing is attached to the pins", "NeoPixels")
}
