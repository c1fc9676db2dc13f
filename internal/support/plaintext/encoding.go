package plaintext

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// asUTF8 has a stand-in in package kit.
func asUTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // neither has an error to give
	return text
}

// Check returns [ErrNotUTF8], with the first line that it is true of.
func Check(text string) error {
	valid, _, err := transform.String(encoding.UTF8Validator, text)
	if err != nil {
		return fmt.Errorf("line %d: %w", 1+strings.Count(valid, "\n"), ErrNotUTF8)
	}
	return nil
}
