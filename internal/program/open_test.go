package program

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/userfile"
)

func wantSourceNames(t *testing.T, p *Program, want ...string) {
	t.Helper()
	var names []string
	for _, f := range must(p.Source())(t) {
		names = append(names, f.Name)
	}
	if !slices.Equal(names, want) {
		t.Errorf("the files are %q, want %q", names, want)
	}
}

func TestPythonAsPeopleSaveIt(t *testing.T) {
	const clean = "# café ☕\nif True:\n    print(1)\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, text := range map[string]string{
		"crlf.py":    crlf,
		"cr.py":      strings.ReplaceAll(clean, "\n", "\r"),
		"bom.py":     "\uFEFF" + clean,
		"utf16le.py": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf))(t),
		"utf16be.py": must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean))(t),
		"UPPER.PY":   clean,
	} {
		if got := must(must(FromFile(name, []byte(text)))(t).Python())(t); string(got) != clean {
			t.Errorf("%s reads as %q", name, got)
		}
	}
}

func TestUnusableFilesNameTheCause(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.py", "<!doctype html><html>", "a.py: this is a web page"},
		{"a.py", `{\rtf1\ansi from microbit`, "rich text"},
		{"a.py", ":020000040000FA\n:00000001FF\n", "rename it to end in .hex"},
		{"a.py", "p\x00r\x00i\x00", "not plain text, for line 1 has a NUL"},
		{"a.py", strings.Repeat("#", userfile.MaxSize+1), "limit of 8 MB"},
		{"a.go", "PK\x03\x04", "zip archive"},
		{"a.HEX", ":020000040000FA\n", "a.HEX: the hex is cut short"},
		{"game.py.txt", "", "rename this one to game.py"},
		{"main.ts", "", "MakeCode's Download button"},
		{"notes", "", "a program is a .py, .hex or .go file"},
	} {
		_, err := Open(filepath.Join(onDisk(t, c.name, c.text), c.name))
		wantError(t, err, c.want)
	}
}

func TestMissingProgramSuggestsAnother(t *testing.T) {
	t.Chdir(onDisk(t, "pong.py", "", "snake.py.txt", ""))
	for name, want := range map[string]string{
		"astroids": "did you mean asteroids?",
		"nope":     `called "nope". The games are asteroids, clicker-deep, bug, clicker`,
		"pong":     "did you mean pong.py?",
		"ping.py":  "ping.py: no such file or folder; did you mean pong.py?",
		"snake.py": "did you mean snake.py.txt?",
		"other.py": "other.py: no such file or folder",
		".":        "no main.py and no Go game; name one of its files instead, such as pong.py",
	} {
		_, err := Open(name)
		wantError(t, err, want)
	}
}

func TestFolderGivesMainModulesAndNamedData(t *testing.T) {
	pairs := []string{
		"Main.PY", "import levels", "levels.Py", `open("level%d.txt" % 1); open('best')`,
		"level1.txt", "a\r\n", "best", "7", "README.md", "", "LICENSE", "", "old.hex", "", "._main.py", "\x00\x05\x16\x07",
	}
	for _, p := range []*Program{must(Open(onDisk(t, pairs...)))(t), must(FromFiles("game", files(pairs...)))(t)} {
		wantSourceNames(t, p, "main.py", "levels.py", "best", "level1.txt")
		if data := p.files[3].Data; string(data) != "a\r\n" {
			t.Errorf("a data file became %q", data)
		}
		_, err := p.Python()
		wantError(t, err, "several files")
	}
}

func TestGoGameOutranksAMainPyBuiltFromIt(t *testing.T) {
	p := must(FromFiles("pong", files("ball.go", "package pong", "pong.go", "func Play(b", "pong_test.go", "", "main.py", "")))(t)
	wantSourceNames(t, p, "pong.go", "ball.go")
	p = must(FromFiles("mine", files("tool.go", "package main", "main.py", "")))(t)
	wantSourceNames(t, p, "main.py")
	p = must(FromFiles("mine", files("_old.go", "package old\nfunc Play(b", "main.py", "")))(t)
	wantSourceNames(t, p, "main.py")
}

func TestFolderIsBounded(t *testing.T) {
	half := strings.Repeat("#", userfile.MaxSize/2+1)
	_, err := FromFiles("big", files("main.py", half, "b.py", half))
	wantError(t, err, "8 MB in all")
}

func TestHexShowsItsSource(t *testing.T) {
	p := must(FromFile("a.hex", hextest.With(t, hextest.BothStandIns(), files("b.py", "", "main.py", "x")...)))(t)
	wantSourceNames(t, p, "main.py", "b.py")
}

func TestWatchAndReload(t *testing.T) {
	dir := onDisk(t, "main.py", "open('a.txt')", "a.txt", "", "other.py", "")
	for path, want := range map[string][]string{
		dir:                           {"main.py", "other.py", "new.py", "a.txt"},
		filepath.Join(dir, "main.py"): {"main.py"},
	} {
		p := must(Open(path))(t)
		watched, matters := p.Watch()
		got := slices.DeleteFunc([]string{"main.py", "other.py", "new.py", "a.txt", ".main.py.swp", "main.py~", "out.hex"},
			func(name string) bool { return !matters(filepath.Join(watched, name)) })
		if watched != absolute(dir) || !slices.Equal(got, want) {
			t.Errorf("%s watches %q in %s", path, got, watched)
		}
	}

	p := must(Open(filepath.Join(dir, "other.py")))(t)
	if err := os.WriteFile(p.path, []byte("new"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := must(must(p.Reload())(t).Python())(t); string(got) != "new" {
		t.Errorf("after a reload the source is %q", got)
	}
}

func TestEditedGameStartsAtTheSameFunction(t *testing.T) {
	original := must(Open("clicker-original"))(t)
	edited := must(original.Edited(must(original.Source())(t)))(t)
	if got, want := must(edited.Python())(t), must(original.Python())(t); string(got) != string(want) {
		t.Errorf("with no change to its source it became:\n%s", got)
	}
}

func TestACancelledTranslationIsNotRemembered(t *testing.T) {
	p := must(Open("bug"))(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Until(ctx).Python(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	must(p.Python())(t)
	must(p.Until(ctx).Python())(t) // which needs no more work
}
