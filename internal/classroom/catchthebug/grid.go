package catchthebug

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"

	"bitcade/sim"
)

const side = 5

// A cell is the place of an LED.
type cell struct{ x, y int }

var (
	nowhere = cell{-1, -1}
	middle  = cell{side / 2, side / 2}
)

func (c cell) String() string { return fmt.Sprintf("(%d, %d)", c.x, c.y) }

// plus moves a cell, wrapping round the edges.
func (c cell) plus(s stride) cell {
	return cell{(c.x + s.dx + side) % side, (c.y + s.dy + side) % side}
}

// strideTo gives the shortest way to another cell, which may cross an edge.
func (c cell) strideTo(to cell) stride {
	shortest := func(d int) int { return (d+side+side/2)%side - side/2 }
	return stride{shortest(to.x - c.x), shortest(to.y - c.y)}
}

func inland(coordinate int) bool { return 0 < coordinate && coordinate < side-1 }

// A stride is how far the cursor moves.
type stride struct{ dx, dy int }

var (
	still     = stride{}
	leftward  = stride{-1, 0}
	rightward = stride{1, 0}
	downward  = stride{0, 1}
	upward    = stride{0, -1}
)

// along is how far the stride goes in a direction.
func (s stride) along(way stride) int { return s.dx*way.dx + s.dy*way.dy }

// single reports whether the stride is one cell along a row or a column.
func (s stride) single() bool { return s.along(s) == 1 }

// String gives words such as "left" or "2 cells right and down".
func (s stride) String() string {
	var words []string
	for i, way := range []stride{leftward, rightward, upward, downward} {
		switch word, cells := [...]string{"left", "right", "up", "down"}[i], s.along(way); {
		case cells == 1:
			words = append(words, word)
		case cells > 1:
			words = append(words, fmt.Sprint(cells, " cells ", word))
		}
	}
	return strings.Join(words, " and ")
}

// leds is a set of cells.
type leds uint32

func only(c cell) leds {
	if c == nowhere {
		return 0
	}
	return 1 << (side*c.y + c.x)
}

// litBetween returns the LEDs whose levels lie in a range.
func litBetween(f sim.Frame, lowest, highest uint8) (s leds) {
	for y, row := range f {
		for x, level := range row {
			if lowest <= level && level <= highest {
				s |= only(cell{x, y})
			}
		}
	}
	return s
}

func lit(f sim.Frame) leds { return litBetween(f, 1, 9) }

func (s leds) has(c cell) bool { return s&only(c) != 0 }
func (s leds) count() int      { return bits.OnesCount32(uint32(s)) }

func (s leds) first() cell {
	i := bits.TrailingZeros32(uint32(s))
	return cell{i % side, i / side}
}

func (s leds) all() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for s != 0 && yield(s.first()) {
			s &= s - 1
		}
	}
}

// row gives one row's LEDs, with the leftmost in bit 0.
func (s leds) row(y int) uint8 { return uint8(s >> (side * y) & (1<<side - 1)) }

// scrollsInto reports whether next is this picture moved one column to the left.
func (s leds) scrollsInto(next leds) bool {
	const leftColumn leds = 0b00001_00001_00001_00001_00001
	return s != next && s&^leftColumn>>1 == next&^(leftColumn<<(side-1))
}
