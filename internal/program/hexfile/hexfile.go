// Package hexfile reads and writes the files that a micro:bit is programmed with:
// Intel hex, the universal hex that holds both boards' programs, and the source
// code that MicroPython and MakeCode keep inside them.
//
// Values are never changed once made, so goroutines may share them.
package hexfile

import "bitcade/internal/emulator/model"

// A Hex is the contents of a .hex file.
type Hex struct {
	// Images has one image, or for a universal hex the V1's and then the V2's.
	Images []*Image

	unflashed []byte // data that never reaches a board, where MakeCode keeps its source
	text      []byte // the file as it was read
}

// Image returns what the hex would put on a board, or nil if it is for the other one.
// A plain hex that does not show which board it is for is given to either.
func (h *Hex) Image(board model.Board) *Image {
	for _, image := range h.Images {
		if image.Board == board || image.Board == 0 {
			return image
		}
	}
	return nil
}
