package terminal

import (
	"image"
	"image/color"

	uv "github.com/charmbracelet/ultraviolet"

	"bitcade/sim"
)

// A picture has two pixels to a cell, one above the other, which makes them about square.
type picture struct {
	size   image.Point
	pixels []color.Color // nil lets the terminal's background through
	solid  bool          // drawn in blocks, not background colour, so that it shows without colour too
}

func newPicture(cells image.Point) *picture {
	size := image.Pt(cells.X, 2*cells.Y)
	return &picture{size: size, pixels: make([]color.Color, size.X*size.Y)}
}

func inPixels(cells image.Rectangle) image.Rectangle {
	return image.Rect(cells.Min.X, 2*cells.Min.Y, cells.Max.X, 2*cells.Max.Y)
}

func (p *picture) bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

func (p *picture) fill(area image.Rectangle, colour color.Color) {
	area = area.Intersect(p.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p.pixels[y*p.size.X+x] = colour
		}
	}
}

// fillRounded leaves out the four corner pixels.
func (p *picture) fillRounded(area image.Rectangle, colour color.Color) {
	p.fill(image.Rect(area.Min.X+1, area.Min.Y, area.Max.X-1, area.Max.Y), colour)
	p.fill(image.Rect(area.Min.X, area.Min.Y+1, area.Max.X, area.Max.Y-1), colour)
}

func (p *picture) draw(c *canvas, at image.Point) {
	for y := range p.size.Y / 2 {
		for x := range p.size.X {
			top, bottom := p.pixels[2*y*p.size.X+x], p.pixels[(2*y+1)*p.size.X+x]
			style, glyph := uv.Style{Fg: top, Bg: bottom}, "▀"
			switch {
			case top == bottom && (top == nil || !p.solid):
				style.Fg, glyph = nil, " "
			case top == bottom:
				style.Bg, glyph = nil, "█"
			case top == nil:
				style, glyph = uv.Style{Fg: bottom}, "▄"
			}
			c.put(at.X+x, at.Y+y, style, glyph, 1)
		}
	}
}

func (t *theme) paintBoard(c *canvas, at image.Point, s scale, l look) {
	p := newPicture(s.boardSize())
	p.fillRounded(p.bounds(), t.paint.rim)
	p.fillRounded(p.bounds().Inset(1), t.paint.board)
	t.paintFringe(p, s)
	t.paintLogo(p, s.button(sim.Logo), l.pressed&sim.Logo != 0)
	t.paintConnector(p, s, l.pressed)
	t.paintLEDs(p, s.matrix().Min, s, l.frame)
	t.paintButton(p, inPixels(s.button(sim.A)), l.pressed&sim.A != 0)
	t.paintButton(p, inPixels(s.button(sim.B)), l.pressed&sim.B != 0)
	p.draw(c, at)

	// As on the real board, A's label is below it and B's above.
	label := uv.Style{Fg: t.paint.board, Bg: t.paint.accent, Attrs: uv.AttrBold}
	a, b := s.button(sim.A).Add(at), s.button(sim.B).Add(at)
	c.text(a.Min.X, a.Max.Y+1, label, " A ")
	c.text(b.Max.X-3, b.Min.Y-2, label, " B ")
	for _, pin := range s.pins() {
		c.text(at.X+pin.nameX(), at.Y+s.boardSize().Y-1, uv.Style{Fg: t.paint.board}, pin.name)
	}
}

// paintFringe paints the triangles in the top left corner.
func (t *theme) paintFringe(p *picture, s scale) {
	x := 1
	for size := min(int(s)+3, 5); size >= 3; size-- {
		for y := range size {
			p.fill(rect(x, 1+y, size-y, 1), t.paint.accent)
		}
		x += size
	}
}

func (t *theme) paintLogo(p *picture, cells image.Rectangle, touched bool) {
	colour := t.paint.gold
	if touched {
		colour = t.paint.accent
	}
	face := rect(cells.Min.X, 2, cells.Dx(), 3)
	p.fillRounded(face, colour)
	p.fill(rect(face.Min.X+2, 3, 1, 1), t.paint.board)
	p.fill(rect(face.Max.X-3, 3, 1, 1), t.paint.board)
}

func (t *theme) paintConnector(p *picture, s scale, pressed sim.Button) {
	bottom := p.size.Y
	for x := 1; x < p.size.X-1; x++ {
		p.fill(rect(x, bottom-2, 1, 2), [...]color.Color{t.paint.gold, t.paint.darkGold}[x%2])
	}
	for _, pin := range s.pins() {
		p.fill(rect(pin.x-1, bottom-2, pin.width+2, 2), t.paint.darkGold)
		colour := t.paint.gold
		if pressed&ringAt(pin.name) != 0 {
			colour = t.paint.accent
		}
		p.fillRounded(rect(pin.x, bottom-5, pin.width, 6), colour)
		p.fill(rect(pin.x+pin.width/2-1, bottom-4, 2, min(int(s), 2)), t.paint.board)
	}
}

// paintLEDs paints the dark LEDs and the glow of the bright ones. at is in cells.
func (t *theme) paintLEDs(p *picture, at image.Point, s scale, frame sim.Frame) {
	for y, row := range frame {
		for x, level := range row {
			area := inPixels(s.led(x, y).Add(at))
			if glow := t.leds[level].glow; glow != nil && s > 1 {
				p.fillRounded(area.Inset(-1), glow)
			}
			p.fill(area.Inset(int(s)-1), t.paint.pad)
		}
	}
}

func (t *theme) paintButton(p *picture, area image.Rectangle, down bool) {
	p.fill(area, t.paint.metal)
	if down {
		p.fillRounded(area.Inset(1), t.paint.down)
	} else {
		p.fillRounded(area.Inset(1), t.paint.cap)
	}
}
