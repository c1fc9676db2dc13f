package microbit

import (
	"fmt"
	"slices"

	"bitcade/internal/support/hal"
	"bitcade/internal/support/hardware"
)

// A Button is button A or button B.
type Button struct {
	device *hal.Device
	state  *hal.Button
}

// IsPressed reports whether the button is down now.
// In MicroPython: button_a.is_pressed().
func (b Button) IsPressed() bool {
	b.device.Work(pollCost)
	return b.state.Down
}

// WasPressed reports whether the button went down since WasPressed was last
// called. In MicroPython: button_a.was_pressed().
func (b Button) WasPressed() bool {
	return take(b.device, &b.state.WasPressed)
}

// Presses counts the times the button went down since Presses was last called.
// It and WasPressed do not clear each other. In MicroPython: button_a.get_presses().
func (b Button) Presses() int {
	return take(b.device, &b.state.Presses)
}

// The Accelerometer feels how the board is held, in thousandths of gravity.
// Lying face up, it reads 0, 0, -1024.
type Accelerometer struct {
	device *hal.Device
}

// X is negative when the board leans left and positive when it leans right.
// In MicroPython: accelerometer.get_x().
func (a Accelerometer) X() int { return a.read(&a.device.X) }

// Y is negative when the top edge is lowest and positive when the bottom edge is.
// In MicroPython: accelerometer.get_y().
func (a Accelerometer) Y() int { return a.read(&a.device.Y) }

// Z is negative when the display faces up and positive when it faces down.
// In MicroPython: accelerometer.get_z().
func (a Accelerometer) Z() int { return a.read(&a.device.Z) }

// WasShaken reports whether the board was shaken since WasShaken was last
// called. A V1 feels a shake only while it is being asked, so call this often.
// In MicroPython: accelerometer.was_gesture("shake").
func (a Accelerometer) WasShaken() bool { return a.WasGesture(Shake) }

// WasGesture reports whether a gesture began since it was last asked about. As with
// WasShaken, ask often. In MicroPython: accelerometer.was_gesture(gesture).
func (a Accelerometer) WasGesture(gesture Gesture) bool {
	if !slices.Contains(hardware.Gestures, string(gesture)) {
		panic(fmt.Sprintf("there is no gesture %q", gesture))
	}
	a.device.Work(pollCost)
	was := a.device.Gestures[string(gesture)]
	delete(a.device.Gestures, string(gesture))
	return was
}

func (a Accelerometer) read(axis *int) int {
	const sensorRange = 2048 // MicroPython sets the sensor to ±2 g
	a.device.Work(pollCost)
	return min(max(*axis, -sensorRange), sensorRange-1)
}

// take reads a latch and clears it.
func take[T any](device *hal.Device, latch *T) T {
	device.Work(pollCost)
	value := *latch
	*latch = *new(T)
	return value
}
