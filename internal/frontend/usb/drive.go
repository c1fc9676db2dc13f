// Package usb copies programs to real boards, which appear as USB drives.
//
// The drive is made up by DAPLink, the firmware of the board's interface chip.
// What is assumed here comes from its source (vfs_user.c and vfs_manager.c);
// none of it has been tried on a physical board.
package usb

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
)

// A Drive is a plugged-in micro:bit.
type Drive struct {
	Path  string
	Board model.Board // zero for a version that is newer than this program

	id       string // unique to the board; the first release of DAPLink gives none
	version  int    // of DAPLink, such as 249; zero for the first release
	remounts int    // how often the drive has restarted since power-on
	failure  string // the text of FAIL.TXT, if it is there
}

func (d Drive) String() string {
	return strings.TrimSpace("micro:bit "+d.Board.String()) + " at " + d.Path
}

// TakesUniversalHex is false of a V1 whose DAPLink is newer than 0254. That
// skips each section that has another board's number, and has been given none of its own.
func (d Drive) TakesUniversalHex() bool { return d.Board != model.V1 || d.version <= 254 }

// ErrMaintenance is the error for a board whose interface chip is waiting for its own firmware.
var ErrMaintenance = errors.New("the board is in MAINTENANCE mode, which is not for programs; unplug it, and plug it in again without holding its reset button")

// maintenanceLabel is the only sign of that mode on the oldest boards.
const maintenanceLabel = "MAINTENANCE"

// IsBoard reports whether a folder is a micro:bit that is ready for a program.
func IsBoard(path string) bool {
	_, err := inspect(path)
	return err == nil
}

// open checks that a volume is a micro:bit that is ready for a program.
func (v volume) open() (Drive, error) {
	d, err := inspect(v.path)
	if strings.HasPrefix(strings.ToUpper(v.label), maintenanceLabel) && !errors.Is(err, fs.ErrNotExist) {
		err = ErrMaintenance
	}
	if err != nil {
		return Drive{}, fmt.Errorf("%s: %w", v.path, err)
	}
	return d, nil
}

func inspect(path string) (Drive, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return Drive{}, errors.Unwrap(err) // the caller names the path
	}
	detailsText, hasDetails := readText(path, entries, "DETAILS.TXT")
	_, hasHomePage := readText(path, entries, "MICROBIT.HTM")
	details := fields(detailsText)
	d := Drive{Path: path, id: details["unique id"]}
	d.Board = boardWithID(d.id)
	d.version, _ = strconv.Atoi(details["interface version"])
	d.remounts, _ = strconv.Atoi(details["remount count"]) // zero where DAPLink does not count
	if text, failed := readText(path, entries, "FAIL.TXT"); failed {
		d.failure = text + "\n" // not empty even if the file is
	}
	switch {
	case strings.EqualFold(details["daplink mode"], "bootloader"):
		return Drive{}, ErrMaintenance
	case !hasDetails:
		return Drive{}, errors.New("this is not a micro:bit: it has no DETAILS.TXT")
	case d.Board == 0 && (!hasHomePage || !strings.Contains(detailsText, "DAPLink")):
		return Drive{}, errors.New("this is not a micro:bit: its DETAILS.TXT describes something else")
	case d.id == "":
		d.Board = model.V1 // DAPLink 0234, which only the first boards had
	}
	return d, nil
}

func boardWithID(uniqueID string) model.Board {
	id, _ := strconv.ParseUint(uniqueID[:min(len(uniqueID), 4)], 16, 16) // zero is no board's
	return model.BoardWithID(uint16(id))
}

// readText finds a file in any letter case, which depends on how the drive is mounted.
func readText(dir string, entries []fs.DirEntry, name string) (text string, found bool) {
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			data, err := userfile.Read(filepath.Join(dir, entry.Name()))
			return plaintext.Decode(data), err == nil
		}
	}
	return "", false
}

// fields reads "Key: value" lines, with the keys in lower case.
func fields(text string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		if key, value, ok := strings.Cut(line, ":"); ok {
			values[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
		}
	}
	return values
}
