package sim

import "strings"

// A Frame is what the display shows: levels from 0 (off) to 9, indexed [y][x].
type Frame [5][5]uint8

// String gives the rows from top to bottom, as in "09090:99999:99999:09990:00900".
func (f Frame) String() string {
	return string(f.appendTo(nil))
}

func (f Frame) appendTo(text []byte) []byte {
	for y, row := range f {
		if y > 0 {
			text = append(text, ':')
		}
		for _, level := range row {
			text = append(text, '0'+level)
		}
	}
	return text
}

// Grid draws the frame as five lines, with a dot for each dark LED.
func (f Frame) Grid() string {
	rows := strings.Split(strings.ReplaceAll(f.String(), "0", "."), ":")
	for y, row := range rows {
		rows[y] = spaced(row)
	}
	return strings.Join(rows, "\n")
}

func spaced(row string) string {
	return strings.Join(strings.Split(row, ""), " ")
}
