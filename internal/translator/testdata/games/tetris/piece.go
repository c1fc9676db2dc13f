package tetris

type cell struct{ x, y int }

var shapes = [][]cell{
	{{0, 0}},                         // dot
	{{0, 0}, {1, 0}},                 // bar
	{{0, 0}, {1, 0}, {0, 1}},         // corner
	{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, // square
}

type piece struct {
	cell
	cells []cell
}

func (p piece) moved(dx, dy int) piece {
	p.x += dx
	p.y += dy
	return p
}

func (p piece) rotated() piece {
	var turned []cell
	for _, c := range p.cells {
		turned = append(turned, cell{-c.y, c.x})
	}
	p.cells = turned
	return p
}
