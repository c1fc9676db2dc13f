// Package firmware finds MicroPython for each board. The project ships none.
//
// The download is a package of its own, so that the browser build has no HTTP client in it.
package firmware

import (
	"fmt"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
)

// A Source supplies firmware. It is safe for concurrent use, and cheap to ask again.
type Source interface {
	// MicroPython returns a board's firmware. The error is a
	// [*MissingError] if there is none to be had.
	MicroPython(model.Board) (*hexfile.MicroPython, error)
}

// A Set is firmware held in memory.
type Set []*hexfile.MicroPython

// MicroPython returns the first in the set that is for the board.
func (s Set) MicroPython(board model.Board) (*hexfile.MicroPython, error) {
	for _, p := range s {
		if p.Board == board {
			return p, nil
		}
	}
	return nil, &MissingError{Board: board}
}

// Parse returns the firmware in any MicroPython hex, without the files on it.
func Parse(data []byte) (Set, error) {
	h, err := hexfile.Parse(data)
	if err != nil {
		return nil, err
	}
	var set Set
	for _, image := range h.Images {
		var p *hexfile.MicroPython
		if p, err = image.MicroPython(); err == nil {
			set = append(set, p)
		}
	}
	if set == nil {
		return nil, fmt.Errorf("this is %s: %w; save any project from %s and use that file", h.Describe(), err, editorURL)
	}
	return set, nil
}

const (
	editorURL     = "https://python.microbit.org"
	debianPackage = "firmware-microbit-micropython"
)

// A MissingError says that there is no firmware for a board, and how to get it.
type MissingError struct {
	Board    model.Board // zero for neither board
	Download error       // why it was not downloaded, if that was an option
}

// Brief says what is missing and where to learn more, in part of a line.
func (e *MissingError) Brief() string { return e.problem() + ` (see "bitcade firmware")` }

func (e *MissingError) Error() string { return e.problem() + "\n" + Advice(e.Board) }

func (e *MissingError) problem() string {
	text := "MicroPython"
	if e.Board != 0 {
		text += " for " + e.Board.String()
	}
	if e.Download == nil {
		return text + " is not installed"
	}
	return fmt.Sprintf("%s is not installed, and was not downloaded: %v", text, e.Download)
}

// Advice says how to get a board's firmware without the download.
func Advice(board model.Board) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Any hex saved from %s holds it:\n    bitcade firmware add FILE.hex", editorURL)
	if board != model.V2 {
		fmt.Fprintf(&text, "\nDebian and Ubuntu have the V1's in a package:\n    sudo apt install %s", debianPackage)
	}
	return text.String()
}
