package outfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/natefinch/atomic"

	"bitcade/internal/support/userfile"
)

// A Batch is files that appear together or not at all, and whatever it takes to make them.
// Each is drafted beside its place. The zero value is ready; end it with Commit or Discard.
type Batch struct {
	drafts []draft
	undo   []func()
}

type draft struct{ path, target, name string } // as the user gave it, where that leads, and the draft's own

// unfinished has the batches that a signal must undo. Its lock is held over every step that leaves something on the disk.
var unfinished struct {
	sync.Mutex
	batches []*Batch
	watch   func() // for signals
}

// step does something that Discard will undo.
func (b *Batch) step(do func() (undo func(), err error)) error {
	unfinished.Lock()
	defer unfinished.Unlock()
	if unfinished.watch != nil {
		unfinished.watch()
	}
	undo, err := do()
	if err == nil {
		if b.undo = append(b.undo, undo); len(b.undo) == 1 {
			unfinished.batches = append(unfinished.batches, b)
		}
	}
	return err
}

// Add drafts the file at path, or where a link there leads. A device or a pipe is written at once.
func (b *Batch) Add(path string, fill func(io.Writer) error) error {
	if !isDevice(path) {
		return b.add(path, userfile.Resolve(path), fill)
	}
	device, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		err = cmp.Or(fill(device), device.Close())
	}
	return explain(path, err)
}

func (b *Batch) add(path, target string, fill func(io.Writer) error) error {
	old, err := os.Lstat(target)
	if err == nil && old.IsDir() {
		return explain(path, errIsFolder)
	}
	var file *os.File
	name := nameBeside(target)
	if err := b.step(func() (_ func(), err error) {
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) // os.CreateTemp's is for its owner alone
		return func() { _, _ = file.Close(), os.Remove(name) }, err
	}); err != nil {
		return explain(path, err)
	}
	if old != nil && old.Mode().IsRegular() {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	buffered := bufio.NewWriter(file)
	if err := cmp.Or(fill(buffered), buffered.Flush(), flushToDisk(file), file.Close()); err != nil {
		return explain(path, err)
	}
	b.drafts = append(b.drafts, draft{path, target, name})
	return nil
}

// flushToDisk is where a network drive says that it is full. Some drives cannot be asked.
func flushToDisk(file *os.File) error {
	if err := file.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}

func nameBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".bitcade-"+rand.Text())
}

// Scratch makes a temporary folder, which goes when the batch ends.
func (b *Batch) Scratch() (dir string, err error) {
	err = b.step(func() (_ func(), err error) {
		dir, err = os.MkdirTemp("", "bitcade-")
		return func() { _ = os.RemoveAll(dir) }, err
	})
	return dir, err
}

// Create makes a working file, which is closed when the batch ends: Windows removes none that is open.
func (b *Batch) Create(path string) (file *os.File, err error) {
	err = b.step(func() (_ func(), err error) {
		file, err = os.Create(path)
		return func() { _, _ = file.Close(), os.Remove(path) }, err
	})
	return file, err
}

// Run runs a command that works for the batch, and does not outlive it.
func (b *Batch) Run(command *exec.Cmd) error {
	ended := make(chan struct{})
	defer close(ended)
	if err := b.step(func() (func(), error) {
		return func() {
			_ = command.Process.Kill() // it has usually ended
			select {
			case <-ended:
			case <-time.After(time.Second): // a child of its own holds its output open
			}
		}, command.Start()
	}); err != nil {
		return err
	}
	return command.Wait()
}

// Commit puts the drafts in their places, and ends the batch. If one cannot
// take its place, as when Windows has the old file open, all the old files stay.
func (b *Batch) Commit() error {
	defer b.Discard()
	unfinished.Lock()
	defer unfinished.Unlock()
	return install(b.drafts)
}

func install(drafts []draft) error {
	if len(drafts) == 0 {
		return nil
	}
	d := drafts[0]
	if len(drafts) == 1 {
		return explain(d.path, atomic.ReplaceFile(d.name, d.target))
	}
	aside := nameBeside(d.target)
	err := os.Rename(d.target, aside)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err != nil && !isNew {
		return explain(d.path, err)
	}
	if err = explain(d.path, atomic.ReplaceFile(d.name, d.target)); err == nil {
		err = install(drafts[1:])
	}
	switch {
	case err == nil:
		_ = os.Remove(aside)
	case isNew:
		_ = os.Remove(d.target)
	case os.Rename(aside, d.target) != nil:
		return fmt.Errorf("%w; the old %s is now %s", err, d.path, aside)
	}
	return err
}

// Discard ends the batch, and leaves nothing that has not been committed.
func (b *Batch) Discard() {
	unfinished.Lock()
	defer unfinished.Unlock()
	b.undoAll()
	b.drafts, b.undo = nil, nil
	unfinished.batches = slices.DeleteFunc(unfinished.batches, func(other *Batch) bool { return other == b })
}

func (b *Batch) undoAll() {
	for _, undo := range slices.Backward(b.undo) {
		undo()
	}
}
