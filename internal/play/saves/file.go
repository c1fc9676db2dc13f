package saves

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/natefinch/atomic"

	"bitcade/internal/support/plaintext"
)

const (
	formatVersion = 1
	largestFile   = 1 << 20 // bytes; a real save has about a hundred
)

// A file is a save as it stands on disk.
type file struct {
	Version int            `json:"version"`
	Numbers map[string]int `json:"numbers"`
}

// read returns the file's numbers. A missing file has none, and so has a damaged
// one once it has been set aside.
func (s *Store) read() (map[string]int, error) {
	data, err := readStart(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]int{}, nil
	} else if err != nil {
		return nil, err
	}
	var f file
	err = json.Unmarshal([]byte(plaintext.Decode(data)), &f)
	switch {
	case f.Version > formatVersion:
		return nil, fmt.Errorf("%s is from a newer bitcade, and is left as it is", s.path)
	case err != nil || f.Version < 1 || f.Numbers == nil:
		return map[string]int{}, s.setAside()
	}
	return f.Numbers, nil
}

func readStart(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, largestFile))
}

func (s *Store) setAside() error {
	aside := s.path + ".damaged"
	for n := 2; exists(aside); n++ {
		aside = fmt.Sprintf("%s.damaged-%d", s.path, n)
	}
	if err := os.Rename(s.path, aside); err != nil {
		return fmt.Errorf("the save is damaged and cannot be set aside: %w", err)
	}
	s.warn("The save was damaged. It has been set aside as " + aside)
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (s *Store) write(numbers map[string]int) error {
	data, err := json.MarshalIndent(file{formatVersion, numbers}, "", "  ")
	if err != nil {
		return err
	}
	return atomic.WriteFile(s.path, bytes.NewReader(append(data, '\n')))
}
