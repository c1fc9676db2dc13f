package terminal

import (
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"bitcade/internal/play"
	"bitcade/internal/play/saves"
	"bitcade/internal/play/watch"
	"bitcade/internal/program"
)

// A Game is a program that is being played, through all its restarts and reloads.
type Game struct {
	*play.Player
	programs []*program.Program // of each board, as they were first opened
	warnings []string
	note     string // what is unexpected about the board
	watched  bool
	problem  error                               // why the latest restart or reload failed
	digits   bool                                // the LEDs show their levels
	code     bool                                // the running line and the variables are shown
	sources  map[*program.Program][]program.File // as last saved, by the first opened
	dialPin  int                                 // of the dial that the keys turn
	bound    time.Duration                       // where a seek is going
	remark   string                              // on the latest stop, until the next key
	cause    string                              // of this round, shown for a moment: "Reloaded"
}

// Start switches on a board for each program, with the first's saves unless they are to be forgotten.
func Start(programs []*program.Program, options play.Options, fresh bool) (g *Game, err error) {
	g = &Game{programs: programs, sources: map[*program.Program][]program.File{}}
	var players []play.Program
	for _, p := range programs {
		if _, read := g.sources[p]; !read {
			g.sources[p], _ = p.Source() // a hex may hold none
		}
		players = append(players, p)
	}
	var store *saves.Store
	if name := programs[0].About().Save; name != "" {
		store = saves.Open(name, g.warn)
		options.Saves = store
	}
	if g.Player, err = play.StartAll(players, options); err != nil {
		return nil, err
	}
	g.note, g.digits = strings.Join(program.Notes(g.Targets()), " "), g.About.Readout != nil
	if !slices.ContainsFunc(programs, func(p *program.Program) bool { return p.Kind == program.Hex }) {
		g.Options.Board = g.Target.Board // a restart must not try the download again
	}
	if fresh && store != nil { // only now, so that a failed start loses nothing
		g.Close()
		store.Keep(map[string]int{}, nil)
		err = g.Restart()
	}
	return g, err
}

// program is the chosen board's, as it was first opened.
func (g *Game) program() *program.Program { return g.programs[g.Chosen()-1] }

func (g *Game) restart() {
	if err := g.startAgain("Restarted", g.Restart); err != nil {
		g.problem = err
	}
}

// startAgain stops on the first line, for someone who has been stepping.
func (g *Game) startAgain(cause string, start func() error) error {
	stepping := g.code && g.Paused()
	if err := start(); err != nil {
		return err
	}
	if g.cause, g.remark = cause, ""; stepping {
		g.Step(play.Into)
	}
	return nil
}

// An editedMsg is the program as it has been saved, or why it cannot be run.
type editedMsg struct {
	first   *program.Program // that it stands for
	program *program.Program
	err     error
}

// reload leaves the running program alone if the saved one cannot be started.
func (g *Game) reload(edited editedMsg) {
	var players []play.Program
	for i, board := range g.Boards() {
		if players = append(players, board.Program); g.programs[i] == edited.first {
			players[i] = edited.program
		}
	}
	if g.problem = edited.err; g.problem == nil {
		g.problem = g.startAgain("Reloaded", func() error { return g.LoadAll(players) })
	}
	if g.problem == nil {
		g.sources[edited.first], _ = edited.program.Source()
	}
}

// watch reads and translates each save beside the play, so that the keys go on working.
func (g *Game) watch(ctx context.Context, send func(tea.Msg)) {
	for p := range g.sources {
		if dir, matters := p.Watch(); dir != "" {
			err := watch.Folder(ctx, dir, matters, func() { send(prepare(ctx, p)) })
			if g.watched = err == nil; !g.watched {
				g.warn("Saving will not reload: " + err.Error())
			}
		}
	}
}

func prepare(ctx context.Context, old *program.Program) editedMsg {
	p, err := old.Reload()
	if err == nil && p.Kind == program.Go {
		_, err = p.Until(ctx).Python()
	}
	return editedMsg{old, p, err}
}

func (g *Game) warn(message string) { g.warnings = append(g.warnings, message) }

// Warnings returns what the player should still be able to read once the screen has gone.
func (g *Game) Warnings() []string {
	if g.note == "" {
		return g.warnings
	}
	return append([]string{g.note}, g.warnings...)
}
