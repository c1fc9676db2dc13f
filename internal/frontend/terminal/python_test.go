package terminal

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play"
	"bitcade/internal/play/live"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/simtest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

// playingPython runs a program on an emulated V1, and returns its file too.
func playingPython(t testing.TB, source string) (*player, string) {
	t.Helper()
	testenv.MicroPython101(t)
	path := filepath.Join(freshHome(t), "main.py")
	writeFile(t, path, source)
	return playing(t, path, play.Options{Board: model.V1, Firmware: firmware.NewStore()}), path
}

func TestTheREPL(t *testing.T) {
	p, _ := playingPython(t, "from microbit import *\nprint('started')\nwhile True:\n    sleep(10)\n")
	p.wait(time.Second)
	p.sees("started", "V1 MicroPython 1.0.1")
	p.types("\t\x03")
	p.wait(time.Second)
	p.types("6*x")
	p.hit(tea.KeyBackspace, '7', tea.KeyLeft, tea.KeyLeft, '0', tea.KeyEnter)
	p.wait(time.Second)
	p.sees(`>>> 60\*7$`, " 420$")
	if raised := p.game.State().Error; raised != nil {
		t.Errorf("Ctrl-C counts as the program's error: %s", raised.Text)
	}
}

func TestReload(t *testing.T) {
	p, path := playingPython(t, "print('first')\n")
	p.wait(time.Second)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	p.tell(prepare(t.Context(), p.game.program()))
	p.sees("Could not start again", "first")

	writeFile(t, path, "print('second')\nnothing\n")
	p.tell(prepare(t.Context(), p.game.program()))
	p.wait(time.Second)
	p.sees("Reloaded", "second", "main.py line 2: NameError")
	p.seesNo("first")
	p.seesNo("Could not start again")
}

func TestARecordingReplaysOnFirmware(t *testing.T) {
	p, _ := playingPython(t, `from microbit import *
import random
while True:
    if button_a.was_pressed():
        print(running_time(), random.randint(0, 999), accelerometer.get_x())
    sleep(7)
`)
	p.types("aaaaj")
	p.wait(time.Second)
	p.types("a\t\x03")
	p.wait(time.Second)
	p.types("running_time()\r")
	p.wait(time.Second)

	script, err := sim.ParseScript(p.game.Script())
	if err != nil {
		t.Fatal(err)
	}
	again, _, err := p.game.program().Start(program.Options{Board: model.V1, Seed: script.Seed, Firmware: firmware.NewStore()})
	if err != nil {
		t.Fatal(err)
	}
	var replayed live.Console
	for _, event := range simtest.Only(sim.SerialEvent, simtest.Run(t, again, p.game.Script())) {
		replayed.Print(event.Text)
	}
	if played := p.game.State().Serial.Lines(); len(played) < 10 || !slices.Equal(played, replayed.Lines()) {
		t.Errorf("played   %q\nreplayed %q", played, replayed.Lines())
	}
}

func TestABuiltInGameOnFirmwareStartsFromItsSave(t *testing.T) {
	testenv.MicroPython101(t)
	native := playingGame(t, "clicker")
	native.types("aaa")
	native.leaveGame()

	p := playing(t, "clicker", play.Options{Board: model.V1, Firmware: firmware.NewStore()})
	p.wait(3 * time.Second)
	p.types("aaaa")
	p.wait(2 * time.Second)
	p.sees(`Points +7$`)
}

func TestAGoGameOfYourOwnKeepsItsSaves(t *testing.T) {
	testenv.MicroPython101(t)
	path := filepath.Join(freshHome(t), "Visits.go")
	writeFile(t, path, `package visits

import (
	"fmt"

	"bitcade/microbit"
)

func Play(b *microbit.Board) {
	b.Save("visits", b.Load("visits")+1)
	fmt.Println("visit", b.Load("visits"))
}`)
	options := play.Options{Board: model.V1, Firmware: firmware.NewStore()}
	first := playing(t, path, options)
	first.wait(2 * time.Second)
	first.tell(prepare(t.Context(), first.game.program()))
	first.wait(2 * time.Second)
	first.sees("visit 2")
	first.game.Close()

	second := playing(t, path, options)
	second.wait(2 * time.Second)
	second.sees("visit 3")
}
