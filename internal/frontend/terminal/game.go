package terminal

import (
	"context"

	"bitcade/internal/play"
	"bitcade/internal/play/saves"
	"bitcade/internal/play/watch"
	"bitcade/internal/program"
)

// A Game is a program that is being played, through all its restarts and reloads.
type Game struct {
	*play.Player
	program  *program.Program
	warnings []string
	note     string // what is unexpected about the board
	watched  bool
	problem  error // why the latest restart or reload failed
	digits   bool  // the LEDs show their levels
	tilt     tilt
	cause    string // of this round, shown for a moment: "Reloaded"
}

// Start switches a program on, with its saves unless they are to be forgotten.
func Start(p *program.Program, options play.Options, fresh bool) (g *Game, err error) {
	g = &Game{program: p}
	var store *saves.Store
	if name := p.About().Save; name != "" {
		store = saves.Open(name, g.warn)
		options.Saves = store
	}
	if g.Player, err = play.Start(p, options); err != nil {
		return nil, err
	}
	g.note, g.digits = g.Target.Note, g.About.Readout != nil
	if p.Kind != program.Hex {
		g.Options.Board = g.Target.Board // a restart must not try the download again
	}
	if fresh && store != nil { // only now, so that a failed start loses nothing
		g.Close()
		store.Keep(map[string]int{}, nil)
		err = g.Load(p)
	}
	return g, err
}

func (g *Game) restart() {
	if err := g.Restart(); err != nil {
		g.problem = err
		return
	}
	g.cause, g.tilt = "Restarted", tilt{}
}

// reload leaves the running program alone if the saved one cannot be started.
func (g *Game) reload() {
	p, err := g.program.Reload()
	if err == nil {
		err = g.Load(p)
	}
	if g.problem = err; err == nil {
		g.program, g.cause, g.tilt = p, "Reloaded", tilt{}
	}
}

func (g *Game) watch(ctx context.Context, saved func()) {
	if dir, matters := g.program.Watch(); dir != "" {
		err := watch.Folder(ctx, dir, matters, saved)
		if g.watched = err == nil; !g.watched {
			g.warn("Saving will not reload: " + err.Error())
		}
	}
}

func (g *Game) setPaused(paused bool) {
	if paused {
		g.Pause()
	} else {
		g.Resume()
	}
}

func (g *Game) warn(message string) { g.warnings = append(g.warnings, message) }

// Warnings returns what the player should still be able to read once the screen has gone.
func (g *Game) Warnings() []string {
	if g.note == "" {
		return g.warnings
	}
	return append([]string{g.note}, g.warnings...)
}
