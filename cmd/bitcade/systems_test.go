package main

import (
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
)

// pathNotFound behaves as ERROR_PATH_NOT_FOUND does in Go's syscall package for Windows.
type pathNotFound struct{}

func (pathNotFound) Error() string   { return "The system cannot find the path specified." }
func (pathNotFound) Temporary() bool { return false }
func (pathNotFound) Is(target error) bool {
	return target == fs.ErrNotExist || target == syscall.ENOTDIR
}

func TestTroubleWithAFileIsWordedAlikeOnEverySystem(t *testing.T) {
	for cause, want := range map[error]string{
		pathNotFound{}: "no such file or folder", syscall.ENOENT: "no such file or folder", syscall.EISDIR: "this is a folder, not a file",
	} {
		if got := errorMessage(&fs.PathError{Op: "open", Path: "a/b", Err: cause}); got != "a/b: "+want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAConsoleThatShowsEscapeCodesGetsNone(t *testing.T) {
	t.Setenv("TTY_FORCE", "1")
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("NO_COLOR", "")
	const green = "\x1b[32m✓\x1b[m"
	for obeys, want := range map[bool]string{true: green, false: "✓"} {
		var shown strings.Builder
		if _, err := io.WriteString(coloured(&shown, os.Stdout, obeys), green); err != nil || shown.String() != want {
			t.Errorf("got %q, %v, want %q", &shown, err, want)
		}
	}
}
