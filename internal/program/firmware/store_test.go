package firmware

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/userfile"
)

func standIn(board model.Board, version string) []byte {
	return (&hexfile.Hex{Images: []*hexfile.Image{hextest.StandIn(board, version)}}).Bytes()
}

func write(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantVersion(t *testing.T, s Source, board model.Board, want string) {
	t.Helper()
	if p, err := s.MicroPython(board); err != nil || p.Version != want {
		t.Errorf("%v has %v (%v), want %s", board, p, err, want)
	}
}

func TestCacheComesBeforeSystemBeforeDownload(t *testing.T) {
	cache := t.TempDir()
	system := map[model.Board]string{model.V1: write(t, filepath.Join(t.TempDir(), "firmware.hex"), standIn(model.V1, "1.0.1"))}
	downloads := 0
	newStore := func() *Store {
		return &Store{Cache: cache, System: system, Download: func(board model.Board) ([]byte, error) {
			downloads++
			return standIn(board, "9.9.9"), nil
		}}
	}
	wantVersion(t, newStore(), model.V1, "1.0.1")
	wantVersion(t, newStore(), model.V2, "9.9.9")
	wantVersion(t, newStore(), model.V2, "9.9.9")
	if downloads != 1 {
		t.Errorf("%d downloads", downloads)
	}

	if err := newStore().Add(hextest.Firmware(t, hextest.StandIn(model.V1, "1.1.1"))); err != nil {
		t.Fatal(err)
	}
	wantVersion(t, newStore(), model.V1, "1.1.1")
	if list := slices.Collect(newStore().List(model.V1)); len(list) != 2 || list[1].Firmware.Version != "1.0.1" {
		t.Errorf("the list is %v", list)
	}
}

func TestFailedDownloadIsTriedOnceAndSaysWhatToDo(t *testing.T) {
	downloads := 0
	s := &Store{Cache: t.TempDir(), Download: func(model.Board) ([]byte, error) {
		downloads++
		return nil, errors.New("no route")
	}}
	for range 2 {
		_, err := s.MicroPython(model.V1)
		for _, want := range []string{"no route", "bitcade firmware add", "apt install firmware-microbit-micropython"} {
			if missing := (*MissingError)(nil); !errors.As(err, &missing) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
	if downloads != 1 {
		t.Errorf("%d downloads", downloads)
	}
	// A server that is running sees firmware added by another process.
	write(t, s.cachePath(model.V1), standIn(model.V1, "1.1.1"))
	wantVersion(t, s, model.V1, "1.1.1")
}

func TestDamagedCacheIsReportedAndKept(t *testing.T) {
	good := standIn(model.V1, "1.1.1")
	for _, data := range [][]byte{nil, good[:len(good)/2], standIn(model.V2, "2.1.2")} {
		s := &Store{Cache: t.TempDir()}
		path := write(t, s.cachePath(model.V1), data)
		if _, err := s.MicroPython(model.V1); err == nil || !strings.Contains(err.Error(), path+" is damaged") {
			t.Errorf("got %v", err)
		}
		if list := slices.Collect(s.List(model.V1)); len(list) != 1 || list[0].Err == nil {
			t.Errorf("the list is %v", list)
		}
	}
}

func TestDownloadServesWithoutACache(t *testing.T) {
	notAFolder := write(t, filepath.Join(t.TempDir(), "file"), nil)
	for _, cache := range []string{"", notAFolder} {
		s := &Store{Cache: cache, Download: func(board model.Board) ([]byte, error) { return standIn(board, "2.1.2"), nil }}
		wantVersion(t, s, model.V2, "2.1.2")
		if s.Add(hextest.Firmware(t, hextest.StandIn(model.V1, "1.1.1"))) == nil {
			t.Errorf("adding to the cache %q did not fail", cache)
		}
	}
}

func TestFirmwareIsReadOnceForAllGoroutines(t *testing.T) {
	s := &Store{Cache: t.TempDir()}
	write(t, s.cachePath(model.V2), standIn(model.V2, "2.1.2"))
	var got [8]*hexfile.MicroPython
	var readers sync.WaitGroup
	for i := range got {
		readers.Go(func() { got[i], _ = s.MicroPython(model.V2) })
	}
	readers.Wait()
	for _, p := range got {
		if p == nil || p != got[0] {
			t.Fatalf("got %p and %p", p, got[0])
		}
	}
}

func TestParse(t *testing.T) {
	set, err := Parse(hextest.With(t, hextest.BothStandIns(), userfile.File{Name: "main.py"}))
	if err != nil {
		t.Fatal(err)
	}
	wantVersion(t, set, model.V1, "1.1.1")
	wantVersion(t, set, model.V2, "2.1.2")

	if _, err := Parse([]byte(":0100000000FF\n:00000001FF\n")); err == nil || !strings.Contains(err.Error(), "holds no MicroPython") {
		t.Errorf("got %v", err)
	}
}
