// Package lessons finds the assignment that a teacher has named, and holds the ready-made ones.
package lessons

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/catchthebug"
	"bitcade/internal/classroom/checker"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/program"
	"bitcade/internal/support/suggest"
)

//go:embed ready
var ready embed.FS

// readyMade are in the order in which a course might take them.
var readyMade = []string{"Heart", "Faces", "Counter", "Dice", "Nightlight", "Piano", "Traffic", "Pager"}

// Names lists the ready-made assignments, the default first.
func Names() []string { return append([]string{catchthebug.Assignment.Name}, readyMade...) }

// Among reads from files in memory.
func Among(files []program.File) checklist.Reader {
	return func(path string) ([]byte, error) {
		for _, f := range files {
			if f.Name == path {
				return f.Data, nil
			}
		}
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
}

// Open returns the assignment in a file, or the ready-made one of that name. No name gives
// Catch the Bug. What is wrong inside a file comes as [*checklist.Mistakes]. read may be nil.
func Open(name string, read checklist.Reader) (*assignment.Assignment, error) {
	list, err := Checklist(name, read)
	switch {
	case errors.Is(err, ErrNoChecklist):
		return catchthebug.Assignment, nil
	case err != nil:
		return nil, err
	}
	return checker.Assignment(list), nil
}

// ErrNoChecklist is the error for the one assignment that has a judge of its own.
var ErrNoChecklist = errors.New("there is no file for Catch the Bug, which is marked by playing the game")

// Checklist is [Open] for an assignment that is set in a file. A teacher's own NAME.toml comes before the ready-made NAME.
func Checklist(name string, read checklist.Reader) (*checklist.Checklist, error) {
	if name == "" {
		return nil, ErrNoChecklist
	}
	if read == nil {
		read = Among(nil)
	}
	if filepath.Ext(name) != "" {
		return checklist.Read(name, read)
	}
	if list, err := checklist.Read(name+".toml", read); !errors.Is(err, fs.ErrNotExist) {
		return list, err
	}
	file, _, err := ReadyMade(name)
	if err != nil {
		return nil, err
	}
	return checklist.Read(file.Name, Among([]program.File{file}))
}

// ReadyMade returns a ready-made assignment's file and its model solution.
func ReadyMade(name string) (file, model program.File, err error) {
	bug, bare := catchthebug.Assignment, strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	is := func(known string) bool { return strings.EqualFold(bare(name), bare(known)) }
	i := slices.IndexFunc(readyMade, is)
	switch meant := suggest.Likely(name, Names()); {
	case is(bug.Name) || is(bug.Title):
		return file, model, ErrNoChecklist
	case i < 0 && meant != "":
		return file, model, fmt.Errorf("there is no assignment called %q; did you mean %q?", name, meant)
	case i < 0:
		return file, model, fmt.Errorf("there is no assignment called %q; name a .toml file, or one of %s", name, strings.Join(Names(), ", "))
	}
	load := func(extension string) program.File {
		data, _ := ready.ReadFile("ready/" + strings.ToLower(readyMade[i]) + extension) // a test opens each
		return program.File{Name: readyMade[i] + extension, Data: data}
	}
	return load(".toml"), load(".py"), nil
}
