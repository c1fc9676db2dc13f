package memory

import (
	"math/bits"

	"bitcade/sim"
)

// Display returns the picture that the program has drawn, unless it has switched the display off.
func (h *Heap) Display() (frame sim.Frame, ok bool) {
	members, _ := h.Namespace(h.BuiltInModules()["microbit"])
	display := members["display"]
	if !h.is(display, "MicroBitDisplay") {
		return frame, false
	}
	level, isOn := h.codalDisplay(uint32(display))
	if h.old {
		level, isOn = h.ownDisplay(uint32(display))
	}
	for i := range uint32(25) {
		if frame[i/5][i%5] = level(i%5, i/5); frame[i/5][i%5] > brightest {
			return sim.Frame{}, false
		}
	}
	return frame, isOn
}

// ownDisplay reads a V1's object: its type, the levels by column, a byte of its own, and whether it is on.
func (h *Heap) ownDisplay(object uint32) (level func(x, y uint32) uint8, isOn bool) {
	return func(x, y uint32) uint8 { return uint8(h.Word(object + 4 + 5*x + y)) }, uint8(h.Word(object+30)) == 1
}

// codalDisplay reads the ImageData of a V2's display: a count, the width, the height, and
// the rows. MicroPython writes level n there as 2 to the n-1, and the brightest as 255.
func (h *Heap) codalDisplay(object uint32) (level func(x, y uint32) uint8, isOn bool) {
	const pointerToImage = 0x20002D1C // uBit.display.image, in every known build
	image := h.Word(pointerToImage)
	width := h.Word(image) >> 16
	return func(x, y uint32) uint8 {
		pixel := uint8(h.Word(image + 6 + y*width + x))
		return uint8(bits.Len8(pixel)) + pixel/255
	}, Object(image).InRAM() && width >= 5 && uint8(h.Word(object+4)) == 1
}
