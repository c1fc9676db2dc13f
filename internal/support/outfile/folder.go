package outfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"bitcade/internal/support/userfile"
)

// Replaced lists the files in a folder whose contents would be lost by writing these.
func Replaced(dir string, files []userfile.File) (paths []string) {
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		if _, err := os.Lstat(path); err == nil && !holds(path, f.Data) {
			paths = append(paths, path)
		}
	}
	return paths
}

func holds(path string, data []byte) bool {
	old, err := userfile.Read(path)
	return err == nil && bytes.Equal(old, data)
}

// WriteAll commits a batch of [Batch.AddAll].
func WriteAll(dir string, files []userfile.File) (paths []string, err error) {
	var b Batch
	defer b.Discard()
	if paths, err = b.AddAll(dir, files); err == nil {
		err = b.Commit()
	}
	if err != nil {
		return nil, err
	}
	return paths, nil
}

// AddAll drafts files in a folder, which it makes if need be, and returns their paths. A file
// that is already as it should be is left alone, and a link is replaced rather than followed.
func (b *Batch) AddAll(dir string, files []userfile.File) (paths []string, err error) {
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		if err := b.makeFolder(filepath.Dir(path)); err != nil {
			return nil, err
		}
		if !holds(path, f.Data) {
			if err := b.add(path, path, Bytes(f.Data)); err != nil {
				return nil, err
			}
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func (b *Batch) makeFolder(dir string) error {
	switch info, err := os.Stat(dir); {
	case err == nil && info.IsDir():
		return nil
	case err == nil:
		return fmt.Errorf("%s: this is not a folder", dir)
	case filepath.Dir(dir) != dir:
		if err := b.makeFolder(filepath.Dir(dir)); err != nil {
			return err
		}
	}
	// Only an empty folder can be removed, so one with committed files stays.
	err := b.step(func() (func(), error) { return func() { _ = os.Remove(dir) }, os.Mkdir(dir, 0o777) })
	if errors.Is(err, fs.ErrExist) { // another bitcade has just made it
		return nil
	}
	return err
}
