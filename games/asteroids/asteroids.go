// Package asteroids is a game of dodging: A and B steer a ship along the bottom
// row while rocks fall, ever faster.
package asteroids

import (
	"strconv"

	"bitcade/microbit"
)

const (
	edge      = 4 // the last column, and the ship's row
	shipLevel = 9

	// The time for a rock to fall one row, in ms.
	slowestFall = 500
	fastestFall = 200
	speedUpStep = 20
	speedUpFrom = 10 // points
)

// Play runs one flight after another.
func Play(b *microbit.Board) {
	for {
		countDown(b)
		score := fly(b)
		showScore(b, score)
		waitForButton(b)
	}
}

func countDown(b *microbit.Board) {
	for n := 5; n > 0; n-- {
		b.Display.ShowText(strconv.Itoa(n))
		b.Sleep(1000)
	}
	b.Display.Clear()
}

// fly plays until the ship is hit, and returns how many rocks passed it.
func fly(b *microbit.Board) int {
	shipX := 2
	for score := 0; ; score++ {
		rockX := b.Random(0, edge)
		rockLevel := b.Random(3, 8)
		for rockY := range edge + 1 {
			b.Display.SetPixel(shipX, edge, shipLevel)
			b.Display.SetPixel(rockX, rockY, rockLevel)
			b.Sleep(fallTime(score))
			b.Display.SetPixel(shipX, edge, 0)
			b.Display.SetPixel(rockX, rockY, 0)
			if rockY < edge {
				shipX = steer(b, shipX)
			}
		}
		if rockX == shipX {
			explode(b, shipX)
			return score
		}
	}
}

func fallTime(score int) int {
	steps := max(score-speedUpFrom+1, 0)
	return max(slowestFall-steps*speedUpStep, fastestFall)
}

// steer moves the ship one column, but not off the edge.
func steer(b *microbit.Board, x int) int {
	if b.ButtonA.WasPressed() {
		return max(x-1, 0)
	}
	if b.ButtonB.WasPressed() {
		return min(x+1, edge)
	}
	return x
}

// explode throws out a small ring of sparks, then a wide one that fades.
func explode(b *microbit.Board, x int) {
	showSparks(b, x, 1, shipLevel)
	for level := shipLevel; level > 0; level-- {
		showSparks(b, x, 2, level)
	}
	b.Sleep(500)
}

func showSparks(b *microbit.Board, shipX, radius, level int) {
	for side := -1; side <= 1; side++ {
		x := shipX + side*radius
		if x >= 0 && x <= edge {
			b.Display.SetPixel(x, edge-radius, level)
			if side != 0 {
				b.Display.SetPixel(x, edge, level)
			}
		}
	}
	b.Sleep(200)
	b.Display.Clear()
}

func showScore(b *microbit.Board, score int) {
	if score > b.Load("best") {
		b.Save("best", score)
	}
	b.Display.Show(microbit.Sad)
	b.Sleep(500)
	b.Display.Scroll("Score: " + strconv.Itoa(score))
	anyPress(b) // a last, late dodge must not start a new flight
	b.Display.Scroll("Best: " + strconv.Itoa(b.Load("best")))
}

// waitForButton points at A and at B in turn.
func waitForButton(b *microbit.Board) {
	for turn := 0; !anyPress(b); turn++ {
		if turn%20 < 10 {
			b.Display.Show(microbit.ArrowW)
		} else {
			b.Display.Show(microbit.ArrowE)
		}
		b.Sleep(50)
	}
}

// anyPress asks both buttons, so that neither remembers a press afterwards.
func anyPress(b *microbit.Board) bool {
	pressedA := b.ButtonA.WasPressed()
	return b.ButtonB.WasPressed() || pressedA
}
