package memory

import "bitcade/internal/emulator/arm"

// HasWhiteStrip reports whether the program has a NeoPixel object for that many pixels with bpp=4.
func (h *Heap) HasWhiteStrip(pixels int) bool {
	const bytesPerPixel = 4
	small := func(n int) Object { return Object(2*n + 1) }
	for o := Object(arm.RAMBase); o < arm.RAMBase+Object(len(h.RAM)); o += blockSize {
		if h.TypeName(o) != "NeoPixel" {
			continue
		}
		// On a V1 it is a neopixel_obj_t: the pin and the count in 16 bits each, and then bpp. A V2's class is in Python.
		if h.old && int(h.field(o, 1)>>16) == pixels && byte(h.field(o, 2)) == bytesPerPixel {
			return true
		}
		if members, _ := h.namesAt(uint32(o) + 4); members["n"] == small(pixels) && members["bpp"] == small(bytesPerPixel) {
			return true
		}
	}
	return false
}
