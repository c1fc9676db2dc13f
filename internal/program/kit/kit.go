// Package kit makes a game's folder a Go module that needs no network and no copy of bitcade's source.
//
// The folder gets the packages that a game and its tests import. The few of their files
// that import another module, or the translator, give way to the stand-ins here.
package kit

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"bitcade/internal/support/userfile"
)

// Source is set by the module's root package.
var Source fs.FS

//go:embed standins
var standIns embed.FS

const (
	folder    = ".bitcade" // hidden, so that it is not taken for a part of the game
	goVersion = "1.26"
)

var plainName = regexp.MustCompile(`^[a-z0-9_]+$`)

// Files gives go.mod and the packages, for a game whose package has the given name.
func Files(name string) ([]userfile.File, error) {
	if !plainName.MatchString(name) { // a module's path is ASCII
		name = "game"
	}
	writer, _ := os.Executable() // without it, the test looks on the PATH
	files := []userfile.File{
		{Name: "go.mod", Data: fmt.Appendf(nil, "module example/%s\n\ngo %s\n\nrequire bitcade v0.0.0\n\nreplace bitcade => ./%s\n", name, goVersion, folder)},
		{Name: path.Join(folder, "go.mod"), Data: fmt.Appendf(nil, "module bitcade\n\ngo %s\n", goVersion)},
	}
	err := fs.WalkDir(Source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		data, err := fs.ReadFile(Source, name)
		if standIn, missing := standIns.ReadFile("standins/" + name + ".txt"); missing == nil {
			data = []byte(strings.Replace(string(standIn), "WRITER", strconv.Quote(writer), 1))
		}
		files = append(files, userfile.File{Name: path.Join(folder, name), Data: data})
		return err
	})
	return files, err
}

var ownModule = regexp.MustCompile(`(?m)^module bitcade\s*$`)

// IsNeededIn reports whether a folder lies outside bitcade's own source.
func IsNeededIn(dir string) bool {
	for dir, _ = filepath.Abs(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if data, err := userfile.Read(filepath.Join(dir, "go.mod")); err == nil {
			return !ownModule.Match(data)
		}
	}
	return true
}
