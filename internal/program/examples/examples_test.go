package examples_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/examples"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/simtest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

func TestEachExampleHasAHeadingAndTheStarterIsFirst(t *testing.T) {
	all := examples.All()
	if all[0].Title != "My program" {
		t.Errorf("the first is %q", all[0].Title)
	}
	for _, e := range all {
		if e.Title == "" || !strings.HasSuffix(e.Summary, ".") {
			t.Errorf("%s has the title %q and the summary %q", e.Name, e.Title, e.Summary)
		}
	}
}

func TestEachExampleDoesWhatItsScriptExpects(t *testing.T) {
	for version, path := range map[string]func(testing.TB) string{
		"1.0.1": testenv.MicroPython101, "1.1.1": testenv.MicroPython111, "2.1.2": testenv.MicroPython212,
	} {
		t.Run(version, func(t *testing.T) {
			set := firmware.Set{hextest.LoadFirmware(t, path(t))}
			t.Parallel()
			for _, e := range examples.All() {
				t.Run(e.Name, func(t *testing.T) { play(t, e, set) })
			}
		})
	}
}

// The lessons with pins are also written in MakeCode. They are built as one
// program, which takes a fifth of the time, and the temperature picks one.
func TestThePinLessonsWorkInMakeCode(t *testing.T) {
	names := []string{"traffic-lights", "reaction", "dimmer", "servo-gate", "rainbow"}
	var source string
	for i, name := range names {
		source += fmt.Sprintf("if (input.temperature() == %d) {\n%s}\n", i, testdata(t, "makecode/"+name+".ts"))
	}
	p, err := program.Open(testenv.MakeCode(t, source))
	if err != nil {
		t.Fatal(err)
	}
	for _, board := range []model.Board{model.V1, model.V2} {
		for i, name := range names {
			t.Run(board.String()+"/"+name, func(t *testing.T) {
				machine, _, err := p.Start(program.Options{Board: board, Seed: 1})
				if err != nil {
					t.Fatal(err)
				}
				simtest.Run(t, machine, fmt.Sprintf("temperature %d\n%s", i, testdata(t, name+".txt")))
			})
		}
	}
}

func testdata(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func play(t *testing.T, e examples.Example, set firmware.Set) {
	p, err := program.FromFile(e.Name+e.Ending, []byte(e.Text))
	if err != nil {
		t.Fatal(err)
	}
	if found, err := p.Check(set[0].Board); len(found) > 0 || err != nil {
		t.Errorf("check finds %v, %v", found, err)
	}
	machine, _, err := p.Start(program.Options{Seed: 1, Firmware: set})
	if err != nil {
		t.Fatal(err)
	}
	speaks := false
	if strings.Contains(e.Text, "import speech") {
		machine.(sim.Speaker).Listen(func(time.Duration, []int16) { speaks = true })
	}
	events := simtest.Run(t, machine, testdata(t, e.Name+".txt"))
	sounds := slices.ContainsFunc(events, func(e sim.Event) bool { return e.Kind == sim.ToneEvent })
	if strings.Contains(e.Text, "import music") && !sounds || strings.Contains(e.Text, "import speech") && !speaks {
		t.Error("it is silent")
	}
	rows := simtest.Only(sim.LogEvent, events)
	logs := strings.Contains(e.Text, "import log") && set[0].Board == model.V2
	holds := func(cell string) bool { return len(rows) > 2 && strings.Contains(fmt.Sprint(*rows[2].Row), cell) }
	if logs && (!holds("{temperature 25 ") || !holds("{light 40 ")) {
		t.Errorf("it logs %d rows, or not the readings", len(rows))
	}
}
