// Package tetris is written with values: a move makes a new piece, which is kept if it fits.
package tetris

import (
	"fmt"

	"bitcade/microbit"
)

const width, height = 5, 5

type game struct {
	*microbit.Board
	well  [height][width]uint8
	piece piece
	lines int
}

func (g *game) fits(p piece) bool {
	for _, c := range p.cells {
		x, y := p.x+c.x, p.y+c.y
		if x < 0 || x >= width || y >= height || y >= 0 && g.well[y][x] != 0 {
			return false
		}
	}
	return true
}

func (g *game) try(p piece) bool {
	if !g.fits(p) {
		return false
	}
	g.piece = p
	return true
}

func (g *game) spawn() bool {
	return g.try(piece{cell: cell{x: 2}, cells: shapes[g.Random(0, len(shapes)-1)]})
}

func (g *game) land() {
	for _, c := range g.piece.cells {
		if y := g.piece.y + c.y; y >= 0 {
			g.well[y][g.piece.x+c.x] = 4
		}
	}
rows:
	for y := range g.well {
		for _, level := range g.well[y] {
			if level == 0 {
				continue rows
			}
		}
		copy(g.well[1:y+1], g.well[:y])
		g.well[0] = [width]uint8{}
		g.lines++
	}
}

func (g *game) draw() {
	picture := g.well
	for _, c := range g.piece.cells {
		if y := g.piece.y + c.y; y >= 0 {
			picture[y][g.piece.x+c.x] = 9
		}
	}
	for y, row := range picture {
		for x, level := range row {
			g.Display.SetPixel(x, y, int(level))
		}
	}
}

func Play(b *microbit.Board) {
	for {
		g := game{Board: b}
		for playing := g.spawn(); playing; {
			g.draw()
			b.Sleep(400)
			switch left, right := b.ButtonA.WasPressed(), b.ButtonB.WasPressed(); {
			case left && right:
				g.try(g.piece.rotated())
			case left:
				g.try(g.piece.moved(-1, 0))
			case right:
				g.try(g.piece.moved(1, 0))
			default:
				if !g.try(g.piece.moved(0, 1)) {
					g.land()
					playing = g.spawn()
				}
			}
		}
		b.Display.Scroll(fmt.Sprint("Lines ", g.lines))
	}
}
