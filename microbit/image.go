package microbit

import "fmt"

// An Image is rows of levels from top to bottom, with a colon or a newline after
// each row, as in "09090:99999:99999:09990:00900". A space is level 0. What is
// missing is dark, and what lies beyond the display is not shown.
// In MicroPython: Image("09090:…").
type Image string

func (image Image) pixels() (pixels [size][size]uint8) {
	x, y := 0, 0
	for _, char := range image {
		switch {
		case char == ':' || char == '\n':
			x, y = 0, y+1
		case char == ' ':
			x++
		case char >= '0' && char <= '9':
			if x < size && y < size {
				pixels[y][x] = uint8(char - '0')
			}
			x++
		default:
			panic(fmt.Sprintf("an image holds digits and colons, not %q", char))
		}
	}
	return pixels
}
