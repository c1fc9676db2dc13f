package console

import (
	"encoding/binary"

	"bitcade/internal/emulator/arm"
)

// A Ring is the buffer in which firmware keeps the bytes that it has received
// and the program has not yet read. The runtimes take each byte from the UART
// at once and drop it if the ring is full, and the line has no flow control.
// So the only way to lose nothing is to find the ring and look.
//
// The fields are offsets into RAM.
type Ring struct {
	Head, Tail uint32 // 16-bit positions: where the next byte goes, and the next to be read
	Buffer     uint32
	Size       uint32
	sizeAt     uint32 // where the size is kept, if a program can change it
}

func halfword(memory []byte, at uint32) uint32 {
	return uint32(binary.LittleEndian.Uint16(memory[at:]))
}

func (r Ring) found() bool { return r.Size != 0 }

func (r Ring) empty(ram []byte) bool { return halfword(ram, r.Head) == halfword(ram, r.Tail) }

func (r Ring) full(ram []byte) bool {
	if r.sizeAt != 0 {
		r.Size = max(uint32(ram[r.sizeAt]), 1)
	}
	return (halfword(ram, r.Head)+1)%r.Size == halfword(ram, r.Tail)
}

// endsWith reports whether this is a ring whose latest bytes are those given.
func (r Ring) endsWith(ram, latest []byte) bool {
	if limit := uint32(len(ram)); r.Head >= limit-1 || r.Tail >= limit-1 || r.Buffer > limit-r.Size {
		return false
	}
	head := halfword(ram, r.Head)
	if head >= r.Size || halfword(ram, r.Tail) >= r.Size {
		return false
	}
	for i, b := range latest {
		if ram[r.Buffer+(head+r.Size-uint32(len(latest)-i))%r.Size] != b {
			return false
		}
	}
	return true
}

// findRing looks for the ring that has just taken some bytes.
func (h *Habits) findRing(flash, ram, latest []byte) Ring {
	// The Serial class of microbit-dal and CODAL has these members in a row.
	for at := uint32(0); at+12 <= uint32(len(ram)); at += 4 {
		r := Ring{Buffer: binary.LittleEndian.Uint32(ram[at:]) - arm.RAMBase, Size: uint32(ram[at+4]), sizeAt: at + 4, Head: at + 6, Tail: at + 8}
		if r.Size > uint32(len(latest)) && r.endsWith(ram, latest) {
			return r
		}
	}
	if h.Rings != nil {
		for r := range h.Rings(flash) {
			if r.endsWith(ram, latest) {
				return r
			}
		}
	}
	return Ring{}
}
