package terminal

import (
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play/live"
	"bitcade/internal/play/saves"
	"bitcade/internal/play/watch"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// Options say how to play a program.
type Options struct {
	Board    model.Board
	Seed     *int64 // nil picks a new one at each start
	Fresh    bool   // forget the game's saves
	Firmware firmware.Source
}

// A Game is a program that is being played, through all its restarts and reloads.
type Game struct {
	program  *program.Program
	options  Options
	about    program.Game // only the title and how-to, for a file
	store    *saves.Store // nil unless it is written in Go
	unsaved  []sim.Event
	warnings []string
	note     string // what is unexpected about the board
	watched  bool
	problem  error // why the latest restart or reload failed
	paused   bool
	digits   bool // the LEDs show their levels

	round
}

// A round is what a restart replaces.
type round struct {
	session *live.Session
	target  program.Target
	seed    int64
	readout *program.Readout // nil but for the clicker
	clock   clock
	tilt    tilt
	cause   string // of this round, shown for a moment: "Reloaded"
}

// Start switches a program on. It may take a while, if firmware has to be fetched.
func Start(p *program.Program, options Options) (*Game, error) {
	g := &Game{options: options, about: program.Game{Title: p.Name}}
	if p.Kind == program.BuiltIn {
		g.about, _ = program.FindGame(p.Name)
	}
	var saved map[string]int
	if name := saveName(p); name != "" {
		g.store = saves.Open(name, g.warn)
		if !options.Fresh {
			saved = g.store.Numbers()
		}
	}
	if err := g.start(p, saved); err != nil {
		return nil, err
	}
	if options.Fresh && g.store != nil { // only now, so that a failed start loses nothing
		g.store.Clear()
	}
	g.note = g.target.Note
	if p.Kind != program.Hex {
		g.options.Board = g.target.Board // a restart must not try the download again
	}
	g.digits = g.readout != nil
	return g, nil
}

// saveName is the same for pong.go and for its folder, and never a built-in game's.
func saveName(p *program.Program) string {
	switch p.Kind {
	case program.BuiltIn:
		return p.Name
	case program.Go:
		return "own-" + userfile.SafeName(strings.TrimSuffix(strings.ToLower(p.Name), ".go"))
	default:
		return ""
	}
}

func (g *Game) start(p *program.Program, saved map[string]int) error {
	const seeds = 100_000 // short enough to type
	seed := rand.Int64N(seeds)
	if g.options.Seed != nil {
		seed = *g.options.Seed
	}
	machine, target, err := p.Start(program.Options{Board: g.options.Board, Seed: seed, Saved: saved, Firmware: g.options.Firmware})
	if err != nil {
		return err
	}
	if g.session != nil {
		g.Close()
	}
	g.program, g.paused = p, false
	options := live.Options{Seed: seed, Saved: saved, Native: target.Board == 0, HeldKey: heldKeys[g.about.Name], OnEvent: g.observe}
	g.round = round{
		session: live.New(machine, options),
		target:  target,
		seed:    seed,
		readout: g.about.NewReadout(),
	}
	return nil
}

func (g *Game) restart() {
	if g.store != nil {
		g.Close() // the new round starts from what this one saves on quitting
	}
	if err := g.start(g.program, g.saved()); err != nil {
		g.problem = err
		return
	}
	g.cause = "Restarted"
}

// reload leaves the running program alone if the saved one cannot be started.
func (g *Game) reload() {
	p, err := g.program.Reload()
	if err == nil {
		err = g.start(p, g.saved())
	}
	if g.problem = err; err == nil {
		g.cause = "Reloaded"
	}
}

func (g *Game) watch(ctx context.Context, dir string, matters func(string) bool) <-chan struct{} {
	edits, err := watch.Folder(ctx, dir, matters)
	if g.watched = err == nil; !g.watched {
		g.warn("Saving will not reload: " + err.Error())
	}
	return edits
}

func (g *Game) catchUp(now func() time.Time) {
	g.clock.drive(g.session, now)
	g.save()
}

func (g *Game) observe(event sim.Event) {
	if g.readout != nil {
		g.readout.Observe(event)
	}
	if event.Kind == sim.SavedEvent && g.store != nil {
		g.unsaved = append(g.unsaved, event)
	}
}

func (g *Game) saved() map[string]int {
	if g.store == nil {
		return nil
	}
	return g.store.Numbers()
}

func (g *Game) save() {
	if len(g.unsaved) > 0 {
		g.store.Keep(g.unsaved)
		g.unsaved = nil
	}
}

func (g *Game) warn(message string) { g.warnings = append(g.warnings, message) }

// emulated reports whether there is firmware, and so a serial port.
func (g *Game) emulated() bool { return g.target.Board != 0 }

// Close switches the board off and writes what the game saves on quitting.
func (g *Game) Close() {
	if !g.emulated() && !g.paused {
		g.session.Drain() // clicks typed just before Q still count
	}
	g.session.Close()
	g.save()
}

// Warnings returns what the player should still be able to read once the screen has gone.
func (g *Game) Warnings() []string {
	if g.note == "" {
		return g.warnings
	}
	return append([]string{g.note}, g.warnings...)
}

// Seed is that of the latest round.
func (g *Game) Seed() int64 { return g.seed }

// Board is the emulated board, or zero for the native machine.
func (g *Game) Board() model.Board { return g.target.Board }

// Script replays the latest round.
func (g *Game) Script() string { return g.session.Script() }

// Raised returns the error that the program stands at, or nil.
func (g *Game) Raised() *sim.Event { return g.session.Error }
