package terminal

import "fmt"

func (a *app) drawHelp() *canvas {
	t, width := a.theme, min(a.width, footerWidth)
	var keys []line
	for _, h := range a.allKeys() {
		keys = append(keys, line{{t.key, fmt.Sprintf("%-14s", h.key)}, {t.plain, h.does}})
	}
	title := []line{{{t.title, a.game.About.Title}, {t.muted, "   paused; any key goes back"}}}
	lines := stack([][]line{title, a.rules(t.plain, width), keys})
	if len(lines) > a.height {
		lines = stack([][]line{a.bullets(a.game.found(), t.plain, width), keys})
	}
	if len(lines) > a.height {
		lines = keys
	}
	c := newCanvas(width, min(len(lines), a.height))
	c.lines(c.cells.Bounds(), lines)
	return c
}

func (a *app) allKeys() []hint {
	keys := []hint{
		{"A or ←", "button A; or click it"},
		{"B or →", "button B"},
		{"Space or ↓", "A and B together"},
		{"S or ↑", "shake"},
		{"I J K L", "tilt away, left, towards you, right"},
		{"O", "lay the board flat"},
	}
	if a.game.several() {
		keys = append([]hint{
			{"A B Space S", "the chosen board's A, B, A+B and shake"},
			{"← → ↓ ↑", "the same for the board after it"},
			{"V", "choose the next board; or click one"},
		}, keys[4:]...)
	}
	if a.game.Target.HasLogo() {
		keys = append(keys, hint{"T", "touch the logo"})
	}
	if a.game.Target.Board != 0 {
		keys = append(keys, hint{"0 to 9, - +", "touch a ring or work a part; turn a dial"}, hint{"< >  C", "turn the board; calibrate the compass"})
	}
	if a.game.Target.HasSerial() {
		keys = append(keys, hint{"Tab", "type to the serial port, until Esc"}, hint{"PgUp PgDn", "scroll the serial pane"})
	}
	keys = append(keys, hint{"N", "show each LED's level as a number"}, hint{"P", "pause"}, hint{"[ ]", "a second back, or on"})
	if a.game.NoLines() == nil {
		keys = append(keys, hint{"D", "show the code and its variables"}, hint{". / ,", "next line, over a call, back a line"})
	} else {
		keys = append(keys, hint{".", "next picture"})
	}
	keys = append(keys, hint{"R", "restart"})
	if a.menu != nil {
		keys = append(keys, hint{"Esc or M", "back to the menu"})
	}
	return append(keys, hint{"Q or Ctrl-C", "quit"})
}
