package intake

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/support/userfile"
)

// mostFiles is over a hundred times what a school hands in.
const mostFiles = 200_000

var errTooMany = fmt.Errorf("there are over %d files here; name only the class's folder or zip", mostFiles)

// A walker lists files, and keeps open what is needed to read them later.
type walker struct {
	naming  *naming
	files   []*File
	entries int
	seen    map[string][]string // real paths, so that a link or a repeated argument counts once
	parents map[string]*folder  // of the arguments, by path
	open    []*os.File
	kept    *scratch // programs out of zips that had to be unpacked
	asides  map[Aside]int

	take func(*File) // if there is no disk, has each program while it can be read
}

func newWalker(a *assignment.Assignment) *walker {
	return &walker{naming: newNaming(a), seen: map[string][]string{}, parents: map[string]*folder{}, kept: &scratch{}, asides: map[Aside]int{}}
}

// expand replaces patterns such as *.zip by their matches, which Windows's shells leave to the program.
func expand(arguments []string) (paths []string) {
	for _, argument := range arguments {
		var matches []string
		if _, err := os.Lstat(argument); err != nil && isPattern(argument) {
			matches, _ = filepath.Glob(argument) // a malformed pattern is a name that is not found
			matches = slices.DeleteFunc(matches, func(match string) bool { return isLitter(filepath.Base(match)) })
		}
		if len(matches) == 0 {
			matches = []string{argument}
		}
		paths = append(paths, matches...)
	}
	return paths
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*?") }

// addArgument lists what the user named. Unlike what is found inside, it has to exist.
func (w *walker) addArgument(name string, alone bool) error {
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) || err != nil && isPattern(name) { // Windows calls that a bad name
		return fmt.Errorf("%s: no such file or folder", name)
	} else if err != nil {
		return err
	}
	dir, base := filepath.Dir(filepath.Clean(name)), filepath.Base(name)
	if w.parents[dir] == nil {
		w.parents[dir] = &folder{path: readable(filepath.ToSlash(dir)), naming: w.naming, who: identity{period: NoPeriod}}
	}
	parent := w.parents[dir]
	if !info.IsDir() && !isZip(base) {
		// Ann/main.py among others is Ann's. Alone, or by its full path, it may be in any folder, such as a home.
		parent.who, parent.isRoot = w.naming.parseName(readable(filepath.Base(dir))), alone || filepath.IsAbs(name)
	}
	w.addPath(name, parent, alone)
	if w.entries > mostFiles {
		return fmt.Errorf("%s: %w", name, errTooMany)
	}
	if alone && len(w.files) == 1 && w.files[0].Problem != "" {
		return fmt.Errorf("%s: %s", w.files[0].Path, w.files[0].Problem)
	}
	return nil
}

func (w *walker) addPath(name string, parent *folder, isRoot bool) {
	if w.entries++; w.entries > mostFiles || w.isRepeat(name) {
		return
	}
	base := readable(filepath.Base(name))
	info, err := os.Stat(name)
	switch {
	case err != nil:
	case info.IsDir():
		inside := parent.child(base)
		inside.isRoot, inside.isLitter = isRoot, false // litter gets here only if it was asked for
		err = w.addDirectory(name, inside)
	case isZip(base) && info.Mode().IsRegular():
		inside := parent.child(base)
		inside.isRoot = isRoot
		err = w.addZipFile(name, info.Size(), inside)
	default:
		w.add(parent, filepath.Base(name), info.ModTime(), func() ([]byte, error) { return readDisk(name) }).onDisk = name
	}
	if err != nil {
		w.refuse(parent, base, err).onDisk = name
	}
}

func (w *walker) isRepeat(name string) bool {
	target, err := filepath.EvalSymlinks(name)
	if err == nil {
		target, err = filepath.Abs(target)
	}
	if err != nil {
		return false
	}
	key := strings.ToLower(target) // macOS keeps the letter case in which a path was typed
	repeat := slices.ContainsFunc(w.seen[key], func(other string) bool { return userfile.Same(other, target) })
	if !repeat {
		w.seen[key] = append(w.seen[key], target)
	}
	return repeat
}

func (w *walker) addDirectory(name string, inside *folder) error {
	entries, err := os.ReadDir(name)
	for _, entry := range entries {
		inside.noteEnvironment(entry.Name())
	}
	for _, entry := range entries {
		// A folder of litter, such as .git, is not gone through.
		if entry.IsDir() && !isLitter(entry.Name()) || !w.setAside(inside, entry.Name()) {
			w.addPath(filepath.Join(name, entry.Name()), inside, false)
		}
	}
	return err
}

// readDisk leaves the path out of its errors, as reading from a zip does.
func readDisk(name string) ([]byte, error) {
	data, err := userfile.Read(name)
	return data, errors.Unwrap(err)
}

func (w *walker) add(parent *folder, name string, modified time.Time, read func() ([]byte, error)) *File {
	f := &File{Path: path.Join(parent.path, readable(name)), folder: parent, read: read, hasOldName: parent.hasOldName || !utf8.ValidString(name)}
	if modified.Year() > firstZipYear {
		f.Modified = modified
	}
	f.stem, f.Kind = splitName(readable(name))
	f.who = w.naming.parseName(f.stem)
	if w.files = append(w.files, f); w.take != nil && read != nil && f.Kind.IsProgram() {
		w.take(f)
	}
	return f
}

func (w *walker) refuse(parent *folder, name string, why error) *File {
	f := w.add(parent, name, time.Time{}, nil)
	if withPath := (*fs.PathError)(nil); errors.As(why, &withPath) {
		why = withPath.Err
	}
	f.Kind, f.Problem = Other, why.Error()
	return f
}

func (w *walker) close() {
	for _, f := range w.open {
		_ = f.Close()
	}
	w.kept.discard()
}

// readable gives a name as its owner saw it, without what could disturb a table.
func readable(name string) string {
	if !utf8.ValidString(name) { // the zip format's own encoding, which Windows still uses
		decoded, _ := charmap.CodePage437.NewDecoder().String(name)
		name = strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII && !unicode.Is(unicode.Latin, r) { // a letter of another code page
				return utf8.RuneError
			}
			return r
		}, decoded)
	}
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return utf8.RuneError
		}
		return r
	}, norm.NFC.String(name))
}
