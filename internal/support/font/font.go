// Package font holds the micro:bit's 5×5 font and lays text out for scrolling.
package font

import (
	_ "embed"
	"strings"
)

// The size of a glyph, and the range of characters that have one.
const (
	Width  = 5
	Height = 5

	First = ' '
	Last  = '~'
)

// drawing has the characters in order, in bands: a line of names, five rows and
// a blank line. The shapes were read back from the display of MicroPython 1.0.1
// for the micro:bit (MIT licence; the font is Lancaster University's).
//
//go:embed glyphs.txt
var drawing string

var glyphs = func() (all [Last - First + 1][Width]Column) {
	const inBand, bandHeight, pitch = 12, Height + 2, Width + 2
	lines := strings.Split(drawing, "\n")
	for i := range all {
		for y, row := range lines[i/inBand*bandHeight+1:][:Height] {
			for x, led := range row[i%inBand*pitch:][:Width] {
				if led == '#' {
					all[i][x] |= 1 << y
				}
			}
		}
	}
	return all
}()

// A Column is one column of lit LEDs, with bit 0 at the top.
type Column uint8

// Lit reports whether row y is lit.
func (c Column) Lit(y int) bool { return c>>y&1 != 0 }

// Glyph returns a character's columns from left to right.
// A character outside the font draws as a question mark.
func Glyph(char byte) [Width]Column {
	if char < First || char > Last {
		char = '?'
	}
	return glyphs[char-First]
}

// Trimmed returns the columns that MicroPython scrolls for a character: up to
// two blank ones go from the right, and one from the left unless the character
// is the first of its text.
func Trimmed(char byte, first bool) []Column {
	glyph := Glyph(char)
	columns := glyph[:]
	for len(columns) > Width-2 && columns[len(columns)-1] == 0 {
		columns = columns[:len(columns)-1]
	}
	if !first && columns[0] == 0 {
		columns = columns[1:]
	}
	return columns
}

// Scroll returns the columns that enter the display, one a step, while
// MicroPython scrolls text: a gap after each character, then blanks until the
// last one has left.
func Scroll(text string) []Column {
	var columns []Column
	for i := range len(text) {
		if i > 0 {
			columns = append(columns, 0)
		}
		columns = append(columns, Trimmed(text[i], i == 0)...)
	}
	return append(columns, make([]Column, Width)...)
}
