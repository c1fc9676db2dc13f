package hexfile

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"

	"bitcade/internal/emulator/model"
)

// A board's drive is DAPLink, which reads a hex as it streams by, and less
// tolerantly than Parse. Its versions since 0234 are all still in use on V1s.
// The rules here are from their intelhex.c, flash_decoder.c and flash_manager.c.
const (
	usbBlock      = 512    // bytes of text that arrive at a time
	longestRecord = 32     // bytes of data
	v2SectionID   = 0x9903 // which every V2 takes for its own
)

// isFit reports whether every DAPLink would put on its board what Parse has found in the text.
func (h *Hex) isFit() bool {
	s := stream{text: h.text, board: h.Images[0].Board}
	for line := range bytes.Lines(h.text) {
		// Up to 0253, a record is acted on only at the end of its line.
		digits, ended := bytes.CutSuffix(line, []byte("\n"))
		digits = bytes.TrimSuffix(digits, []byte("\r"))
		s.start, s.end = s.end, s.end+len(line)
		if len(digits) == 0 {
			continue
		}
		record, err := hex.AppendDecode(s.record[:0], digits[1:])
		if err != nil || !ended || len(record) < recordOverhead || len(record) != recordOverhead+int(record[0]) || record[0] > longestRecord {
			return false
		}
		if record[3] == endOfFileRecord {
			return startsAFile(h.text) && s.mayEnd(len(h.Images))
		}
		if !s.takes(record[3], uint32(binary.BigEndian.Uint16(record[1:])), record[4:len(record)-1]) {
			return false
		}
	}
	return false
}

// startsAFile is how DAPLink recognises a hex in a block: by the colon, and the last digit of the record's type.
func startsAFile(block []byte) bool {
	return len(block) > 8 && block[0] == ':' && bytes.IndexByte([]byte("02345"), block[8]) >= 0
}

// A stream follows a hex's records as they reach a board.
type stream struct {
	text       []byte
	start, end int // of the present line
	record     [recordOverhead + longestRecord]byte

	board     model.Board // that the present records are for, if known
	inSection bool
	opening   int    // where the last address record starts
	base      uint32 // added to each record's address
	wrapped   bool   // the data has run out of the 64 KB that the last address record chose
	v1End     uint32 // where the V1's data so far ends
	lastBlock int    // if not 0, where the block ends in which a V1 stops listening
}

func (s *stream) takes(kind byte, offset uint32, data []byte) bool {
	switch kind {
	case linearAddressRecord:
		s.opening, s.base, s.wrapped = s.start, uint32(binary.BigEndian.Uint16(data))<<16, false
	case segmentAddressRecord: // unknown before 0243, and even then only its top four bits count
		s.base, s.wrapped = uint32(binary.BigEndian.Uint16(data))<<4, false
		return s.board == model.V2 && s.base&0xFFFF == 0
	case blockStartRecord:
		// A V2 skips what is not for it by whole blocks, so changing the line ends spoils the file.
		id := binary.BigEndian.Uint16(data)
		s.board, s.inSection = model.BoardWithID(id), true
		return s.board != model.V2 || id == v2SectionID && s.opening%usbBlock == 0 && s.start-s.opening <= len(":020000040000FA\r\n")
	case customDataRecord: // which only a V2 reads
		return (s.board == model.V2 || s.inSection && s.board == 0) && s.stores(s.base+offset, len(data))
	case dataRecord: // which a V1 reads, whatever the section
		return (s.board == model.V1 || !s.inSection) && s.stores(s.base+offset, len(data))
	}
	return true
}

func (s *stream) stores(addr uint32, size int) bool {
	end := addr + uint32(size)
	if s.wrapped || addr >= ramStart { // DAPLink runs its own code from the board's RAM
		return false
	}
	s.wrapped = end>>16 != s.base>>16
	if s.board == model.V2 || s.inSection && s.board == 0 {
		return true
	}
	// 0241 to 0253 cannot go back, and stop after the first stretch of data that reaches the end of the flash.
	follows := addr >= s.v1End && (s.lastBlock == 0 || addr == s.v1End && s.end <= s.lastBlock)
	if s.v1End = end; s.lastBlock == 0 && end >= v1FlashSize {
		s.lastBlock = roundUpToBlock(s.end - 1) // a line's CR may come a block before its LF
	}
	return follows
}

// mayEnd is asked at the end-of-file record.
func (s *stream) mayEnd(images int) bool {
	// 0234 takes a later block that starts like a hex for a new one, and erases the chip.
	for block := roundUpToBlock(s.end - 1); block < len(s.text); block += usbBlock {
		if startsAFile(s.text[block:]) {
			return false
		}
	}
	return !s.inSection || s.board == model.V2 || images == 1 && s.board == model.V1 // a V2 that is skipping misses this record
}

func roundUpToBlock(offset int) int { return (offset + usbBlock - 1) &^ (usbBlock - 1) }
