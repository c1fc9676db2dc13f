package console

import (
	"encoding/binary"

	"bitcade/internal/emulator/arm"
)

// A ring is the buffer in which firmware keeps the bytes that it has received
// and the program has not yet read. The runtimes take each byte from the UART
// at once and drop it if the ring is full, and the line has no flow control.
// So the only way to lose nothing is to find the ring and look.
//
// The fields are offsets into RAM.
type ring struct {
	head, tail uint32 // 16-bit positions: where the next byte goes, and the next to be read
	buffer     uint32
	size       uint32
	sizeAt     uint32 // where the size is kept, if a program can change it
}

func halfword(memory []byte, at uint32) uint32 {
	return uint32(binary.LittleEndian.Uint16(memory[at:]))
}

// pointer reads an address, as an offset into RAM. It is huge if it points elsewhere.
func pointer(memory []byte, at uint32) uint32 {
	return binary.LittleEndian.Uint32(memory[at:]) - arm.RAMBase
}

func (r ring) found() bool { return r.size != 0 }

func (r ring) empty(ram []byte) bool { return halfword(ram, r.head) == halfword(ram, r.tail) }

func (r ring) full(ram []byte) bool {
	if r.sizeAt != 0 {
		r.size = max(uint32(ram[r.sizeAt]), 1)
	}
	return (halfword(ram, r.head)+1)%r.size == halfword(ram, r.tail)
}

// endsWith reports whether this is a ring whose latest bytes are those given.
func (r ring) endsWith(ram, latest []byte) bool {
	if limit := uint32(len(ram)); r.head >= limit-1 || r.tail >= limit-1 || r.buffer > limit-r.size {
		return false
	}
	head := halfword(ram, r.head)
	if head >= r.size || halfword(ram, r.tail) >= r.size {
		return false
	}
	for i, b := range latest {
		if ram[r.buffer+(head+r.size-uint32(len(latest)-i))%r.size] != b {
			return false
		}
	}
	return true
}

// findRing looks for the ring that has just taken some bytes.
func findRing(flash, ram, latest []byte) ring {
	// The Serial class of microbit-dal and CODAL has these members in a row.
	for at := uint32(0); at+12 <= uint32(len(ram)); at += 4 {
		r := ring{buffer: pointer(ram, at), size: uint32(ram[at+4]), sizeAt: at + 4, head: at + 6, tail: at + 8}
		if r.size > uint32(len(latest)) && r.endsWith(ram, latest) {
			return r
		}
	}
	// MicroPython for the V1 has three variables. Their addresses lie together after its interrupt handler.
	const microPythonSize = 64
	for at := uint32(0); at+12 <= uint32(len(flash)); at += 4 {
		r := ring{head: pointer(flash, at), tail: pointer(flash, at+4), buffer: pointer(flash, at+8), size: microPythonSize}
		if (r.head-r.tail == 2 || r.tail-r.head == 2) && r.endsWith(ram, latest) {
			return r
		}
	}
	return ring{}
}
