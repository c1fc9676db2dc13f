package terminal

import (
	"image"
	"strconv"

	"bitcade/sim"
)

// A scale is the height of an LED in rows; an LED is twice as many columns wide,
// which looks square. The two least scales have LEDs of one row, and no board.
type scale int

const (
	tiny    scale = -1 // without even a row between the LEDs
	bare    scale = 0
	largest scale = 3

	// Rows of the board above and below the LEDs.
	headRows = 3
	footRows = 3
)

// pitch is the distance from one LED to the next.
func (s scale) pitch() image.Point {
	if s == tiny {
		return image.Pt(3, 1)
	}
	return image.Pt(2*s.rows()+2, s.rows()+1)
}

func (s scale) rows() int { return max(int(s), 1) }

// led is the place of an LED within the matrix.
func (s scale) led(x, y int) image.Rectangle {
	return rect(x*s.pitch().X, y*s.pitch().Y, 2*s.rows(), s.rows())
}

func (s scale) matrixSize() image.Point { return s.led(4, 4).Max }

// side is the width of the board on each side of the matrix.
func (s scale) side() int { return 4*int(s) + 4 }

// matrix is the place of the LEDs on the board.
func (s scale) matrix() image.Rectangle {
	area := image.Rectangle{Max: s.matrixSize()}
	if s <= bare {
		return area
	}
	return area.Add(image.Pt(s.side(), headRows))
}

func (s scale) boardSize() image.Point {
	if s <= bare {
		return s.matrixSize()
	}
	return s.matrix().Max.Add(image.Pt(s.side(), footRows))
}

// button is the place of A, B or the logo on the board.
func (s scale) button(b sim.Button) image.Rectangle {
	const logoWidth = 8
	width, rows := 2*int(s)+4, int(s)+2
	x, y := (s.side()-width)/2, headRows+(s.matrixSize().Y-rows)/2
	switch b {
	case sim.Logo:
		return rect((s.boardSize().X-logoWidth)/2, 0, logoWidth, headRows)
	case sim.B:
		x = s.boardSize().X - x - width
	}
	return rect(x, y, width, rows)
}

// A pin is one of the five wide pads of the edge connector.
type pin struct {
	name     string
	x, width int // in columns
}

func (p pin) nameX() int { return p.x + (p.width-len(p.name))/2 }

func (s scale) pins() []pin {
	const margin = 2
	pins := []pin{{name: "0"}, {name: "1"}, {name: "2"}, {name: "3V"}, {name: "GND"}}
	width := min(2*int(s)+2, 6)
	span := s.boardSize().X - 2*margin - width
	for i := range pins {
		pins[i].x, pins[i].width = margin+(i*span+2)/4, width
	}
	return pins
}

// drawBoard draws the micro:bit with its top left corner at a cell.
func (t *theme) drawBoard(c *canvas, at image.Point, s scale, l look, digits bool) {
	switch {
	case s <= bare:
	case t.painted:
		t.paintBoard(c, at, s, l)
	default:
		t.outlineBoard(c, at, s, l)
	}
	t.drawLEDs(c, at.Add(s.matrix().Min), s, l.frame, digits)
}

func (t *theme) drawLEDs(c *canvas, at image.Point, s scale, frame sim.Frame, digits bool) {
	for y, row := range frame {
		for x, level := range row {
			area, led := s.led(x, y).Add(at), t.leds[level]
			middle := image.Pt(area.Min.X+(area.Dx()-1)/2, area.Min.Y+area.Dy()/2)
			if level == 0 {
				if !t.painted || s <= bare { // a painted board has its own dark LEDs
					c.put(middle.X, middle.Y, t.muted, "·", 1)
				}
				continue
			}
			c.fill(area, led.style, led.glyph)
			if digits || !t.painted && level < 9 {
				c.put(middle.X, middle.Y, led.digit, strconv.Itoa(int(level)), 1)
			}
		}
	}
}
