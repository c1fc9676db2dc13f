package play

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/radio"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

const talker = `from microbit import *
import radio
radio.on()
while True:
    if button_a.was_pressed():
        radio.send("hi")
    got = radio.receive_full()
    if got:
        print(str(got[0][3:], "utf8"), got[1])
    sleep(10)
`

// talkers is a play of a board for each source, and the events that it has given.
func talkers(t *testing.T, sources ...string) (*Player, *[]sim.Event) {
	var programs []Program
	for _, source := range sources {
		p, err := program.FromFile("main.py", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		programs = append(programs, p)
	}
	events := new([]sim.Event)
	p, err := StartAll(programs, Options{
		Seed: new(int64(7)), Clock: func() time.Time { return time.Time{} }, OnEvent: func(e sim.Event) { *events = append(*events, e) },
		Firmware: firmware.Set{hextest.LoadFirmware(t, testenv.MicroPython101(t))},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p, events
}

func (p *Player) pressAOn(board int) {
	p.Send(sim.Input{Kind: sim.Hold, Button: sim.A, Board: board})
	p.Send(sim.Input{Kind: sim.Release, Button: sim.A, Board: board})
}

func (p *Player) logged() (lines []string) {
	for _, packet := range p.Packets().Latest {
		lines = append(lines, packet.String())
	}
	return lines
}

func (p *Player) printedBy(board int) string {
	return strings.TrimSpace(strings.Join(p.StateOf(board).Serial.Lines(), " "))
}

func TestSeveralBoardsAreRecordedAndRewoundAsOne(t *testing.T) {
	p, events := talkers(t, talker, talker, strings.Replace(talker, "on()", "on(); radio.config(group=8)", 1))
	p.wait(100 * time.Millisecond)
	p.Send(sim.Input{Kind: sim.Move, X: 100, Board: 2})
	p.pressAOn(0)
	p.wait(30 * time.Millisecond)
	p.pressAOn(2) // while the first finger is still down
	p.wait(200 * time.Millisecond)
	p.Hear(sim.Packet{Tuning: radio.Usual, Data: radio.Message{Text: "far"}.Data(), Strength: -80})
	p.wait(100 * time.Millisecond)

	log := []string{
		`board 1 sent "hi" on group 0: board 2 heard it at -62 dBm; board 3 is on group 8`,
		`board 2 sent "hi" on group 0: board 1 heard it at -62 dBm; board 3 is on group 8`,
		`"far" came from outside on group 0: 2 boards heard it; board 3 is on group 8`,
	}
	check := func(when string, log []string, printed string) {
		t.Helper()
		if !slices.Equal(p.logged(), log) || p.printedBy(1) != printed || p.printedBy(2) != printed || p.printedBy(3) != "" {
			t.Errorf("%s: logged %q; printed %q, %q and %q", when, p.logged(), p.printedBy(1), p.printedBy(2), p.printedBy(3))
		}
	}
	check("as played", log, "hi -62 far -80")

	script, err := sim.ParseScript(p.Script())
	if err != nil {
		t.Fatal(err)
	}
	var replayed []sim.Event
	world, _, _ := program.StartWorld(p.Boards(), program.Options{Seed: script.Seed, Firmware: p.Options.Firmware}, 0)
	if err := script.Run(world, 0, func(e sim.Event) { replayed = append(replayed, e) }); err != nil || !reflect.DeepEqual(replayed, *events) {
		t.Errorf("%v: %d events for %d from\n%s", err, len(replayed), len(*events), p.Script())
	}

	end := p.Now()
	p.goTo(t, 300*time.Millisecond)
	p.Hear(sim.Packet{Tuning: radio.Usual})
	check("rewound", log[:2], "hi -62")
	p.goTo(t, end)
	check("at the end again", log, "hi -62 far -80")
}

func TestABreakpointOnTheChosenBoardStopsThemAll(t *testing.T) {
	p, _ := talkers(t, talker, talker)
	p.Choose(2)
	p.SetBreakpoints([]Place{{File: "main.py", Line: 9}})
	p.wait(100 * time.Millisecond)
	p.pressAOn(1)
	if stop := p.advance(time.Second); stop != Breakpoint || p.Calls()[0].Line != 9 || p.Now() > 200*time.Millisecond {
		t.Fatalf("stop %d at %v, in %v", stop, p.Now(), p.Calls())
	}
	stoppedAt := p.Now()
	p.StepBack()
	for p.Tick() == 0 {
	}
	if line := p.Calls()[0].Line; line != 8 || p.Now() >= stoppedAt {
		t.Errorf("a step back is at line %d", line)
	}
	p.Choose(1)
	if p.Resume(); p.advance(time.Second) != 0 || p.printedBy(2) != "hi -42" {
		t.Errorf("with board 1 chosen it stopped at %v, and board 2 printed %q", p.Now(), p.printedBy(2))
	}
}

func TestBoardsComeAndGoAndKeepTheirPlaces(t *testing.T) {
	keeper := &held{map[string]int{"row0": 5}}
	clicker, _ := program.Open("clicker")
	bug, _ := program.Open("bug")
	p := begin(t, clicker, Options{Saves: keeper})
	defer p.Close()
	if err := p.Add(bug); err != nil || p.Chosen() != 2 || p.About.Title != bug.About().Title {
		t.Fatalf("%v: board %d is chosen, with %s", err, p.Chosen(), p.About.Title)
	}
	p.give(sim.Input{Kind: sim.Move, X: 30, Y: 40})
	p.pressAOn(1)
	p.wait(time.Second)
	if err := p.Remove(1); err != nil || keeper.numbers["row0"] != 6 || p.Options.Saves != nil {
		t.Fatalf("%v: the clicker left %v saved", err, keeper.numbers)
	}
	if boards := p.Boards(); len(boards) != 1 || boards[0].Program != Program(bug) || boards[0].Place != (radio.Place{X: 30, Y: 40}) || p.Remove(1) == nil {
		t.Errorf("the boards are %v", boards)
	}
	if err := p.LoadAll(slices.Repeat([]Program{bug}, sim.MaxBoards+1)); err == nil || len(p.Boards()) != 1 {
		t.Errorf("too many boards gave %v", err)
	}
}
