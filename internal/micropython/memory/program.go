package memory

import "bytes"

// IsMicroPython looks for a piece of the REPL, which no other runtime has.
func IsMicroPython(flash []byte) bool {
	return bytes.Contains(flash, []byte("raw REPL; CTRL-B to exit"))
}

// HasProgram looks for the first chunk of a file called main.py, or an appended script.
func HasProgram(flash []byte) bool {
	const chunkSize, firstChunk, appendedAt = 128, 0xFE, 0x3E000
	for chunk := flash; len(chunk) > 0; chunk = chunk[chunkSize:] {
		if chunk[0] == firstChunk && bytes.HasPrefix(chunk[2:], []byte("\x07main.py")) {
			return true
		}
	}
	return bytes.HasPrefix(flash[appendedAt:], []byte("MP"))
}

// SensesLight looks for the name that came with the light sensor, in version 1.0.
func SensesLight(flash []byte) bool { return bytes.Contains(flash, []byte("read_light_level")) }
