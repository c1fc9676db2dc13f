package video

import (
	"image"
	"image/color"
	"image/draw"

	"bitcade/internal/play/parts"
	"bitcade/sim"
)

// mostTiles bounds the looks that are kept of one piece: captions and tones have no end.
const mostTiles = 32

// A painter makes pictures out of tiles. Each piece of the board that can change
// has a rectangle of its own, which is drawn once for each look that it takes.
type painter struct {
	background  canvas
	mark        string
	arrangement string // of the parts that the pieces are laid out for
	pieces      []*piece
	indexes     map[color.RGBA]uint8 // the nearest in the palette
	scratch     []byte
}

type piece struct {
	on    canvas
	area  image.Rectangle
	look  func(*Scene) look
	draw  func(canvas, look)
	tiles map[look]*image.Paletted
}

// A look is as much of a scene as one piece shows.
type look struct {
	number int
	on     bool
	text   string
	lights parts.Lights
}

func newPainter(o Options) *painter {
	scale, fullHeight := max(o.Scale, 1), height
	if o.Mark != "" {
		fullHeight += markHeight
	}
	return &painter{
		background: canvas{RGBA: image.NewRGBA(image.Rect(0, 0, width*scale, fullHeight*scale)), scale: float64(scale)},
		mark:       o.Mark, indexes: map[color.RGBA]uint8{},
	}
}

// arrange lays the picture out for a scene's parts, unless it is so already.
func (p *painter) arrange(wired Parts) {
	arrangement := wired.arrangement()
	if p.pieces != nil && arrangement == p.arrangement {
		return
	}
	p.pieces, p.arrangement = nil, arrangement
	board := p.background
	if arrangement != "" {
		board = board.zoomed(middleX*(1-smallBoard), 0, smallBoard)
	}
	drawPaper(p.background, p.mark)
	p.addBoard(board)
	p.addParts(board, wired.All())
	p.add(p.background, middleX, captionY, width, captionHeight,
		func(s *Scene) look { return look{text: s.Caption, on: s.Failed} },
		func(c canvas, l look) { drawCaption(c, l.text, l.on) })
}

func (p *painter) addBoard(board canvas) {
	drawBoard(board)
	for i := range 25 {
		column, row := i%5, i/5
		x, y := middleX+float64(column-2)*ledPitch, displayY+float64(row-2)*ledPitch
		p.add(board, x, y, ledPitch, ledPitch,
			func(s *Scene) look { return look{number: int(s.Frame[row][column])} },
			func(c canvas, l look) { drawLED(c, x, y, uint8(l.number)) })
	}
	pressed := func(button sim.Button) func(*Scene) look {
		return func(s *Scene) look { return look{on: s.Pressed&button != 0} }
	}
	p.add(board, middleX-buttonOffset, displayY+10, 68, 90, pressed(sim.A),
		func(c canvas, l look) { drawButton(c, middleX-buttonOffset, "A", l.on) })
	p.add(board, middleX+buttonOffset, displayY+10, 68, 90, pressed(sim.B),
		func(c canvas, l look) { drawButton(c, middleX+buttonOffset, "B", l.on) })
	p.add(board, middleX, logoY, 54, 32, pressed(sim.Logo),
		func(c canvas, l look) { drawLogo(c, l.on) })
	for _, side := range []int{-1, 1} {
		p.add(board, middleX+float64(side)*swingOffset, boardY, 26, 120,
			func(s *Scene) look { return look{number: s.Swing} },
			func(c canvas, l look) { drawSwing(c, side, l.number) })
	}
	p.add(board, soundX, logoY, soundWidth, 30,
		func(s *Scene) look { return look{number: s.Tone} },
		func(c canvas, l look) { drawSound(c, l.number) })
	for i, ring := range []sim.Button{sim.Pin0, sim.Pin1, sim.Pin2} {
		x := middleX + float64(i-2)*ringPitch
		p.add(board, x, ringY, 30, 28, pressed(ring), func(c canvas, l look) { drawTouch(c, x, l.on) })
	}
}

func (p *painter) add(on canvas, x, y, width, height float64, lookIn func(*Scene) look, draw func(canvas, look)) {
	p.pieces = append(p.pieces, &piece{on, on.pixels(x, y, width, height), lookIn, draw, map[look]*image.Paletted{}})
}

// whole paints all of a scene.
func (p *painter) whole(scene Scene) *image.Paletted {
	p.arrange(scene.Parts)
	picture := p.paletted(p.background.RGBA)
	for _, piece := range p.pieces {
		paste(picture, p.tile(piece, piece.look(&scene)))
	}
	return picture
}

// change paints the pieces that differ between two scenes, with the rest
// transparent. The picture is valid until the next call.
func (p *painter) change(from, to Scene) *image.Paletted {
	if from.Parts.arrangement() != to.Parts.arrangement() {
		return p.whole(to)
	}
	p.arrange(to.Parts)
	var tiles []*image.Paletted
	var area image.Rectangle
	for _, piece := range p.pieces {
		if now := piece.look(&to); now != piece.look(&from) {
			tiles, area = append(tiles, p.tile(piece, now)), area.Union(piece.area)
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

func (p *painter) tile(piece *piece, l look) *image.Paletted {
	if tile, ok := piece.tiles[l]; ok {
		return tile
	}
	if len(piece.tiles) == mostTiles {
		clear(piece.tiles)
	}
	c := piece.on
	c.RGBA = image.NewRGBA(piece.area)
	draw.Draw(c.RGBA, piece.area, p.background.RGBA, piece.area.Min, draw.Src)
	piece.draw(c, l)
	piece.tiles[l] = p.paletted(c.RGBA)
	return piece.tiles[l]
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
