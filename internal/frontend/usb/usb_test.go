package usb

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"bitcade/internal/emulator/model"
)

var hex = bytes.Repeat([]byte(":00000001FF\n"), 10_000)

func details(id string, remounts int) string {
	return fmt.Sprintf("# DAPLink Firmware - see https://daplink.io\r\nUnique ID: %s\r\nDaplink Mode: Interface\r\nRemount count: %d\r\n", id, remounts)
}

// A desk is a computer whose drives are the folders in one folder.
type desk struct {
	Computer
	*folders
	t *testing.T
}

type folders struct {
	unixSystem
	dir, waiting string // where drives are mounted, and a device that is not
}

func (f *folders) unmounted() string { return f.waiting }

func (f *folders) volumes() (found []volume) {
	paths, _ := filepath.Glob(filepath.Join(f.dir, "*"))
	for _, path := range paths {
		found = append(found, volume{path, filepath.Base(path)})
	}
	return found
}

func newDesk(t *testing.T) desk {
	f := &folders{dir: filepath.Join(t.TempDir(), "My Drives")}
	return desk{Computer{f}, f, t}
}

// mount makes a drive appear, with files given as name and text in turn.
func (d desk) mount(label string, files ...string) string {
	path := filepath.Join(d.dir, label)
	err := os.MkdirAll(path, 0o755)
	for ; len(files) > 0 && err == nil; files = files[2:] {
		err = os.WriteFile(filepath.Join(path, files[0]), []byte(files[1]), 0o644)
	}
	if err != nil {
		d.t.Error(err)
	}
	return path
}

func (d desk) unmount(path string) {
	if err := os.RemoveAll(path); err != nil {
		d.t.Error(err)
	}
}

func (d desk) plugIn(label, id string, files ...string) Drive {
	drives, err := d.Open(d.mount(label, append(files, "DETAILS.TXT", details(id, 0))...))
	if err != nil {
		d.t.Fatal(err)
	}
	return drives[0]
}

// actLikeDAPLink takes the program, drops the drive, and brings it back under a label with extra files.
func (d desk) actLikeDAPLink(drive Drive, label string, files ...string) {
	time.Sleep(500 * time.Millisecond)
	if got, err := os.ReadFile(filepath.Join(drive.Path, fileName)); !bytes.Equal(got, hex) {
		d.t.Errorf("the board got %d bytes (%v)", len(got), err)
	}
	d.unmount(drive.Path)
	time.Sleep(2500 * time.Millisecond)
	d.mount(label, append(files, "DETAILS.TXT", details(drive.id, 1))...)
}

