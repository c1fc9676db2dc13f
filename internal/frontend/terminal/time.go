package terminal

import (
	"fmt"
	"time"

	"bitcade/internal/play"
)

// timeKeys go by the character that is typed, which takes Shift or AltGr on some keyboards. They may be held.
var timeKeys = map[string]func(*Game){
	"[": func(g *Game) { g.skip(-time.Second) },
	"]": func(g *Game) { g.skip(time.Second) },
	".": func(g *Game) { g.step(play.Into) },
	"/": func(g *Game) { g.step(play.Over) },
	",": func(g *Game) { g.showCode(true); g.StepBack() },
}

func (g *Game) skip(length time.Duration) {
	if !g.Seeking() {
		g.Pause()
		g.bound = g.Now()
	}
	g.bound = min(max(g.bound+length, 0), g.End())
	if err := g.Seek(g.bound); err != nil {
		g.remark = err.Error()
	}
}

// step goes to the next picture, if there are no lines.
func (g *Game) step(stride play.Stride) {
	if g.NoLines() != nil {
		g.NextPicture()
		return
	}
	g.showCode(true)
	g.Step(stride)
}

func (g *Game) showCode(shown bool) { g.code, g.Options.StopAtErrors = shown, shown }

func (g *Game) setPaused(paused bool) {
	if paused {
		g.Pause()
	} else {
		g.Resume()
	}
}

// clock is the time of a paused board, and how much has been played after it.
func (g *Game) clock() string {
	if g.Now() == g.End() {
		return fmt.Sprintf("at %.3f s", g.Now().Seconds())
	}
	return fmt.Sprintf("at %.3f s of %.1f s", g.Now().Seconds(), g.End().Seconds())
}
