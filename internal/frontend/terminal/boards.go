package terminal

import (
	"fmt"
	"image"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"bitcade/sim"
)

const (
	sendingShown = 300 * time.Millisecond
	boardGap     = 3 // columns, with room to wobble in
)

// several reports whether there is more than one board.
func (g *Game) several() bool { return len(g.Boards()) > 1 }

// nextBoard is the one after the chosen one. A second player has its buttons, on the arrow keys.
func (g *Game) nextBoard() int { return g.Chosen()%len(g.Boards()) + 1 }

// boardOf says which board a key or the mouse works.
func (a *app) boardOf(finger rune) int {
	if slices.Contains([]rune{tea.KeyLeft, tea.KeyRight, tea.KeyUp, tea.KeyDown}, finger) {
		return a.game.nextBoard()
	}
	return a.game.Chosen()
}

func (a *app) chooseBoard(board int) {
	if board != a.game.Chosen() {
		a.liftAll()
		a.game.Choose(board)
		a.scrolledBack = 0
	}
}

// sending reports whether a board has just sent a packet.
func (g *Game) sending(board int) bool {
	for _, logged := range slices.Backward(g.Packets().Latest) {
		if g.Now()-logged.At >= sendingShown {
			break
		} else if logged.From == board {
			return true
		}
	}
	return false
}

// othersLook changes whenever any of several boards would be drawn differently.
func (g *Game) othersLook() string {
	var all []byte
	for i := range g.Boards() {
		l := g.lookOf(i + 1)
		for _, row := range l.frame {
			all = append(all, row[:]...)
		}
		all = fmt.Append(all, l.pressed, l.wobble, l.news, g.sending(i+1), ";")
	}
	return string(all)
}

// A grid is how several boards are set out, each under a line with its name.
type grid struct {
	scale         scale
	columns, rows int
}

func (g grid) cell() image.Point { return g.scale.boardSize().Add(image.Pt(boardGap, 1)) }

// gridFor finds the largest boards that all fit, or else as many of the smallest as do.
func gridFor(boards int, room image.Point) grid {
	for s := largest; ; s-- {
		g := grid{scale: s}
		across, down := max(room.X/g.cell().X, 1), max(room.Y/g.cell().Y, 1)
		if g.rows = (boards + across - 1) / across; g.rows <= down && g.cell().X <= room.X && g.cell().Y <= room.Y {
			g.columns = (boards + g.rows - 1) / g.rows
			return g
		} else if s == tiny {
			return grid{s, min(across, boards), min(down, g.rows)}
		}
	}
}

// drawBoards has the boards side by side. Below them are the chosen one's news and the radio's log.
func (a *app) drawBoards(footer []line) *canvas {
	const leastRows, troubleRows, mostRows, widest = 3, 8, 12, 120
	g, rows := a.game, leastRows
	if a.needsRoom() {
		rows = troubleRows
	}
	where := gridFor(len(g.Boards()), image.Pt(a.width, a.height-len(footer)-rows))
	size := image.Pt(where.columns*where.cell().X, where.rows*where.cell().Y)
	width := max(size.X, min(a.width, widest))
	below := rect(0, size.Y, width, min(a.height-len(footer)-size.Y, mostRows))
	c := newCanvas(width, below.Max.Y+len(footer))

	shown := where.columns * where.rows
	first := (g.Chosen() - 1) / shown * shown
	for i := range min(shown, len(g.Boards())-first) {
		at := image.Pt((width-size.X+boardGap)/2+i%where.columns*where.cell().X, i/where.columns*where.cell().Y)
		a.drawOneOfSeveral(c, first+i+1, at, where.scale)
	}
	a.drawNews(c, below)
	return c
}

