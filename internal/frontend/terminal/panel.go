package terminal

import (
	"fmt"
	"slices"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"

	"bitcade/internal/play"
	"bitcade/internal/program/catalogue"
)

// drawPanel fills the space beside the board, with what matters most at the top.
func (a *app) drawPanel(c *canvas, where layout) {
	area, g := where.panel, a.game
	if area.Empty() {
		return
	}
	lines := a.panelLines(where)
	if g.code {
		const leastSerial = 4 // rows, with its heading and the gap above that
		lines = slices.Concat(a.trouble(area.Dx()), a.notices(area.Dx()))
		lines = lines[:min(len(lines), area.Dy()/3)]
		rows := area.Dy() - len(lines)
		if rows > 3*leastSerial {
			rows -= leastSerial
		}
		lines = append(lines, a.codePane(area.Dx(), rows)...)
	}
	if a.typing { // the prompt must stay in sight
		lines = lines[:min(len(lines), area.Dy()/2)]
	}
	c.lines(area, lines)

	rest := area
	rest.Min.Y += len(lines) + min(len(lines), 1)
	if g.Target.HasSerial() && (g.State().Readout == nil || a.typing) {
		a.drawSerial(c, rest)
	} else if rules := a.rules(a.theme.muted, area.Dx()); g.State().Readout == nil && len(rules) <= rest.Dy() {
		rest.Min.Y = rest.Max.Y - len(rules)
		c.lines(rest, rules)
	}
}

// panelLines gives up the heading and the blank lines if there is no room for them.
func (a *app) panelLines(where layout) []line {
	width, height := where.panel.Dx(), where.panel.Dy()
	heading, trouble, texts, notices := a.heading(width), a.trouble(width), a.texts(width), a.notices(width)
	var readings, newest []line
	if found := a.game.found(); len(found) > 0 {
		newest = wrap(a.theme.title, found[len(found)-1], width)
	}
	// Each of a readout's numbers is level with its row of LEDs, if all else still fits.
	for rows := where.scale.pitch().Y; rows >= 1; rows-- {
		if a.game.State().Readout != nil {
			readings = a.readings(a.game.State().Readout.Rows(), rows, width)
		}
		if lines := stack([][]line{heading, trouble, readings, newest, texts, notices}); len(lines) <= height {
			return lines
		}
	}
	return slices.Concat(trouble, readings, newest, texts, notices)
}

// stack puts a blank line between the parts that are not empty.
func stack(parts [][]line) []line {
	var lines []line
	for _, part := range parts {
		if len(part) > 0 && len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, part...)
	}
	return lines
}

func (a *app) heading(width int) []line {
	t, g := a.theme, a.game
	var facts []line
	if g.several() {
		facts = append(facts, line{{t.strong, fmt.Sprint("board ", g.Chosen())}})
	}
	if target := g.Target.String(); target != "" {
		facts = append(facts, line{{t.muted, target}})
	}
	facts = append(facts, line{{t.muted, fmt.Sprint("seed ", g.Seed)}})
	return append([]line{{{t.title, g.About.Title}}}, flow(facts, width)...)
}

func (a *app) trouble(width int) []line {
	t, g := a.theme, a.game
	switch raised := g.Error(); {
	case g.problem != nil:
		return append(wrap(t.bad, "Could not start again. The old one is still on the board.", width), wrap(t.plain, g.problem.Error(), width)...)
	case raised == nil:
		return nil
	default:
		lines := wrap(t.bad, raised.Text, width)
		for value := range strings.Lines(raised.Exception.Values()) {
			lines = append(lines, line{cut(t.strong, strings.TrimSuffix(value, "\n"), width)})
		}
		if raised.Hint != "" {
			lines = append(lines, wrap(t.plain, raised.Hint, width)...)
		}
		return lines
	}
}

// texts are the latest scrolls. The one before the newest is kept, since a score comes before a best score.
func (a *app) texts(width int) []line {
	const shown, longest = 2, 3
	texts := a.game.State().Texts
	if a.game.Error() != nil { // the board only scrolls the error again
		return nil
	}
	var lines []line
	for _, text := range texts[max(len(texts)-shown, 0):] {
		wrapped := wrap(a.theme.strong, "“"+text+"”", width)
		lines = append(lines, wrapped[:min(len(wrapped), longest)]...)
	}
	return lines
}

func (a *app) notices(width int) []line {
	var lines []line
	if note := a.game.look().note; note != "" && !a.needsRoom() {
		lines = wrap(a.theme.warning, note, width)
	}
	if a.game.Outdone() {
		lines = append(lines, wrap(a.theme.warning, play.OutdoneNotice, width)...)
	}
	for _, notice := range slices.Concat(a.game.State().Notices, a.game.warnings) {
		lines = append(lines, wrap(a.theme.warning, notice, width)...)
	}
	return lines
}

// found is the rules that the play has brought to light.
func (g *Game) found() []string {
	if readout := g.State().Readout; readout != nil {
		return readout.Found()
	}
	return nil
}

func (a *app) rules(style uv.Style, width int) []line {
	return a.bullets(slices.Concat(a.game.About.Rules, a.game.found()), style, width)
}

func (a *app) bullets(rules []string, style uv.Style, width int) []line {
	var lines []line
	for _, rule := range rules {
		for i, l := range wrap(style, rule, width-2) {
			bullet := span{a.theme.muted, [...]string{"• ", "  "}[min(i, 1)]}
			lines = append(lines, append(line{bullet}, l...))
		}
	}
	return lines
}

// readings gives each of a readout's numbers some rows: itself, its price, then space.
func (a *app) readings(readings []catalogue.Reading, rows, width int) []line {
	t := a.theme
	var lines []line
	for _, r := range readings {
		part := make([]line, max(rows, 2))
		part[0] = line{{t.plain, fmt.Sprintf("%-8s", r.Label)}, {t.strong, fmt.Sprintf("%6d", r.Value)}}
		if r.CanBuy {
			part[0] = append(part[0], span{t.good, "  " + r.Brief})
		}
		if r.Advice != "" {
			part[1] = wrap(t.muted, r.Advice, width)[0]
		}
		lines = append(lines, part[:rows]...)
	}
	return lines[:len(lines)-max(rows-2, 0)]
}
