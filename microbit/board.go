// Package microbit is what a game sees of a BBC micro:bit.
//
// A game is a function that draws and sleeps, as micro:bit programs do:
//
//	func Play(b *microbit.Board) {
//		for !b.ButtonA.WasPressed() {
//			b.Display.Show(microbit.Heart)
//			b.Sleep(500)
//			b.Display.Clear()
//			b.Sleep(500)
//		}
//		b.Display.Scroll("Hello!")
//	}
//
// Each call behaves as the MicroPython call that it becomes on a real board,
// and panics where that one would raise an exception. Times are in milliseconds.
package microbit

import (
	"fmt"
	"time"

	"bitcade/internal/support/hal"
)

// What a call costs a game that does not sleep. Drawing is nearly free, so
// that a picture is seldom seen half drawn.
const (
	pollCost = 20 * time.Microsecond
	drawCost = time.Microsecond
)

// A Board is the micro:bit that a game runs on.
type Board struct {
	Display          Display
	ButtonA, ButtonB Button
	Accelerometer    Accelerometer
	Logo             Logo
	Radio            Radio

	Pin0, Pin1, Pin2, Pin8, Pin12, Pin13, Pin14, Pin15, Pin16 Pin

	device *hal.Device
}

// NewBoard is for package sim, which hands the board to a game.
func NewBoard(device *hal.Device) *Board {
	return &Board{
		Display:       Display{device},
		ButtonA:       Button{device, &device.A},
		ButtonB:       Button{device, &device.B},
		Accelerometer: Accelerometer{device},
		Logo:          Logo{device},
		Radio:         Radio{device},
		Pin0:          Pin{device, 0},
		Pin1:          Pin{device, 1},
		Pin2:          Pin{device, 2},
		Pin8:          Pin{device, 8},
		Pin12:         Pin{device, 12},
		Pin13:         Pin{device, 13},
		Pin14:         Pin{device, 14},
		Pin15:         Pin{device, 15},
		Pin16:         Pin{device, 16},
		device:        device,
	}
}

// Sleep lets ms milliseconds pass. In MicroPython: sleep(ms).
func (b *Board) Sleep(ms int) {
	if ms <= 0 {
		b.device.Work(pollCost)
		return
	}
	b.device.Sleep(milliseconds(ms))
}

// RunningTime is the milliseconds since power-on. In MicroPython: running_time().
func (b *Board) RunningTime() int {
	b.device.Work(pollCost)
	return int(b.device.Now().Milliseconds())
}

// Random picks a number from low to high, both included.
// In MicroPython: random.randint(low, high).
func (b *Board) Random(low, high int) int {
	if low > high {
		panic(fmt.Sprintf("no number lies from %d up to %d", low, high))
	}
	b.device.Work(drawCost)
	return b.device.Random(low, high)
}

// Print sends a line to the serial port. In MicroPython: print(line).
func (b *Board) Print(line string) {
	b.device.Print(line + "\r\n")
	b.device.Work(pollCost)
}

// milliseconds stops at a century, well before a Duration would overflow.
func milliseconds(ms int) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(min(int64(ms), century.Milliseconds())) * time.Millisecond
}
