// Package hal is the hardware under a native game. Package microbit drives it
// and package sim provides it; being internal, it can change with them.
package hal

import (
	"time"

	"bitcade/internal/support/radio"
)

// A Device is the state of a board, and the machine that keeps its time.
type Device struct {
	Host

	Pixels   [5][5]uint8 // [y][x]
	A, B     Button
	X, Y, Z  int             // milli-g
	Gestures map[string]bool // those that have begun, and not been asked about
	OnQuit   func()

	LogoTouched                        bool
	Light, Temperature, Sound, Heading int

	Edge
	Radio Radio
}

// A Button remembers its presses in the two separate ways that MicroPython does.
type Button struct {
	Down       bool
	WasPressed bool
	Presses    int
}

// Set moves the button down or up.
func (b *Button) Set(down bool) {
	if down && !b.Down {
		b.WasPressed = true
		b.Presses++
	}
	b.Down = down
}

// An Activity is something that a board does while its game goes on.
type Activity int

// The activities, and how many there are.
const (
	Sounding Activity = iota
	Scrolling
	Activities
)

// A Host is the machine's side of a Device.
type Host interface {
	Now() time.Duration
	Sleep(time.Duration)

	// Work charges a call's cost, so that time passes for a game that never sleeps.
	Work(time.Duration)

	// Later has an activity's next step taken after a delay, in place of any that was due. nil ends it.
	Later(a Activity, delay time.Duration, step func())

	Random(low, high int) int
	Pitch(hz int)
	Transmit(radio.Packet)
	Scrolled(text string)
	Print(text string)
	Load(name string) int
	Save(name string, value int)
}
