package program

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bitcade/internal/support/userfile"
)

// Reload reads the program from disk again. One that did not come from there is returned as it is.
func (p *Program) Reload() (*Program, error) {
	if p.path == "" {
		return p, nil
	}
	return Open(p.path)
}

// Watch returns the folder to watch for changes to the program, or "" if there is
// none, and a test of whether a changed path matters. It is a folder even for one
// file, because editors save by renaming a new file over the old.
func (p *Program) Watch() (dir string, matters func(path string) bool) {
	switch {
	case p.path == "":
		return "", func(string) bool { return false }
	case p.isFolder:
		return absolute(p.path), func(path string) bool {
			name := filepath.Base(path)
			isSource := extension(name) == ".py" && p.Kind == Python || isGoSource(name)
			return isSource && !isHidden(name) || slices.ContainsFunc(p.files, func(f File) bool { return f.Name == name })
		}
	}
	file := absolute(p.path)
	return filepath.Dir(file), func(path string) bool { return strings.EqualFold(filepath.Base(path), filepath.Base(file)) }
}

// Reads reports whether the file at path is one of the program's own.
func (p *Program) Reads(path string) bool {
	if !p.isFolder {
		return p.path != "" && userfile.Same(p.path, path)
	}
	entries, _ := os.ReadDir(p.path) // a folder that has gone has nothing to lose
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return userfile.Same(filepath.Join(p.path, entry.Name()), path) &&
			slices.ContainsFunc(p.files, func(f File) bool { return strings.EqualFold(f.Name, entry.Name()) })
	})
}
