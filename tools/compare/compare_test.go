//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func standIn(t *testing.T, script string) string {
	path := filepath.Join(t.TempDir(), "bitcade")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryKindOfDifferenceIsFound(t *testing.T) {
	const usual = `echo one; echo two; echo hex >"$1"`
	output := filepath.Join(t.TempDir(), "built.hex")
	j := job{name: "build", args: []string{output}, output: output}
	for _, c := range []struct{ before, now, want string }{
		{usual, usual, ""},
		{usual, `echo one; echo 2; echo hex >"$1"`, "before: two\n  now:    2"},
		{usual, `echo one; echo hex >"$1"`, "before: two"},
		{usual, usual + "; echo warning >&2", "now:    warning"},
		{usual, usual + `; echo other >"$1"`, "now:    other"},
		{usual, `echo one; echo two`, "before: hex"},
		{usual, usual + "; exit 1", "exit status 1"},
		{"exit 2", "exit 2", "nothing to compare"},
	} {
		before, now := standIn(t, c.before), standIn(t, c.now)
		if err := j.compare(before, now); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.now, err, c.want)
		}
		if err := compareAll([]job{j}, regexp.MustCompile("build"), before, now); (err == nil) != (c.want == "") {
			t.Errorf("%s: the whole comparison gives %v", c.now, err)
		}
	}
}

func TestComparingNothingFails(t *testing.T) {
	if compareAll([]job{{name: "build"}}, regexp.MustCompile("grade"), "", "") == nil {
		t.Error("no error")
	}
}
