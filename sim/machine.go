// Package sim runs micro:bit programs on a virtual clock.
//
// Every front end drives a [Machine]: give it an input, run it until a board
// time, take its events. [NewNative] makes one from a game written in Go, and
// [Check] plays a script against a game, which is all that a test needs:
//
//	err := sim.Check(Play, "press a; expect frame 00000:00000:00000:00000:09000")
package sim

import "time"

// A Machine is a board with a program on it.
//
// It never reads the wall clock and shares no state with another machine. The
// same program, seed and inputs give the same events, however the time between
// the inputs is divided among calls to RunUntil. It is not safe for concurrent use.
type Machine interface {
	// Send gives the board an input, just after all that happens at Now.
	Send(Input)

	// RunUntil lets board time pass, up to and including t.
	// A time before Now does nothing.
	RunUntil(t time.Duration)

	// Now is the board time since power-on.
	Now() time.Duration

	// Events takes the events since the last call, in time order.
	// The slice is valid until the next call to the machine.
	Events() []Event

	// Close switches the board off. What a game saves on quitting, and an error
	// that the board had begun to show, can still be taken from Events.
	Close()
}

// SampleRate is the number of samples in a second of a [Speaker]'s sound.
const SampleRate = 32000

// A Speaker is a machine whose sound can be heard as samples, speech and all.
type Speaker interface {
	// Listen has hear called during RunUntil with each stretch of sound, in time
	// order, and with when it starts. Between stretches there is silence. The
	// samples are valid only during the call. Listening changes no event, and nil ends it.
	Listen(hear func(at time.Duration, samples []int16))
}
