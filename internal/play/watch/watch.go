// Package watch says when a program's files have been saved.
package watch

import (
	"context"
	"fmt"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long the files must rest. An editor's save is several steps,
// between which the file may be empty or missing.
const quiet = 100 * time.Millisecond

// Folder calls saved, on a goroutine of its own and until ctx ends, after each save of the files in dir that matter.
func Folder(ctx context.Context, dir string, matters func(path string) bool, saved func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		if err = watcher.Add(dir); err != nil {
			_ = watcher.Close()
		}
	}
	if err != nil {
		return fmt.Errorf("cannot watch %s for saves: %w", dir, err)
	}
	go relay(ctx, watcher, matters, saved)
	return nil
}

func relay(ctx context.Context, watcher *fsnotify.Watcher, matters func(string) bool, saved func()) {
	defer func() { _ = watcher.Close() }()
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-watcher.Events:
			if event.Op != fsnotify.Chmod && matters(event.Name) {
				rested = time.After(quiet)
			}
		case <-watcher.Errors: //nolint:errcheck // whatever the error, events were lost, and a save may be among them
			rested = time.After(quiet)
		case <-rested:
			saved()
		}
	}
}
