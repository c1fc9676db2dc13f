package terminal

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

func playingAll(t *testing.T, options play.Options, names ...string) *player {
	t.Helper()
	p := newPlayer(t)
	var programs []*program.Program
	for _, name := range names {
		opened, err := program.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		programs = append(programs, opened)
	}
	p.startAll(programs, options, false)
	return p
}

func talker(group int) string {
	return fmt.Sprintf(`from microbit import *
import radio
radio.on()
radio.config(group=%d)
while True:
    if button_a.was_pressed():
        radio.send("hi")
    if button_b.was_pressed():
        1 / 0
    got = radio.receive()
    if got:
        print("got", got)
    sleep(10)
`, group)
}

// playingTalkers has one.py on group 7 and two.py on group 8, and returns the second's file too.
func playingTalkers(t *testing.T) (*player, string) {
	testenv.MicroPython101(t)
	home := freshHome(t)
	one, two := filepath.Join(home, "one.py"), filepath.Join(home, "two.py")
	writeFile(t, one, talker(7))
	writeFile(t, two, talker(8))
	return playingAll(t, play.Options{Board: model.V1, Firmware: firmware.NewStore()}, one, two), two
}

func TestAMissIsExplainedAndMendedBySaving(t *testing.T) {
	p, two := playingTalkers(t)
	p.hit('a')
	p.wait(200 * time.Millisecond)
	p.sees(`\[1\] one.py \)\)\) .* 2  two.py`, "board 2 is on group 8")

	writeFile(t, two, talker(7))
	p.tell(prepare(t.Context(), p.game.programs[1]))
	p.wait(100 * time.Millisecond)
	p.hit(tea.KeyLeft)
	p.wait(200 * time.Millisecond)
	p.sees("Reloaded", "got hi", "board 1 heard it")
	p.hit('[')
	p.wait(time.Second)
	p.seesNo("heard it")
}

func TestAnotherBoardsErrorAndCodeAreAKeyAway(t *testing.T) {
	p, _ := playingTalkers(t)
	p.hit(tea.KeyRight)
	p.wait(time.Second)
	p.sees("error in two.py")
	p.hit('v')
	p.sees("line 9: ZeroDivisionError")
	p.types("v.")
	p.wait(time.Second)
	p.sees("PAUSED", `> +\d+ `, "board 1")
}

func TestTwoPlayersShareTheKeyboard(t *testing.T) {
	freshHome(t)
	p := playingAll(t, play.Options{}, "asteroids", "asteroids", "asteroids")
	want := func(pressed ...sim.Button) {
		t.Helper()
		p.wait(200 * time.Millisecond)
		for i, buttons := range pressed {
			if got := p.game.StateOf(i + 1).Pressed; got != buttons {
				t.Errorf("board %d has %v down, want %v", i+1, got, buttons)
			}
		}
	}
	p.keyboard.reportsUps = true
	p.hit('a', tea.KeyLeft, tea.KeyRight)
	want(sim.A, sim.AB, 0)
	p.tell(tea.KeyReleaseMsg{Code: tea.KeyLeft})
	want(sim.A, sim.B, 0)
	p.clickOn(" 3 ")
	p.hit('b', tea.KeyLeft)
	want(sim.A, 0, sim.B)
}

func TestTheChosenBoardIsInSightAtAnySize(t *testing.T) {
	freshHome(t)
	for _, boards := range []int{2, 3, 10, sim.MaxBoards} {
		p := playingAll(t, play.Options{}, slices.Repeat([]string{"bug"}, boards)...)
		p.types(strings.Repeat("v", boards-1))
		for _, size := range []tea.WindowSizeMsg{{Width: 1, Height: 1}, {Width: 15, Height: 5}, {Width: 40, Height: 12}, {Width: 80, Height: 24}, {Width: 200, Height: 60}} {
			p.tell(size)
			if rows := strings.Count(p.screen(), "\n") + 1; rows > size.Height {
				t.Errorf("%d boards take %d rows of %d", boards, rows, size.Height)
			}
			if size.Width >= 40 {
				p.sees(fmt.Sprintf(`\[%d\]`, boards))
			}
		}
	}
}
