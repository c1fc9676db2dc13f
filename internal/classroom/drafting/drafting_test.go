package drafting

import (
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/classroom/checker"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/classroom/lessons"
	"bitcade/internal/play/record"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

const moods = `from microbit import *
import random
while True:
    if button_a.was_pressed():
        display.show(Image.HAPPY)
        pin1.write_digital(1)
    if button_b.was_pressed():
        display.scroll(random.randint(10, 99))
    sleep(20)
`

func setUp(t *testing.T, source string) (*program.Program, program.Options) {
	t.Parallel()
	p, err := program.FromFile("model.py", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return p, program.Options{Firmware: firmware.Set{hextest.LoadFirmware(t, testenv.MicroPython101(t))}}
}

func listOf(t *testing.T, checks string) *checklist.Checklist {
	heading, _ := checklist.Heading("Moods")
	list, err := checklist.Read("a.toml", lessons.Among([]program.File{{Name: "a.toml", Data: []byte(heading + checks)}}))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestADraftPassesItsModelAndLeavesOutLuck(t *testing.T) {
	model, o := setUp(t, moods)
	draft, err := From(t.Context(), &checklist.Checklist{}, model, o)
	text := draft.Text()
	if err != nil || !strings.Contains(text, "expect image happy") || !strings.Contains(text, "expect pin 1 high") ||
		strings.Contains(text, "shown") || !strings.Contains(text, "after button B depends on luck") {
		t.Fatalf("%v\n%s", err, text)
	}
	if !checker.LosesNothing(t.Context(), listOf(t, text), model, o) {
		t.Errorf("the model fails\n%s", text)
	}
}

func TestDraftsOfADieAndANightLight(t *testing.T) {
	for name, want := range map[string]string{
		"Dice":       `expect shown "1" or shown "2" or shown "3" or shown "4" or shown "5" or shown "6" within`,
		"Nightlight": "light 250\nexpect image blank",
	} {
		t.Run(name, func(t *testing.T) {
			_, file, _ := lessons.ReadyMade(name)
			model, o := setUp(t, string(file.Data))
			if draft, err := From(t.Context(), &checklist.Checklist{}, model, o); err != nil || !strings.Contains(draft.Text(), want) {
				t.Errorf("%v\n%s", err, draft.Text())
			}
		})
	}
}

func TestFaultsThatStillPassAreFound(t *testing.T) {
	model, o := setUp(t, "from microbit import *\ndisplay.show(Image.HAPPY)\npin1.write_digital(1)\n")
	test, err := TestChecks(t.Context(), listOf(t, "[[check]]\nid = 'a'\nscript = 'expect image happy'"), model, o, func(int) {})
	var missed []string
	for _, fault := range test.Missed {
		missed = append(missed, fault.Now)
	}
	if want := []string{"pass", "pin2.write_digital(1)", "pin1.write_digital(0)"}; err != nil || test.Tried != 5 || !slices.Equal(missed, want) {
		t.Errorf("tried %d, and missed %q: %v", test.Tried, missed, err)
	}
	test, _ = TestChecks(t.Context(), listOf(t, "[[check]]\nid = 'a'\nscript = 'expect image sad'"), model, o, func(int) {})
	if test.Tried != 0 || !strings.Contains(test.Summary(), "The model itself does not pass") {
		t.Errorf("a failing model gave %q", test.Summary())
	}
}

func pressAt(at time.Duration, button sim.Button, board int) []record.Input {
	return []record.Input{
		{At: at, Input: sim.Input{Kind: sim.Hold, Button: button, Board: board}},
		{At: at + 170*time.Millisecond, Input: sim.Input{Kind: sim.Release, Button: button, Board: board}},
	}
}

func TestAPlayBecomesACheckUnlessItIsLuck(t *testing.T) {
	model, o := setUp(t, moods)
	moments := []time.Duration{9 * time.Second}
	check, err := FromPlay(t.Context(), &checklist.Checklist{}, model, o, record.Recording{Inputs: pressAt(4*time.Second, sim.A, 0)}, moments)
	if got := strings.Join(check.Commands, "; "); err != nil || got != "wait 1s; press a; expect image happy within 2s" {
		t.Errorf("got %q, %v", got, err)
	}
	_, err = FromPlay(t.Context(), &checklist.Checklist{}, model, o, record.Recording{Inputs: pressAt(time.Second, sim.B, 0)}, moments)
	if err == nil || !strings.Contains(err.Error(), "depends on luck") {
		t.Errorf("a random number gave %v", err)
	}
}

func TestAPlayMayUseThePartner(t *testing.T) {
	_, file, _ := lessons.ReadyMade("Pager")
	model, o := setUp(t, string(file.Data))
	list, _ := lessons.Checklist("Pager", nil)
	check, err := FromPlay(t.Context(), list, model, o, record.Recording{Inputs: pressAt(time.Second, sim.A, 2)}, []time.Duration{3 * time.Second})
	if got := strings.Join(check.Commands, "; "); err != nil || got != "on 2; wait 1s; press a; on 1; expect image heart within 2s" {
		t.Errorf("got %q, %v", got, err)
	}
}
