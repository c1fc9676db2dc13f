package terminal

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// A theme is how things look with the colours that a terminal has. Text keeps to
// the terminal's own sixteen, so that it suits a light background and a dark one.
type theme struct {
	plain, muted, strong, title, key, good, warning, bad, badge uv.Style

	leds [10]led

	// With 256 colours or more the board is painted. With fewer it is drawn in lines.
	painted bool
	paint   struct{ board, rim, pad, accent, gold, darkGold, metal, cap, down color.Color }
}

// A led is the look of one level.
type led struct {
	glyph string
	style uv.Style
	digit uv.Style
	glow  color.Color // around it on a painted board; nil for none
}

func newTheme(profile colorprofile.Profile) *theme {
	t := &theme{
		muted:   uv.Style{Attrs: uv.AttrFaint},
		strong:  uv.Style{Attrs: uv.AttrBold},
		title:   uv.Style{Fg: ansi.Cyan, Attrs: uv.AttrBold},
		key:     uv.Style{Attrs: uv.AttrBold},
		good:    uv.Style{Fg: ansi.Green, Attrs: uv.AttrBold},
		warning: uv.Style{Fg: ansi.Yellow},
		bad:     uv.Style{Fg: ansi.BrightRed, Attrs: uv.AttrBold},
		badge:   uv.Style{Fg: ansi.Yellow, Attrs: uv.AttrBold | uv.AttrReverse},
		painted: profile >= colorprofile.ANSI256,
	}
	pick := func(rgb string, index ansi.IndexedColor) color.Color {
		if profile == colorprofile.TrueColor {
			return lipgloss.Color(rgb)
		}
		return index
	}
	p := &t.paint
	p.board, p.rim, p.pad = pick("#0e0f13", 233), pick("#3b404d", 238), pick("#2c2f38", 236)
	p.accent, p.gold, p.darkGold = pick("#19c3b1", 37), pick("#e0b341", 178), pick("#9c7a26", 136)
	p.metal, p.cap, p.down = pick("#b4b9c4", 249), pick("#24262e", 235), pick("#ffd23f", 220)

	switch profile {
	case colorprofile.TrueColor:
		t.leds = trueColourLEDs()
	case colorprofile.ANSI256:
		t.leds = indexedLEDs()
	default:
		t.leds = shadedLEDs(profile == colorprofile.ANSI)
	}
	return t
}

// trueColourLEDs rise in nearly even steps of lightness.
func trueColourLEDs() (leds [10]led) {
	cores := [...]string{1: "#420b10", "#5a0d12", "#730e14", "#8d0f15", "#a81016", "#c41116", "#e11216", "#fc2220", "#ff524a"}
	glows := [...]string{4: "#190f13", "#220f13", "#2b1014", "#351014", "#431115", "#561216"}
	for level := 1; level < len(leds); level++ {
		core := lipgloss.Color(cores[level])
		leds[level] = led{glyph: "█", style: uv.Style{Fg: core, Bg: core}, digit: uv.Style{Fg: lipgloss.Color("#ffe9e4"), Bg: core}}
		if glows[level] != "" {
			leds[level].glow = lipgloss.Color(glows[level])
		}
	}
	return leds
}

// indexedLEDs are the palette's six reds, and three mixes.
func indexedLEDs() (leds [10]led) {
	const white, darkestRed = ansi.IndexedColor(231), ansi.IndexedColor(52)
	mixes := [...][2]ansi.IndexedColor{1: {52, 233}, {52, 52}, {88, 88}, {124, 88}, {124, 124}, {160, 160}, {196, 196}, {203, 196}, {203, 203}}
	for level := 1; level < len(leds); level++ {
		over, under := mixes[level][0], mixes[level][1]
		leds[level] = led{glyph: "█", style: uv.Style{Fg: over, Bg: under}, digit: uv.Style{Fg: white, Bg: under}}
		if over != under {
			leds[level].glyph = "▒"
		}
	}
	leds[9].glow = darkestRed
	return leds
}

// shadedLEDs have only four shades, so they rely on their digits.
func shadedLEDs(red bool) (leds [10]led) {
	shades := [...]string{1: "░", "░", "▒", "▒", "▒", "▓", "▓", "▓", "█"}
	for level := 1; level < len(leds); level++ {
		leds[level] = led{glyph: shades[level], digit: uv.Style{Attrs: uv.AttrBold}}
		if red {
			leds[level].style.Fg = ansi.BrightRed
		}
	}
	return leds
}
