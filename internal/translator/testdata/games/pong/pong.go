// Package pong is written with package variables and a closure or two.
package pong

import (
	"fmt"

	mb "bitcade/microbit"
)

const (
	W, H     = 5, 5
	Winning  = 3
	paddleUp = 0
)

var (
	board        *mb.Board
	ballX, ballY int
	dx, dy       = 1, 1
	paddles      [2]int
	scores       [2]int
)

func clamp(v, lo, hi int) int {
	if v < lo {
		return lo
	} else if v > hi {
		return hi
	}
	return v
}

func serve(towards int) {
	ballX, ballY = board.Random(1, W-2), H/2
	dx, dy = board.Random(0, 1)*2-1, towards
}

func pressed(button mb.Button) int {
	if button.WasPressed() {
		return 1
	}
	return 0
}

func Play(b *mb.Board) {
	board, paddles, scores = b, [2]int{1, 1}, [2]int{}
	screen := b.Display
	draw := func() {
		screen.Clear()
		for side, x := range paddles {
			screen.SetPixel(x, side*(H-1), 5)
			screen.SetPixel(x+1, side*(H-1), 5)
		}
		screen.SetPixel(ballX, ballY, 9)
	}
	serve(1)
	for scores[0] < Winning && scores[1] < Winning {
		draw()
		b.Sleep(400)
		paddles[1] = clamp(paddles[1]+pressed(b.ButtonB)-pressed(b.ButtonA), 0, W-2)
		if b.Random(0, 2) > 0 {
			paddles[paddleUp] = clamp(ballX-1, 0, W-2)
		}
		if ballX+dx < 0 || ballX+dx >= W {
			dx = -dx
		}
		ballX += dx
		ballY += dy
		if ballY%(H-1) != 0 {
			continue
		}
		side := ballY / (H - 1)
		if offset := ballX - paddles[side]; offset == 0 || offset == 1 {
			dy = -dy
			b.StartTone(660, 30)
		} else {
			scores[1-side]++
			screen.Scroll(fmt.Sprintf("%d-%d", scores[1], scores[0]))
			serve(-dy)
		}
	}
	if scores[1] > scores[0] {
		screen.Show(mb.Happy)
	} else {
		screen.Show(mb.Skull)
	}
}
