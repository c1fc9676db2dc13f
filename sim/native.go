package sim

import (
	"iter"
	"maps"
	"math/rand/v2"
	"time"

	"bitcade/internal/support/radio"
	"bitcade/microbit"
)

// A Game is a program written in Go.
type Game func(b *microbit.Board)

// Options set up a native machine.
type Options struct {
	// Seed picks the random numbers.
	Seed int64

	// Random, if set, gives the random numbers instead, so that a test can place things.
	Random func(low, high int) int

	// Saved holds the numbers that the game finds saved. The map is not changed:
	// each save is a [SavedEvent].
	Saved map[string]int
}

// NewNative returns a machine that runs a game as compiled Go. Close it to end the game.
//
// Board time passes when the game sleeps, scrolls or plays a tone, and when it
// keeps calling the board without doing so. A loop that never calls the board
// never returns to the machine.
func NewNative(game Game, options Options) Machine {
	m := &native{host: host{random: options.Random, saved: map[string]int{}}}
	maps.Copy(m.saved, options.Saved)
	if m.random == nil {
		m.random = seeded(options.Seed)
	}
	m.device = deviceAtRest(&m.host)
	m.resume, m.stop = iter.Pull(func(yield func(struct{}) bool) {
		m.yield = yield
		m.guard(func() {
			game(microbit.NewBoard(&m.device))
			m.show()
			m.emit(Event{Kind: FinishedEvent})
		})
	})
	return m
}

// native is the caller's side of the machine. The game runs as a coroutine and
// sees the embedded host.
type native struct {
	host
	resume func() (struct{}, bool)
	stop   func()
	ended  bool // the game has returned or panicked

	lastMiss string // the last notice of why a packet was missed
}

func (m *native) Now() time.Duration { return m.now }

func (m *native) Send(input Input) {
	m.RunUntil(m.now) // a new game first reaches its first sleep
	if input.IsPacket() {
		m.hear(input)
	} else {
		feel(&m.device, input)
	}
}

// Receiver makes it a [Tuner].
func (m *native) Receiver() radio.Receiver { return m.device.Radio.Receiver }

func (m *native) hear(input Input) {
	switch packet, missed := input.Arrival(m.Receiver()); {
	case missed == "":
		m.device.Radio.Hear(packet)
	case missed != m.lastMiss:
		m.lastMiss = missed
		m.emit(Event{Kind: NoticeEvent, Text: missed})
	}
}

func (m *native) RunUntil(t time.Duration) {
	if t < m.now || m.closed {
		return
	}
	m.limit = t
	if !m.ended && m.wake <= t {
		m.advance(m.wake)
		_, sleeping := m.resume()
		m.ended = !sleeping
	}
	m.advance(t)
}

func (m *native) Events() []Event {
	events := m.events
	m.events = m.events[:0]
	return events
}

func (m *native) Close() {
	if m.closed {
		return
	}
	m.closed = true
	if !m.ended && m.device.OnQuit != nil {
		m.guard(m.device.OnQuit)
	}
	m.stop()
}

// seeded draws from PCG, whose output Go keeps the same from release to release,
// so that a recorded script goes on replaying.
func seeded(seed int64) func(low, high int) int {
	source := rand.New(rand.NewPCG(uint64(seed), 0))
	return func(low, high int) int {
		return low + int(source.Uint64N(uint64(high-low)+1))
	}
}
