// Package pack makes the files that a pupil hands in.
package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/program"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
)

const longestName = 100 // bytes

// BaseName gives the name that the assignment asks for, such as P3_Smith_Bug.
func BaseName(a *assignment.Assignment, period, lastName string) (string, error) {
	number, err := strconv.ParseUint(strings.TrimLeft(strings.TrimSpace(period), "Pp"), 10, 8)
	if err != nil || number > 99 {
		return "", fmt.Errorf("--period is the number of your class period, such as 3, and not %q", period)
	}
	name := norm.NFC.String(strings.Join(strings.Fields(lastName), " "))
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune(" -_.,'’", r)
	}
	switch odd := strings.IndexFunc(name, isOdd); {
	case odd >= 0:
		return "", fmt.Errorf("--name goes into file names, so leave out the %q", []rune(name[odd:])[0])
	case !strings.ContainsFunc(name, unicode.IsLetter) || len(name) > longestName:
		return "", errors.New(`--name is your last name, such as Smith or "De la Cruz"`)
	}
	return a.FileName(int(number), name), nil
}

// A HandIn is a pupil's files, made but not yet written.
type HandIn struct {
	Program *program.Program
	Build   *program.Build
	Video   string // where the video goes

	files []file
}

type file struct {
	path string
	data []byte
}

// Prepare makes all but the video, for a folder, from the Python file at source.
func Prepare(a *assignment.Assignment, source, dir, baseName string, o program.Options) (*HandIn, error) {
	code, err := readPython(source)
	if err != nil {
		return nil, err
	}
	base := filepath.Join(dir, baseName)
	h := &HandIn{Video: base + ".mp4"}
	if h.Program, err = program.FromFile(filepath.Base(source), code); err != nil {
		return nil, err
	}
	if h.Build, err = h.Program.Hex(o); err != nil {
		return nil, err
	}
	picture, err := Picture(baseName+".py", plaintext.Decode(code))
	if err != nil {
		return nil, err
	}
	contents := map[string][]byte{"py": code, "txt": code, "hex": h.Build.Bytes(), "png": picture}
	for _, extension := range a.HandIn {
		if data, made := contents[extension]; made {
			h.files = append(h.files, file{base + "." + extension, data})
		}
	}
	return h, nil
}

func readPython(path string) ([]byte, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".py":
	case ".hex":
		return nil, fmt.Errorf("pack takes a .py file; `bitcade extract %s -o code` gets yours out of the hex", path)
	default:
		return nil, fmt.Errorf("pack takes your own program as a file that ends in .py, and %s does not", path)
	}
	code, err := userfile.Read(path)
	if err == nil && strings.TrimSpace(plaintext.Decode(code)) == "" {
		err = fmt.Errorf("%s is empty; save your program first", path)
	}
	return code, err
}

// Replaced lists the files whose contents would be lost by writing the hand-in.
func (h *HandIn) Replaced(withVideo bool) (paths []string) {
	for _, f := range h.files {
		if exists(f.path) && !f.isWritten() {
			paths = append(paths, f.path)
		}
	}
	if withVideo && exists(h.Video) {
		paths = append(paths, h.Video)
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// isWritten covers the pupil's own file, if that has the right name already.
func (f file) isWritten() bool {
	old, err := userfile.Read(f.path)
	return err == nil && bytes.Equal(old, f.data)
}

// MakeRoom creates the folder, and checks that every file can be written.
func (h *HandIn) MakeRoom() error {
	if err := os.MkdirAll(filepath.Dir(h.Video), 0o777); err != nil {
		return err
	}
	for _, f := range h.files {
		if err := outfile.Check(f.path); err != nil {
			return err
		}
	}
	return outfile.Check(h.Video)
}

// Write writes all but the video, and returns the paths.
func (h *HandIn) Write() (paths []string, err error) {
	for _, f := range h.files {
		if !f.isWritten() {
			if err := outfile.Write(f.path, outfile.Bytes(f.data)); err != nil {
				return paths, err
			}
		}
		paths = append(paths, f.path)
	}
	return paths, nil
}
