package microbit

import (
	"fmt"
	"time"

	"bitcade/internal/support/hal"
)

// highestPitch is the limit of a V1, whose sound pin has a shortest period of 256 µs.
const highestPitch = 3906

// Tone plays a pitch, from 1 to 3906 Hz or 0 for silence, and waits until it
// ends. In MicroPython: music.pitch(hz, ms).
func (b *Board) Tone(hz, ms int) {
	b.StartTone(hz, ms)
	b.Sleep(ms)
}

// StartTone plays a pitch while the game goes on. It replaces any sound that is
// playing, and with a negative ms it lasts until the next.
// In MicroPython: music.pitch(hz, ms, wait=False).
func (b *Board) StartTone(hz, ms int) {
	if hz < 0 || hz > highestPitch {
		panic(fmt.Sprintf("a tone of %d Hz cannot be played: pitches go from 0 to %d", hz, highestPitch))
	}
	b.sound(hz, milliseconds(max(ms, -1)), func() {})
	b.device.Work(drawCost)
}

// Melody plays notes such as "c4:2 e g c5:4", and waits until they end. A note is a
// letter, or r for a rest; then # or b, an octave from 1 to 7, and a colon with its length in
// eighths of a second. Without an octave or a length it keeps the last, at first 4.
// In MicroPython: music.play(notes.split()).
func (b *Board) Melody(notes string) {
	b.Sleep(int(b.startMelody(notes).Milliseconds()))
}

// StartMelody plays notes as Melody does, while the game goes on. It replaces any
// sound that is playing. In MicroPython: music.play(notes.split(), wait=False).
func (b *Board) StartMelody(notes string) {
	b.startMelody(notes)
	b.device.Work(drawCost)
}

func (b *Board) startMelody(text string) (length time.Duration) {
	notes, err := hal.ParseMelody(text)
	if err != nil {
		panic(fmt.Sprint(err, ". ", hal.NoteAdvice))
	}
	for _, note := range notes {
		length += note.Length
	}
	b.play(notes)
	return length
}

func (b *Board) play(notes []hal.Note) {
	const gap = 10 * time.Millisecond // MicroPython's, so that two of a pitch sound as two
	if len(notes) == 0 {
		b.sound(0, -1, nil)
		return
	}
	b.sound(notes[0].Hz, notes[0].Length-gap, func() {
		b.device.Later(hal.Sounding, gap, func() { b.play(notes[1:]) })
	})
}

// sound plays a pitch, and calls then at its end. A negative length has no end.
func (b *Board) sound(hz int, length time.Duration, then func()) {
	if length == 0 {
		hz = 0
	}
	b.device.Pitch(hz)
	if length <= 0 {
		b.device.Later(hal.Sounding, 0, nil)
		return
	}
	b.device.Later(hal.Sounding, length, func() {
		b.device.Pitch(0)
		then()
	})
}
