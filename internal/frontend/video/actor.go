package video

import (
	"math"
	"time"

	"bitcade/internal/play/parts"
	"bitcade/sim"
)

const (
	captionTime = 3 * time.Second
	packetTime  = time.Second            // of the caption for a packet
	swingTime   = 100 * time.Millisecond // of one swing of a shake
	shakeSwings = 6
)

// An actor is one board in a film. Its methods report whether its scene may have changed.
type actor struct {
	board  sim.Machine
	scene  Scene
	wiring parts.Wiring
	bench  parts.Bench

	captionEnd time.Duration
	textEnd    time.Duration // of the last caption that was for a scroll, which no packet's replaces
	swingEnd   time.Duration
	swingsLeft int
}

func (a *actor) rewire() { a.scene.Parts = partsOf(a.bench.Parts(a.wiring, a.scene.Tone)) }

func (a *actor) noteUses() bool {
	before := a.bench
	if a.bench.NoteUses(a.board); a.bench == before {
		return false
	}
	a.rewire()
	return true
}

func (a *actor) take(now time.Duration, input sim.Input) bool {
	switch input.Kind {
	case sim.Hold:
		a.scene.Pressed |= input.Button
	case sim.Release:
		a.scene.Pressed &^= input.Button
	case sim.Shake:
		a.scene.Swing, a.swingsLeft, a.swingEnd = -1, shakeSwings, now+swingTime
	case sim.DrivePin, sim.FreePin:
		a.bench.NoteInput(input)
		a.rewire()
	default:
		return false
	}
	return true
}

func (a *actor) observe(event sim.Event) bool {
	switch event.Kind {
	case sim.FrameEvent:
		a.scene.Frame = event.Frame
	case sim.ToneEvent:
		a.scene.Tone = event.Value
		a.rewire()
	case sim.PinEvent, sim.PixelsEvent:
		a.bench.NoteEvent(event)
		a.rewire()
	case sim.TextEvent:
		if !a.scene.Failed { // MicroPython scrolls a short form of the error
			a.scene.Caption, a.captionEnd, a.textEnd = event.Text, event.At+captionTime, event.At+captionTime
		}
	case sim.RadioEvent:
		if !a.scene.Failed && event.At >= a.textEnd {
			a.scene.Caption, a.captionEnd = "radio "+event.Packet.Says(), event.At+packetTime
		}
	case sim.ErrorEvent:
		a.scene.Caption, a.scene.Failed = event.Text, true
	default:
		return false
	}
	return true
}

// due is the time of the next change that no event announces.
func (a *actor) due() time.Duration {
	at := time.Duration(math.MaxInt64)
	if a.swingsLeft > 0 {
		at = a.swingEnd
	}
	if a.scene.Caption != "" && !a.scene.Failed {
		at = min(at, a.captionEnd)
	}
	return at
}

// moveOn makes that change.
func (a *actor) moveOn() {
	if a.swingsLeft == 0 || a.due() < a.swingEnd {
		a.scene.Caption = ""
		return
	}
	a.scene.Swing, a.swingEnd = -a.scene.Swing, a.swingEnd+swingTime
	if a.swingsLeft--; a.swingsLeft == 0 {
		a.scene.Swing = 0
	}
}
