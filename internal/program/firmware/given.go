package firmware

import (
	"slices"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
)

// Given is the firmware that a page has given, which comes before its host's own.
type Given struct {
	Fallback Source // nil for none

	set Set
}

// Add takes the firmware in any MicroPython hex, in place of what was given for its boards, and returns it.
func (g *Given) Add(hex []byte) (Set, error) {
	added, err := Parse(hex)
	isReplaced := func(old *hexfile.MicroPython) bool {
		_, missing := added.MicroPython(old.Board)
		return missing == nil
	}
	g.set = append(slices.DeleteFunc(slices.Clone(g.set), isReplaced), added...)
	return added, err
}

// MicroPython returns what was given for the board, or else the fallback's.
func (g Given) MicroPython(board model.Board) (*hexfile.MicroPython, error) {
	found, err := g.set.MicroPython(board)
	if err != nil && g.Fallback != nil {
		return g.Fallback.MicroPython(board)
	}
	return found, err
}

// A File is one board's bare firmware, as a page keeps it.
type File struct {
	Board model.Board `json:"board"`
	Name  string      `json:"name"`
	Data  []byte      `json:"data"`
}

// Files returns a hex file for each board.
func (s Set) Files() (files []File) {
	for _, p := range s {
		files = append(files, File{p.Board, p.String(), p.Hex().Bytes()})
	}
	return files
}
