package video

import (
	"image"
	"image/color"
	"image/draw"

	"bitcade/sim"
)

// mostTiles bounds the looks that are kept of one part: captions and tones have no end.
const mostTiles = 32

// A painter makes pictures out of tiles. Each part of the board that can change
// has a rectangle of its own, which is drawn once for each look that it takes.
type painter struct {
	background canvas
	parts      []*part
	indexes    map[color.RGBA]uint8 // the nearest in the palette
	scratch    []byte
}

type part struct {
	area  image.Rectangle
	look  func(*Scene) look
	draw  func(canvas, look)
	tiles map[look]*image.Paletted
}

// A look is as much of a scene as one part shows.
type look struct {
	number int
	on     bool
	text   string
}

func newPainter(o Options) *painter {
	scale, fullHeight := max(o.Scale, 1), height
	if o.Mark != "" {
		fullHeight += markHeight
	}
	p := &painter{
		background: canvas{image.NewRGBA(image.Rect(0, 0, width*scale, fullHeight*scale)), float64(scale)},
		indexes:    map[color.RGBA]uint8{},
	}
	drawBoard(p.background, o.Mark)
	for i := range 25 {
		column, row := i%5, i/5
		x, y := middleX+float64(column-2)*ledPitch, displayY+float64(row-2)*ledPitch
		p.add(x, y, ledPitch, ledPitch,
			func(s *Scene) look { return look{number: int(s.Frame[row][column])} },
			func(c canvas, l look) { drawLED(c, x, y, uint8(l.number)) })
	}
	pressed := func(button sim.Button) func(*Scene) look {
		return func(s *Scene) look { return look{on: s.Pressed&button != 0} }
	}
	p.add(middleX-buttonOffset, displayY+10, 68, 90, pressed(sim.A),
		func(c canvas, l look) { drawButton(c, middleX-buttonOffset, "A", l.on) })
	p.add(middleX+buttonOffset, displayY+10, 68, 90, pressed(sim.B),
		func(c canvas, l look) { drawButton(c, middleX+buttonOffset, "B", l.on) })
	p.add(middleX, logoY, 54, 32, pressed(sim.Logo),
		func(c canvas, l look) { drawLogo(c, l.on) })
	for _, side := range []int{-1, 1} {
		p.add(middleX+float64(side)*swingOffset, boardY, 26, 120,
			func(s *Scene) look { return look{number: s.Swing} },
			func(c canvas, l look) { drawSwing(c, side, l.number) })
	}
	p.add(soundX, logoY, soundWidth, 30,
		func(s *Scene) look { return look{number: s.Tone} },
		func(c canvas, l look) { drawSound(c, l.number) })
	p.add(middleX, captionY, width, captionHeight,
		func(s *Scene) look { return look{text: s.Caption, on: s.Failed} },
		func(c canvas, l look) { drawCaption(c, l.text, l.on) })
	return p
}

func (p *painter) add(x, y, width, height float64, lookIn func(*Scene) look, draw func(canvas, look)) {
	area := p.background.pixels(x, y, width, height)
	p.parts = append(p.parts, &part{area, lookIn, draw, map[look]*image.Paletted{}})
}

// whole paints all of a scene.
func (p *painter) whole(scene Scene) *image.Paletted {
	picture := p.paletted(p.background.RGBA)
	for _, part := range p.parts {
		paste(picture, p.tile(part, part.look(&scene)))
	}
	return picture
}

// change paints the parts that differ between two scenes, with the rest
// transparent. The picture is valid until the next call.
func (p *painter) change(from, to Scene) *image.Paletted {
	var tiles []*image.Paletted
	var area image.Rectangle
	for _, part := range p.parts {
		if now := part.look(&to); now != part.look(&from) {
			tiles, area = append(tiles, p.tile(part, now)), area.Union(part.area)
		}
	}
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1) // a GIF has no empty pictures
	}
	p.scratch = append(p.scratch[:0], make([]byte, area.Dx()*area.Dy())...)
	picture := &image.Paletted{Pix: p.scratch, Stride: area.Dx(), Rect: area, Palette: palette}
	for _, tile := range tiles {
		paste(picture, tile)
	}
	return picture
}

func (p *painter) tile(part *part, l look) *image.Paletted {
	if tile, ok := part.tiles[l]; ok {
		return tile
	}
	if len(part.tiles) == mostTiles {
		clear(part.tiles)
	}
	c := canvas{image.NewRGBA(part.area), p.background.scale}
	draw.Draw(c.RGBA, part.area, p.background.RGBA, part.area.Min, draw.Src)
	part.draw(c, l)
	part.tiles[l] = p.paletted(c.RGBA)
	return part.tiles[l]
}

func (p *painter) paletted(m *image.RGBA) *image.Paletted {
	out := image.NewPaletted(m.Rect, palette)
	var last color.RGBA
	var index uint8
	for i := range out.Pix {
		if c := (color.RGBA{m.Pix[4*i], m.Pix[4*i+1], m.Pix[4*i+2], 0xFF}); c != last {
			last, index = c, p.nearest(c)
		}
		out.Pix[i] = index
	}
	return out
}

func (p *painter) nearest(c color.RGBA) uint8 {
	index, ok := p.indexes[c]
	if !ok {
		index = uint8(1 + palette[1:].Index(c))
		p.indexes[c] = index
	}
	return index
}

func paste(picture, tile *image.Paletted) {
	for y := tile.Rect.Min.Y; y < tile.Rect.Max.Y; y++ {
		copy(picture.Pix[picture.PixOffset(tile.Rect.Min.X, y):], tile.Pix[tile.PixOffset(tile.Rect.Min.X, y):][:tile.Stride])
	}
}
