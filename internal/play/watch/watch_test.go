package watch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func isMain(path string) bool { return filepath.Base(path) == "main.py" }

func TestEveryWayOfSavingIsSeen(t *testing.T) {
	dir := t.TempDir()
	main, other := filepath.Join(dir, "main.py"), filepath.Join(dir, "main.py~")
	write := func(path string) error { return os.WriteFile(path, []byte("pass\n"), 0o644) }
	saves := make(chan struct{}, 10)
	if err := Folder(t.Context(), dir, isMain, func() { saves <- struct{}{} }); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name string
		save func() error
	}{
		{"a new file", func() error { return write(main) }},
		{"by renaming over it", func() error { return errors.Join(write(other), os.Rename(other, main)) }},
		{"by moving it away first", func() error { return errors.Join(os.Rename(main, other), write(main)) }},
		{"in place", func() error { return write(main) }},
	} {
		if err := c.save(); err != nil {
			t.Fatal(err)
		}
		select {
		case <-saves:
		case <-time.After(10 * time.Second):
			t.Fatalf("%s: not seen", c.name)
		}
	}

	if err := errors.Join(write(other), os.Chmod(main, 0o600)); err != nil {
		t.Fatal(err)
	}
	if time.Sleep(3 * quiet); len(saves) > 0 {
		t.Error("another file, or a change of mode, counted as a save")
	}
}

func TestAMissingFolderIsAnError(t *testing.T) {
	if err := Folder(t.Context(), filepath.Join(t.TempDir(), "gone"), isMain, nil); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
