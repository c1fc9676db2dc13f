// Package plaintext takes in text as people save it, and makes text safe to print.
package plaintext

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, or UTF-16 with a byte order mark, and ends every line with "\n".
// Bytes of any other encoding stay as they are, for [Check] to find.
func Decode(data []byte) string { return lineEnds.Replace(string(asUTF8(data))) }

// ErrNotUTF8 is the trouble with text in an older encoding, which cannot be told from the others for sure.
var ErrNotUTF8 = errors.New("a character is not saved as UTF-8 (the file may be in Windows' older ANSI encoding, Windows-1252); " +
	"use Save As in your editor, and choose the encoding UTF-8")

// Printable keeps text from driving a terminal: every control character but
// newline and tab becomes a visible symbol, such as ␛.
func Printable(text string) string {
	const controlPictures = 0x2400 // Unicode's block of symbols for C0 controls
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r < ' ':
			return controlPictures + r
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// OneLine is [Printable] text with single spaces in place of line ends and runs of spaces.
func OneLine(text string) string { return Printable(strings.Join(strings.Fields(text), " ")) }

// List joins one or more items as a sentence does, with a word such as "and" before the last.
func List(items []string, and string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + and + " " + items[last]
	}
	return items[0]
}

// Capitalised makes the first letter a capital.
func Capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}
