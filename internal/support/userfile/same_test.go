package userfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"bitcade/internal/support/userfile"
)

func TestSame(t *testing.T) {
	here := t.TempDir()
	t.Chdir(here)
	if err := errors.Join(
		os.MkdirAll("deep/er", 0o755), os.WriteFile("old", nil, 0o644), os.WriteFile("other", nil, 0o644), os.Link("old", "hard"),
		os.Symlink("old", "soft"), os.Symlink("new", "dangling"), os.Symlink("deep/er", "shortcut"), os.Symlink("loop", "loop"),
	); err != nil {
		t.Skip("needs links:", err)
	}
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"old", "./old", true}, {"old", "soft", true}, {"old", "hard", true}, {"old", "other", false}, {"old", "new", false},
		{"new", filepath.Join(here, "new"), true}, {"new", "NEW", true}, {"new", "dangling", true}, {"new", "deep/../new", true},
		{"né", "ne\u0301", true}, {"shortcut/new", "deep/er/new", true}, {"shortcut/../new", "deep/new", true},
		{"shortcut/../new", "new", false}, {"new", "deep/new", false}, {"no/new", "NO/new", true}, {"new", "newer", false}, {"loop", "new", false},
	} {
		if userfile.Same(c.a, c.b) != c.want || userfile.Same(c.b, c.a) != c.want {
			t.Errorf("%s and %s: want %v", c.a, c.b, c.want)
		}
	}
}
