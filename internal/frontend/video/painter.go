package video

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"bitcade/internal/play/parts"
	"bitcade/sim"
)

// mostTiles bounds the looks that are kept of one piece: captions and tones have no end.
const mostTiles = 32

// A painter makes pictures out of tiles. Each piece of the board that can change
// has a rectangle of its own, which is drawn once for each look that it takes.
type painter struct {
	Options
	background  canvas
	arrangement string // of the boards and parts that the pieces are laid out for
	pieces      []*piece
	indexes     map[color.RGBA]uint8 // the nearest in the palette
	scratch     []byte
}

type piece struct {
	board int // its place in a scene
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

func newPainter(o Options) *painter { return &painter{Options: o, indexes: map[color.RGBA]uint8{}} }

func arrangementOf(boards []Scene) (key string) {
	for _, board := range boards {
		key += board.Parts.arrangement() + "|"
	}
	return key
}

// grid sets boards out in rows, and shrinks them to keep the picture within a screen.
func grid(boards int) (columns, rows int, zoom float64) {
	const fullSizeAcross = 3
	columns = max(min(boards, fullSizeAcross), int(math.Ceil(math.Sqrt(float64(boards)))))
	rows = (boards + columns - 1) / columns
	return (boards + rows - 1) / rows, rows, min(1, fullSizeAcross/float64(columns))
}

// arrange lays the picture out for the boards and their parts, unless it is so already.
func (p *painter) arrange(boards []Scene) {
	arrangement := arrangementOf(boards)
	if arrangement == p.arrangement {
		return
	}
	p.pieces, p.arrangement = nil, arrangement
	columns, rows, zoom := grid(len(boards))
	p.background = newPaper(float64(columns)*width*zoom, float64(rows)*height*zoom, p.Options)
	for i, scene := range boards {
		cell := p.background.zoomed(float64(i%columns)*width*zoom, float64(i/columns)*height*zoom, zoom)
		first, board := len(p.pieces), cell
		if scene.Parts != (Parts{}) {
			board = board.zoomed(middleX*(1-smallBoard), 0, smallBoard)
		}
		if p.addBoard(board); len(boards) > 1 {
			drawNumber(board, i+1)
		}
		p.addParts(cell, board, scene.Parts.All())
		p.add(cell, middleX, captionY, width, captionHeight,
			func(s *Scene) look { return look{text: s.Caption, on: s.Failed} },
			func(c canvas, l look) { drawCaption(c, l.text, l.on) })
		for _, piece := range p.pieces[first:] {
			piece.board = i
		}
	}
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
	p.pieces = append(p.pieces, &piece{0, on, on.pixels(x, y, width, height), lookIn, draw, map[look]*image.Paletted{}})
}

// whole paints all of a scene.
func (p *painter) whole(scene Scene) *image.Paletted {
	boards := scene.boards()
	p.arrange(boards)
	picture := p.paletted(p.background.RGBA)
	for _, piece := range p.pieces {
		paste(picture, p.tile(piece, piece.look(&boards[piece.board])))
	}
	return picture
}

// change paints the pieces that differ between two scenes, with the rest
// transparent. The picture is valid until the next call.
func (p *painter) change(from, to Scene) *image.Paletted {
	before, after := from.boards(), to.boards()
	if arrangementOf(before) != arrangementOf(after) {
		return p.whole(to)
	}
	p.arrange(after)
	var tiles []*image.Paletted
	var area image.Rectangle
	for _, piece := range p.pieces {
		if now := piece.look(&after[piece.board]); now != piece.look(&before[piece.board]) {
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
