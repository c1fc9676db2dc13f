package video

import (
	"image/color"
	"math"
)

var (
	paper  = rgb(0xEEF2F7)
	ink    = rgb(0x14171C) // the board, and text on paper
	unlit  = rgb(0x252931)
	steel  = rgb(0xB4BCC8)
	gold   = rgb(0xE0B04C)
	teal   = rgb(0x19C8B4)
	amber  = rgb(0xFFD23F)
	alarm  = rgb(0xB3261E)
	glow   = rgb(0xFF2A1F)
	ledHot = rgb(0xFFE3D0)
)

// ledColours has a colour for each level. Red alone has too few steps that the
// eye can tell apart, so the upper levels go on towards white, as in a photograph.
var ledColours = [10]color.RGBA{
	unlit, rgb(0x68191C), rgb(0x8E1A1B), rgb(0xB01B1A), rgb(0xD6201B),
	rgb(0xFA2C20), rgb(0xFF5A44), rgb(0xFF8468), rgb(0xFFB094), ledHot,
}

// unchanged is the index of the transparent colour.
const unchanged = 0

// palette has the blends of each pair of colours that meet in the picture.
var palette = func() color.Palette {
	p := color.Palette{color.RGBA{}}
	for _, c := range ledColours {
		p = append(p, c)
	}
	for _, ramp := range []struct {
		from, to color.RGBA
		steps    int
	}{
		{ink, glow, 40}, {glow, ledHot, 12}, {ink, paper, 24}, {ink, steel, 8}, {ink, gold, 8}, {gold, paper, 6},
		{ink, teal, 12}, {teal, paper, 6}, {ink, amber, 28}, {steel, amber, 4}, {alarm, paper, 10},
	} {
		for i := range ramp.steps + 1 {
			p = append(p, blend(ramp.from, ramp.to, float64(i)/float64(ramp.steps)))
		}
	}
	return append(p, partColours()...)
}()

var wireColours = []color.RGBA{rgb(0xFF4040), rgb(0xFFA000), rgb(0x00A840), rgb(0x2F7BFF)}

// partColours are for wires and lamps: each hue in full, and every other one dimmer or paler.
func partColours() (colours color.Palette) {
	const hues = 24
	for _, c := range wireColours {
		colours = append(colours, c)
	}
	for i := range hues {
		channel := func(centre float64) uint8 { // full within 60° of its centre, and gone at 120°
			away := math.Abs(math.Remainder(360*float64(i)/hues-centre, 360))
			return uint8(255 * min(max(2-away/60, 0), 1))
		}
		full := color.RGBA{channel(0), channel(120), channel(240), 0xFF}
		if colours = append(colours, full); i%2 == 0 {
			colours = append(colours, blend(ink, full, 0.3), blend(ink, full, 0.52), blend(ink, full, 0.76))
		} else {
			colours = append(colours, blend(full, paper, 0.4))
		}
	}
	return colours
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xFF}
}

func blend(from, to color.RGBA, part float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*part + 0.5) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xFF}
}
