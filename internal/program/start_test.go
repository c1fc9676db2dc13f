package program

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/sim"
)

func TestChoiceOfBoard(t *testing.T) {
	const v1, v2 = model.V1, model.V2
	hexOf := func(images ...*hexfile.Image) *Program { return must(FromFile("a.hex", hextest.With(t, images)))(t) }
	bare := func(code ...byte) *Program { // with its stack low in RAM, which shows no board
		image := &hexfile.Image{Segments: []model.Segment{{Data: append([]byte{0, 8, 0, 0x20, 9, 0, 0, 0}, code...)}}}
		return must(FromFile("a.hex", (&hexfile.Hex{Images: []*hexfile.Image{image}}).Bytes()))(t)
	}
	both := hextest.BothStandIns()
	for name, c := range map[string]struct {
		program *Program
		options Options
		want    Target
	}{
		"built-in":      {must(Open("Bug"))(t), Options{}, Target{}},
		"Python":        {python(t, ""), Options{Firmware: standIns(t, v1, v2)}, Target{v2, "MicroPython 9.9", ""}},
		"Python, asked": {python(t, ""), Options{Board: v1, Firmware: standIns(t, v1, v2)}, Target{v1, "MicroPython 9.9", ""}},
		"Python, no V2": {python(t, ""), Options{Firmware: standIns(t, v1)},
			Target{v1, "MicroPython 9.9", `Running on a V1: MicroPython for V2 is not installed (see "bitcade firmware").`}},
		"universal hex":        {hexOf(both...), Options{}, Target{v2, "MicroPython 2.1.2", ""}},
		"universal hex, asked": {hexOf(both...), Options{Board: v1}, Target{v1, "MicroPython 1.1.1", ""}},
		"V1 hex":               {hexOf(both[0]), Options{}, Target{v1, "MicroPython 1.1.1", ""}},
		"an M0's code": {bare(0xFE, 0xE7), Options{}, // b .
			Target{v1, "", "Running on a V1, going by the hex's machine code (--board chooses)."}},
		"an M4's code": {bare(0xFF, 0xF7, 0xFE, 0xBF), Options{}, // b.w .
			Target{v2, "", "Running on a V2, going by the hex's machine code (--board chooses)."}},
	} {
		machine, target, err := c.program.Start(c.options)
		if err != nil || target != c.want {
			t.Fatalf("%s: got %+v, %v", name, target, err)
		}
		if _, ok := machine.(interface{ Snapshot() any }); ok != (target.Board != 0) {
			t.Errorf("%s: having snapshots is %v", name, ok)
		}
		machine.Close()
	}

	_, _, err := hexOf(both[1]).Start(Options{Board: v1})
	wantError(t, err, "a.hex: this hex is for a micro:bit V2 only, not a V1")
	_, _, err = python(t, "").Start(Options{})
	if missing := (*firmware.MissingError)(nil); !errors.As(err, &missing) || missing.Board != 0 {
		t.Errorf("with no firmware: %v", err)
	}
}

func TestOneProgramStartsManyMachinesAtOnce(t *testing.T) {
	p := must(FromFiles("game", files("main.py", "# café ☕\nimport b\nprint(b.x, open('c.txt').read())", "b.py", "x = 6", "c.txt", "seven")))(t)
	options := Options{Firmware: debianV1(t)}
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if serial, end := outcome(t, p, options); !strings.Contains(serial, "6 seven") || end.Kind != sim.FinishedEvent {
				t.Errorf("got %q, %+v", serial, end)
			}
		})
	}
	runs.Wait()
}
