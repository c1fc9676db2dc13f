// Package plaintext takes in text as people save it, and makes text safe to print.
package plaintext

import (
	"strings"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, or UTF-16 with a byte order mark, and ends every line
// with "\n". Bytes that are not valid become U+FFFD.
func Decode(data []byte) string {
	// These decoders replace what they cannot read, so they have no error to give.
	text, _, _ := transform.Bytes(xunicode.BOMOverride(xunicode.UTF8.NewDecoder()), data)
	return lineEnds.Replace(string(text))
}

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
