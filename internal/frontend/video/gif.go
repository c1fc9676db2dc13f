package video

import (
	"bufio"
	"io"
	"time"
)

// A GIF counts time in ticks, in 16 bits.
const (
	tick     = 10 * time.Millisecond
	minDelay = 2 // browsers show a picture with a smaller delay for 100 ms
	maxDelay = 1<<16 - 1
)

// Options say how a film looks.
type Options struct {
	Mark  string // a warning on every picture, such as "emulated"
	Scale int    // 1, or 0, is 400 pixels to a board
}

// A GIF is a [Film] that is written as it goes, so its length costs no memory.
//
// Every scene starts on the tick nearest to its true time, so rounding never
// adds up. A scene too short for a browser gives its place to the next.
type GIF struct {
	encoder *encoder

	// A scene is written once the next two have begun: the next may still be
	// replaced, and the last of all may need to borrow time.
	shots []shot
}

type shot struct {
	start int64 // in ticks
	scene Scene
}

// NewGIF starts a GIF that loops for ever.
func NewGIF(w io.Writer, o Options) *GIF {
	return &GIF{encoder: newEncoder(bufio.NewWriter(w), newPainter(o)), shots: []shot{{}}}
}

// Show starts a scene.
func (g *GIF) Show(at time.Duration, scene Scene) {
	last := &g.shots[len(g.shots)-1]
	switch {
	case scene == last.scene:
	case ticks(at)-last.start < minDelay:
		last.scene = scene
	default:
		if len(g.shots) == 2 {
			g.write(g.shots[0], last.start)
			g.shots = append(g.shots[:0], *last)
		}
		g.shots = append(g.shots, shot{ticks(at), scene})
	}
}

// End writes the rest. The last scene is always seen, if only for 20 ms.
func (g *GIF) End(at time.Duration) error {
	end := max(ticks(at), minDelay)
	last := g.shots[len(g.shots)-1]
	last.start = min(last.start, end-minDelay)
	if before := g.shots[0]; len(g.shots) == 2 {
		if last.start-before.start < minDelay {
			last.start = before.start
		}
		g.write(before, last.start)
	}
	g.write(last, end)
	return g.encoder.close()
}

func (g *GIF) write(s shot, end int64) {
	for left := end - s.start; left > 0; {
		delay := left
		if left > maxDelay {
			delay = min(maxDelay, left-minDelay)
		}
		g.encoder.picture(s.scene, uint16(delay))
		left -= delay
	}
}

func ticks(t time.Duration) int64 { return int64(t.Round(tick) / tick) }
