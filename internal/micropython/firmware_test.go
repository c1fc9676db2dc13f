// These tests hold what the packages here believe about MicroPython to the real firmware.
package micropython_test

import (
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/api"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

// A python is a release of MicroPython on its board.
type python struct {
	version  string
	board    model.Board
	release  api.Releases
	firmware firmware.Set
}

func eachPython(t *testing.T, test func(*testing.T, python)) {
	for _, p := range []struct {
		python
		path func(testing.TB) string
	}{
		{python{version: "1.0.1", board: model.V1, release: api.OldV1}, testenv.MicroPython101},
		{python{version: "1.1.1", board: model.V1, release: api.V1}, testenv.MicroPython111},
		{python{version: "2.1.2", board: model.V2, release: api.V2}, testenv.MicroPython212},
	} {
		t.Run(p.version, func(t *testing.T) {
			t.Parallel()
			p.firmware = firmware.Set{hextest.LoadFirmware(t, p.path(t))}
			test(t, p.python)
		})
	}
}

// run gives what a program prints, and the error or the finish that ends it.
func (p python) run(t *testing.T, source string) (serial string, end sim.Event) {
	t.Helper()
	return p.runFor(t, source, 10*time.Second)
}

func (p python) runFor(t *testing.T, source string, limit time.Duration) (serial string, end sim.Event) {
	t.Helper()
	main, err := program.FromFile("main.py", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	machine, _, err := main.Start(program.Options{Board: p.board, Firmware: p.firmware})
	if err != nil {
		t.Fatal(err)
	}
	defer machine.Close()
	for machine.Now() < limit {
		machine.RunUntil(machine.Now() + 5*time.Millisecond)
		for _, event := range machine.Events() {
			switch event.Kind {
			case sim.SerialEvent:
				serial += event.Text
			case sim.ErrorEvent, sim.FinishedEvent:
				return serial, event
			}
		}
	}
	return serial, end
}

// stop is a first line with which a program is compiled, and does nothing more.
const stop = "raise GeneratorExit\n"

func isSyntaxError(e sim.Event) bool {
	return e.Exception != nil && (e.Exception.Type == "SyntaxError" || e.Exception.Type == "IndentationError")
}
