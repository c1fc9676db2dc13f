package firmware

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
)

// A Store is the firmware on this computer: the cache, then the system's, then a download.
// The cache has one plain hex file a board, and the last one added is the one used.
type Store struct {
	Cache    string                            // the cache folder, or "" for none
	System   map[model.Board]string            // files that the system's packages install
	Download func(model.Board) ([]byte, error) // nil for no download

	mu     sync.Mutex
	loaded Set   // the latest first
	failed error // why a download failed; after one, no more are waited for
}

// NewStore returns the user's store, with no download.
func NewStore() *Store {
	s := &Store{System: map[model.Board]string{model.V1: "/usr/share/" + debianPackage + "/firmware.hex"}}
	if home := os.Getenv("BITCADE_HOME"); home != "" {
		s.Cache = filepath.Join(home, "firmware")
	} else if cache, err := os.UserCacheDir(); err == nil {
		s.Cache = filepath.Join(cache, "bitcade", "firmware")
	}
	return s
}

// An Entry is a firmware file in a store.
type Entry struct {
	Path     string
	Firmware *hexfile.MicroPython // nil if the file cannot be used
	Err      error                // why not
}

// List yields a board's firmware files, the one that is used first. It downloads nothing.
func (s *Store) List(board model.Board) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, path := range []string{s.cachePath(board), s.System[board]} { // "" is as absent as a missing file
			if p, err := load(path, board); !isAbsent(err) && !yield(Entry{path, p, err}) {
				return
			}
		}
	}
}

// MicroPython returns a board's firmware, reading or downloading it the first time.
func (s *Store) MicroPython(board model.Board) (*hexfile.MicroPython, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.loaded.MicroPython(board)
	if err != nil {
		if p, err = s.find(board); err == nil {
			s.loaded = append(s.loaded, p)
		}
	}
	return p, err
}

func (s *Store) find(board model.Board) (*hexfile.MicroPython, error) {
	for first := range s.List(board) {
		return first.Firmware, first.Err
	}
	if s.Download == nil || s.failed != nil {
		return nil, &MissingError{board, s.failed}
	}
	data, err := s.Download(board)
	if err != nil {
		s.failed = err
		return nil, &MissingError{board, err}
	}
	p, err := parseFor(board, data)
	if err == nil {
		_ = s.save(p) // a cache that cannot be written costs only another download
	}
	return p, err
}

// Add puts firmware in the cache, in place of what was there for its board.
func (s *Store) Add(p *hexfile.MicroPython) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.save(p); err != nil {
		return fmt.Errorf("cannot keep the firmware: %w", err)
	}
	s.loaded = slices.Insert(s.loaded, 0, p)
	return nil
}

func (s *Store) save(p *hexfile.MicroPython) error {
	if s.Cache == "" {
		return errors.New("there is no cache folder; set BITCADE_HOME to one")
	}
	path := s.cachePath(p.Board)
	if _, err := outfile.WriteAll(s.Cache, []userfile.File{{Name: filepath.Base(path), Data: p.Hex().Bytes()}}); err != nil {
		return err
	}
	_ = os.Chmod(path, 0o644) // a class may share one folder, and the file be another's
	return nil
}

func (s *Store) cachePath(board model.Board) string {
	if s.Cache == "" {
		return ""
	}
	return filepath.Join(s.Cache, "micropython-"+strings.ToLower(board.String())+".hex")
}

func load(path string, board model.Board) (*hexfile.MicroPython, error) {
	data, err := userfile.Read(path)
	if err != nil {
		return nil, err
	}
	p, err := parseFor(board, data)
	if err != nil {
		return nil, fmt.Errorf(`the firmware file %s is damaged; delete it, or replace it with "bitcade firmware add FILE.hex"`, path)
	}
	return p, nil
}

func parseFor(board model.Board, data []byte) (*hexfile.MicroPython, error) {
	set, err := Parse(data)
	if err != nil {
		return nil, err
	}
	return set.MicroPython(board)
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
