// Package outfile writes the user's files whole or not at all, and leaves nothing else behind.
package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"bitcade/internal/support/userfile"
)

// Check returns the error that writing a command's outputs can be expected to give, before the
// work is done. No two may be the same file, and none the file that standard output goes to.
func Check(paths ...string) error {
	var trial Batch
	defer trial.Discard()
	for i, path := range paths {
		if path == "" {
			return errors.New("the name of the file to write is empty")
		}
		if isDevice(path) {
			continue
		}
		if twin := slices.IndexFunc(paths[:i], func(other string) bool { return userfile.Same(other, path) }); twin >= 0 {
			return fmt.Errorf("%s and %s name the same file; give each output its own", paths[twin], path)
		}
		if isStandardOutput(path) {
			return fmt.Errorf("%s and the printed output name the same file; give each output its own", path)
		}
		if err := trial.Add(path, Bytes(nil)); err != nil {
			return err
		}
	}
	return nil
}

// Write replaces the file at path with what fill writes. On failure the old file stays as it was.
func Write(path string, fill func(io.Writer) error) error {
	var b Batch
	defer b.Discard()
	if err := b.Add(path, fill); err != nil {
		return err
	}
	return b.Commit()
}

// Bytes fills a file with data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// isDevice covers /dev/null and pipes, which a rename would destroy.
func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func isStandardOutput(path string) bool {
	file, err := os.Stat(path)
	printed, printedErr := os.Stdout.Stat()
	return err == nil && printedErr == nil && os.SameFile(file, printed)
}

var errIsFolder = errors.New("it is a folder")

// explain names the user's file, and not the draft.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if dir, statErr := os.Stat(filepath.Dir(path)); errors.Is(statErr, fs.ErrNotExist) || statErr == nil && !dir.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}
