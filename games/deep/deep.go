// Package deep is Star Clicker: A earns a point, and B buys generators, and then
// a star that costs all you have. Each star changes how the game is best played.
package deep

import (
	"strconv"

	"bitcade/microbit"
)

// Times in ms.
const (
	saveEvery     = 60000 // seldom, because flash memory wears out
	startOverHold = 3000
)

const leaning = 240 // milli-g, or about 14°

// StarPicture opens each announcement.
const StarPicture = "00900:99999:09990:09090:90009"

// Play runs the game.
func Play(b *microbit.Board) {
	g := &Game{}
	load(b, g)
	b.OnQuit(func() { save(b, g) })
	for {
		if g.Rows[Stars] == Win || earnStar(b, g) {
			announce(b, g)
			if g.Rows[Stars] < Win {
				continue
			}
			b.Display.Show("99999:99999:09990:00900:09990")
			for !bothPressed(b) {
				b.Sleep(20)
			}
		}
		startOver(b, g)
	}
}

// earnStar plays until a star is bought. It gives up if A and B are held.
func earnStar(b *microbit.Board, g *Game) bool {
	now := b.RunningTime()
	lastTick, lastSave, heldSince, stars := now, now, now, g.Rows[Stars]
	draw(b, g)
	for now-heldSince < startOverHold {
		b.Sleep(20)
		now = b.RunningTime()
		changed := obey(b, g)
		if g.Rows[Stars] > stars {
			return true
		}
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
	return false
}

// obey reports whether there was a press.
func obey(b *microbit.Board, g *Game) bool {
	changed := false
	g.Lean = 0
	if x := b.Accelerometer.X(); x > leaning {
		g.Lean = 1
	} else if x < -leaning {
		g.Lean = -1
	}
	for range b.ButtonA.Presses() {
		g.Click()
		changed = true
	}
	if b.Accelerometer.WasShaken() && g.Shake() {
		b.StartTone(1760, 200)
	}
	if b.ButtonB.Presses() > 0 {
		if row := g.Buy(); row > 0 {
			b.StartTone(220*(row+1), 60)
		}
		changed = true
	}
	return changed
}

func bothPressed(b *microbit.Board) bool {
	return b.ButtonA.IsPressed() && b.ButtonB.IsPressed()
}

// draw shows a number a row, units on the left, each digit as a brightness.
// The stars are nines, or threes during a nap, and the next one glows.
func draw(b *microbit.Board, g *Game) {
	for row, number := range g.Rows {
		if row == Stars {
			star := 9
			if g.Napping() {
				star = 3
			}
			number = g.Glow()
			for range g.Rows[Stars] {
				number = number*10 + star
			}
		}
		for x := range 5 {
			b.Display.SetPixel(x, row, number%10)
			number /= 10
		}
	}
}

// announce shows a new star, with a longer fanfare for each, and names its power.
func announce(b *microbit.Board, g *Game) {
	draw(b, g)
	save(b, g)
	b.Sleep(700)
	b.Display.Show(StarPicture)
	for note := range 3 * g.Rows[Stars] {
		b.Tone(131*(note+4), 150)
	}
	b.Sleep(500)
	b.Display.Scroll([Win + 1]string{
		Drum: "DRUM A", Shake: "SHAKE", Tilt: "TILT", Nap: "NAP",
		Win: "You won in " + strconv.Itoa(g.Seconds/60) + " min!",
	}[g.Rows[Stars]])
}

func startOver(b *microbit.Board, g *Game) {
	g.Begin(0)
	g.Seconds = 0
	draw(b, g)
	for b.ButtonA.IsPressed() || b.ButtonB.IsPressed() {
		b.Sleep(20)
	}
	b.ButtonA.Presses() // they are no part of the new game
}

func load(b *microbit.Board, g *Game) {
	g.Seconds = max(b.Load("seconds"), 0)
	for row := range g.Rows {
		g.add(row, b.Load("row"+strconv.Itoa(row)))
	}
	g.Rows[Stars] = min(g.Rows[Stars], Win)
}

func save(b *microbit.Board, g *Game) {
	b.Save("seconds", g.Seconds)
	for row, number := range g.Rows {
		b.Save("row"+strconv.Itoa(row), number)
	}
}
