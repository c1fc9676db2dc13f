package board

import (
	"bytes"
	"encoding/binary"

	"bitcade/internal/emulator/arm"
)

// isMicroPython looks for a piece of the REPL, which no other runtime has.
func isMicroPython(flash []byte) bool {
	return bytes.Contains(flash, []byte("raw REPL; CTRL-B to exit"))
}

// hasPythonProgram looks for the first chunk of a file called main.py, or an appended script.
func hasPythonProgram(flash []byte) bool {
	const chunkSize, firstChunk, appendedAt = 128, 0xFE, 0x3E000
	for chunk := flash; len(chunk) > 0; chunk = chunk[chunkSize:] {
		if chunk[0] == firstChunk && bytes.HasPrefix(chunk[2:], []byte("\x07main.py")) {
			return true
		}
	}
	return bytes.HasPrefix(flash[appendedAt:], []byte("MP"))
}

// Hung knows the empty loop in which MicroPython on a V1 gives up.
func (w wiring) Hung() bool {
	const branchToItself = 0xE7FE
	flash, pc := w.Flash(), w.chip.CPU().Reg(arm.PC)
	return pc < uint32(len(flash)-1) && binary.LittleEndian.Uint16(flash[pc:]) == branchToItself
}
