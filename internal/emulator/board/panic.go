package board

import (
	"fmt"
	"slices"
	"time"

	"bitcade/internal/emulator/board/leds"
	"bitcade/internal/support/font"
	"bitcade/sim"
)

// The runtimes show a panic with interrupts off: this face, and then three
// digits, each for as long as the face. They print nothing.
var panicFace = [font.Width]font.Column{0b10011, 0b01011, 0b01000, 0b01011, 0b10011}

// panicReader reads a panic's code off the display.
type panicReader struct {
	faceAt   time.Duration // 0 until the face is seen
	digitsAt time.Duration
	showing  int // the latest digit; equal ones in a row may have no gap to be seen
	digits   int
	code     int
}

const panicDigits = 3

func (p *panicReader) frame(now time.Duration, frame sim.Frame, interruptsOff bool) {
	if !interruptsOff {
		return
	}
	var picture [font.Width]font.Column
	for y, row := range frame {
		for x, level := range row {
			picture[x] |= font.Column(min(level, 1)) << y
		}
	}
	if picture == panicFace && p.digitsAt == 0 {
		p.faceAt = now
	}
	for digit := range 10 {
		if p.faceAt != 0 && picture == font.Glyph('0'+byte(digit)) {
			p.showing = digit
			if p.digitsAt == 0 {
				p.digitsAt = now
			}
		}
	}
}

// poll takes each digit in the middle of its time, and returns the code when it has all three.
func (p *panicReader) poll(now time.Duration) (code int, complete bool) {
	each := p.digitsAt - p.faceAt
	if p.digitsAt == 0 || p.digits == panicDigits || now < p.digitsAt+each*time.Duration(p.digits)+each*3/5 {
		return 0, false
	}
	p.code = 10*p.code + p.showing
	p.digits++
	return p.code, p.digits == panicDigits
}

// finishPanic lets a closed board show the rest of a panic's code, which takes
// seconds, so that a short run does not pass for a good one. It keeps only the error.
func (b *Board) finishPanic() {
	const longestPanic = 10 * time.Second
	kept, end := len(b.events), b.panics.faceAt+longestPanic
	for b.panics.faceAt != 0 && b.panics.digits < panicDigits && b.chipTime() < end {
		b.chip.Run(b.chip.Now() + b.chip.Cycles(leds.PollEvery))
	}
	later := slices.DeleteFunc(b.events[kept:], func(e sim.Event) bool { return e.Kind != sim.ErrorEvent })
	b.events = b.events[:kept+len(later)]
}

type panicMeaning struct{ text, hint string }

const (
	memoryHint = "The program needs more memory than the board has. Look for an array or a text that grows for ever, or for handlers and loops started over and over."
	valueHint  = "A value was missing or of the wrong kind. Look for a variable that was never given one, or a position past the end of an array."
)

// IsOutOfMemory reports whether the code of a panic is one for a full heap.
func IsOutOfMemory(code int) bool { return panicMeanings[code].hint == memoryHint }

// From microbit-dal's and CODAL's ErrorNo.h, and MakeCode's pxtbase.h.
var panicMeanings = map[int]panicMeaning{
	20:  {"out of memory", memoryHint},
	21:  {"out of memory", memoryHint},
	22:  {"out of memory: one object is too big", memoryHint},
	30:  {"the heap is damaged", "Something wrote outside its own memory, or the stack grew too deep."},
	40:  {"a null pointer was used", valueHint},
	50:  {"the accelerometer does not answer", ""},
	51:  {"the compass does not answer", ""},
	52:  {"the interface chip does not answer", ""},
	70:  {"a fault in Nordic's SDK", ""},
	90:  {"the hardware is set up wrongly", ""},
	927: {"this board cannot do that", "The program uses something that only a V2 has."},
	999: {"an exception was not caught", "The program threw an error outside any try block."},
}

func panicEvent(code int) sim.Event {
	meaning, known := panicMeanings[code]
	switch {
	case known:
	case 980 <= code && code <= 989:
		meaning = panicMeaning{"a value is of the wrong type", valueHint}
	case 901 <= code && code <= 926:
		meaning = panicMeaning{text: "an error in MakeCode's runtime"}
	default:
		meaning = panicMeaning{text: "the program stopped itself"}
	}
	return sim.Event{Kind: sim.ErrorEvent, Value: code, Text: fmt.Sprintf("panic %03d: %s", code, meaning.text), Hint: meaning.hint}
}
