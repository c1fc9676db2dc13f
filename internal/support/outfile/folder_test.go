package outfile

import (
	"os"
	"path/filepath"
	"testing"

	"bitcade/internal/support/userfile"
)

func TestWriteAllKeepsEveryFileInsideTheFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	var files []userfile.File
	for _, name := range []string{"../a", "a/b", "a_b", "A_B"} {
		files = append(files, userfile.File{Name: name, Data: []byte(name)})
	}
	paths, err := WriteAll(dir, userfile.WithSafeNames(files))
	if err != nil || len(paths) != len(files) {
		t.Fatalf("got %q, %v", paths, err)
	}
	for i, path := range paths {
		if data, _ := os.ReadFile(path); string(data) != files[i].Name || filepath.Dir(path) != dir {
			t.Errorf("%s holds %q", path, data)
		}
	}
}

func TestWriteAllFollowsNoLinkOutOfTheFolder(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "precious")
	if err := os.Symlink(outside, filepath.Join(dir, "main.py")); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	files := []userfile.File{{Name: "main.py", Data: []byte("x")}}
	if len(Replaced(dir, files)) != 1 {
		t.Error("the link would go unasked")
	}
	_, err := WriteAll(dir, files)
	if _, statErr := os.Stat(outside); err != nil || statErr == nil {
		t.Errorf("the link was followed (%v)", err)
	}
}
