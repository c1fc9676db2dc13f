package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

// files makes files of names and texts in turn.
func files(pairs ...string) []File {
	var list []File
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, File{Name: pair[0], Data: []byte(pair[1])})
	}
	return list
}

func onDisk(t *testing.T, pairs ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for _, f := range files(pairs...) {
		if err := os.WriteFile(filepath.Join(dir, f.Name), f.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// must fails the test on an error, as in must(Open(path))(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func standIns(t testing.TB, boards ...model.Board) (set firmware.Set) {
	for _, board := range boards {
		set = append(set, hextest.Firmware(t, hextest.StandIn(board, "9.9")))
	}
	return set
}

func realFirmware(t testing.TB, paths ...string) (set firmware.Set) {
	for _, path := range paths {
		set = append(set, hextest.LoadFirmware(t, path))
	}
	return set
}

func debianV1(t testing.TB) firmware.Set { return realFirmware(t, testenv.MicroPython101(t)) }

func python(t testing.TB, source string) *Program {
	return must(FromFile("game.py", []byte(source)))(t)
}

// outcome runs a program until it ends, and returns what it printed and its last event.
func outcome(t *testing.T, p *Program, o Options) (serial string, end sim.Event) {
	machine, _, err := p.Start(o)
	if err != nil {
		t.Error(err)
		return "", end
	}
	defer machine.Close()
	for machine.Now() < 5*time.Second {
		machine.RunUntil(machine.Now() + time.Millisecond)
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
