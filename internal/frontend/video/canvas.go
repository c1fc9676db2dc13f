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
	scale     float64 // pixels to a unit
	left, top float64 // the pixel at its origin
}

// zoomed is the same picture with another origin and other units.
func (c canvas) zoomed(x, y, zoom float64) canvas {
	return canvas{c.RGBA, c.scale * zoom, c.left + x*c.scale, c.top + y*c.scale}
}

// within gives a point in the units of another canvas.
func (c canvas) within(other canvas, x, y float64) (float64, float64) {
	return (c.left + x*c.scale - other.left) / other.scale, (c.top + y*c.scale - other.top) / other.scale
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

// turned is a shape turned clockwise about the point 0, pivot.
func (s shape) turned(pivot, radians float64) shape {
	sin, cos := math.Sincos(radians)
	reach := math.Hypot(s.halfWidth, s.halfHeight)
	return shape{s.x*cos - (s.y-pivot)*sin, pivot + s.x*sin + (s.y-pivot)*cos, reach, reach, func(dx, dy float64) float64 {
		return s.distance(dx*cos+dy*sin, dy*cos-dx*sin)
	}}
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
			part := cover(s.distance((float64(x)+0.5-c.left)/c.scale-s.x, (float64(y)+0.5-c.top)/c.scale-s.y))
			if part > 0 {
				c.SetRGBA(x, y, blend(c.RGBAAt(x, y), colour, min(part, 1)))
			}
		}
	}
}

// pixels gives the pixels of a box with its centre at x, y.
func (c canvas) pixels(x, y, width, height float64) image.Rectangle {
	return image.Rectangle{c.pixel(x-width/2, y-height/2), c.pixel(x+width/2, y+height/2)}
}

func (c canvas) pixel(x, y float64) image.Point {
	return image.Pt(int(math.Round(c.left+x*c.scale)), int(math.Round(c.top+y*c.scale)))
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
	start := c.pixel(x-c.textWidth(text, size)/2, y+size*capHeight/2)
	drawer := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(colour), Face: c.face(size)}
	drawer.Dot = fixed.P(start.X, start.Y)
	drawer.DrawString(text)
}
