package terminal

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"

	uv "github.com/charmbracelet/ultraviolet"

	"bitcade/internal/play/parts"
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

const (
	partRows    = 2
	mostLamps   = 32 // of one part
	dialStep    = (hardware.FullLevel + 1) / 16
	headingStep = 15 // degrees
)

var rings = [...]sim.Button{sim.Pin0, sim.Pin1, sim.Pin2}

// digitKey works the part that has the key, or else touches the ring.
func (a *app) digitKey(key rune) {
	all := a.game.State().Parts(nil)
	if i := slices.IndexFunc(all, func(p parts.Part) bool { return p.Key == string(key) }); i >= 0 {
		a.work(key, all[i])
	} else if ring := int(key - '0'); ring < len(rings) {
		a.press(key, rings[ring])
	}
}

// work presses a button, or chooses a dial for the keys that turn one.
func (a *app) work(finger rune, part parts.Part) {
	switch press := a.game.State().Bench.Press(part.Pin); {
	case part.Control == parts.Turned:
		a.game.dialPin = part.Pin
	case part.Control != parts.Pressed || !a.takesInput():
	case a.keyboard.reportsUps || finger == mouseFinger:
		a.keyboard.hold(finger, press)
		a.game.Send(press)
	default:
		a.game.Tap(press)
	}
}

// dial is the one that was last chosen, or else the first.
func (g *Game) dial() (dial parts.Part, found bool) {
	for _, part := range g.State().Parts(nil) {
		if part.Control == parts.Turned && (!found || part.Pin == g.dialPin) {
			dial, found = part, true
		}
	}
	return dial, found
}

// turnKeys go by the character that is typed, and may be held.
var turnKeys = map[string]func(*Game){
	"-": func(g *Game) { g.turnDial(-dialStep) },
	"+": func(g *Game) { g.turnDial(dialStep) },
	"=": func(g *Game) { g.turnDial(dialStep) },
	"<": func(g *Game) { g.turnBoard(-headingStep) },
	">": func(g *Game) { g.turnBoard(headingStep) },
}

func (g *Game) turnDial(by int) {
	if dial, found := g.dial(); found {
		g.Send(parts.Turn(dial.Pin, (dial.Level+1)/dialStep*dialStep+by))
	}
}

func (g *Game) heading() int { return g.State().Senses[sim.Heading].Value }

func (g *Game) turnBoard(by int) {
	if g.Target.Board != 0 {
		g.Send(sim.Input{Kind: sim.Heading, Value: (g.heading() + by + 360) % 360})
	}
}

// drawParts sets the parts out in the middle of an area, and lets each be clicked.
func (a *app) drawParts(c *canvas, area image.Rectangle) {
	all, items := a.partItems(area.Dx())
	rows := flow(items, area.Dx())
	c.centredLines(area, rows[:min(len(rows), area.Dy())])
	x, y := 0, 0
	for i, item := range items {
		if x >= rows[y].width() {
			x, y = 0, y+1
		}
		left := area.Min.X + max(area.Dx()-rows[y].width(), 0)/2 + x
		c.onClick(rect(left, area.Min.Y+y, item.width(), 1).Intersect(area), func() { a.work(mouseFinger, all[i]) })
		x += item.width() + len(gap)
	}
}

// partRowsNeeded is how many lines the parts take. Past two they take only what a tall screen can spare.
func (a *app) partRowsNeeded(width int) int {
	const leastHeight, usualHeight = 12, 24
	if a.height < leastHeight {
		return 0
	}
	_, items := a.partItems(width)
	return min(len(flow(items, width)), partRows+max(a.height-usualHeight, 0)/2)
}

func (a *app) partItems(width int) (all []parts.Part, items []line) {
	const wordsWidth, besideLamps = 4, 22 // the words are padded, so that their neighbours keep still
	t, all := a.theme, a.game.State().Parts(nil)
	dial, _ := a.game.dial()
	for _, part := range all {
		item := line{{t.muted, part.Label() + " "}}
		for i := range min(part.Lights.Len(), mostLamps, max(width-besideLamps, 1)) {
			item = append(item, t.lamp(part.Glyph, part.Lights.At(i)))
		}
		if part.Lights.Len() == 0 {
			item = append(item, span{t.title, part.Glyph})
		}
		name := part.Name
		if part.Lights.Len() > 1 {
			name = ""
		}
		item = append(item, span{t.plain, " " + name}, span{t.strong, fmt.Sprintf(" %-*s", wordsWidth, part.Words)})
		switch {
		case part.Control == parts.Turned && part.Pin == dial.Pin:
			item = append(item, span{t.muted, " [- +]"})
		case part.Key != "":
			item = append(item, span{t.muted, " [" + part.Key + "]"})
		}
		items = append(items, item)
	}
	return all, items
}

// lamp is a dot while it is dark, so that it can be read without colour too.
func (t *theme) lamp(glyph string, light color.NRGBA) span {
	if light.A == 0 {
		return span{t.muted, "·"}
	}
	r, g, b, _ := light.RGBA() // which dims it by its opacity
	return span{uv.Style{Fg: color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), 0xFF}}, glyph}
}

// ringAt gives the ring that has a name, or 0 for the supply's.
func ringAt(name string) sim.Button {
	if n, err := strconv.Atoi(name); err == nil {
		return rings[n]
	}
	return 0
}
