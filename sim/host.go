package sim

import (
	"fmt"
	"path"
	"runtime"
	"strings"
	"time"

	"bitcade/internal/support/hal"
)

// host is the game's side of a native machine: the [hal.Host] behind its board.
type host struct {
	device hal.Device
	random func(low, high int) int
	saved  map[string]int
	events []Event

	now    time.Duration
	limit  time.Duration // how far the caller lets the game run
	wake   time.Duration // when the game's sleep ends
	work   time.Duration // cost of the calls since it last slept
	yield  func(struct{}) bool
	closed bool

	shown  Frame
	pitch  int
	edge   hal.Edge // as events have told it
	alarms [hal.Activities]alarm
}

type alarm struct {
	at   time.Duration
	step func() // nil if it is not set
}

// switchedOff is the panic that unwinds a game when its machine is closed.
type switchedOff struct{}

func (h *host) Now() time.Duration { return h.now }

func (h *host) Sleep(length time.Duration) {
	if h.closed {
		panic(switchedOff{})
	}
	h.show()
	h.work = 0
	h.wake = h.now + length
	if h.wake <= h.limit {
		h.advance(h.wake)
	} else if !h.yield(struct{}{}) {
		panic(switchedOff{})
	}
}

// Work lets time pass only in whole milliseconds, so that a game that sleeps
// between its few calls keeps round times.
func (h *host) Work(cost time.Duration) {
	if h.work += cost; h.work >= time.Millisecond && !h.closed {
		h.Sleep(time.Millisecond)
	}
}

func (h *host) Random(low, high int) int { return h.random(low, high) }

func (h *host) Later(a hal.Activity, delay time.Duration, step func()) {
	h.alarms[a] = alarm{h.now + delay, step}
}

func (h *host) Transmit(packet Packet) { h.emit(Sent(packet)) }
func (h *host) Scrolled(text string)   { h.emit(Event{Kind: TextEvent, Text: text}) }
func (h *host) Print(text string)      { h.emit(Event{Kind: SerialEvent, Text: text}) }
func (h *host) Load(name string) int   { return h.saved[name] }

func (h *host) Save(name string, value int) {
	h.saved[name] = value
	h.emit(Event{Kind: SavedEvent, Text: name, Value: value})
}

// advance moves the clock, and takes the activities' steps on the way.
func (h *host) advance(t time.Duration) {
	for {
		var next *alarm
		for i := range h.alarms {
			if a := &h.alarms[i]; a.step != nil && a.at <= t && (next == nil || a.at < next.at) {
				next = a
			}
		}
		if next == nil {
			h.now = t
			return
		}
		step := next.step
		h.now, next.step = next.at, nil
		step()
		h.show()
	}
}

func (h *host) Pitch(hz int) {
	if hz != h.pitch {
		h.pitch = hz
		h.emit(Event{Kind: ToneEvent, Value: hz})
	}
}

// show makes what the game has drawn, and written to its pins, visible.
func (h *host) show() {
	if h.shown != h.device.Pixels {
		h.shown = h.device.Pixels
		h.emit(Event{Kind: FrameEvent, Frame: h.shown})
	}
	if h.device.Changed {
		h.device.Changed = false
		for pin, out := range h.device.Outputs {
			h.showPin(pin, out)
		}
	}
}

func (h *host) showPin(pin int, out hal.Output) {
	told := &h.edge.Outputs[pin]
	if out.Level != told.Level {
		h.emit(Event{Kind: PinEvent, Pin: pin, Value: out.Level, Pulse: out.Pulse, Period: out.Period})
	}
	if out.Pixels != told.Pixels && out.Pixels != "" {
		h.emit(Event{Kind: PixelsEvent, Pin: pin, Text: out.Pixels})
	}
	*told = out
}

func (h *host) emit(event Event) {
	event.At = h.now
	h.events = append(h.events, event)
}

// guard runs a game's code and turns its panic into an event.
func (h *host) guard(code func()) {
	defer func() {
		cause := recover()
		if cause == nil || cause == (switchedOff{}) {
			return
		}
		file, line := panicSite()
		h.show()
		h.emit(Event{Kind: ErrorEvent, Text: fmt.Sprintf("%s line %d: %v", file, line, cause), File: file, Line: line})
	}()
	code()
}

// panicSite finds the game's own line on the stack of the panic being recovered.
func panicSite() (file string, line int) {
	const recovering = 3 // runtime.Callers, this function and its deferred caller
	var stack [32]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(recovering, stack[:])])
	for {
		frame, more := frames.Next()
		if !more || !isSupportCode(frame.Function) {
			return path.Base(frame.File), frame.Line
		}
	}
}

func isSupportCode(function string) bool {
	return strings.HasPrefix(function, "runtime.") ||
		strings.HasPrefix(function, "internal/") ||
		strings.HasPrefix(function, "bitcade/microbit.")
}
