// Package terminal is the terminal front end: the menu, and a micro:bit to play on.
package terminal

import (
	"context"
	"errors"
	"math"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// Play shows a game until the player quits or ctx ends, and then closes it.
func Play(ctx context.Context, g *Game) error {
	a := newApp(time.Now)
	a.game = g
	return a.run(ctx)
}

// Menu offers the built-in games until the player quits or ctx ends.
// It returns the warnings of all that were played.
func Menu(ctx context.Context) (warnings []string, err error) {
	a := newApp(time.Now)
	a.menu = newMenu()
	err = a.run(ctx)
	return a.warnings, err
}

// An app is the whole screen: a game if one is on, and otherwise the menu.
type app struct {
	menu     *menu // nil when a game was named on the command line
	game     *Game
	warnings []string // of the games that have been left

	now           func() time.Time
	width, height int
	theme         *theme
	keyboard      keyboard
	sendTickIn    func(time.Duration) // in place of any tick that is still to come

	help, typing bool // the help covers the game; keys go to the serial port
	wasPaused    bool // before the help
	scrolledBack int  // rows of the serial pane
	targets      []target

	lastMessage time.Time // a key, or a change on the screen
	drawn       look      // of the game, as it is on the screen
	view        tea.View
}

type tickMsg struct{}

func newApp(now func() time.Time) *app {
	return &app{now: now, theme: newTheme(colorprofile.ASCII), lastMessage: now()}
}

func (a *app) run(ctx context.Context, options ...tea.ProgramOption) error {
	defer a.leaveGame()
	options = append(options, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFilter(a.filter))
	if os.Getenv("NO_COLOR") != "" { // any value counts, but the library takes only true ones
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	loop := tea.NewProgram(a, options...)
	timer := time.AfterFunc(math.MaxInt64, func() { loop.Send(tickMsg{}) })
	defer timer.Stop()
	a.sendTickIn = func(wait time.Duration) { timer.Reset(wait) }
	if a.game != nil {
		watching, stop := context.WithCancel(ctx)
		defer stop()
		a.game.watch(watching, loop.Send)
	}
	_, err := loop.Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		return nil
	}
	return err
}

func (a *app) leaveGame() {
	if a.game != nil {
		a.game.Close()
		a.warnings = append(a.warnings, a.game.Warnings()...)
		a.game, a.keyboard.held = nil, nil
	}
}

func (a *app) Init() tea.Cmd {
	a.keepTicking()
	return nil
}

// filter lets board time pass at each tick, and drops the ticks that change nothing
// on the screen. Any message that gets through is drawn, and keeps Bubble Tea's renderer awake.
func (a *app) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	if _, isTick := msg.(tickMsg); !isTick {
		return msg
	}
	if !a.running() {
		return nil
	}
	if stop := a.game.Tick(); stop != 0 {
		a.game.remark = stop.Remark()
		return msg
	}
	if !a.game.Seeking() && a.game.look() != a.drawn {
		return msg
	}
	a.keepTicking()
	return nil
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	a.lastMessage = a.now()
	cmd := a.handle(msg)
	a.keepTicking()
	return a, cmd
}

func (a *app) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.ColorProfileMsg:
		a.theme = newTheme(msg.Profile)
	case tea.KeyboardEnhancementsMsg:
		a.keyboard.reportsUps = msg.SupportsEventTypes()
	case tea.KeyPressMsg:
		return a.keyDown(msg.Key())
	case tea.KeyReleaseMsg:
		a.keyboard.reportsUps = true
		a.lift(keyCode(msg.Key()))
	case tea.PasteMsg:
		a.paste(msg.Content)
	case tea.MouseClickMsg:
		a.click(msg.Mouse())
	case tea.MouseReleaseMsg:
		a.lift(mouseFinger)
	case tea.BlurMsg: // the key-ups will go to another window
		a.liftAll()
	case editedMsg:
		a.liftAll()
		if a.game.reload(msg); a.help {
			a.game.Pause()
		}
	}
	return nil
}

// running reports whether the board needs its ticks.
func (a *app) running() bool { return a.game != nil && (!a.game.Paused() || a.game.Behind()) }

func (a *app) keepTicking() {
	if a.running() {
		a.sendTickIn(a.tickTime())
	}
}

// tickTime grows as less is happening, to spare the battery.
func (a *app) tickTime() time.Duration {
	const dozeAfter = 10 * time.Second
	switch g := a.game; {
	case g.Behind():
		return 0
	case g.Busy():
		return time.Second / 60
	case a.now().Sub(a.lastMessage) < dozeAfter:
		return time.Second / 30
	}
	return time.Second / 8
}

// View holds the last picture during a seek, which passes through moments that nobody asked for.
func (a *app) View() tea.View {
	if a.game == nil || !a.game.Seeking() {
		a.view = a.draw()
	}
	return a.view
}

func (a *app) draw() tea.View {
	if a.game != nil {
		a.drawn = a.game.look()
	}
	view := tea.View{
		AltScreen:   true,
		ReportFocus: true,
		KeyboardEnhancements: tea.KeyboardEnhancements{
			ReportEventTypes:           true,
			ReportAllKeysAsEscapeCodes: true, // or letters might have no key-ups
			ReportAlternateKeys:        true,
			ReportAssociatedText:       true,
		},
	}
	if !a.typing { // there the mouse is for selecting text
		view.MouseMode = tea.MouseModeCellMotion
	}
	var c *canvas
	switch {
	case a.game == nil:
		c = a.drawMenu()
	case a.help:
		c = a.drawHelp()
	default:
		c = a.drawGame()
	}
	view.Content, view.Cursor, a.targets = c.centred(a.width, a.height)
	return view
}
