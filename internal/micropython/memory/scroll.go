package memory

import (
	"encoding/binary"
	"iter"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/support/font"
)

// A short text is all over RAM by chance. But MicroPython has an object for each
// scroll, which points at the very text, and stays on the heap until it is
// collected. These are the offsets in it (scrolling_string_iterator_t).
const (
	scrollType      = 0
	scrollImage     = 8
	scrollNext      = 12
	scrollStart     = 16
	scrollEnd       = 20
	scrollColumn    = 24 // within the character
	scrollWidth     = 25 // of the character
	scrollMonospace = 26
	scrollRepeats   = 27
	scrollSize      = 32

	heapBlock = 16
)

// Scrolls gives each text that MicroPython is scrolling or has scrolled, and whether its scroll is over.
func Scrolls(ram, flash []byte) iter.Seq2[[]byte, bool] {
	return func(yield func([]byte, bool) bool) {
		for object := ram; len(object) >= scrollSize; object = object[heapBlock:] {
			word := func(offset int) uint32 { return binary.LittleEndian.Uint32(object[offset:]) }
			start, next, end := word(scrollStart), word(scrollNext), word(scrollEnd)
			if word(scrollImage)-arm.RAMBase >= uint32(len(ram)) || word(scrollType) >= uint32(len(flash)) || next < start || next > end ||
				max(object[scrollColumn], object[scrollWidth]) > font.Width+1 || object[scrollMonospace]|object[scrollRepeats] > 1 {
				continue
			}
			if text := (View{ram, flash}).Bytes(start, end-start); len(text) > 0 && !yield(text, next == end && object[scrollColumn] == font.Width) {
				return
			}
		}
	}
}
