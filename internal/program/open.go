package program

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"bitcade/internal/program/catalogue"
	"bitcade/internal/support/suggest"
	"bitcade/internal/support/userfile"
)

// Open returns a built-in game by its name, or the program in a file or a folder.
// A folder that is named like a game is reached as ./NAME.
func Open(nameOrPath string) (*Program, error) {
	if game, ok := catalogue.Find(strings.ToLower(nameOrPath)); ok {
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
	data, err := userfile.Read(path)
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
	f := folder{read: func(name string) ([]byte, error) { return userfile.Read(filepath.Join(dir, name)) }}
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
	games, guess := catalogue.Names(), "."
	if meant := suggest.Likely(name, games); meant != "" {
		guess = "; did you mean " + meant + "?"
	}
	return fmt.Errorf("no game, file or folder is called %q%s The games are %s", name, guess, strings.Join(games, ", "))
}

// meantPath looks for a misspelt name, or one with an ending that was left off or that Windows hides.
func meantPath(path string) string {
	dir, name := filepath.Split(path)
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // with no folder there is nothing to suggest
	var programs []string
	for _, entry := range entries {
		ending := extension(entry.Name())
		isProgram := isProgramFile(entry.Name())
		if (isProgram || ending == ".txt" && extension(name) != "") && strings.EqualFold(entry.Name(), name+ending) {
			return dir + entry.Name()
		}
		if isProgram || entry.IsDir() {
			programs = append(programs, entry.Name())
		}
	}
	if meant := suggest.Misspelt(name, programs); meant != "" && suggest.Misspelt(path, catalogue.Names()) == "" {
		return dir + meant
	}
	return ""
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
