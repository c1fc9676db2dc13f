package terminal

import (
	"fmt"
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/play/live"
	"bitcade/sim"
)

// serialKeys is what a VT100 sends, which is what MicroPython's line editor reads.
var serialKeys = map[rune]string{
	tea.KeyEnter: "\r", tea.KeyKpEnter: "\r", tea.KeyTab: "\t", tea.KeyBackspace: "\x7f", tea.KeyDelete: "\x1b[3~",
	tea.KeyUp: "\x1b[A", tea.KeyDown: "\x1b[B", tea.KeyRight: "\x1b[C", tea.KeyLeft: "\x1b[D",
	tea.KeyHome: "\x1b[H", tea.KeyEnd: "\x1b[F",
}

var pastedLineEnds = strings.NewReplacer("\r\n", "\r", "\n", "\r")

func (a *app) startTyping() {
	if a.game.Target.HasSerial() {
		a.liftAll()
		a.typing = true
		a.game.Resume()
	}
}

func (a *app) serialKey(key tea.Key) tea.Cmd {
	code := keyCode(key)
	switch {
	case key.Text != "":
		a.send(key.Text)
	case code == tea.KeyEscape:
		a.typing, a.scrolledBack = false, 0
	case key.Mod.Contains(tea.ModAlt): // Esc with a key close behind it arrives as Alt and that key
		a.typing, a.scrolledBack = false, 0
		return a.keyDown(key)
	case code == tea.KeyPgUp || code == tea.KeyPgDown:
		a.scroll(code)
	case key.Mod.Contains(tea.ModCtrl) && code >= 'a' && code <= 'z':
		a.send(string(code - 'a' + 1))
	default:
		a.send(serialKeys[code])
	}
	return nil
}

func (a *app) paste(text string) {
	if a.typing {
		a.send(pastedLineEnds.Replace(text))
	}
}

func (a *app) send(text string) {
	if text != "" {
		a.scrolledBack = 0
		a.game.Send(sim.Input{Kind: sim.Type, Text: text})
	}
}

// scroll moves by half a screen. Drawing stops it at the oldest line.
func (a *app) scroll(code rune) {
	rows := max(min(a.height, tallestBody)/2, 1)
	if code == tea.KeyPgDown {
		rows = -rows
	}
	a.scrolledBack = max(a.scrolledBack+rows, 0)
}

func (a *app) drawSerial(c *canvas, area image.Rectangle) {
	if area.Dy() < 2 || area.Dx() < 2 {
		return
	}
	t, height := a.theme, area.Dy()-1
	rows, cursor := consoleRows(&a.game.State().Serial, area.Dx(), height+a.scrolledBack)
	a.scrolledBack = min(a.scrolledBack, max(len(rows)-height, 0))
	first := max(len(rows)-height-a.scrolledBack, 0)
	for y, row := range rows[first:min(first+height, len(rows))] {
		c.text(area.Min.X, area.Min.Y+1+y, t.plain, row)
	}

	style, hint := t.muted, "Tab to type"
	if a.typing {
		style, hint = t.title, "Esc to leave"
		if cursor.Y -= first; cursor.Y >= 0 && cursor.Y < height {
			c.cursor = new(cursor.Add(area.Min).Add(image.Pt(0, 1)))
		}
	}
	title := "Serial"
	if a.game.several() {
		title = fmt.Sprint("Serial ", a.game.Chosen())
	}
	if a.scrolledBack > 0 {
		hint = "PgDn for more"
	}
	c.lines(area, []line{rule(style, title, hint, area.Dx())})
	c.onClick(area, a.startTyping)
}

// consoleRows breaks the last lines into rows of a width, and finds the cursor among them.
func consoleRows(console *live.Console, width, lines int) (rows []string, cursor image.Point) {
	tail := console.Tail(lines)
	last := len(tail) - 1
	for _, line := range tail[:last] {
		rows = append(rows, breakLine(strings.TrimRight(line, " "), width)...) // MakeCode pads its lines
	}
	// The added space is the cursor's own cell, which may start a new row.
	before := breakLine(string([]rune(tail[last])[:console.Column()])+" ", width)
	cursor = image.Pt(ansi.StringWidth(before[len(before)-1])-1, len(rows)+len(before)-1)
	return append(rows, breakLine(tail[last]+" ", width)...), cursor
}

func breakLine(line string, width int) []string {
	return strings.Split(ansi.Hardwrap(line, width, true), "\n")
}
