package usb

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// fileName is short and plain, so that it takes one directory entry.
const fileName = "program.hex"

// A patience is how long to wait for a drive to leave, and then to return.
type patience struct{ leave, comeBack time.Duration }

// DAPLink drops the drive 0.5 s after a transfer, or 20 s after one stalls,
// and offers it again 2.5 s later. The system then has to mount it.
var (
	forMountedDrive = patience{leave: 25 * time.Second, comeBack: 20 * time.Second}
	forOtherFolder  = patience{leave: 2 * time.Second, comeBack: 5 * time.Second}
)

const pollInterval = 50 * time.Millisecond

// ErrUnconfirmed is returned when the copy went well but the drive never restarted.
var ErrUnconfirmed = errors.New("the drive did not restart as a board does after taking a program")

// Flash copies a hex to a board and waits for its verdict. The bytes also go to
// progress as they are written. A refusal by the board is a [*Failure].
func (c Computer) Flash(d Drive, hex []byte, progress io.Writer) error {
	// A class set's boards can swap paths whenever one of them restarts.
	before, present := c.locate(d)
	if !present {
		return errors.New("the board was unplugged before the copy began")
	}
	wait := forOtherFolder
	if _, isMounted := c.volumeAt(before.Path); isMounted {
		wait = forMountedDrive
	}
	file := filepath.Join(before.Path, fileName)
	flushErr, err := write(file, hex, progress)
	if err != nil {
		return c.copyFailed(before, err)
	}
	after, err := c.awaitRestart(before, file, wait)
	switch {
	case after.failure != "" && errors.Is(err, ErrUnconfirmed): // a board gives its verdict only by restarting
		return fmt.Errorf("%w\nThe drive did not restart, so that report is from an earlier copy", &Failure{after.failure})
	case after.failure != "":
		return &Failure{after.failure}
	case flushErr != nil && after.remounts <= before.remounts:
		// The flush may also fail just because a board that has it all drops the drive.
		return c.copyFailed(before, flushErr)
	}
	return err
}

// write writes once and in order, with no temporary file: the data streams
// straight to the chip.
func write(path string, hex []byte, progress io.Writer) (flushErr, err error) {
	const piece = 32 << 10
	f, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	to := io.MultiWriter(f, progress)
	for part := range slices.Chunk(hex, piece) {
		if _, err := to.Write(part); err != nil {
			_ = f.Close() // the first error is the one that explains
			return nil, err
		}
	}
	return errors.Join(f.Sync(), f.Close()), nil
}

func (c Computer) copyFailed(d Drive, err error) error {
	if _, present := c.locate(d); !present {
		return errors.New("the board was unplugged during the copy; plug it in and flash it again, which does it no harm")
	}
	return fmt.Errorf("the copy failed: %w\nUnplug the board, plug it in and try again", err)
}

// awaitRestart returns the drive as it is once the board has dealt with the file.
func (c Computer) awaitRestart(before Drive, file string, wait patience) (after Drive, err error) {
	// The restart may fall between two looks. The file does not survive it.
	restarted := poll(wait.leave, func() bool {
		var present bool
		after, present = c.locate(before)
		_, err := os.Stat(file)
		return !present || err != nil || after.remounts != before.remounts || after.failure != before.failure
	})
	if !restarted {
		return after, ErrUnconfirmed
	}
	time.Sleep(pollInterval) // a drive that is going may still list its old files
	returned := poll(wait.comeBack, func() (present bool) {
		after, present = c.locate(before)
		return present
	})
	if !returned {
		return Drive{}, errors.New("the drive left and did not come back, so the board may not have the program\n" +
			"If it was unplugged, flash it again. If this computer does not mount drives by itself, look at the board")
	}
	return after, nil
}

// locate finds a board again, at its old path or at a new one.
func (c Computer) locate(d Drive) (Drive, bool) {
	if now, err := inspect(d.Path); err == nil && now.id == d.id {
		return now, true
	}
	if d.id != "" {
		drives, _ := c.scan()
		if i := slices.IndexFunc(drives, func(other Drive) bool { return other.id == d.id }); i >= 0 {
			return drives[i], true
		}
	}
	return Drive{}, false
}

func poll(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
