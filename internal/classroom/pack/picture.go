package pack

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"bitcade/internal/micropython/highlight"
)

// The layout, in pixels and in characters.
const (
	fontSize, cellWidth, rowHeight = 20, 12, 28
	margin, titleHeight            = 20, 52
	gutter                         = 6
	fewestColumns, mostColumns     = 60, 110
	mostRows                       = 1100 // more than fit on a board, and under the 32767 pixels that viewers take
)

var (
	titleGround  = color.RGBA{0x14, 0x17, 0x1C, 0xFF}
	gutterGround = color.RGBA{0xEE, 0xF2, 0xF7, 0xFF}
)

type cell struct {
	letter rune
	class  highlight.Class
}

// A row is a line of code, or what is left of a long one, which has no number.
type row struct {
	number int
	cells  []cell
}

// Picture draws highlighted code, with line numbers and under its file's name, as a PNG.
func Picture(name, code string) ([]byte, error) {
	typeface, _ := opentype.Parse(gomono.TTF)                                             // the font is compiled in
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: fontSize, DPI: 72}) // never fails
	rows, columns := rowsOf(highlight.Lines(code)), max(fewestColumns, len(name))
	for _, r := range rows {
		columns = max(columns, len(r.cells))
	}
	picture := image.NewRGBA(image.Rect(0, 0, (gutter+columns)*cellWidth+2*margin, titleHeight+len(rows)*rowHeight+2*margin))
	fill := func(area image.Rectangle, c color.Color) {
		draw.Draw(picture, area, image.NewUniform(c), image.Point{}, draw.Src)
	}
	write := func(text string, column, baseline int, c color.Color) {
		(&font.Drawer{Dst: picture, Src: image.NewUniform(c), Face: face, Dot: fixed.P(margin+column*cellWidth, baseline)}).DrawString(text)
	}
	fill(picture.Rect, color.White)
	fill(image.Rect(0, 0, margin+(gutter-1)*cellWidth, picture.Rect.Dy()), gutterGround)
	fill(image.Rect(0, 0, picture.Rect.Dx(), titleHeight), titleGround)
	write(name, 0, titleHeight/2+fontSize/3, color.White)
	for i, r := range rows {
		baseline := titleHeight + margin + i*rowHeight + fontSize
		if number := strconv.Itoa(r.number); r.number > 0 {
			write(number, gutter-2-len(number), baseline, highlight.Colours[highlight.Comment])
		}
		for column, c := range r.cells {
			write(string(c.letter), gutter+column, baseline, highlight.Colours[c.class])
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}

func rowsOf(lines [][]highlight.Span) (rows []row) {
	for i, line := range lines {
		rows = append(rows, row{number: i + 1})
		for _, span := range line {
			for _, letter := range span.Text {
				if len(rows[len(rows)-1].cells) == mostColumns {
					rows = append(rows, row{})
				}
				last := &rows[len(rows)-1]
				last.cells = append(last.cells, cell{letter, span.Class})
			}
		}
	}
	if len(rows) > mostRows {
		rows = append(rows[:mostRows], row{cells: []cell{{'…', highlight.Comment}}})
	}
	return rows
}
