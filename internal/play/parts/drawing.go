package parts

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
)

// Height is that of every drawing, in its own units.
const Height = 72

// A Drawing is a part's picture. Its origin is its middle, and its wire meets the middle of its top.
type Drawing struct {
	Width  float64 `json:"width"`
	Shapes []Shape `json:"shapes"` // from the back to the front
}

// A Shape is a box with round corners, which may make it a disc.
type Shape struct {
	X      float64 `json:"x"` // of its middle
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Radius float64 `json:"radius"`
	Colour uint32  `json:"colour"`

	Lamp  int     `json:"lamp,omitempty"`  // from 1: the light that shines over its colour
	Turns bool    `json:"turns,omitempty"` // about the point 0, Pivot
	Pivot float64 `json:"pivot,omitempty"`
}

const (
	board  = 0x14171C
	dark   = 0x30343D
	grey   = 0x6F7480
	steel  = 0xB4BCC8
	white  = 0xEEF2F7
	gold   = 0xE0B04C
	yellow = 0xFFD23F

	usualWidth = 84
)

// module mounts shapes on a little circuit board.
func module(width float64, shapes ...Shape) Drawing {
	return Drawing{width, append([]Shape{box(0, 0, width, Height, 10, board), box(0, 2-Height/2, 12, 4, 1, gold)}, shapes...)}
}

func box(x, y, width, height, radius float64, colour uint32) Shape {
	return Shape{X: x, Y: y, Width: width, Height: height, Radius: radius, Colour: colour}
}

func disc(x, y, radius float64, colour uint32) Shape {
	return box(x, y, 2*radius, 2*radius, radius, colour)
}

func (s Shape) lamp(n int) Shape {
	s.Lamp = n
	return s
}

func (s Shape) turning(pivot float64) Shape {
	s.Turns, s.Pivot = true, pivot
	return s
}

// around gives the point at some degrees clockwise from straight up.
func around(radius, degrees float64) (x, y float64) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return radius * sin, -radius * cos
}

// scale is dots on an arc about the point 0, pivot, that reaches as far on either side of straight up.
func scale(pivot, radius, reach float64, steps int) (dots []Shape) {
	for i := range steps + 1 {
		x, y := around(radius, reach*(2*float64(i)/float64(steps)-1))
		dots = append(dots, disc(x, pivot+y, 1.5, grey))
	}
	return dots
}

// Lights are the colours of a part's lamps, each as hex digits for red, green, blue and opacity.
type Lights string

const lightDigits = 8

// light makes one of a colour at some part of its full power. The eye sees far more of a dim light than that part.
func light(colour uint32, power float64) Lights {
	opacity := 0.0
	if power > 0 {
		opacity = 0.2 + 0.8*math.Sqrt(power)
	}
	return Lights(fmt.Sprintf("%06x%02x", colour, int(255*opacity)))
}

// Len is the number of lights.
func (l Lights) Len() int { return len(l) / lightDigits }

// At returns a light, counting from 0.
func (l Lights) At(i int) color.NRGBA {
	n, _ := strconv.ParseUint(string(l[i*lightDigits:][:lightDigits]), 16, 32) // light wrote them
	return color.NRGBA{uint8(n >> 24), uint8(n >> 16), uint8(n >> 8), uint8(n)}
}