func (a *app) drawOneOfSeveral(c *canvas, board int, at image.Point, s scale) {
	t, g, size := a.theme, a.game, s.boardSize()
	number, name := span{t.key, fmt.Sprint(" ", board, " ")}, t.muted
	if board == g.Chosen() {
		number, name = span{t.badge, fmt.Sprint("[", board, "]")}, t.strong
	}
	title, waves := " "+g.Boards()[board-1].About.Title, span{style: t.good}
	if g.StateOf(board).Error != nil {
		title, name = " error in"+title, t.bad
	}
	if g.sending(board) {
		waves.text = " )))"
	}
	c.lines(rect(at.X, at.Y, size.X, 1), []line{{number, cut(name, title, size.X-len(number.text+waves.text)), waves}})

	l, corner := g.lookOf(board), at.Add(image.Pt(0, 1))
	t.drawBoard(c, corner.Add(image.Pt(l.wobble, 0)), s, l, g.digits)
	a.takeClicks(c, corner, s, board)
	c.onClick(rect(at.X, at.Y, size.X, size.Y+1), func() { a.chooseBoard(board) })
}

func (a *app) drawNews(c *canvas, area image.Rectangle) {
	t, g := a.theme, a.game
	left := rect(area.Min.X, area.Min.Y, area.Dx()*2/5, area.Dy())
	if a.needsRoom() {
		left.Max.X = area.Min.X + area.Dx()*2/3
	}
	right := rect(left.Max.X+gutter, area.Min.Y, area.Dx()-left.Dx()-gutter, area.Dy())
	c.lines(right, a.radioPane(right.Dx(), right.Dy()))

	lines := slices.Concat(a.trouble(left.Dx()), a.texts(left.Dx()))
	if g.State().Readout != nil {
		lines = append(lines, a.readings(g.State().Readout.Rows(), 1, left.Dx())...)
	}
	if left.Dy() > len(lines)+len(a.notices(left.Dx()))+2 { // the radio's are in its log too
		lines = append(lines, a.notices(left.Dx())...)
	}
	if len(lines) > 0 || !g.Target.HasSerial() {
		lines = slices.Insert(lines, 0, rule(t.muted, fmt.Sprint("Board ", g.Chosen()), "", left.Dx()))
	}
	if c.lines(left, lines); g.Target.HasSerial() {
		a.drawSerial(c, rect(left.Min.X, left.Min.Y+len(lines), left.Dx(), left.Dy()-len(lines)))
	}
}

// radioPane has as many of the latest packets as fit whole. One that no board got stands out.
func (a *app) radioPane(width, rows int) (lines []line) {
	t := a.theme
	for _, logged := range slices.Backward(a.game.Packets().Latest) {
		style := t.plain
		if logged.Fates.AllMissed() {
			style = t.warning
		}
		wrapped := wrap(style, logged.String(), width)
		if len(lines) > 0 && len(lines)+len(wrapped) >= rows {
			break
		}
		lines = append(wrapped, lines...)
	}
	return slices.Insert(lines, 0, rule(t.muted, "Radio", fmt.Sprint(a.game.Packets().Count, " sent"), width))
}

func (a *app) playersKeys() []hint {
	g := a.game
	return []hint{
		{"A B Space S", fmt.Sprint("board ", g.Chosen())},
		{"← → ↓ ↑", fmt.Sprint("board ", g.nextBoard())},
		{"V", fmt.Sprintf("next of %d", len(g.Boards()))},
		{"IJKL", "tilt"},
	}
}

// takeClicks lets the mouse press a board's buttons and rings.
func (a *app) takeClicks(c *canvas, at image.Point, s scale, board int) {
	if s <= bare {
		return
	}
	for _, button := range []sim.Button{sim.A, sim.B, sim.Logo} {
		c.onClick(s.button(button).Add(at), func() { a.pressOn(board, mouseFinger, button) })
	}
	for _, pin := range s.pins() {
		c.onClick(rect(pin.x, s.boardSize().Y-footRows, pin.width, footRows).Add(at), func() { a.pressOn(board, mouseFinger, ringAt(pin.name)) })
	}
}
