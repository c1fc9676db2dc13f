package video

import (
	"image"
	"image/draw"
	"math"
	"strconv"
	"strings"
)

// The layout, in units. A mark goes in a band below the rest.
const (
	width, height = 400, 356
	markHeight    = 32

	middleX                 = width / 2
	boardY                  = 158
	boardWidth, boardHeight = 344, 284
	boardTop, boardBottom   = boardY - boardHeight/2, boardY + boardHeight/2

	displayY, ledPitch = 158, 36
	buttonOffset       = 131 // from the middle
	logoY              = 42
	soundX, soundWidth = 306, 104
	swingOffset        = 186
	ringY, ringPitch   = boardBottom - 29, 74

	captionY, captionWidth, captionHeight = 328, 384, 48
)

// newPaper has an even number of pixels each way, as H.264 needs.
func newPaper(across, down float64, o Options) canvas {
	scale, fullDown := max(o.Scale, 1), down
	if o.Mark != "" {
		fullDown += markHeight
	}
	pixels := func(units float64) int { return 2 * int(math.Ceil(units/2)) * scale }
	c := canvas{RGBA: image.NewRGBA(image.Rect(0, 0, pixels(across), pixels(fullDown))), scale: float64(scale)}
	draw.Draw(c.RGBA, c.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	if o.Mark != "" {
		c.fill(roundedBox(across/2, down+markHeight/2, across+4, markHeight, 0), amber)
		c.text(o.Mark, across/2, down+markHeight/2, 16, ink)
	}
	return c
}

// drawNumber tells one board from the others.
func drawNumber(c canvas, number int) {
	c.text(strconv.Itoa(number), middleX-buttonOffset, displayY-62, 36, paper)
}

// drawBoard draws all of it that never changes.
func drawBoard(c canvas) {
	board := roundedBox(middleX, boardY, boardWidth, boardHeight, 20)
	c.fill(board, ink)
	for i, size := range []float64{58, 40, 22} {
		c.fill(corner(middleX-boardWidth/2+float64(i)*42, boardTop, size).within(board), teal)
	}
	drawEdgeConnector(c, board)
}

// corner is a triangle with its right angle at x, y.
func corner(x, y, size float64) shape {
	return shape{x + size/2, y + size/2, size / 2, size / 2, func(dx, dy float64) float64 {
		return max(-dx-size/2, -dy-size/2, (dx+dy)*0.707)
	}}
}

func drawEdgeConnector(c canvas, board shape) {
	const fingerPitch = 9
	for i, label := range []string{"0", "1", "2", "3V", "GND"} {
		x := middleX + float64(i-2)*ringPitch
		c.fill(roundedBox(x, boardBottom, 32, 90, 16).within(board), gold)
		c.fill(disc(x, ringY, 9), paper)
		c.text(label, x, boardBottom-10, 11, ink)
		for finger := 0.0; finger < 4 && label != "GND"; finger++ {
			c.fill(roundedBox(x+23.5+finger*fingerPitch, boardBottom-12, 7, 24, 0), gold)
		}
	}
}

func drawTouch(c canvas, x float64, touched bool) {
	if touched {
		c.fill(disc(x, ringY, 13), teal)
	}
}

func drawLED(c canvas, x, y float64, level uint8) {
	led := roundedBox(x, y, 12, 18, 3.5)
	if level > 0 {
		c.halo(roundedBox(x, y, 10, 14, 5), 6+float64(level)*0.75, float64(level)/9, glow)
	}
	if level > 5 {
		c.fill(led, ledColours[5])
		led = roundedBox(x, y, 10, 16, 3)
	}
	c.fill(led, ledColours[min(level, 9)])
}

func drawButton(c canvas, x float64, label string, down bool) {
	base := roundedBox(x, displayY, 44, 44, 6)
	top, labelColour := ink, teal
	if down {
		top, labelColour = amber, amber
		c.halo(base, 10, 0.9, amber)
	}
	c.fill(base, steel)
	for _, dx := range []float64{-16, 16} {
		c.fill(disc(x+dx, displayY-16, 2.5), unlit)
		c.fill(disc(x+dx, displayY+16, 2.5), unlit)
	}
	c.fill(disc(x, displayY, 15), ink)
	c.fill(disc(x, displayY, 13), top)
	c.text(label, x, displayY+42, 20, labelColour)
}

func drawLogo(c canvas, touched bool) {
	line, inside := gold, ink
	if touched {
		line, inside = amber, blend(ink, amber, 0.5)
	}
	c.fill(roundedBox(middleX, logoY, 50, 28, 14), line)
	c.fill(roundedBox(middleX, logoY, 41, 19, 9.5), inside)
	c.fill(disc(middleX-10, logoY, 3.2), line)
	c.fill(disc(middleX+10, logoY, 3.2), line)
}

func drawSound(c canvas, tone int) {
	if tone == 0 {
		return
	}
	const left = soundX - soundWidth/2 + 6
	c.fill(disc(left, logoY, 3.5), amber)
	c.fill(arc(left, logoY, 10, 13, 1), amber)
	c.fill(arc(left, logoY, 17, 23, 1), amber)
	c.text(strconv.Itoa(tone)+" Hz", soundX+14, logoY, 15, amber)
}

// drawSwing draws the lines of a shake on one side of the board, longer on the side it swings to.
func drawSwing(c canvas, side, swing int) {
	if swing == 0 {
		return
	}
	const radius = 150
	edge := middleX + float64(side)*(boardWidth/2-radius)
	c.fill(arc(edge, boardY, radius+11, 70, float64(side)), ink)
	if swing == side {
		c.fill(arc(edge, boardY, radius+21, 110, float64(side)), ink)
	}
}

func drawCaption(c canvas, text string, failed bool) {
	const large, small, mostShown = 22, 14, 200
	colour := ink
	if failed {
		colour = alarm
	}
	letters := []rune(strings.Join(strings.Fields(text), " "))
	letters = letters[:min(len(letters), mostShown)]
	if c.textWidth(string(letters), large) <= captionWidth {
		c.text(string(letters), middleX, captionY, large, colour)
		return
	}
	first, rest := breakLine(c, letters, small)
	second, rest := breakLine(c, rest, small)
	if len(rest) > 0 {
		second += "…"
	}
	c.text(first, middleX, captionY-10, small, colour)
	c.text(second, middleX, captionY+10, small, colour)
}

// breakLine takes what fits on a line with room for an ellipsis, in whole words if it can.
func breakLine(c canvas, letters []rune, size float64) (line string, rest []rune) {
	used, lastSpace := size, 0
	for i, letter := range letters {
		if letter == ' ' {
			lastSpace = i
		}
		if used += c.textWidth(string(letter), size); used <= captionWidth {
			continue
		}
		if lastSpace > 0 {
			return string(letters[:lastSpace]), letters[lastSpace+1:]
		}
		return string(letters[:i]), letters[i:]
	}
	return string(letters), nil
}
