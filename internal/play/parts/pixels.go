package parts

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	mostPixels = 512 // that are drawn
	barePixels = 8   // are drawn until the program has sent some
)

// The wire does not tell NeoPixels' shape, so that goes by the sizes that are sold.
var (
	strip = pixels("NeoPixel strip", func(n int) Drawing { return rowsOf(n, int(math.Ceil(math.Sqrt(float64(n)/10)))) })
	grid  = pixels("NeoPixel grid", func(n int) Drawing { return rowsOf(n, int(math.Sqrt(float64(n)))) }, 25, 64, 256)
	ring  = pixels("NeoPixel ring", ringOf, 12, 16, 24)
)

func pixels(name string, draw func(n int) Drawing, sizes ...int) *Kind {
	const digits = 6
	return &Kind{
		Name: name, Glyph: "■", look: pixelsLook, draw: draw,
		suits: func(p Pin) bool {
			return p.pixels != "" && (sizes == nil || slices.Contains(sizes, len(p.pixels)/digits))
		},
	}
}

func pixelsLook(p Pin) Look {
	colours, _ := hex.DecodeString(p.pixels)
	if len(colours) == 0 {
		return Look{Lights: Lights(strings.Repeat(string(light(0, 0)), barePixels)), Words: "idle"}
	}
	var lights strings.Builder
	lit := 0
	for rgb := range slices.Chunk(colours, 3) {
		brightest, hue := uint32(slices.Max(rgb)), uint32(0)
		for _, channel := range rgb {
			hue = hue<<8 | 255*uint32(channel)/max(brightest, 1)
		}
		if lit += int(min(brightest, 1)); lights.Len() < mostPixels*lightDigits {
			lights.WriteString(string(light(hue, float64(brightest)/255)))
		}
	}
	return Look{Lights: Lights(lights.String()), Words: fmt.Sprintf("%d of %d lit", lit, len(colours)/3)}
}

// rowsOf sets pixels out as words are, from the top left.
func rowsOf(n, rows int) Drawing {
	columns := (n + rows - 1) / rows
	pitch := min(22, 60/float64(rows))
	var shapes []Shape
	for i := range n {
		x, y := float64(i%columns)-float64(columns-1)/2, float64(i/columns)-float64(rows-1)/2
		shapes = append(shapes, box(x*pitch, 1+y*pitch, 0.76*pitch, 0.76*pitch, 0.22*pitch, dark).lamp(i+1))
	}
	return module(max(float64(columns)*pitch+14, Height), shapes...)
}

// ringOf goes clockwise from the top.
func ringOf(n int) Drawing {
	const radius = 25
	var shapes []Shape
	for i := range n {
		x, y := around(radius, 360*float64(i)/float64(n))
		shapes = append(shapes, disc(x, 1+y, min(5.5, 0.85*math.Pi*radius/float64(n)), dark).lamp(i+1))
	}
	return module(Height, shapes...)
}
