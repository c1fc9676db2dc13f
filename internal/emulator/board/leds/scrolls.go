package leds

import (
	"bytes"
	"encoding/binary"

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

// memory is what the firmware holds.
type memory struct{ ram, flash []byte }

func memoryOf(o Observer) memory { return memory{ram: o.Memory(), flash: o.Flash()} }

// between returns the bytes from one address up to another, or nil if they are not all in RAM or in flash.
func (m memory) between(start, end uint32) []byte {
	area := m.flash
	if start >= arm.RAMBase {
		area, start, end = m.ram, start-arm.RAMBase, end-arm.RAMBase
	}
	if start > end || end > uint32(len(area)) {
		return nil
	}
	return area[start:end]
}

// A scroll is a text that MicroPython is scrolling, or has scrolled.
type scroll struct {
	text, rest []byte // all of it, and what follows the letters read so far
	over       bool
}

// scrollAt returns the scroll whose object is at a place in RAM. It has no text if there is none.
func (m memory) scrollAt(at int) scroll {
	object := m.ram[at : at+scrollSize]
	word := func(offset int) uint32 { return binary.LittleEndian.Uint32(object[offset:]) }
	if word(scrollImage)-arm.RAMBase >= uint32(len(m.ram)) || word(scrollType) >= uint32(len(m.flash)) ||
		word(scrollNext) < word(scrollStart) || word(scrollNext) > word(scrollEnd) ||
		max(object[scrollColumn], object[scrollWidth]) > font.Width+1 || object[scrollMonospace]|object[scrollRepeats] > 1 {
		return scroll{}
	}
	return scroll{
		text: m.between(word(scrollStart), word(scrollEnd)),
		over: word(scrollNext) == word(scrollEnd) && object[scrollColumn] == displayWidth,
	}
}

// eachScroll calls found with each of MicroPython's scrolls that starts with the letters read so far.
func (s *strip) eachScroll(m memory, found func(scroll)) {
	for at := 0; s.microPython && at+scrollSize <= len(m.ram); at += heapBlock {
		if c := m.scrollAt(at); len(c.text) > 0 {
			if rest, ok := s.cutLetters(c.text); ok {
				c.rest = rest
				found(c)
			}
		}
	}
}

// cutLetters returns what follows the letters in a text that starts with them, whatever its spaces.
func (s *strip) cutLetters(text []byte) (rest []byte, ok bool) {
	for _, l := range s.letters {
		if text = bytes.TrimLeft(text, " "); len(text) == 0 || font.Glyph(text[0]) != font.Glyph(l.char) {
			return nil, false
		}
		text = text[1:]
	}
	return text, len(s.letters) > 0
}
