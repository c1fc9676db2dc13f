package microbit

import (
	"fmt"
	"time"

	"bitcade/internal/support/font"
	"bitcade/internal/support/hal"
)

const (
	size      = 5
	brightest = 9

	// MicroPython's default delays.
	scrollStep = 150 * time.Millisecond
	showStep   = 400 * time.Millisecond
)

// The Display is five rows of five LEDs. x counts from the left and y from the
// top, both from 0 to 4. An LED has a level from 0 (off) to 9 (brightest).
type Display struct {
	device *hal.Device
}

// SetPixel lights one LED. A pixel off the grid, or a level outside 0 to 9, is
// an error. In MicroPython: display.set_pixel(x, y, level).
func (d Display) SetPixel(x, y, level int) {
	if level < 0 || level > brightest {
		panic(fmt.Sprintf("there is no level %d: levels go from 0 to 9", level))
	}
	*d.pixel(x, y) = uint8(level)
	d.device.Work(drawCost)
}

// Pixel returns the level of one LED. In MicroPython: display.get_pixel(x, y).
func (d Display) Pixel(x, y int) int {
	d.device.Work(drawCost)
	return int(*d.pixel(x, y))
}

// Clear turns every LED off. In MicroPython: display.clear().
func (d Display) Clear() {
	d.stopScrolling()
	d.device.Pixels = [size][size]uint8{}
	d.device.Work(drawCost)
}

// Show replaces the picture with an image. In MicroPython: display.show(image).
func (d Display) Show(image Image) {
	d.stopScrolling()
	d.device.Pixels = image.pixels()
	d.device.Work(drawCost)
}

// ShowText shows one character and returns at once, or several for 400 ms each.
// The last stays on the display. In MicroPython: display.show(text).
func (d Display) ShowText(text string) {
	d.stopScrolling()
	for i := range len(text) {
		for _, column := range font.Glyph(text[i]) {
			d.shiftIn(column)
		}
		if len(text) > 1 {
			d.device.Sleep(showStep)
		}
	}
	d.device.Work(drawCost)
}

// Scroll moves text across the display, a column every 150 ms, and returns when
// the display is empty again. Each byte outside ASCII is drawn as a question
// mark. In MicroPython: display.scroll(text).
func (d Display) Scroll(text string) {
	d.Clear()
	for _, column := range font.Scroll(text) {
		d.shiftIn(column)
		d.device.Sleep(scrollStep)
	}
	d.device.Scrolled(text)
}

// StartScroll scrolls text while the game goes on, until it has left the display or
// Clear, Show or another text stops it. In MicroPython: display.scroll(text, wait=False).
func (d Display) StartScroll(text string) {
	d.Clear()
	d.scrollOn(text, font.Scroll(text))
}

func (d Display) scrollOn(text string, columns []font.Column) {
	if len(columns) == 0 {
		d.device.Scrolled(text)
		return
	}
	d.shiftIn(columns[0])
	d.device.Later(hal.Scrolling, scrollStep, func() { d.scrollOn(text, columns[1:]) })
}

func (d Display) stopScrolling() { d.device.Later(hal.Scrolling, 0, nil) }

// shiftIn moves the picture left and puts a column at its right edge.
func (d Display) shiftIn(column font.Column) {
	for y := range size {
		row := &d.device.Pixels[y]
		copy(row[:], row[1:])
		row[size-1] = 0
		if column.Lit(y) {
			row[size-1] = brightest
		}
	}
}

func (d Display) pixel(x, y int) *uint8 {
	if x < 0 || x >= size || y < 0 || y >= size {
		panic(fmt.Sprintf("pixel (%d, %d) is off the grid: x and y go from 0 to 4", x, y))
	}
	return &d.device.Pixels[y][x]
}
