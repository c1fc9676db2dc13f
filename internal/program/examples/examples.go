// Package examples holds the short MicroPython programs that a pupil can start from.
//
// An example is a .py file here whose first line is "# Title: what it does.",
// with a script of the same name in testdata that shows it working.
package examples

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed *.py
var files embed.FS

// starter is what a new project holds.
const starter = "my-program"

// An Example is a program of one file.
type Example struct {
	Name    string // its file's, without the ending
	Title   string
	Summary string
	Text    string
}

// All returns the starter, and then the others by name.
func All() []Example {
	var all []Example
	names, _ := fs.Glob(files, "*.py") // embedded files give no errors
	for _, name := range names {
		text, _ := files.ReadFile(name)
		e := Example{Name: strings.TrimSuffix(name, ".py"), Text: string(text)}
		heading, _, _ := strings.Cut(e.Text, "\n")
		e.Title, e.Summary, _ = strings.Cut(strings.TrimPrefix(heading, "# "), ": ")
		if e.Name == starter {
			all = slices.Insert(all, 0, e)
		} else {
			all = append(all, e)
		}
	}
	return all
}
