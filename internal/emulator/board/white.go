package board

import (
	"encoding/binary"

	"bitcade/internal/emulator/arm"
)

// HasWhite looks in memory, since the wire does not show whether a NeoPixel takes three bytes or four.
func (w wiring) HasWhite(pixels int) bool {
	if w.habits.HasWhiteStrip != nil {
		return w.habits.HasWhiteStrip(pixels)
	}
	return hasMakeCodeWhiteStrip(w.Memory(), uint32(pixels))
}

// hasMakeCodeWhiteStrip looks for a Strip of MakeCode's neopixel extension, whose fields are in this order.
func hasMakeCodeWhiteStrip(ram []byte, pixels uint32) bool {
	const (
		buffer, start, length, mode = 0, 12, 16, 20
		bufferSize                  = 4 // its place in the buffer
		modeRGBW                    = 2
	)
	word := func(at uint32) uint32 {
		if uint64(at)+4 > uint64(len(ram)) {
			return 0
		}
		return binary.LittleEndian.Uint32(ram[at:])
	}
	holds := func(at, number uint32) bool { return word(at) == 2*number+1 }
	for strip := uint32(0); int(strip) < len(ram); strip += 4 {
		if holds(strip+length, pixels) && holds(strip+start, 0) && holds(strip+mode, modeRGBW) && word(word(strip+buffer)-arm.RAMBase+bufferSize) == 4*pixels {
			return true
		}
	}
	return false
}
