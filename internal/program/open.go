package program

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bitcade/internal/hexfile"
	"bitcade/internal/program/mistake"
	"bitcade/internal/suggest"
)

// Open returns a built-in game by its name, or the program in a file or a folder.
// A folder that is named like a game is reached as ./NAME.
func Open(nameOrPath string) (*Program, error) {
	if game, ok := FindGame(strings.ToLower(nameOrPath)); ok {
		return openBuiltIn(game)
	}
	info, err := os.Stat(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notFound(nameOrPath)
	}
	open, isFolder := openFile, err == nil && info.IsDir()
	if isFolder {
		open = openFolder
	}
	p, err := open(nameOrPath)
	if err != nil {
		return nil, err
	}
	p.path, p.isFolder = nameOrPath, isFolder
	return p, nil
}

func openFile(path string) (*Program, error) {
	data, err := hexfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return FromFile(filepath.Base(path), data)
}

func openFolder(dir string) (*Program, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	f := folder{read: func(name string) ([]byte, error) { return hexfile.ReadFile(filepath.Join(dir, name)) }}
	for _, entry := range entries {
		if !entry.IsDir() {
			f.names = append(f.names, entry.Name())
		}
	}
	return f.program(filepath.Base(absolute(dir)))
}

func notFound(name string) error {
	if meant := meantPath(name); meant != "" {
		return fmt.Errorf("%s: no such file or folder; did you mean %s?", name, meant)
	}
	if name != "" && strings.ContainsAny(name, `./\`) {
		return fmt.Errorf("%s: no such file or folder", name)
	}
	games := builtInNames()
	return fmt.Errorf("no game, file or folder is called %q; did you mean %s? The games are %s",
		name, suggest.Nearest(name, games), strings.Join(games, ", "))
}

// meantPath looks for a misspelt name, or one with an ending that was left off or that Windows hides.
func meantPath(path string) string {
	dir, name := filepath.Split(path)
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // with no folder there is nothing to suggest
	var programs []string
	for _, entry := range entries {
		ending := extension(entry.Name())
		isProgram := slices.Contains([]string{".py", ".hex", ".go"}, ending)
		if (isProgram || ending == ".txt" && extension(name) != "") && strings.EqualFold(entry.Name(), name+ending) {
			return dir + entry.Name()
		}
		if isProgram || entry.IsDir() {
			programs = append(programs, entry.Name())
		}
	}
	if meant := mistake.Misspelt(name, programs); meant != "" && mistake.Misspelt(path, builtInNames()) == "" {
		return dir + meant
	}
	return ""
}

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
	info, err := os.Stat(path)
	if err != nil || p.path == "" {
		return false
	}
	isAt := func(own string) bool {
		ownInfo, err := os.Stat(own)
		return err == nil && os.SameFile(info, ownInfo)
	}
	if !p.isFolder {
		return isAt(p.path)
	}
	entries, _ := os.ReadDir(p.path) // a folder that has gone has nothing to lose
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return isAt(filepath.Join(p.path, entry.Name())) &&
			slices.ContainsFunc(p.files, func(f File) bool { return strings.EqualFold(f.Name, entry.Name()) })
	})
}

// absolute follows links, so that the folder watched is the one that changes.
func absolute(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
