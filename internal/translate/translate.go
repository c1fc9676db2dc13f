// Package translate turns a game written in Go into MicroPython.
package translate

import (
	"errors"
	"go/token"
	"strconv"

	"bitcade/internal/hexfile"
)

// A File is a file of Go or of Python.
type File = hexfile.File

// A Translation is a game in MicroPython, in two forms that do the same.
type Translation struct {
	// OneFile is a main.py to read, or to paste into an editor.
	OneFile Python

	// Modules is main.py and what it imports, each small enough for a V1 to compile.
	Modules Python
}

// Python is the files of a program, main.py first.
type Python struct {
	Files []File

	origins map[string][]token.Position // for each file, the Go behind each line
}

// Locate finds the Go that a line of Python came from.
func (p Python) Locate(file string, line int) (position token.Position, ok bool) {
	if lines := p.origins[file]; line >= 1 && line <= len(lines) {
		position = lines[line-1]
	}
	return position, position.IsValid()
}

// Translate turns the Go files of one package into a program that calls the
// function named entry, or Play if that is "". It ignores _test.go files.
// Mistakes in the source come back as [Errors].
func Translate(files []File, entry string) (*Translation, error) {
	return nil, errors.New("this build cannot translate Go")
}

// SavedFile is the file in which a board keeps a saved number.
func SavedFile(name string, value int) File {
	return File{Name: name + ".txt", Data: []byte(strconv.Itoa(value))}
}
