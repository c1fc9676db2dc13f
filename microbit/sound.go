package microbit

import "fmt"

// highestPitch is the limit of a V1, whose sound pin has a shortest period of 256 µs.
const highestPitch = 3906

// Tone plays a pitch, from 1 to 3906 Hz or 0 for silence, and waits until it
// ends. In MicroPython: music.pitch(hz, ms).
func (b *Board) Tone(hz, ms int) {
	b.StartTone(hz, ms)
	b.Sleep(ms)
}

// StartTone plays a pitch while the game goes on. It replaces any tone that is
// playing, and with a negative ms it lasts until the next.
// In MicroPython: music.pitch(hz, ms, wait=False).
func (b *Board) StartTone(hz, ms int) {
	if hz < 0 || hz > highestPitch {
		panic(fmt.Sprintf("a tone of %d Hz cannot be played: pitches go from 0 to %d", hz, highestPitch))
	}
	b.device.Tone(hz, milliseconds(max(ms, -1)))
	b.device.Work(drawCost)
}
