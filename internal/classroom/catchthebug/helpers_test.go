package catchthebug

import (
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

// firmwares give the options for a board with one version of MicroPython, or skip the test.
var firmwares = map[string]func(testing.TB) program.Options{
	"1.0.1": func(t testing.TB) program.Options { return on(t, model.V1, testenv.MicroPython101(t)) },
	"1.1.1": func(t testing.TB) program.Options { return on(t, model.V1, testenv.MicroPython111(t)) },
	"2.1.2": func(t testing.TB) program.Options { return on(t, model.V2, testenv.MicroPython212(t)) },
}

func on(t testing.TB, board model.Board, paths ...string) program.Options {
	t.Helper()
	var all firmware.Set
	for _, path := range paths {
		all = append(all, hextest.LoadFirmware(t, path))
	}
	return program.Options{Board: board, Firmware: all}
}

// withModule is a program that only imports tools.py, which has the given source.
func withModule(t testing.TB, source string) *program.Program {
	t.Helper()
	p, err := program.FromFiles("game", []program.File{{Name: "main.py", Data: []byte("import tools\n")}, {Name: "tools.py", Data: []byte(source)}})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func python(t testing.TB, source string) *program.Program {
	t.Helper()
	p, err := program.FromFile("main.py", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return p
}
