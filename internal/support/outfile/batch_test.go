package outfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitcade/internal/support/userfile"
)

// tree lists all that is under the current folder, with each file's text.
func tree(t *testing.T) string {
	t.Helper()
	var entries []string
	if err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		entries = append(entries, strings.TrimSuffix(filepath.ToSlash(path)+"="+string(data), "="))
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return strings.Join(entries[1:], " ")
}

func TestABatchIsAllOrNothing(t *testing.T) {
	files := []userfile.File{{Name: "a", Data: []byte("new")}, {Name: "sub/b", Data: []byte("new")}, {Name: "c", Data: []byte("new")}}
	for name, c := range map[string]struct {
		end  func(*Batch) error
		want string
	}{
		"committed": {(*Batch).Commit, "a=new c=new sub sub/b=new"},
		"discarded": {func(b *Batch) error { b.Discard(); return nil }, "a=old"},
		"the last cannot take its place": {func(b *Batch) error {
			if err := os.MkdirAll("c/d", 0o755); err != nil || b.Commit() == nil {
				return fmt.Errorf("no error (%w)", err)
			}
			return nil
		}, "a=old c c/d"},
	} {
		t.Run(name, func(t *testing.T) {
			here := t.TempDir()
			t.Chdir(here)
			t.Setenv("TMPDIR", here)
			var b Batch
			_, scratchErr := b.Scratch()
			oldErr := os.WriteFile("a", []byte("old"), 0o644)
			_, addErr := b.AddAll(".", files)
			if err := errors.Join(scratchErr, oldErr, addErr, c.end(&b)); err != nil || tree(t) != c.want {
				t.Errorf("got %q, %v, want %q", tree(t), err, c.want)
			}
		})
	}
}

func TestCheckFindsWhatCannotBeWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("folder", 0o755), os.WriteFile("file", nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	for paths, want := range map[string]string{
		"a b file": "", os.DevNull + " " + os.DevNull: "",
		"a b folder/../A": "a and folder/../A name the same file", "folder": "it is a folder", "no/a": "no folder no", "file/a": "no folder file",
	} {
		if err := Check(strings.Fields(paths)...); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", paths, err, want)
		}
	}
	if got := tree(t); got != "file folder" {
		t.Errorf("checking left %q", got)
	}
}
