// Package hal is the hardware under a native game. Package microbit drives it
// and package sim provides it; being internal, it can change with them.
package hal

import "time"

// A Device is the state of a board, and the machine that keeps its time.
type Device struct {
	Host

	Pixels  [5][5]uint8 // [y][x]
	A, B    Button
	X, Y, Z int // milli-g
	Shaken  bool
	OnQuit  func()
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

// A Host is the machine's side of a Device.
type Host interface {
	Now() time.Duration
	Sleep(time.Duration)

	// Work charges a call's cost, so that time passes for a game that never sleeps.
	Work(time.Duration)

	Random(low, high int) int
	Tone(hz int, length time.Duration) // a negative length has no end
	Scrolled(text string)
	Print(text string)
	Load(name string) int
	Save(name string, value int)
}
