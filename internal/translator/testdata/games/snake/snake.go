// Package snake is written with structs, methods and slices.
package snake

import (
	"slices"
	"strconv"

	"bitcade/microbit"
)

type Point struct{ X, Y int }

func (p Point) Add(q Point) Point { return Point{(p.X + q.X + 5) % 5, (p.Y + q.Y + 5) % 5} }

type Direction int

const (
	Up Direction = iota
	Right
	Down
	Left
)

var steps = [...]Point{Up: {0, -1}, Right: {1, 0}, Down: {0, 1}, Left: {-1, 0}}

func (d Direction) Turn(by int) Direction { return (d + Direction(by) + 4) % 4 }

type Game struct {
	b       *microbit.Board
	body    []Point // head first
	heading Direction
	food    Point
	score   int
}

func NewGame(b *microbit.Board) *Game {
	g := &Game{b: b, body: []Point{{2, 2}, {1, 2}}, heading: Right}
	g.placeFood()
	return g
}

func (g *Game) placeFood() {
	var free []Point
	for y := 0; y < 5; y++ {
		for x := 0; x < 5; x++ {
			if p := (Point{x, y}); !slices.Contains(g.body, p) {
				free = append(free, p)
			}
		}
	}
	if len(free) > 0 {
		g.food = free[g.b.Random(0, len(free)-1)]
	}
}

func hits(cells []Point, p Point) bool {
	for _, c := range cells {
		if c == p {
			return true
		}
	}
	return false
}

// Step moves the snake, and reports whether it is still alive.
func (g *Game) Step() bool {
	switch {
	case g.b.ButtonA.WasPressed():
		g.heading = g.heading.Turn(-1)
	case g.b.ButtonB.WasPressed():
		g.heading = g.heading.Turn(1)
	}
	head := g.body[0].Add(steps[g.heading])
	if hits(g.body[:len(g.body)-1], head) {
		return false
	}
	g.body = append([]Point{head}, g.body...)
	if head == g.food {
		g.score++
		g.placeFood()
	} else {
		g.body = g.body[:len(g.body)-1]
	}
	return true
}

func (g *Game) Draw() {
	g.b.Display.Clear()
	for i, p := range g.body {
		g.b.Display.SetPixel(p.X, p.Y, max(7-i, 3))
	}
	g.b.Display.SetPixel(g.food.X, g.food.Y, 9)
}

func Play(b *microbit.Board) {
	for {
		g := NewGame(b)
		for alive := true; alive; alive = g.Step() {
			g.Draw()
			b.Sleep(400)
		}
		if g.score > b.Load("best") {
			b.Save("best", g.score)
		}
		b.Display.Scroll(strconv.Itoa(g.score))
	}
}
