// Package bug is Catch the Bug: steer the dim cursor onto the bright bug as
// often as you can in 20 seconds.
package bug

import (
	"strconv"

	"bitcade/microbit"
)

const (
	gameLength = 20000 // ms
	jumpTime   = 1000  // ms between the bug's jumps in the hard round
	chordTime  = 80    // ms in which a second finger makes A+B
)

// Play runs one round after another.
func Play(b *microbit.Board) {
	highScore := 0
	hard := false
	for {
		score := playRound(b, hard)
		highScore = max(highScore, score)
		showResult(b, score, highScore)
		hard = wantsHardRound(b)
	}
}

func playRound(b *microbit.Board, hard bool) int {
	b.Display.Clear()
	playerX, playerY := 2, 2
	bugX, bugY := placeBug(b, playerX, playerY, playerX, playerY)
	score := 0
	startTime := b.RunningTime()
	lastJump := startTime
	for b.RunningTime()-startTime < gameLength {
		b.Display.SetPixel(bugX, bugY, 9)
		b.Display.SetPixel(playerX, playerY, 3)
		b.Sleep(10)
		dx, dy := readMove(b)
		if dx != 0 || dy != 0 {
			b.Display.SetPixel(playerX, playerY, 0)
			// The remainder wraps round the edges.
			playerX = (playerX + dx + 5) % 5
			playerY = (playerY + dy + 5) % 5
		}
		caught := playerX == bugX && playerY == bugY
		if caught {
			score++
			b.Display.Show("99999:99999:99999:99999:99999")
			b.Tone(880, 100)
		}
		if caught || hard && b.RunningTime()-lastJump >= jumpTime {
			lastJump = b.RunningTime()
			b.Display.Clear()
			bugX, bugY = placeBug(b, playerX, playerY, bugX, bugY)
		}
	}
	return score
}

// placeBug picks a cell that is neither the player's nor the bug's old one.
func placeBug(b *microbit.Board, playerX, playerY, oldX, oldY int) (int, int) {
	for {
		x, y := b.Random(0, 4), b.Random(0, 4)
		if (x != playerX || y != playerY) && (x != oldX || y != oldY) {
			return x, y
		}
	}
}

func readMove(b *microbit.Board) (int, int) {
	left, right := b.ButtonA.WasPressed(), b.ButtonB.WasPressed()
	if left != right {
		b.Sleep(chordTime)
		left = left || b.ButtonA.WasPressed()
		right = right || b.ButtonB.WasPressed()
	}
	switch {
	case left && right:
		return 0, 1
	case left:
		return -1, 0
	case right:
		return 1, 0
	case b.Accelerometer.WasShaken():
		return 0, -1
	}
	return 0, 0
}

func showResult(b *microbit.Board, score, highScore int) {
	face := microbit.Sad
	if score >= 5 {
		face = microbit.Happy
	}
	b.Display.Scroll("SCORE: " + strconv.Itoa(score))
	readMove(b) // forget late presses
	b.Display.Show(face)
	b.Sleep(2000)
	b.Display.Scroll("BEST: " + strconv.Itoa(highScore))
	b.Display.Show(face)
}

// wantsHardRound waits for A (play again) or B (the bug jumps).
func wantsHardRound(b *microbit.Board) bool {
	for {
		b.Sleep(10)
		if dx, _ := readMove(b); dx != 0 {
			return dx > 0
		}
	}
}
