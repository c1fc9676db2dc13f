package userfile_test

import (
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
