// Package picture knows MicroPython's built-in images, and puts what the display shows into words.
package picture

import (
	"strings"
	"sync"
	"unicode"

	"bitcade/internal/support/font"
	"bitcade/microbit"
)

// A shape is which LEDs are lit, at any level.
type shape [font.Height][font.Width]bool

// Name gives a frame as "Happy face" or "5", or returns "" if it is no image, digit or letter.
// Lights of several levels are things in a game, whatever shape they happen to make.
func Name(frame [font.Height][font.Width]uint8) string {
	var lit shape
	var common uint8
	for y, row := range frame {
		for x, level := range row {
			if level == 0 {
				continue
			}
			if common != 0 && level != common {
				return ""
			}
			common, lit[y][x] = level, true
		}
	}
	return strings.Join(names()[lit], " or ")
}

var names = sync.OnceValue(func() map[shape][]string {
	names := map[shape][]string{}
	add := func(s shape, name string) { names[s] = append(names[s], name) }
	for _, b := range BuiltIns {
		add(imageShape(b.Image), b.Words)
	}
	for char := font.First; char <= font.Last; char++ {
		switch s := glyphShape(byte(char)); {
		case unicode.IsLower(char):
			add(s, "Small "+string(char))
		case unicode.IsUpper(char), unicode.IsDigit(char):
			add(s, string(char))
		case char == '?':
			add(s, "Question mark")
		}
	}
	return names
})

// Character returns the one whose shape is lit, at any levels, or 0. An O is given as the digit that looks the same.
func Character(frame [font.Height][font.Width]uint8) byte {
	var lit shape
	for y, row := range frame {
		for x, level := range row {
			lit[y][x] = level != 0
		}
	}
	return characters()[lit]
}

var characters = sync.OnceValue(func() map[shape]byte {
	characters := map[shape]byte{}
	for char := byte(font.Last); char > font.First; char-- {
		characters[glyphShape(char)] = char
	}
	return characters
})

func imageShape(image microbit.Image) (s shape) {
	for y, row := range strings.Split(string(image), ":") {
		for x, level := range row {
			s[y][x] = level != '0'
		}
	}
	return s
}

func glyphShape(char byte) (s shape) {
	for x, column := range font.Glyph(char) {
		for y := range s {
			s[y][x] = column.Lit(y)
		}
	}
	return s
}
