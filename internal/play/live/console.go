package live

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"bitcade/internal/support/plaintext"
)

const (
	keptLines     = 1000
	longestLine   = 1000 // characters; a longer one is broken
	longestEscape = 32   // bytes
	tabWidth      = 8
)

// A Console is the serial port's output as lines of harmless text. It obeys
// what MicroPython's line editor sends (return, backspace, cursor left and
// right, erase to the end of the line), drops other CSI sequences such as
// colours, and shows any other control character as a symbol.
type Console struct {
	done    []string
	line    []rune
	column  int
	partial string // a character or an escape sequence that has not all come yet
	written int
	ended   int // lines, with those that are no longer kept
}

// Lines returns the latest lines. The last is the one being written, and may be empty.
func (c *Console) Lines() []string { return c.Tail(keptLines) }

// Tail returns the last n of Lines.
func (c *Console) Tail(n int) []string {
	done := c.done[max(len(c.done)-max(n-1, 0), 0):]
	return append(done[:len(done):len(done)], string(c.line))
}

// Column is the number of characters before the cursor in the last line.
func (c *Console) Column() int { return c.column }

// Written counts the characters and edits so far, so it shows whether anything has changed.
func (c *Console) Written() int { return c.written }

// Print takes the next bytes from the board, cut anywhere.
func (c *Console) Print(text string) {
	text = c.partial + text
	for text != "" {
		used := c.step(text)
		if used == 0 {
			break
		}
		text = text[used:]
	}
	c.partial = text
}

// step obeys the start of text and returns its length, or 0 if that is incomplete.
func (c *Console) step(text string) int {
	if text[0] == 0 { // a V1 sends one as it starts
		return 1
	}
	if text == "\x1b" || !utf8.FullRuneInString(text) {
		return 0
	}
	c.written++
	if strings.HasPrefix(text, "\x1b[") {
		end := 2 + strings.IndexFunc(text[2:], func(r rune) bool { return r < ' ' || r > '?' })
		switch {
		case end < 2 && len(text) < longestEscape:
			return 0
		case end >= 2 && end < longestEscape && text[end] >= '@' && text[end] <= '~':
			c.escape(text[2:end], text[end])
			return end + 1
		}
	}
	r, size := utf8.DecodeRuneInString(text)
	c.character(r)
	return size
}

func (c *Console) escape(parameter string, command byte) {
	count, _ := strconv.Atoi(parameter) // none means the default
	count = min(max(count, 1), longestLine)
	switch command {
	case 'D':
		c.column = max(c.column-count, 0)
	case 'C':
		c.column = min(c.column+count, len(c.line))
	case 'K':
		c.line = c.line[:c.column]
	}
}

func (c *Console) character(r rune) {
	switch r {
	case '\n':
		c.newLine()
	case '\r':
		c.column = 0
	case '\b':
		c.column = max(c.column-1, 0)
	case '\t':
		for c.put(' '); c.column%tabWidth != 0; {
			c.put(' ')
		}
	default:
		if r < ' ' || r > '~' {
			r, _ = utf8.DecodeRuneInString(plaintext.Printable(string(r)))
		}
		c.put(r)
	}
}

func (c *Console) put(r rune) {
	if c.column == longestLine {
		c.newLine()
	}
	if c.column == len(c.line) {
		c.line = append(c.line, r)
	}
	c.line[c.column] = r
	c.column++
}

func (c *Console) newLine() {
	c.done = keepLast(c.done, string(c.line), keptLines)
	c.line, c.column, c.ended = c.line[:0], 0, c.ended+1
}

func (c *Console) size(earlier *Console) int {
	const stringSize, runeSize = 16, 4
	shared := max(len(c.done)-(c.ended-earlier.ended), 0)
	return stringSize*cap(c.done) + textBytes(c.done[shared:]) + runeSize*cap(c.line)
}
