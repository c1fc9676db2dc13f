package daplink

import (
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"bitcade/internal/support/sheet"
)

// CODAL's MicroBitLog keeps a web page in the chip's flash, then a record of the
// log's layout with the current headings after it, and further on lines of cells.
// A line of headings goes among those whenever a column is added. Commas and line
// ends never occur in a cell.
const (
	logMagic       = "UBIT_LOG_FS_V_"
	layoutAddress  = 2048
	dataStartField = layoutAddress + 29 // "0x" and eight digits
	headingsStart  = layoutAddress + 45 // those that are out of date are zeroed
	erased         = 0xFF
)

// A dataLog is what has been read of the flash. Its rows are only ever added to.
type dataLog struct {
	sheet.Table
	headings string
	next     int // the address of the next line, or 0 while there is no log
}

// Log returns the data log. It must not be changed.
func (c *Chip) Log() sheet.Table { return c.log.Table }

// Clone returns a copy that goes on by itself.
func (c *Chip) Clone() Chip {
	clone := *c
	clone.log.Rows = slices.Clip(c.log.Rows)
	return clone
}

// readLog follows a change to the flash, and returns the rows that are new.
func (c *Chip) readLog() (added [][]string) {
	l := &c.log
	if c.flashText(layoutAddress, len(logMagic)) != logMagic {
		*l = dataLog{}
		return nil
	}
	if l.next == 0 {
		start, err := strconv.ParseUint(c.flashText(dataStartField, 10), 0, 24)
		if err != nil {
			return nil
		}
		l.next = int(start)
	}
	before := len(l.Rows)
	for line, whole := c.flashLine(l.next); whole; line, whole = c.flashLine(l.next) {
		l.next += len(line) + 1
		if cells := strings.Split(line, ","); line != l.headings && line == c.headings() {
			l.headings, l.Columns = line, cells
		} else {
			l.Rows = append(l.Rows, cells)
		}
	}
	return l.Rows[before:]
}

func (c *Chip) headings() string {
	start := headingsStart
	for c.flashByte(start) == 0 {
		start++
	}
	line, _ := c.flashLine(start)
	return line
}

func (c *Chip) flashLine(start int) (line string, whole bool) {
	end := start
	for c.flashByte(end) != '\n' {
		if c.flashByte(end) == erased {
			return "", false
		}
		end++
	}
	return c.flashText(start, end-start), true
}

func (c *Chip) flashText(start, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = c.flashByte(start + i)
	}
	return string(text)
}

// size is about the number of bytes that the log holds and an earlier one does not.
func (l *dataLog) size(earlier *dataLog) int {
	rowSize := int(unsafe.Sizeof(l.Columns)) + len(l.Columns)*int(unsafe.Sizeof(l.headings))
	return max(len(l.Rows)-len(earlier.Rows), 0)*rowSize + max(l.next-earlier.next, 0)
}
