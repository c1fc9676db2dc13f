// Package lessons finds the assignment that a teacher has named.
package lessons

import (
	"fmt"
	"io/fs"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/catchthebug"
	"bitcade/internal/program"
)

// A Reader gives a file's contents, as [userfile.Read] does from the disk.
type Reader func(path string) ([]byte, error)

// Among reads from files in memory.
func Among(files []program.File) Reader {
	return func(path string) ([]byte, error) {
		for _, f := range files {
			if f.Name == path {
				return f.Data, nil
			}
		}
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
}

// Open returns the assignment of that name. No name gives Catch the Bug.
func Open(name string, _ Reader) (*assignment.Assignment, error) {
	if name == "" || strings.EqualFold(name, catchthebug.Assignment.Name) {
		return catchthebug.Assignment, nil
	}
	return nil, fmt.Errorf("there is no assignment called %q", name)
}

// Names lists the ready-made assignments, the default first.
func Names() []string { return []string{catchthebug.Assignment.Name} }
