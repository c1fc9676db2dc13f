package video

import (
	"fmt"
	"image/color"
	"math"
	"unique"

	"bitcade/internal/play/parts"
	"bitcade/internal/support/hardware"
)

// With parts the board shrinks, and they stand in a row between it and the caption.
const (
	smallBoard  = 0.62
	partsY      = 242
	partsWidth  = width - 12
	partGap     = 10
	wordsHeight = 22
)

// Parts are those of a scene. The zero value has none, and two can be compared at no cost.
type Parts struct {
	row unique.Handle[[len(hardware.Uses{})]parts.Part]
}

func partsOf(wired []parts.Part) Parts {
	if len(wired) == 0 {
		return Parts{}
	}
	var row [len(hardware.Uses{})]parts.Part
	copy(row[:], wired)
	return Parts{unique.Make(row)}
}

// All returns them from left to right.
func (p Parts) All() (all []parts.Part) {
	if p != (Parts{}) {
		for _, part := range p.row.Value() {
			if part.Kind != nil {
				all = append(all, part)
			}
		}
	}
	return all
}

// arrangement is the same for parts that differ only in their looks.
func (p Parts) arrangement() (key string) {
	for _, part := range p.All() {
		key += fmt.Sprint(part.Pin, part.Name, part.Lights.Len(), ";")
	}
	return key
}

// addParts wires each part to its pin on a board, and gives it a tile.
func (p *painter) addParts(cell, board canvas, wired []parts.Part) {
	drawings, total := make([]parts.Drawing, len(wired)), 0.0
	for i, part := range wired {
		drawings[i] = part.Drawing()
		total += drawings[i].Width + partGap
	}
	zoom := min(partsWidth/total, 1)
	left := middleX - total*zoom/2
	for i, part := range wired {
		room := drawings[i].Width + partGap
		x := left + room*zoom/2
		left += room * zoom
		pinX, pinY := board.within(cell, middleX+(part.Place()-2)*ringPitch, boardBottom+4)
		drawWire(cell, pinX, pinY, x, partsY-parts.Height*zoom/2, wireColours[part.Pin%len(wireColours)])
		p.add(cell.zoomed(x, partsY, zoom), 0, wordsHeight/2, room, parts.Height+wordsHeight,
			func(s *Scene) look {
				now := s.Parts.row.Value()[i]
				return look{number: now.Turn, text: now.Label() + "  " + now.Words, lights: now.Lights}
			},
			func(c canvas, l look) { drawPart(c, drawings[i], l) })
	}
}

func drawWire(c canvas, fromX, fromY, toX, toY float64, colour color.RGBA) {
	const steps = 240
	for step := range steps + 1 {
		t := float64(step) / steps
		across, down := t*t*(3-2*t), t*(t*(2*t-3)+2) // it leaves and arrives upright
		c.fill(disc(fromX+(toX-fromX)*across, fromY+(toY-fromY)*down, 1.3), colour)
	}
	c.fill(roundedBox(fromX, fromY, 5, 7, 2), colour)
}

func drawPart(c canvas, drawing parts.Drawing, l look) {
	for _, s := range drawing.Shapes {
		outline, colour := roundedBox(s.X, s.Y, s.Width, s.Height, s.Radius), rgb(s.Colour)
		if s.Turns {
			outline = outline.turned(s.Pivot, float64(l.number)*math.Pi/180)
		}
		if s.Lamp != 0 {
			light := l.lights.At(s.Lamp - 1)
			colour = blend(colour, color.RGBA{light.R, light.G, light.B, 0xFF}, float64(light.A)/0xFF)
		}
		c.fill(outline, colour)
	}
	const size = 13
	c.text(l.text, 0, (parts.Height+wordsHeight)/2+1, size*min((drawing.Width+partGap/2)/c.textWidth(l.text, size), 1), ink)
}
