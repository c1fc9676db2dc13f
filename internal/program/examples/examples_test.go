package examples_test

import (
	"os"
	"slices"
	"strings"
	"testing"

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
		if !strings.HasPrefix(e.Text, "# ") || !strings.HasSuffix(e.Summary, ".") {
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
			for _, e := range examples.All() {
				t.Run(e.Name, func(t *testing.T) { play(t, e, set) })
			}
		})
	}
}

func play(t *testing.T, e examples.Example, set firmware.Set) {
	script, err := os.ReadFile("testdata/" + e.Name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	p, err := program.FromFile(e.Name+".py", []byte(e.Text))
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
	events := simtest.Run(t, machine, string(script))
	if failures := simtest.Only(sim.ErrorEvent, events); len(failures) > 0 {
		t.Error(failures)
	}
	sounds := slices.ContainsFunc(events, func(e sim.Event) bool { return e.Kind == sim.ToneEvent })
	if strings.Contains(e.Text, "import music") && !sounds {
		t.Error("it is silent")
	}
}
