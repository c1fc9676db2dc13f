package outfile

import (
	"bytes"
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

// WriteAll writes files into a folder, which it makes if need be, and returns their paths.
// A file that is already as it should be is left alone, and no link is followed out of the folder.
func WriteAll(dir string, files []userfile.File) (paths []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for _, f := range files {
		if err := Check(filepath.Join(dir, f.Name)); err != nil {
			return nil, err
		}
	}
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		if !holds(path, f.Data) {
			if err := explain(path, replace(path, Bytes(f.Data))); err != nil {
				return paths, err
			}
		}
		paths = append(paths, path)
	}
	return paths, nil
}
