// Package memory knows how MicroPython lays things out in a board's RAM and flash.
package memory

import (
	"encoding/binary"

	"bitcade/internal/emulator/arm"
)

var le = binary.LittleEndian

// A View is a board's memories, for reading.
type View struct{ RAM, Flash []byte }

// Bytes returns what is at an address, or nil unless it is all in RAM or all in flash.
func (v View) Bytes(address, length uint32) []byte {
	area := v.Flash
	if address >= arm.RAMBase {
		area, address = v.RAM, address-arm.RAMBase
	}
	if uint64(address)+uint64(length) > uint64(len(area)) {
		return nil
	}
	return area[address:][:length]
}

// Word returns the word at an address, or 0 if there is no memory there.
func (v View) Word(address uint32) uint32 {
	if word := v.Bytes(address, 4); word != nil {
		return le.Uint32(word)
	}
	return 0
}
