package terminal

import (
	"image"
	"strings"

	"charm.land/lipgloss/v2"

	"bitcade/sim"
)

// outlineBoard draws the board in lines, which need no colour.
func (t *theme) outlineBoard(c *canvas, at image.Point, s scale, l look) {
	board := image.Rectangle{Max: s.boardSize()}.Add(at)
	c.box(board, t.plain, lipgloss.RoundedBorder())
	c.text(at.X+2, at.Y+1, t.title, strings.Repeat("◤ ", 3))

	logo, style := "( •  • )", t.warning
	if l.pressed&sim.Logo != 0 {
		logo, style = "(█•██•█)", t.badge
	}
	c.text(at.X+s.button(sim.Logo).Min.X, at.Y+1, style, logo)

	t.outlineButton(c, s.button(sim.A).Add(at), "A", l.pressed&sim.A != 0)
	t.outlineButton(c, s.button(sim.B).Add(at), "B", l.pressed&sim.B != 0)

	edge := board.Max.Y - 1
	c.text(at.X+1, edge, t.warning, strings.Repeat("╨", board.Dx()-2))
	for _, pin := range s.pins() {
		c.text(at.X+pin.x, edge, t.warning, strings.Repeat("█", pin.width))
		c.text(at.X+pin.nameX(), edge-1, t.warning, pin.name)
		if l.pressed&ringAt(pin.name) != 0 {
			c.text(at.X+pin.nameX()-1, edge-1, t.title, "█"+pin.name+"█")
		}
	}
}

func (t *theme) outlineButton(c *canvas, area image.Rectangle, name string, down bool) {
	// An odd width and height put the letter in the middle.
	area.Max = area.Max.Sub(image.Pt(1, 1-area.Dy()%2))
	if name == "B" {
		area = area.Add(image.Pt(1, 0))
	}
	style, border := t.strong, lipgloss.RoundedBorder()
	if down {
		style, border = t.title, lipgloss.ThickBorder()
		c.fill(area.Inset(1), style, "█")
	}
	c.box(area, style, border)
	c.text(area.Min.X+area.Dx()/2, area.Min.Y+area.Dy()/2, style, name)
}
