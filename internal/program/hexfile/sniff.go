package hexfile

import (
	"bytes"
	"errors"
	"fmt"

	"bitcade/internal/support/userfile"
)

// notHex says what a file is instead of a hex.
func notHex(text []byte) error {
	if mistake, ok := userfile.Sniff(text); ok {
		return fmt.Errorf("this is %s, not a hex file; %s", mistake.What, mistake.Advice)
	}
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return errors.New("the file is empty; download or copy it again")
	case bytes.IndexByte(text, 0) >= 0:
		return errors.New("this is binary data, not a hex file, which is lines of text that start with a colon")
	case bytes.Contains(text, []byte("from microbit import")) || bytes.Contains(text, []byte("import microbit")):
		return errors.New("this is Python source, not a hex file; rename it to end in .py")
	}
	return errors.New("this is not a hex file: its first line does not start with a colon")
}
