package userfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitcade/internal/support/userfile"
)

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{
		"main.py":                "main.py",
		"__init__.py":            "__init__.py",
		"niveau é (2).txt":       "niveau é (2).txt",
		"../../up.py":            "_._.._up.py",
		"/etc/x":                 "_etc_x",
		`C:\x`:                   "C__x",
		".git/hooks/x":           "_git_hooks_x",
		"..":                     "__",
		"a\x1b[2J\n\xff.py":      "a__2J__.py",
		"nul.txt":                "_nul.txt",
		"":                       "_",
		strings.Repeat("é", 150): strings.Repeat("é", 100),
	} {
		if got := userfile.SafeName(name); got != want || !filepath.IsLocal(got) {
			t.Errorf("%q becomes %q, want %q", name, got, want)
		}
	}
}

func TestSaveKeepsEveryFileInsideTheFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	var files []userfile.File
	for _, name := range []string{"../a", "a/b", "a_b", "A_B"} {
		files = append(files, userfile.File{Name: name, Data: []byte(name)})
	}
	paths, err := userfile.Save(dir, files, false)
	if err != nil || len(paths) != len(files) {
		t.Fatalf("got %q, %v", paths, err)
	}
	for i, path := range paths {
		if data, _ := os.ReadFile(path); string(data) != files[i].Name || filepath.Dir(path) != dir {
			t.Errorf("%s holds %q", path, data)
		}
	}
}

func TestSaveFollowsNoLinkOutOfTheFolder(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "precious")
	if err := os.Symlink(outside, filepath.Join(dir, "main.py")); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	for _, replace := range []bool{false, true} {
		_, err := userfile.Save(dir, []userfile.File{{Name: "main.py", Data: []byte("x")}}, replace)
		if _, statErr := os.Stat(outside); err == nil || statErr == nil {
			t.Errorf("with replace %v the link was followed (%v)", replace, err)
		}
	}
}
