package terminal

import (
	"fmt"
	"image"
	"slices"
)

// footerWidth keeps the lines under the board short enough to read.
const footerWidth = 80

func (a *app) drawGame() *canvas {
	g, l := a.game, a.game.look()
	footer := a.footer(l, min(a.width, footerWidth))
	forParts := a.partRowsNeeded(min(a.width, footerWidth))
	footer = append(make([]line, forParts), footer...)
	var c *canvas
	if g.several() && !a.typing && !g.code && a.height-len(footer) >= (grid{scale: tiny}).cell().Y {
		c = a.drawBoards(footer)
	} else {
		where := arrange(image.Pt(a.width, a.height-len(footer)), a.panelNeed())
		c = newCanvas(max(where.size.X, min(a.width, footerWidth)), where.size.Y+len(footer))
		a.theme.drawBoard(c, where.board.Min.Add(image.Pt(l.wobble, 0)), where.scale, l, g.digits)
		a.takeClicks(c, where.board.Min, where.scale, g.Chosen())
		a.drawPanel(c, where)
	}
	below := rect(0, c.cells.Height()-len(footer), c.cells.Width(), len(footer))
	c.fill(below, a.theme.plain, " ")
	c.centredLines(below, footer)
	a.drawParts(c, rect(0, below.Min.Y, below.Dx(), forParts))
	return c
}

// needsRoom reports whether the panel matters more than the board just now.
func (a *app) needsRoom() bool {
	return a.typing || a.game.code || a.game.problem != nil || a.game.Error() != nil
}

func (a *app) panelNeed() panelNeed {
	switch {
	case a.needsRoom():
		return panelNeed{widePanel, serialPanel, tallestBody}
	case a.game.Target.HasSerial():
		return panelNeed{narrowPanel, serialPanel, tallestBody}
	}
	return panelNeed{narrowPanel, gamePanel, 12}
}

// footer is the status, how to play and the keys, or as much as leaves room for the LEDs.
func (a *app) footer(l look, width int) []line {
	t := a.theme
	status := []line{nil}
	if items := a.status(l); len(items) > 0 {
		status = flow(items, width)[:1]
	}
	howTo, keys := wrap(t.plain, a.howTo(), width), append(t.hints(a.boardKeys(), width), t.hints(a.otherKeys(), width)...)
	if a.game.several() && a.howTo() == "" { // with that row, twelve boards fit in 80×24
		howTo = nil
	}
	if a.game.code && !a.typing && a.game.NoLines() == nil {
		howTo = t.hints([]hint{{".", "next line"}, {"/", "over a call"}, {",", "back a line"}}, width)
	}
	few := t.hints([]hint{{"?", "help"}, {"Q", "quit"}}, width)
	if a.typing {
		few = t.hints([]hint{{"Esc", "leave"}}, width)
	}
	for _, footer := range [][]line{slices.Concat(status, howTo, keys), slices.Concat(status, keys), slices.Concat(status, few), few} {
		if a.height-len(footer) >= max(tiny.boardSize().Y, a.height/2) {
			return footer
		}
	}
	return nil
}

func (a *app) status(l look) []line {
	t, g := a.theme, a.game
	var items []line
	add := func(when bool, s span) {
		if when {
			items = append(items, line{s})
		}
	}
	add(g.Paused(), span{t.badge, " PAUSED: P plays on "})
	add(g.Paused(), span{t.muted, g.clock()})
	add(g.remark != "", span{t.warning, g.remark})
	add(l.cause != "", span{t.good, l.cause})
	add(l.tone != 0, span{t.title, fmt.Sprintf("♪ %d Hz", l.tone)})
	add(l.shaking, span{t.title, "Shake!"})
	lean := g.tilt().input()
	add(g.tilt() != tilt{}, span{t.title, fmt.Sprintf("Tilt x %d, y %d (O levels)", lean.X, lean.Y)})
	add(g.heading() != 0, span{t.title, fmt.Sprintf("Heading %d°", g.heading())})
	add(g.State().Finished && g.remark == "", span{t.muted, "The program has ended"})
	add(l.slowPercent != 0, span{t.warning, fmt.Sprintf("Running at %d%% speed", l.slowPercent)})
	return items
}

func (a *app) howTo() string {
	switch g := a.game; {
	case a.typing:
		return "Your keys now go to the board's serial port."
	case g.About.HowTo != "":
		return g.About.HowTo
	case g.watched && !g.several():
		return "Save " + g.program().Name + " and it starts again here."
	}
	return ""
}

func (a *app) boardKeys() []hint {
	if a.typing {
		return []hint{{"Ctrl-C", "stop the program and get >>>"}, {"Ctrl-D", "run it again"}}
	}
	hints := []hint{{"A ←", "button A"}, {"B →", "button B"}, {"Space ↓", "A+B"}, {"S ↑", "shake"}, {"IJKL", "tilt"}}
	if a.game.several() {
		hints = a.playersKeys()
	}
	if a.game.Target.HasLogo() {
		hints = append(hints, hint{"T", "logo"})
	}
	if a.game.Target.Board != 0 && a.game.State().Bench.FeelsForTouch() {
		hints = append(hints, hint{"0 1 2", "rings"})
	}
	return hints
}

func (a *app) otherKeys() []hint {
	if a.typing {
		return []hint{{"Esc", "back to the buttons"}, {"PgUp PgDn", "scroll"}}
	}
	var hints []hint
	if a.game.Target.HasSerial() {
		hints = append(hints, hint{"Tab", "serial"})
	}
	if a.game.NoLines() == nil {
		hints = append(hints, hint{"D", "code"})
	}
	hints = append(hints, hint{"P", "pause"}, hint{"[ ]", "rewind"}, hint{"R", "restart"}, hint{"?", "help"})
	if a.menu != nil {
		hints = append(hints, hint{"Esc", "menu"})
	}
	return append(hints, hint{"Q", "quit"})
}