// onDesk runs a test on a virtual clock.
func onDesk(t *testing.T, test func(desk)) {
	synctest.Test(t, func(t *testing.T) { test(newDesk(t)) })
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestOpenTellsTheBoard(t *testing.T) {
	d := newDesk(t)
	for i, c := range []struct {
		files []string
		want  model.Board
	}{
		{[]string{"DETAILS.TXT", details("9900000036424e45", 0)}, model.V1},
		{[]string{"DETAILS.TXT", details("9901000036424e45", 0)}, model.V1},
		{[]string{"details.txt", details("9904360259994e45", 0)}, model.V2},
		{[]string{"DETAILS.TXT", "Unique ID: 9906360200052820\n"}, model.V2},
		{[]string{"DETAILS.TXT", "DAPLink Firmware - see https://mbed.com/daplink\r\nVersion: 0234\r\n", "MICROBIT.HTM", ""}, model.V1},
		{[]string{"DETAILS.TXT", details("9920000000000000", 0), "MICROBIT.HTM", ""}, 0},
	} {
		if drives, err := d.Open(d.mount(fmt.Sprint(i), c.files...)); err != nil || drives[0].Board != c.want {
			t.Errorf("%q: got %v, %v", c.files, drives, err)
		}
	}
}

func TestOpenRefusesWhatIsNotReadyForAProgram(t *testing.T) {
	d := newDesk(t)
	for path, want := range map[string]string{
		d.mount("MICROBIT", "holiday.jpg", ""):                                         "not a micro:bit",
		d.mount("notes", "details.txt", "Buy milk"):                                    "not a micro:bit",
		d.mount("DAPLINK", "DETAILS.TXT", details("0240000032", 0), "MBED.HTM", ""):    "not a micro:bit",
		d.mount("E", "DETAILS.TXT", "Unique ID: 9904\r\nDaplink Mode: Bootloader\r\n"): "MAINTENANCE mode",
		d.mount("MAINTENANCE", "DETAILS.TXT", details("9900", 0)):                      "MAINTENANCE mode",
		filepath.Join(d.dir, "gone"):                                                   "gone: ",
	} {
		_, err := d.Open(path)
		wantError(t, err, want)
	}
}

func TestFind(t *testing.T) {
	d := newDesk(t)
	d.mount("CAMERA", "holiday.jpg", "")
	_, _, err := d.Find(true)
	wantError(t, err, "no micro:bit is plugged in")

	d.waiting = "/dev/sdz"
	_, _, err = d.Find(false)
	wantError(t, err, "udisksctl mount -b /dev/sdz")

	d.mount("MAINTENANCE")
	_, _, err = d.Find(false)
	wantError(t, err, "MAINTENANCE mode")

	first := d.plugIn("MICROBIT", "9900aa")
	if drives, passedOver, err := d.Find(false); err != nil || len(drives) != 1 || drives[0] != first || len(passedOver) != 1 {
		t.Errorf("got %v, %v, %v", drives, passedOver, err)
	}

	second := d.plugIn("MICROBIT 1", "9904bb")
	_, _, err = d.Find(false)
	wantError(t, err, "--drive DIR, or flash them all with --all")
	wantError(t, err, "micro:bit V2 at "+second.Path)
	if drives, _, err := d.Find(true); err != nil || len(drives) != 2 {
		t.Errorf("got %v, %v", drives, err)
	}
}

func TestFlashWaitsForTheDriveToReturn(t *testing.T) {
	onDesk(t, func(d desk) {
		drive := d.plugIn("MICROBIT", "9904aa", "FAIL.TXT", "error: from last time")
		go d.actLikeDAPLink(drive, "MICROBIT", "ASSERT.TXT", "a recovered fault")
		var progress bytes.Buffer
		start := time.Now()
		err := d.Flash(drive, hex, &progress)
		if took := time.Since(start); err != nil || took < 3*time.Second || took > 4*time.Second || progress.Len() != len(hex) {
			d.t.Errorf("got %v after %v and %d bytes", err, took, progress.Len())
		}
	})
}

func TestFailTXTIsExplained(t *testing.T) {
	for report, want := range map[string]string{
		"error: The transfer timed out.\r\ntype: transient, user\r\n":                       `says "The transfer timed out."` + "\nThe copy stalled",
		"error: The application image is not compatible with the target.\r\ntype: user\r\n": "other version of the micro:bit",
		"The hex file cannot be decoded. Checksum calculation failure occurred.\r\n":        "damaged on its way",
		"error: File sent out of order by PC. Target might not be programmed correctly.":    "wrong order",
		"error: Failed to unlock target MCU for programming":                                "could not unlock",
		"The interface firmware FAILED to unlock the target for programming":                "could not unlock",
		"error: Programming aborted: image would lock target MCU":                           "would have locked",
		"Flash program address and data buffer unaligned":                                   "could not program its processor",
		"The hex file cannot be decoded. Parser logic failure occurred.":                    "Unplug the board",
		"The binary file is too large.":                                                     "not a program that this board can hold",
		"SWD ERROR":                                                                         "could not program its processor",
		"error: \x1b[2Jx":                                                                   `"\x1b[2Jx"` + "\nUnplug the board",
		"":                                                                                  "Unplug the board",
	} {
		onDesk(t, func(d desk) {
			drive := d.plugIn("MICROBIT", "9904aa")
			go d.actLikeDAPLink(drive, "MICROBIT", "FAIL.TXT", report)
			wantError(d.t, d.Flash(drive, hex, io.Discard), want)
		})
	}
}

func TestBoardsThatSwapPathsKeepTheirOwnVerdicts(t *testing.T) {
	onDesk(t, func(d desk) {
		good, bad := d.plugIn("MICROBIT", "9900aa"), d.plugIn("MICROBIT 1", "9904bb")
		go d.actLikeDAPLink(good, "MICROBIT 1")
		go d.actLikeDAPLink(bad, "MICROBIT", "FAIL.TXT", "error: The transfer timed out.")
		var flashes sync.WaitGroup
		flashes.Go(func() { wantError(d.t, d.Flash(bad, hex, io.Discard), "timed out") })
		if err := d.Flash(good, hex, io.Discard); err != nil {
			d.t.Error(err)
		}
		flashes.Wait()
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestUnplugged(t *testing.T) {
	// Whether a write fails or only goes to the system's cache, the user must hear of it.
	for want, writeErr := range map[string]error{"unplugged during the copy": errors.New("I/O error"), "did not come back": nil} {
		onDesk(t, func(d desk) {
			drive := d.plugIn("MICROBIT", "9904aa")
			pull := writerFunc(func(p []byte) (int, error) {
				_ = os.Remove(filepath.Join(drive.Path, "DETAILS.TXT")) // gone already after the first piece
				return len(p), writeErr
			})
			wantError(d.t, d.Flash(drive, hex, pull), want)
		})
	}
}

func TestNothingIsWrittenWhereABoardHasGone(t *testing.T) {
	d := newDesk(t)
	drive := d.plugIn("MICROBIT", "9904aa")
	d.unmount(drive.Path)
	d.mount("MICROBIT") // the empty mount point
	wantError(t, d.Flash(drive, hex, io.Discard), "unplugged before")
	if entries, _ := os.ReadDir(drive.Path); len(entries) > 0 {
		t.Errorf("wrote %v", entries)
	}
}

func TestFolderThatNeverRestartsIsNotWaitedForLong(t *testing.T) {
	onDesk(t, func(d desk) {
		d.system = unixSystem{root: d.dir} // where nothing is mounted
		start := time.Now()
		err := d.Flash(d.plugIn("copy", "9904aa"), hex, io.Discard)
		if took := time.Since(start); !errors.Is(err, ErrUnconfirmed) || took > 3*time.Second {
			d.t.Errorf("got %v after %v", err, took)
		}
	})
}

func TestAnOldFailTXTIsCalledOldUntilARestart(t *testing.T) {
	const report = "error: The transfer timed out."
	onDesk(t, func(d desk) {
		drive := d.plugIn("MICROBIT", "9904aa", "FAIL.TXT", report)
		err := d.Flash(drive, hex, io.Discard)
		if wantError(d.t, err, "from an earlier copy"); errors.Is(err, ErrUnconfirmed) {
			d.t.Errorf("with no restart, this passes for a good copy: %v", err)
		}
		go d.actLikeDAPLink(drive, "MICROBIT", "FAIL.TXT", report)
		err = d.Flash(drive, hex, io.Discard)
		if wantError(d.t, err, "timed out"); strings.Contains(err.Error(), "earlier") {
			d.t.Errorf("after a restart: %v", err)
		}
	})
}

func TestMountedDriveIsGivenTimeToStall(t *testing.T) {
	onDesk(t, func(d desk) {
		drive := d.plugIn("MICROBIT", "9904aa")
		time.AfterFunc(20*time.Second, func() { d.actLikeDAPLink(drive, "MICROBIT", "FAIL.TXT", "error: The transfer timed out.") })
		wantError(d.t, d.Flash(drive, hex, io.Discard), "timed out")
	})
}
