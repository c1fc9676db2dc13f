package project_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/frontend/web/project"
	"bitcade/internal/program"
)

// files makes files of names and texts in turn.
func files(pairs ...string) (list []program.File) {
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, program.File{Name: pair[0], Data: []byte(pair[1])})
	}
	return list
}

func zipOf(t *testing.T, flags uint16, pairs ...string) []program.File {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range files(pairs...) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Flags: flags})
		if err == nil {
			_, err = entry.Write(f.Data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return files("Game.ZIP", packed.String())
}

func describe(given []program.File) string {
	p, leftOut, err := project.Open(given)
	if err != nil {
		return err.Error()
	}
	source, _ := p.Source()
	description := p.Name + ":"
	for _, f := range source {
		description += fmt.Sprintf(" %s=%q", f.Name, f.Data)
	}
	return fmt.Sprintf("%s without %v", description, leftOut)
}

func TestOpen(t *testing.T) {
	var many []string
	for i := range 257 {
		many = append(many, fmt.Sprintf("%d.py", i), "")
	}
	whole := zipOf(t, 0, "main.py", strings.Repeat("print(1)\n", 20))[0].Data
	spoilt := slices.Clone(whole)
	spoilt[len("main.py")+33] ^= 0xFF // past the entry's header

	for _, c := range []struct {
		given []program.File
		want  string
	}{
		{files("helper.py", "x", "game.py", "import helper"), `game.py: main.py="import helper" helper.py="x" without []`},
		{files("a.py", "x", "b.py", "\ufeffimport os, a\r\n", "c.txt", ""), `b.py: main.py="import os, a\n" a.py="x" without [c.txt]`},
		{files("a.py", "import a", "b.py", "if x:\n\tfrom a import *"), `b.py: main.py=`},
		{files("a.py", "", "Main.PY", "x"), `Main.PY: main.py="x" a.py="" without []`},
		{files("a.py", "import ab", "b.py", "# import a"), "a.py and b.py could each be the program; open them one at a time, or name"},
		{files("a.py", "import b", "b.py", "import a"), "a.py and b.py could each be"},
		{files("a.hex", "", "b.hex", ""), "a.hex and b.hex could each be the program; open them one at a time"},
		{files("a.txt", "", "b.txt", ""), "none of these files is a program"},

		{zipOf(t, 0, "game/", "", "game/dice.py", "x", "__MACOSX/game/._dice.py", "", "game/.DS_Store", ""), `Game: main.py="x" without []`},
		{zipOf(t, 0, `g\old\main.py`, "old", `g\main.py`, "open('a.txt')", `g\a.txt`, "1", "notes", ""), `a.txt="1" without [notes g/old/main.py]`},
		{zipOf(t, 0, "a/main.py", "", "b/main.py", ""), "Game.zip: its folders a and b each hold a program"},
		{zipOf(t, 0, "essay.docx", ""), "it holds no .py, .hex or .go file"},
		{zipOf(t, 1, "main.py", ""), "it has a password"},
		{zipOf(t, 0, many...), "over the limit of 256 files"},
		{zipOf(t, 0, "main.py", strings.Repeat(" ", 5<<20), "a.py", strings.Repeat(" ", 5<<20)), "over the limit of 8 MB"},
		{files("cut.zip", string(whole[:len(whole)-9])), "cut.zip: this is not a zip, or not all of one"},
		{files("spoilt.zip", string(spoilt)), "main.py is damaged"},
	} {
		if got := describe(c.given); !strings.Contains(got, c.want) {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestAZipOpensAsItWasPacked(t *testing.T) {
	want := files("main.py", "import é\nopen('level.bin')\n", "é.py", "", "level.bin", "\x00\xff")
	packed, err := project.Zip(want, time.Unix(1e9, 0))
	if err != nil {
		t.Fatal(err)
	}
	p, leftOut, err := project.Open(files("mine.zip", string(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := p.Source(); !reflect.DeepEqual(got, want) || leftOut != nil {
		t.Errorf("got %q without %q", got, leftOut)
	}
}
