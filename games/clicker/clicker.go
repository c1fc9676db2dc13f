// Package clicker is an incremental game: A earns a point, and B buys
// generators that earn for you, then generators of generators.
package clicker

import (
	"strconv"

	"bitcade/microbit"
)

// Times in ms.
const (
	saveEvery     = 60000 // seldom, because flash memory wears out
	startOverHold = 3000
)

// Play runs the game by the paced rules.
func Play(b *microbit.Board) {
	playFrom(b, &Game{Rules: Paced()})
}

// PlayOriginal runs the game by the original rules.
func PlayOriginal(b *microbit.Board) {
	playFrom(b, &Game{Rules: Original()})
}

func playFrom(b *microbit.Board, g *Game) {
	load(b, g)
	b.OnQuit(func() { save(b, g) })
	for {
		earn(b, g)
		if g.Won() {
			celebrate(b, g.Seconds)
		}
		g.Rows = [Levels + 1]int{}
		g.Seconds = 0
		draw(b, g)
		for b.ButtonA.IsPressed() || b.ButtonB.IsPressed() {
			b.Sleep(20)
		}
		// The presses that started over are no part of the new game.
		b.ButtonA.Presses()
		b.ButtonB.Presses()
	}
}

// earn plays until the game is won, or A and B are held to start over.
func earn(b *microbit.Board, g *Game) {
	now := b.RunningTime()
	lastTick, lastSave, heldSince := now, now, now
	draw(b, g)
	for !g.Won() && now-heldSince < startOverHold {
		b.Sleep(20)
		now = b.RunningTime()
		changed := obeyButtons(b, g)
		if now-lastTick >= 1000 {
			lastTick += 1000
			g.Tick()
			changed = true
		}
		if changed {
			draw(b, g)
		}
		if now-lastSave >= saveEvery {
			lastSave = now
			save(b, g)
		}
		if !bothPressed(b) {
			heldSince = now
		}
	}
}

// obeyButtons reports whether there was a press.
func obeyButtons(b *microbit.Board, g *Game) bool {
	clicks, buys := b.ButtonA.Presses(), b.ButtonB.Presses()
	g.Click(clicks)
	for range buys {
		if level := g.Buy(); level > 0 {
			b.StartTone(220*(level+1), 60)
		}
	}
	return clicks+buys > 0
}

func bothPressed(b *microbit.Board) bool {
	return b.ButtonA.IsPressed() && b.ButtonB.IsPressed()
}

// draw shows a number a row, units on the left, each digit as a brightness.
func draw(b *microbit.Board, g *Game) {
	for y, number := range g.Rows {
		for x := range 5 {
			b.Display.SetPixel(x, y, number%10)
			number /= 10
		}
	}
}

// celebrate sets off fireworks, then shows the cup until A+B.
func celebrate(b *microbit.Board, seconds int) {
	b.Sleep(1000)
	for burst := range 3 {
		for radius := range 5 {
			for y := range 5 {
				for x := range 5 {
					distance := max(x-2, 2-x) + max(y-2, 2-y)
					b.Display.SetPixel(x, y, max(9-4*max(distance-radius, radius-distance), 0))
				}
			}
			b.Tone(110*(burst+4)*(radius+4)/4, 150)
		}
	}
	b.Display.Scroll("You won in " + strconv.Itoa(seconds/60) + " min!")
	b.Display.Show("99999:99999:09990:00900:09990")
	for !bothPressed(b) {
		b.Sleep(20)
	}
}

func load(b *microbit.Board, g *Game) {
	g.Seconds = max(b.Load("seconds"), 0)
	for row := range g.Rows {
		g.add(row, b.Load("row"+strconv.Itoa(row)))
	}
}

func save(b *microbit.Board, g *Game) {
	b.Save("seconds", g.Seconds)
	for row, number := range g.Rows {
		b.Save("row"+strconv.Itoa(row), number)
	}
}
