package terminal

import (
	"time"

	"bitcade/internal/play/parts"
	"bitcade/sim"
)

// How long brief things stay on the screen, in board time.
const (
	beepShown   = 400 * time.Millisecond
	causeShown  = 1500 * time.Millisecond
	noteShown   = 10 * time.Second
	glanceEvery = 200 * time.Millisecond
	wobbleStep  = 60 * time.Millisecond
)

// A look is all that time alone can change on the screen. While it stays equal, nothing is drawn.
type look struct {
	frame   sim.Frame
	pressed sim.Button
	tone    int // Hz
	shaking bool
	wobble  int // columns
	bench   parts.Bench
	cause   string
	note    string

	glance int // counts the times that the code and the variables are read

	news        int
	warnings    int
	outdone     bool
	slowPercent int

	others string // of all the boards, if there are several
}

// lookOf is the part of a look that is a board's own.
func (g *Game) lookOf(board int) look {
	s := g.StateOf(board)
	l := look{frame: s.Frame, pressed: s.Pressed, tone: s.Tone, bench: s.Bench, news: s.News}
	if board == g.Chosen() {
		l.frame = g.Frame()
	}
	wobbles := [...]int{1, -1, 1, -1, 1, 0}
	if step := int((g.Now() - s.ShakenAt) / wobbleStep); s.Shaken && step < len(wobbles) {
		l.shaking, l.wobble = true, wobbles[step]
	}
	return l
}

func (g *Game) look() look {
	s, l := g.State(), g.lookOf(g.Chosen())
	if l.warnings, l.outdone = len(g.warnings), g.Outdone(); g.several() {
		l.others = g.othersLook()
	}
	if _, reached := g.Speed(); reached > 0 {
		l.slowPercent = max(int(100*reached), 1)
	}
	if s.Tone == 0 && g.Now()-s.ToneEnd < beepShown {
		l.tone = s.LastTone
	}
	if g.code {
		l.glance = int(g.Now() / glanceEvery)
	}
	if g.Now() < causeShown {
		l.cause = g.cause
	}
	if g.Now() < noteShown && g.cause == "" {
		l.note = g.note
	}
	return l
}
