// Package userfile reads and names the files that users bring and take away.
package userfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// A File is a file of source code or data, in memory.
type File struct {
	Name string
	Data []byte
}

// MaxSize is the largest file that is read. The editors' files are under 2 MB.
const MaxSize = 8 << 20

// ErrTooLarge is the error for a file over [MaxSize].
var ErrTooLarge = errors.New("the file is over the limit of 8 MB (a micro:bit program is under 2 MB)")

// Read reads a user's file of up to [MaxSize] bytes. Its errors start with the path.
func Read(path string) ([]byte, error) {
	data, err := readRegular(path)
	if withCall := (*fs.PathError)(nil); errors.As(err, &withCall) {
		err = withCall.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func readRegular(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder, not a file")
	case !info.Mode().IsRegular(): // opening a pipe or a device could wait for ever
		return nil, errors.New("this is not an ordinary file")
	case info.Size() > MaxSize:
		return nil, ErrTooLarge
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	return data, err
}
