// Package starter is a game of keeping a ball in the air: A and B move the bat.
package starter

import (
	"strconv"

	"bitcade/microbit"
)

// Try other numbers. If the game is running, it starts again when you save.
const (
	batWidth   = 2
	firstDelay = 500 // ms for the ball to move one step
	speedUp    = 30  // ms less for each point
	leastDelay = 160
)

// A game is all that changes during play. x counts from 0 on the left to 4, and y from 0 at the top.
type game struct {
	ballX, ballY int
	dx, dy       int // the ball's direction: each is -1 or 1
	batX         int // the left end of the bat
	score        int
}

// Play is where the micro:bit starts.
func Play(b *microbit.Board) {
	for {
		score := playRound(b)
		b.Display.Show(microbit.Sad)
		b.Tone(110, 600)
		b.Display.Scroll("Score " + strconv.Itoa(score))
	}
}

// playRound plays until the bat misses, and returns the score.
func playRound(b *microbit.Board) int {
	g := game{dx: 1, dy: 1, batX: 1}
	b.ButtonA.Presses() // forget presses from before the round
	b.ButtonB.Presses()
	for {
		g.draw(b)
		g.steer(b, max(firstDelay-speedUp*g.score, leastDelay))
		if g.ballY == 3 {
			if g.ballX < g.batX || g.ballX >= g.batX+batWidth {
				return g.score
			}
			g.score++
			g.dy = -1
			b.StartTone(660, 50)
		}
		g.moveBall(b)
	}
}

// steer lets the player move the bat for some ms.
func (g *game) steer(b *microbit.Board, ms int) {
	for end := b.RunningTime() + ms; b.RunningTime() < end; {
		b.Sleep(10)
		if move := b.ButtonB.Presses() - b.ButtonA.Presses(); move != 0 {
			g.batX = min(max(g.batX+move, 0), 5-batWidth)
			g.draw(b)
		}
	}
}

// moveBall takes one step, bouncing off the walls and the ceiling.
func (g *game) moveBall(b *microbit.Board) {
	if g.ballX+g.dx < 0 || g.ballX+g.dx > 4 {
		g.dx = -g.dx
	}
	g.ballX += g.dx
	g.ballY += g.dy
	if g.ballY == 0 {
		g.dy = 1
		g.ballX = min(max(g.ballX+b.Random(-1, 1), 0), 4) // the ceiling is bumpy
	}
}

// draw shows the ball at full brightness, which is 9, and the bat dimmer.
func (g *game) draw(b *microbit.Board) {
	b.Display.Clear()
	b.Display.SetPixel(g.ballX, g.ballY, 9)
	for i := range batWidth {
		b.Display.SetPixel(g.batX+i, 4, 5)
	}
}
