package terminal

import (
	"image/color"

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
	pick := func(rgb uint32, index ansi.IndexedColor) color.Color {
		if profile == colorprofile.TrueColor {
			return hex(rgb)
		}
		return index
	}
	p := &t.paint
	p.board, p.rim, p.pad = pick(0x0e0f13, 233), pick(0x3b404d, 238), pick(0x2c2f38, 236)
	p.accent, p.gold, p.darkGold = pick(0x19c3b1, 37), pick(0xe0b341, 178), pick(0x9c7a26, 136)
	p.metal, p.cap, p.down = pick(0xb4b9c4, 249), pick(0x24262e, 235), pick(0xffd23f, 220)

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

func hex(rgb uint32) color.Color {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}

// trueColourLEDs rise in nearly even steps of lightness.
func trueColourLEDs() (leds [10]led) {
	cores := [...]uint32{1: 0x420b10, 0x5a0d12, 0x730e14, 0x8d0f15, 0xa81016, 0xc41116, 0xe11216, 0xfc2220, 0xff524a}
	glows := [...]uint32{4: 0x190f13, 0x220f13, 0x2b1014, 0x351014, 0x431115, 0x561216}
	for level := 1; level < len(leds); level++ {
		core := hex(cores[level])
		leds[level] = led{glyph: "█", style: uv.Style{Fg: core, Bg: core}, digit: uv.Style{Fg: hex(0xffe9e4), Bg: core}}
		if glows[level] != 0 {
			leds[level].glow = hex(glows[level])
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
