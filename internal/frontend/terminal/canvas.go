package terminal

import (
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/support/plaintext"
)

// A canvas is a grid of cells. What falls outside it is cut off.
type canvas struct {
	cells   *lipgloss.Canvas
	targets []target
	cursor  *image.Point
}

func newCanvas(width, height int) *canvas {
	return &canvas{cells: lipgloss.NewCanvas(max(width, 0), max(height, 0))}
}

// put sets one cell. With no background of its own it keeps the one that is there.
func (c *canvas) put(x, y int, style uv.Style, glyph string, width int) {
	under := c.cells.CellAt(x, y)
	if under == nil || x+width > c.cells.Width() {
		return
	}
	if style.Bg == nil {
		style.Bg = under.Style.Bg
	}
	c.cells.SetCell(x, y, &uv.Cell{Content: glyph, Style: style, Width: width})
}

// text writes on one row and returns the next column. Every word on the screen
// passes through here, so none can hold an escape code.
func (c *canvas) text(x, y int, style uv.Style, text string) int {
	for text = plaintext.Printable(text); text != ""; {
		glyph, width := ansi.FirstGraphemeCluster(text, ansi.WcWidth)
		if width > 0 {
			c.put(x, y, style, glyph, width)
		}
		x, text = x+width, text[len(glyph):]
	}
	return x
}

func (c *canvas) fill(area image.Rectangle, style uv.Style, glyph string) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c.put(x, y, style, glyph, 1)
		}
	}
}

func (c *canvas) box(area image.Rectangle, style uv.Style, border lipgloss.Border) {
	inner := area.Dx() - 2
	c.text(area.Min.X, area.Min.Y, style, border.TopLeft+strings.Repeat(border.Top, inner)+border.TopRight)
	for y := area.Min.Y + 1; y < area.Max.Y-1; y++ {
		c.put(area.Min.X, y, style, border.Left, 1)
		c.put(area.Max.X-1, y, style, border.Right, 1)
	}
	c.text(area.Min.X, area.Max.Y-1, style, border.BottomLeft+strings.Repeat(border.Bottom, inner)+border.BottomRight)
}

// lines writes as many lines as fit, from the top left of an area.
func (c *canvas) lines(area image.Rectangle, lines []line) {
	for y, l := range lines[:min(len(lines), max(area.Dy(), 0))] {
		x := area.Min.X
		for _, s := range l {
			x = c.text(x, area.Min.Y+y, s.style, s.text)
		}
	}
}

func (c *canvas) centredLines(area image.Rectangle, lines []line) {
	for y, l := range lines {
		c.lines(image.Rect(area.Min.X+max(area.Dx()-l.width(), 0)/2, area.Min.Y+y, area.Max.X, area.Min.Y+y+1), []line{l})
	}
}

func (c *canvas) onClick(area image.Rectangle, do func()) {
	c.targets = append(c.targets, target{area, do})
}

// centred places the canvas, its cursor and its targets in the middle of a screen.
func (c *canvas) centred(width, height int) (content string, cursor *tea.Cursor, targets []target) {
	origin := image.Pt(max(width-c.cells.Width(), 0)/2, max(height-c.cells.Height(), 0)/2)
	margin := strings.Repeat(" ", origin.X)
	content = strings.Repeat("\n", origin.Y) + margin + strings.ReplaceAll(c.cells.Render(), "\n", "\n"+margin)
	if c.cursor != nil {
		cursor = tea.NewCursor(origin.X+c.cursor.X, origin.Y+c.cursor.Y)
	}
	for _, t := range c.targets {
		targets = append(targets, target{t.area.Add(origin), t.do})
	}
	return content, cursor, targets
}

func rect(x, y, width, height int) image.Rectangle {
	return image.Rect(x, y, x+max(width, 0), y+max(height, 0))
}
