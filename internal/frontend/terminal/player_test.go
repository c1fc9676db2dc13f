package terminal

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play"
	"bitcade/internal/program"
	"bitcade/internal/program/catalogue"
	"bitcade/sim"
)

// A player drives the app with no terminal, on a clock that moves only when told to.
type player struct {
	*app
	t     testing.TB
	clock time.Time
	quit  bool
	shown *tea.View // nil until it is looked at after a message that would be drawn
}

func newPlayer(t testing.TB) *player {
	p := &player{t: t, clock: time.Unix(0, 0)}
	p.app = newApp(func() time.Time { return p.clock })
	p.sendTickIn = func(time.Duration) {}
	p.tell(tea.WindowSizeMsg{Width: 80, Height: 24})
	t.Cleanup(p.leaveGame)
	return p
}

func freshHome(t testing.TB) string {
	home := t.TempDir()
	t.Setenv("BITCADE_HOME", home)
	return home
}

func playing(t testing.TB, name string, options play.Options) *player {
	t.Helper()
	opened, err := program.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	p := newPlayer(t)
	p.start(opened, options, false)
	return p
}

func (p *player) start(opened *program.Program, options play.Options, fresh bool) {
	p.startAll([]*program.Program{opened}, options, fresh)
}

func (p *player) startAll(programs []*program.Program, options play.Options, fresh bool) {
	var err error
	options.Clock = func() time.Time { return p.now() }
	if p.game, err = Start(programs, options, fresh); err != nil {
		p.t.Fatal(err)
	}
	p.wait(100 * time.Millisecond)
}

func playingGame(t testing.TB, name string) *player {
	t.Helper()
	freshHome(t)
	return playing(t, name, play.Options{Seed: new(int64(1))})
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// A puppet is a machine that does what a test says, and notes its inputs.
type puppet struct {
	now    time.Duration
	events []sim.Event
	inputs []string
	onRun  func(length time.Duration)
}

func (m *puppet) About() catalogue.Game { return catalogue.Game{Title: "main.py"} }

func (m *puppet) Lines(model.Board) []play.Place { return nil }

func (m *puppet) Start(o program.Options) (sim.Machine, program.Target, error) {
	return m, program.Target{Board: o.Board}, nil
}

func (m *puppet) Send(input sim.Input) { m.inputs = append(m.inputs, input.String()) }
func (m *puppet) Now() time.Duration   { return m.now }
func (m *puppet) Close()               {}

func (m *puppet) RunUntil(t time.Duration) {
	if m.onRun != nil {
		m.onRun(t - m.now)
	}
	m.now = t
}

func (m *puppet) Events() []sim.Event {
	events := m.events
	m.events = nil
	return events
}

func playingPuppet(t testing.TB, board model.Board) (*player, *puppet) {
	p, machine := newPlayer(t), &puppet{}
	started, _ := play.Start(machine, play.Options{Board: board, Seed: new(int64(1)), Clock: func() time.Time { return p.now() }})
	p.game = &Game{Player: started, programs: []*program.Program{{}}}
	p.wait(100 * time.Millisecond)
	return p, machine
}

func (m *puppet) does(p *player, events ...sim.Event) {
	for _, event := range events {
		event.At = m.now
		m.events = append(m.events, event)
	}
	p.tell(tickMsg{})
}

func (m *puppet) want(p *player, inputs string) {
	p.t.Helper()
	p.wait(time.Second)
	if got := strings.Join(m.inputs, "; "); got != inputs {
		p.t.Errorf("the board got %s\n          want %s", got, inputs)
	}
	m.inputs = nil
}

func (p *player) tell(messages ...tea.Msg) {
	for _, msg := range messages {
		if p.filter(p, msg) == nil {
			continue
		}
		p.shown = nil
		if _, cmd := p.Update(msg); cmd != nil {
			p.quit = p.quit || cmd() == tea.Quit()
		}
	}
}

func (p *player) wait(length time.Duration) {
	const step = 50 * time.Millisecond
	for p.tell(tickMsg{}); length > 0; length -= step {
		p.clock = p.clock.Add(step)
		p.tell(tickMsg{})
	}
}

func key(r rune) tea.KeyPressMsg {
	switch {
	case r < ' ' && r != tea.KeyTab && r != tea.KeyEnter && r != tea.KeyEscape:
		return tea.KeyPressMsg{Code: 'a' + r - 1, Mod: tea.ModCtrl}
	case unicode.IsPrint(r):
		return tea.KeyPressMsg{Code: unicode.ToLower(r), Text: string(r)}
	}
	return tea.KeyPressMsg{Code: r}
}

func (p *player) hit(keys ...rune) {
	for _, r := range keys {
		p.tell(key(r))
	}
}

func (p *player) types(text string) { p.hit([]rune(text)...) }

func (p *player) colours(profile colorprofile.Profile) { p.tell(tea.ColorProfileMsg{Profile: profile}) }

func (p *player) screen() string {
	if p.shown == nil {
		p.shown = new(p.View())
	}
	return ansi.Strip(p.shown.Content)
}

func (p *player) sees(patterns ...string) {
	p.t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(p.screen()) {
			p.t.Errorf("no %q on the screen:\n%s", pattern, p.screen())
		}
	}
}

func (p *player) seesNo(text string) {
	p.t.Helper()
	if strings.Contains(p.screen(), text) {
		p.t.Errorf("%q is on the screen:\n%s", text, p.screen())
	}
}

// clickOn clicks the first place where a text is.
func (p *player) clickOn(text string) {
	p.t.Helper()
	for y, row := range strings.Split(p.screen(), "\n") {
		if before, _, found := strings.Cut(row, text); found {
			p.tell(tea.MouseClickMsg{X: ansi.StringWidth(before), Y: y, Button: tea.MouseLeft})
			return
		}
	}
	p.t.Fatalf("no %q to click on:\n%s", text, p.screen())
}
