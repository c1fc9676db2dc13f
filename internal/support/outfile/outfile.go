// Package outfile writes the files that take long to make, whole or not at all.
package outfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Check returns the error that Write can be expected to, before the work is done.
func Check(path string) error {
	if path == "" {
		return errors.New("the name of the file to write is empty")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", path)
	}
	if isDevice(path) {
		return nil
	}
	draft, err := createBeside(followed(path))
	if err == nil {
		err = cmp.Or(draft.Close(), os.Remove(draft.Name()))
	}
	return explain(path, err)
}

// Write replaces the file at path with what fill writes. On failure the old file stays as it was.
func Write(path string, fill func(io.Writer) error) error {
	if isDevice(path) {
		device, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err == nil {
			err = cmp.Or(fill(device), device.Close())
		}
		return explain(path, err)
	}
	return explain(path, replace(followed(path), fill))
}

func replace(target string, fill func(io.Writer) error) error {
	draft, err := createBeside(target)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if old, err := os.Stat(target); err == nil {
		_ = draft.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err := cmp.Or(fill(draft), draft.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(draft.Name(), target)
}

// Bytes fills a file with data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// createBeside leaves the permissions to the umask. With os.CreateTemp only the owner could read the file.
func createBeside(path string) (*os.File, error) {
	draft := filepath.Join(filepath.Dir(path), ".bitcade-"+rand.Text())
	return os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// isDevice covers /dev/null and pipes, which a rename would destroy.
func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func followed(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// explain names the user's file, and not the draft.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
		}
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}
