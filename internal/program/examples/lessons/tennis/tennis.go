// Radio tennis: for two boards, with a ball that flies from one to the other.
//
// A and B move your bat, and either one serves. Move it just as the ball
// lands, to smash the ball that way. The first to five points wins, but
// whoever leads gets a faster ball, and then a smaller bat.
package tennis

import (
	"fmt"

	"bitcade/microbit"
)

const (
	group   = 23 // each pair in a room needs its own
	winning = 5
	smashMs = 200 // how late a move must be
)

type game struct {
	*microbit.Board
	bat, swing, swungAt int // its left column, its last move, and when that was
	x, y, dx, speed     int // the ball, which is away while y is -1
	smash               int // 1 for a shot that flies faster
	points, lost, shots int
	said, heard         string
}

// Play answers each new message from the other board.
func Play(b *microbit.Board) {
	b.Radio.Join(group)
	b.Display.ShowText("?")
	g := &game{Board: b, bat: 1, y: -1}
	hello := fmt.Sprint("hello ", b.Random(100000, 999999))
	g.say(hello)
	for news := ""; ; g.wait(1) {
		if g.heard == news {
			continue
		}
		switch news = g.heard; {
		case news[0] == 'h': // a new match, in which the higher number serves
			g.points, g.lost = 0, 0
			g.moveBat(0)
			g.say(hello)
			if hello > news {
				g.serve()
			}
		case news[0] == 'b' && len(news) == 6:
			g.receive(news)
		case news[0] == 'm' && g.points < winning-1:
			g.points++
			b.StartMelody("c5:1 g")
			b.Display.ShowText(fmt.Sprint(g.points))
			g.wait(800)
			g.serve()
		case news[0] == 'm':
			b.StartMelody("c5:1 e g c6:2 g5:1 c6:4")
			b.Display.Scroll("WIN")
			g.say(hello)
		}
	}
}

// serve carries the ball on the bat until the player moves.
func (g *game) serve() {
	g.x, g.y, g.speed, g.smash = g.bat+g.reach(), 3, 0, 0
	g.draw()
	for before := g.swungAt; g.swungAt == before; {
		g.wait(1)
	}
	g.dx = g.swing
	g.hit()
}

// receive plays the ball that hit describes. The players face each other, so left and right change places.
func (g *game) receive(ball string) {
	g.x, g.y, g.dx = 4-digit(ball, 2)%5, 0, 1-digit(ball, 3)%3
	g.speed, g.smash = digit(ball, 4), digit(ball, 5)%2
	for g.y < 4 {
		g.fly(1)
	}
	if g.x < g.bat || g.x > g.bat+g.reach() {
		g.miss()
		return
	}
	g.speed, g.smash = min(g.speed+1, 9), 0
	if g.RunningTime()-g.swungAt < smashMs {
		g.dx, g.smash = g.swing, 1
	}
	g.hit()
}

func (g *game) miss() {
	g.StartMelody("e3:1 c:2")
	g.draw()
	g.wait(250)
	g.y, g.lost = -1, g.lost+1
	g.Display.Show(microbit.Sad)
	g.say(fmt.Sprint("m", g.shots))
	g.wait(800)
	if g.lost == winning {
		g.Display.StartScroll(fmt.Sprint(g.points, "-", winning))
		g.wait(3600)
	}
	g.moveBat(0)
}

func digit(message string, i int) int { return int(message[i]-'0') % 10 }

func (g *game) hit() {
	g.StartTone(440+40*g.speed+600*g.smash, 50)
	for g.y >= 0 {
		g.fly(-1)
	}
	g.draw()
	g.say(fmt.Sprintf("b%d%d%d%d%d", g.shots, g.x, g.dx+1, g.speed, g.smash))
}

// fly shows the ball for a moment, and moves it by a row.
func (g *game) fly(dy int) {
	g.draw()
	pace := min(max(g.speed+2*(g.points-g.lost), -4), 9)
	g.wait((340 - 26*pace) * (3 - g.smash) / 3)
	if g.x+g.dx < 0 || g.x+g.dx > 4 {
		g.dx = -g.dx
	}
	g.x, g.y = g.x+g.dx, g.y+dy
}

// say counts its messages, so that each differs from the one before.
func (g *game) say(message string) {
	g.said, g.shots = message, (g.shots+1)%10
	g.Radio.Send(message)
}

// wait minds the buttons and the radio. A message can be lost, so it says the last one again now and then.
func (g *game) wait(ms int) {
	for end := g.RunningTime() + ms; g.RunningTime() < end; g.Sleep(10) {
		if move := g.ButtonB.Presses() - g.ButtonA.Presses(); move != 0 {
			g.swing, g.swungAt = min(max(move, -1), 1), g.RunningTime()
			g.moveBat(move)
		}
		if message := g.Radio.Receive(); message != "" {
			g.heard = message
		}
		if g.Random(1, 30) == 1 {
			g.Radio.Send(g.said)
		}
	}
}

// reach is how far the bat goes beyond its left column.
func (g *game) reach() int {
	if g.points-g.lost >= 2 {
		return 0
	}
	return 1
}

func (g *game) moveBat(by int) {
	g.bat = min(max(g.bat+by, 0), 4-g.reach())
	g.draw()
}

func (g *game) draw() {
	g.Display.Clear()
	g.Display.SetPixel(g.bat, 4, 4)
	g.Display.SetPixel(g.bat+g.reach(), 4, 4)
	if g.y >= 0 {
		g.Display.SetPixel(g.x, g.y, 9)
	}
}
