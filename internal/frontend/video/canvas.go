package video

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A canvas draws smooth shapes. Lengths are in units, of which the picture is 400 wide.
type canvas struct {
	*image.RGBA
	scale float64 // pixels to a unit
}

// A shape gives the distance from its edge, which is negative inside.
type shape struct {
	x, y, halfWidth, halfHeight float64 // the box around it
	distance                    func(dx, dy float64) float64
}

func roundedBox(x, y, width, height, radius float64) shape {
	return shape{x, y, width / 2, height / 2, func(dx, dy float64) float64 {
		dx, dy = math.Abs(dx)-width/2+radius, math.Abs(dy)-height/2+radius
		if dx <= 0 || dy <= 0 {
			return max(dx, dy) - radius
		}
		return math.Hypot(dx, dy) - radius
	}}
}

func disc(x, y, radius float64) shape { return roundedBox(x, y, 2*radius, 2*radius, radius) }

// arc is the part of a circle, to the right (side 1) or the left (-1) of its centre, that is height tall.
func arc(x, y, radius, height, side float64) shape {
	const halfStroke = 1.4
	endY := height / 2
	endX := math.Sqrt(radius*radius - endY*endY)
	return shape{x, y, radius + halfStroke, endY + halfStroke, func(dx, dy float64) float64 {
		dx, dy = dx*side, math.Abs(dy)
		if dy*endX > dx*endY {
			return math.Hypot(dx-endX, dy-endY) - halfStroke
		}
		return math.Abs(math.Hypot(dx, dy)-radius) - halfStroke
	}}
}

// within is the part of a shape that is inside another.
func (s shape) within(other shape) shape {
	own := s.distance
	s.distance = func(dx, dy float64) float64 {
		return max(own(dx, dy), other.distance(dx+s.x-other.x, dy+s.y-other.y))
	}
	return s
}

func (c canvas) fill(s shape, colour color.RGBA) {
	c.shade(s, 1, colour, func(distance float64) float64 { return 0.5 - distance*c.scale })
}

// halo lights the surroundings of a shape, fading to nothing at reach.
func (c canvas) halo(s shape, reach, strength float64, colour color.RGBA) {
	c.shade(s, reach, colour, func(distance float64) float64 {
		left := 1 - min(max(distance/reach, 0), 1)
		return strength * left * left
	})
}

func (c canvas) shade(s shape, margin float64, colour color.RGBA, cover func(distance float64) float64) {
	box := c.pixels(s.x, s.y, 2*(s.halfWidth+margin), 2*(s.halfHeight+margin)).Intersect(c.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			part := cover(s.distance((float64(x)+0.5)/c.scale-s.x, (float64(y)+0.5)/c.scale-s.y))
			if part > 0 {
				c.SetRGBA(x, y, blend(c.RGBAAt(x, y), colour, min(part, 1)))
			}
		}
	}
}

// pixels gives the pixels of a box with its centre at x, y.
func (c canvas) pixels(x, y, width, height float64) image.Rectangle {
	pixel := func(units float64) int { return int(math.Round(units * c.scale)) }
	return image.Rect(pixel(x-width/2), pixel(y-height/2), pixel(x+width/2), pixel(y+height/2))
}

var boldFont = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(gobold.TTF) // the font is compiled in
	return f
})

func (c canvas) face(size float64) font.Face {
	face, _ := opentype.NewFace(boldFont(), &opentype.FaceOptions{Size: size * c.scale, DPI: 72}) // never fails
	return face
}

func (c canvas) textWidth(text string, size float64) float64 {
	return float64(font.MeasureString(c.face(size), text)) / 64 / c.scale
}

// text writes a line with the middle of its capitals at x, y.
func (c canvas) text(text string, x, y, size float64, colour color.RGBA) {
	const capHeight = 0.72
	left, baseline := x-c.textWidth(text, size)/2, y+size*capHeight/2
	drawer := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(colour), Face: c.face(size)}
	drawer.Dot = fixed.P(int(math.Round(left*c.scale)), int(math.Round(baseline*c.scale)))
	drawer.DrawString(text)
}
