// Package model names the versions of the micro:bit, and says how a program is given to one.
package model

import (
	"fmt"
	"strings"
)

// A Board is a version of the micro:bit. Zero means that none is specified.
type Board uint8

// The boards.
const (
	V1 Board = 1
	V2 Board = 2
)

// Boards lists the boards in the order that a universal hex holds them.
var Boards = []Board{V1, V2}

// String gives "V1", "V2", or "" for no board.
func (b Board) String() string {
	if b == 0 {
		return ""
	}
	return fmt.Sprintf("V%d", uint8(b))
}

// MarshalText gives "v1", "v2", or "" for no board.
func (b Board) MarshalText() ([]byte, error) {
	return []byte(strings.ToLower(b.String())), nil
}

// UnmarshalText reads "v1", "V1" or "1" and the like. An empty text is no board.
func (b *Board) UnmarshalText(text []byte) error {
	switch strings.ToLower(string(text)) {
	case "":
		*b = 0
	case "v1", "1":
		*b = V1
	case "v2", "2":
		*b = V2
	default:
		return fmt.Errorf("the board is v1 or v2, not %q", text)
	}
	return nil
}

// BoardWithID gives the board that has a DAPLink board id, or zero for another make.
func BoardWithID(id uint16) Board {
	switch id {
	case 0x9900, 0x9901: // V1.3, V1.5
		return V1
	case 0x9903, 0x9904, 0x9905, 0x9906: // any V2, V2.00, two kinds of V2.2
		return V2
	}
	return 0
}

// A Segment is a run of bytes in a board's flash or UICR.
type Segment struct {
	Addr uint32
	Data []byte
}

// End is the address after its last byte.
func (s Segment) End() uint32 { return s.Addr + uint32(len(s.Data)) }

// What the sensors read until an input sets them.
const (
	RestingLight   = 128
	RestingCelsius = 21
)
