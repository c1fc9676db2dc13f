// Package saves keeps games' saved numbers on disk, in a JSON file for each game.
package saves

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"bitcade/internal/support/outfile"
)

// A Store is one running game's view of its save. Trouble with the disk never
// stops a game: it goes to the warn function.
type Store struct {
	path    string
	warn    func(string)
	warned  bool           // that it cannot save
	numbers map[string]int // as this game has them
	synced  map[string]int // as this game last read or wrote them
}

// Open reads the save of the named game from the user's folder.
func Open(game string, warn func(message string)) *Store {
	s := &Store{warn: warn, numbers: map[string]int{}}
	dir, err := folder()
	if err != nil {
		s.cannotSave(err)
		return s
	}
	s.path = filepath.Join(dir, game+".json")
	if exists(s.path) {
		s.load()
	} else if err := s.checkWritable(); err != nil {
		s.cannotSave(err)
	}
	s.synced = maps.Clone(s.numbers)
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

// folder is where the saves are kept.
func folder() (string, error) {
	if home := os.Getenv("BITCADE_HOME"); home != "" {
		return filepath.Join(home, "saves"), nil
	}
	config, err := os.UserConfigDir()
	return filepath.Join(config, "bitcade", "saves"), err
}

// Numbers returns what to start the game with.
func (s *Store) Numbers() map[string]int { return maps.Clone(s.numbers) }

// Keep writes the game's numbers, all at once.
func (s *Store) Keep(_, numbers map[string]int) {
	maps.Copy(s.numbers, numbers)
	s.update(s.merge)
}

// Clear forgets the game's numbers, so that it starts over.
func (s *Store) Clear() {
	clear(s.numbers)
	clear(s.synced)
	if exists(s.path) {
		s.update(func(onDisk map[string]int) { clear(onDisk) })
	}
}

// merge puts this game's changes into the file's numbers. Where another copy of
// the game has changed one too, the larger stays, so neither loses a best score
// or progress.
func (s *Store) merge(onDisk map[string]int) {
	for name, mine := range s.numbers {
		theirs := onDisk[name]
		if theirs == s.synced[name] || mine != s.synced[name] && mine > theirs {
			onDisk[name] = mine
		}
	}
}

func (s *Store) update(change func(onDisk map[string]int)) {
	if s.path == "" {
		return
	}
	if err := s.rewrite(change); err != nil {
		s.cannotSave(err)
	}
}

func (s *Store) rewrite(change func(onDisk map[string]int)) error {
	unlock, err := s.lock()
	if err != nil {
		return err
	}
	defer unlock()
	onDisk, err := s.read()
	if err != nil {
		return err
	}
	if len(onDisk) == 0 {
		clear(s.synced) // the file has gone, so all that this game has is new to it
	}
	change(onDisk)
	if err := s.write(onDisk); err != nil {
		return err
	}
	for name, value := range onDisk {
		if value == s.numbers[name] {
			s.synced[name] = value
		}
	}
	return nil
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
