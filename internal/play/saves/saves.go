// Package saves keeps games' saved numbers on disk, in a JSON file for each game.
package saves

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"bitcade/internal/support/outfile"
)

// A Store is a game's save. Trouble with the disk never
// stops a game: it goes to the warn function.
type Store struct {
	path    string
	warn    func(string)
	warned  bool           // that it cannot save
	numbers map[string]int // as they were last read or written, or would have been
}

// Open reads the save of the named game from the user's folder.
func Open(game string, warn func(message string)) *Store {
	s := &Store{warn: warn, numbers: map[string]int{}}
	path, err := Path(game)
	if err != nil {
		s.cannotSave(err)
		return s
	}
	s.path = path
	if exists(s.path) {
		s.load()
	} else if err := s.checkWritable(); err != nil {
		s.cannotSave(err)
	}
	return s
}

func (s *Store) load() {
	unlock, err := s.lock()
	if err != nil {
		s.cannotSave(err) // a read-only save can still be played from
	} else {
		defer unlock()
	}
	if numbers, err := s.read(); err != nil {
		s.cannotSave(err)
	} else {
		s.numbers = numbers
	}
}

// checkWritable lets the player hear of trouble before there is progress to
// lose. It takes no lock, whose file would outlast a game that never saves.
func (s *Store) checkWritable() error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o755); err != nil {
		return err
	}
	return outfile.Check(s.path)
}

// Path is where the named game's save is kept.
func Path(game string) (string, error) {
	if home := os.Getenv("BITCADE_HOME"); home != "" {
		return filepath.Join(home, "saves", game+".json"), nil
	}
	config, err := os.UserConfigDir()
	return filepath.Join(config, "bitcade", "saves", game+".json"), err
}

// Exists reports whether the named game has a save.
func Exists(game string) bool {
	path, err := Path(game)
	return err == nil && exists(path)
}

// Numbers returns what to start the game with.
func (s *Store) Numbers() map[string]int {
	if !s.warned && exists(s.path) { // another copy of the game may have got further
		s.load()
	}
	return s.numbers
}

// Keep replaces the save, if mayReplace allows that or is nil.
func (s *Store) Keep(numbers map[string]int, mayReplace func(stored map[string]int) bool) {
	if s.numbers = numbers; s.path == "" || len(numbers) == 0 && !exists(s.path) {
		return
	}
	if err := s.rewrite(mayReplace); err != nil {
		s.cannotSave(err)
	}
}

func (s *Store) rewrite(mayReplace func(map[string]int) bool) error {
	unlock, err := s.lock()
	if err != nil {
		return err
	}
	defer unlock()
	stored, err := s.read()
	if err != nil || mayReplace != nil && !mayReplace(stored) {
		return err
	}
	return s.write(s.numbers)
}

// lock keeps other copies of the game from the file.
func (s *Store) lock() (unlock func(), err error) {
	const patience, retry = 2 * time.Second, 5 * time.Millisecond
	if err := os.MkdirAll(filepath.Dir(s.path), 0o755); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	lock := flock.New(s.path + ".lock")
	if _, err := lock.TryLockContext(ctx, retry); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another program has locked %s", s.path)
	} else if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil // the lock also ends with the process
}

func (s *Store) cannotSave(err error) {
	if !s.warned {
		s.warned = true
		s.warn("Progress is not being saved: " + err.Error())
	}
}
