package outfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteIsAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "marks.csv")
	if err := errors.Join(Check(path), Write(path, Bytes([]byte("old")))); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := Write(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return full
	})
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, full) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("got %v, with %q in the file and %v in the folder", err, data, entries)
	}
}

func TestWriteFollowsALink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("real", nil, 0o600), os.Symlink("real", "link")); err != nil {
		t.Skip("cannot make links:", err)
	}
	err := Write("link", Bytes([]byte("new")))
	if data, _ := os.ReadFile("real"); err != nil || string(data) != "new" {
		t.Errorf("got %q, %v", data, err)
	}
}
