package microbit

import "bitcade/internal/support/hal"

// The Logo is the gold logo above the display of a V2, which feels a finger.
type Logo struct {
	device *hal.Device
}

// IsTouched reports whether a finger is on the logo now. On a V1 it is an error.
// In MicroPython: pin_logo.is_touched().
func (l Logo) IsTouched() bool { return poll(l.device, &l.device.LogoTouched) }

// LightLevel is how much light falls on the display, from 0 (dark) to 255.
// In MicroPython: display.read_light_level().
func (b *Board) LightLevel() int { return poll(b.device, &b.device.Light) }

// Temperature is the board's own, in °C. In MicroPython: temperature().
func (b *Board) Temperature() int { return poll(b.device, &b.device.Temperature) }

// SoundLevel is how much noise a V2's microphone hears, from 0 to 255. On a V1
// it is an error. In MicroPython: microphone.sound_level().
func (b *Board) SoundLevel() int { return poll(b.device, &b.device.Sound) }

// Heading is the bearing that the top edge points to, from 0 (north) through 90 (east) to 359.
// At the first call a board waits to be tilted until its display is full, which
// a script does with "calibrate". In MicroPython: compass.heading().
func (b *Board) Heading() int { return poll(b.device, &b.device.Heading) }

// A Gesture is a way of holding or moving the board.
type Gesture string

// The gestures, with MicroPython's names.
const (
	Shake     Gesture = "shake"     // It is shaken from side to side.
	LogoUp    Gesture = "up"        // It is stood on its edge connector.
	LogoDown  Gesture = "down"      // It is stood on its top edge.
	TiltLeft  Gesture = "left"      // It is stood on its left edge.
	TiltRight Gesture = "right"     // It is stood on its right edge.
	FaceUp    Gesture = "face up"   // It is laid with the display up.
	FaceDown  Gesture = "face down" // It is laid with the display down.
	Freefall  Gesture = "freefall"  // It is dropped or thrown.
)

func poll[T any](device *hal.Device, reading *T) T {
	device.Work(pollCost)
	return *reading
}
