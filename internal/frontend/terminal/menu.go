package terminal

import (
	"fmt"
	"image"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/play"
	"bitcade/internal/play/saves"
	"bitcade/internal/program"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/support/font"
)

const (
	previewScale scale = 1

	cardWidth, cardHeight = 26, 16
	bannerRows            = 3
)

// A menu is the list of games, and the one that Enter would start.
type menu struct {
	games   []catalogue.Game
	cards   int // the games after these are there for their saves, and get a line each
	chosen  int
	problem error
}

func newMenu() *menu {
	m := &menu{}
	for _, game := range catalogue.Menu() {
		if !game.IsFormer {
			m.cards++
		} else if !saves.Exists(game.Save) {
			continue
		}
		m.games = append(m.games, game)
	}
	return m
}

func (a *app) menuKey(code rune) {
	m, count := a.menu, len(a.menu.games)
	switch code {
	case tea.KeyLeft, tea.KeyUp, 'a', 'k':
		m.chosen = (m.chosen + count - 1) % count
	case tea.KeyRight, tea.KeyDown, tea.KeyTab, 'b', 'j':
		m.chosen = (m.chosen + 1) % count
	case tea.KeyEnter, tea.KeyKpEnter, tea.KeySpace:
		a.choose(m.chosen)
	default:
		if i := int(code - '1'); i >= 0 && i < count {
			a.choose(i)
		}
	}
}

func (a *app) choose(i int) {
	p, err := program.Open(a.menu.games[i].Name)
	if err == nil {
		a.game, err = Start([]*program.Program{p}, play.Options{Clock: a.now}, false)
	}
	a.menu.chosen, a.menu.problem = i, err
}

func (a *app) drawMenu() *canvas {
	t, m := a.theme, a.menu
	width := min(a.width, m.cards*cardWidth)
	footer := t.hints([]hint{{"← →", "choose"}, {"Enter", "play"}, {"Q", "quit"}}, width)
	if m.problem != nil {
		footer = append(wrap(t.bad, m.problem.Error(), width), footer...)
	}
	top := bannerRows + 2
	height := top + cardHeight + len(m.games) - m.cards + 1 + len(footer)
	if width < m.cards*cardWidth || a.height < height {
		return a.drawList(width, footer)
	}
	c := newCanvas(width, height)
	drawBanner(c, width)
	c.centredLines(rect(0, bannerRows, width, 1), []line{{{t.muted, "three games for the BBC micro:bit"}}})
	for i := range m.games {
		card := rect(i*cardWidth, top, cardWidth, cardHeight)
		if i < m.cards {
			a.drawCard(c, card, i)
		} else {
			card = rect(0, top+cardHeight+i-m.cards, width, 1)
			c.centredLines(card, []line{a.menuItem(i)})
		}
		c.onClick(card, func() { a.choose(i) })
	}
	c.centredLines(rect(0, height-len(footer), width, len(footer)), footer)
	return c
}

// drawBanner writes the name in the board's own font.
func drawBanner(c *canvas, width int) {
	var columns []font.Column
	for i, letter := range []byte("bitcade") {
		columns = append(append(columns, font.Trimmed(letter, i == 0)...), 0)
	}
	p := newPicture(image.Pt(len(columns), bannerRows))
	p.solid = true
	for x, column := range columns {
		for y := range font.Height {
			if column.Lit(y) {
				p.fill(rect(x, y, 1, 1), ansi.BrightRed)
			}
		}
	}
	p.draw(c, image.Pt((width-len(columns))/2, 0))
}

func (a *app) drawCard(c *canvas, card image.Rectangle, i int) {
	t, game := a.theme, a.menu.games[i]
	name := line{{t.muted, fmt.Sprint(i+1, " ")}, {t.strong, game.Title}}
	if i == a.menu.chosen {
		c.box(card, t.title, lipgloss.ThickBorder())
		name[1].style = t.title
	} else {
		c.box(card, t.muted, lipgloss.RoundedBorder())
	}

	margin := image.Pt(2, 1)
	size := previewScale.matrixSize().Add(margin.Mul(2))
	at := card.Min.Add(image.Pt((cardWidth-size.X)/2, 1))
	if t.painted {
		p := newPicture(size)
		p.fillRounded(image.Rect(0, 1, p.size.X, p.size.Y-1), t.paint.board)
		t.paintLEDs(p, margin, previewScale, game.Preview)
		p.draw(c, at)
	}
	t.drawLEDs(c, at.Add(margin), previewScale, game.Preview, false)

	words := append([]line{name}, wrap(t.plain, game.Tagline, cardWidth-4)...)
	c.centredLines(rect(card.Min.X, at.Y+size.Y, cardWidth, len(words)), words)
}

// drawList is the menu for a small terminal.
func (a *app) drawList(width int, footer []line) *canvas {
	t := a.theme
	var list []line
	for i := range a.menu.games {
		list = append(list, a.menuItem(i))
	}
	lines, first := stack([][]line{{{{t.bad, "bitcade"}}}, list, footer}), 2
	if len(lines) > a.height {
		lines, first = list, 0
	}
	c := newCanvas(min(width, 2*cardWidth), min(len(lines), a.height))
	c.lines(c.cells.Bounds(), lines)
	for i := range list {
		c.onClick(rect(0, first+i, width, 1), func() { a.choose(i) })
	}
	return c
}

func (a *app) menuItem(i int) line {
	style, mark := a.theme.plain, "  "
	if i == a.menu.chosen {
		style, mark = a.theme.title, "> "
	}
	item := line{{style, fmt.Sprint(mark, i+1, " ", a.menu.games[i].Title)}}
	if i >= a.menu.cards {
		item = append(item, span{a.theme.muted, ", your saved game"})
	}
	return item
}
