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

// Folder sends on the channel after each save of the files in dir that matter,
// and closes it when ctx ends. Watching the folder, not the file, also catches
// editors that save by renaming a new file over the old.
func Folder(ctx context.Context, dir string, matters func(path string) bool) (<-chan struct{}, error) {
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		if err = watcher.Add(dir); err != nil {
			_ = watcher.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s for saves: %w", dir, err)
	}
	saves := make(chan struct{}, 1)
	go func() {
		defer close(saves)
		defer func() { _ = watcher.Close() }()
		relay(ctx, watcher, matters, saves)
	}()
	return saves, nil
}

func relay(ctx context.Context, watcher *fsnotify.Watcher, matters func(string) bool, saves chan<- struct{}) {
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
			select {
			case saves <- struct{}{}:
			default: // the last one has not been taken, and stands for both
			}
		}
	}
}
