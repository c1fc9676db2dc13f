package video

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"
	"time"

	"bitcade/internal/play/parts"
	"bitcade/sim"
)

func TestPartsComeAndChangeWithinOneFilm(t *testing.T) {
	var bench parts.Bench
	var cues []cue
	for i, event := range []sim.Event{
		{Kind: sim.PinEvent, Pin: 1, Value: 77, Pulse: 1500 * time.Microsecond, Period: 20 * ms},
		{Kind: sim.PinEvent, Pin: 1, Value: 26, Pulse: 500 * time.Microsecond, Period: 20 * ms},
		{Kind: sim.PixelsEvent, Text: strings.Repeat("ff0000", 8)},
		{Kind: sim.PixelsEvent, Text: strings.Repeat("0000ff", 8)},
	} {
		bench.NoteEvent(event)
		cues = append(cues, cue{time.Duration(i+1) * time.Second, Scene{Parts: partsOf(bench.Parts(nil, 0))}})
	}
	film := filmOf(t, Options{}, 5*time.Second, cues...)
	screen, want := image.NewRGBA(film.Image[0].Rect), image.NewRGBA(film.Image[0].Rect)
	for i, c := range cues {
		before := bytes.Clone(screen.Pix)
		draw.Draw(screen, film.Image[i+1].Rect, film.Image[i+1], film.Image[i+1].Rect.Min, draw.Over)
		draw.Draw(want, want.Rect, newPainter(Options{}).whole(c.Scene), image.Point{}, draw.Src)
		if !bytes.Equal(screen.Pix, want.Pix) || bytes.Equal(screen.Pix, before) {
			t.Errorf("picture %d is not its own scene", i+1)
		}
	}
	blue := 0
	for x := range width {
		if screen.RGBAAt(x, partsY) == (color.RGBA{0, 0, 0xFF, 0xFF}) {
			blue++
		}
	}
	if blue < 8*12 || len(palette) > 256 {
		t.Errorf("%d pixels of the strip's row are blue, in a palette of %d", blue, len(palette))
	}
}
