// Package examples holds the short programs that a pupil can start from.
//
// An example is a .py file here or in lessons, or a Go package of one file in lessons. Its first line is
// a comment, "Title: what it does.", and a script of the same name in testdata shows it working.
package examples

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed *.py lessons
var files embed.FS

// starter is what a new project holds.
const starter = "my-program.py"

// An Example is a program of one file.
type Example struct {
	Name    string // its file's, without the ending
	Ending  string // .py or .go
	Title   string
	Summary string
	Text    string
	Boards  int // 2 if its summary says "two boards"

	IsLesson bool // it goes beyond the display and the buttons, and can wait until it is looked for
}

// All returns the starter, then the other first programs by name, and then the lessons.
func All() []Example {
	all := []Example{read(starter)}
	for _, pattern := range []string{"*.py", "lessons/*.py", "lessons/*/*.go"} {
		names, _ := fs.Glob(files, pattern) // embedded files give no errors
		for _, name := range names {
			if name != starter {
				all = append(all, read(name))
			}
		}
	}
	return all
}

func read(name string) Example {
	text, _ := files.ReadFile(name)
	e := Example{Ending: path.Ext(name), Text: string(text), Boards: 1, IsLesson: path.Dir(name) != "."}
	e.Name = strings.TrimSuffix(path.Base(name), e.Ending)
	heading, _, _ := strings.Cut(e.Text, "\n")
	e.Title, e.Summary, _ = strings.Cut(strings.TrimLeft(heading, "#/ "), ": ")
	if strings.Contains(e.Summary, "two boards") {
		e.Boards = 2
	}
	return e
}
