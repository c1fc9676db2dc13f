package terminal

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

// runOn runs the real event loop on the bytes that a terminal would send.
func (p *player) runOn(input string) (output string, err error) {
	var out bytes.Buffer
	err = p.run(p.t.Context(), tea.WithInput(strings.NewReader(input)), tea.WithOutput(&out), tea.WithWindowSize(80, 24))
	return out.String(), err
}

func TestTheKittyProtocolsBytes(t *testing.T) {
	const (
		supported            = "\x1b[?31u"
		capitalADown, aAgain = "\x1b[97:65;2;65u", "\x1b[97;1:2;97u"
		rightDown, rightUp   = "\x1b[C", "\x1b[1;1:3C"
		tab, shift, escape   = "\x1b[9u", "\x1b[57441;2u", "\x1b[27u"
		bracket, controlC    = "\x1b[57:40;2;40u", "\x1b[99;5u"
	)
	p, board := playingPuppet(t, model.V1)
	p.now = func() time.Time { p.clock = p.clock.Add(5 * time.Millisecond); return p.clock }
	aHeld := strings.Repeat(aAgain, 30)
	input := supported + capitalADown + aHeld + rightDown + aHeld + rightUp + aHeld + tab + shift + bracket + controlC + escape + controlC
	if _, err := p.runOn(input); err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Join(board.inputs, "; "), `hold a; hold b; release b; release a; type "("; type "\x03"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTicksThatChangeNothingAreDropped(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	p.screen()
	ticks := 0
	p.sendTickIn = func(time.Duration) { ticks++ }
	if p.wait(time.Second); p.shown == nil || ticks == 0 || board.now < time.Second {
		t.Errorf("after %d ticks the board is at %v; drawn again: %t", ticks, board.now, p.shown == nil)
	}
	p.hit('p')
	ticks = 0
	if p.wait(time.Second); ticks != 0 {
		t.Errorf("%d ticks while paused", ticks)
	}
}

func TestAStillBoardDozesUntilAKeyOrAChange(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	var next time.Duration
	p.sendTickIn = func(wait time.Duration) { next = wait }
	for name, wake := range map[string]func(){
		"a key":    func() { p.hit('a') },
		"a change": func() { board.does(p, sim.Event{Kind: sim.TextEvent, Text: "hi"}) },
	} {
		p.wait(time.Second)
		p.screen()
		p.wait(11 * time.Second)
		dozing := next
		if wake(); dozing < 100*time.Millisecond || next > 40*time.Millisecond {
			t.Errorf("%s: ticks of %v became ticks of %v", name, dozing, next)
		}
	}
}

func TestAPanicRestoresTheTerminalAndSaves(t *testing.T) {
	p := playingGame(t, "clicker")
	p.hit('a')
	began := time.Now()
	p.now = func() time.Time {
		if time.Since(began) > 300*time.Millisecond { // once the screen is up
			panic("this test panics on purpose")
		}
		return p.clock
	}
	output, err := p.runOn("")
	if !errors.Is(err, tea.ErrProgramPanic) || savedPoints(t) != 1 {
		t.Errorf("error %v, %d points saved", err, savedPoints(t))
	}
	if strings.LastIndex(output, ansi.ResetModeAltScreenSaveCursor) < strings.LastIndex(output, ansi.SetModeAltScreenSaveCursor) {
		t.Errorf("still on the alternate screen after %q", output)
	}
}
