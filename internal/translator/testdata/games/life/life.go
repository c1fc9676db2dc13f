// Package life is written with arrays, and draws by building an image as text.
package life

import (
	"strings"

	"bitcade/microbit"
)

const n = 5

type World [n][n]bool

var glider = []string{
	".#...",
	"..#..",
	"###..",
}

func parse(rows []string) (w World) {
	for y, row := range rows {
		for x, c := range row {
			w[y][x] = c == '#'
		}
	}
	return
}

func (w *World) neighbours(x, y int) int {
	count := 0
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			if dx == 0 && dy == 0 {
				continue
			}
			if w[((y+dy)%n+n)%n][(x+dx+n)%n] {
				count++
			}
		}
	}
	return count
}

func (w World) next() World {
	var next World
	for y := range n {
		for x := range n {
			switch w.neighbours(x, y) {
			case 2:
				next[y][x] = w[y][x]
			case 3:
				next[y][x] = true
			}
		}
	}
	return next
}

func (w World) image() microbit.Image {
	var rows strings.Builder
	for _, row := range w {
		for _, alive := range row {
			if alive {
				rows.WriteByte('9')
			} else {
				rows.WriteByte('0')
			}
		}
		rows.WriteString(":")
	}
	return microbit.Image(rows.String())
}

func Play(b *microbit.Board) {
	world := parse(glider)
	for {
		b.Display.Show(world.image())
		b.Sleep(400)
		before := world
		world = world.next()
		if b.ButtonA.WasPressed() || world == before {
			for i := range n * n {
				world[i/n][i%n] = b.Random(0, 2) == 0
			}
		}
	}
}
