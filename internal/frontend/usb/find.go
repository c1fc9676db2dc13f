package usb

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A Computer is where boards are plugged in.
type Computer struct {
	// Volumes lists the mounted drives that could be boards.
	Volumes func() []string

	// Unmounted returns the device of a board that is plugged in but not mounted, or "".
	Unmounted func() string
}

// ThisComputer asks the operating system.
var ThisComputer = Computer{volumes, unmounted}

// Find returns the one board that is plugged in, or with all every one.
// It also returns why any other board is being passed over.
func (c Computer) Find(all bool) (drives []Drive, passedOver []error, err error) {
	drives, passedOver = c.scan()
	switch {
	case len(drives) == 0 && len(passedOver) > 0:
		return nil, nil, errors.Join(passedOver...)
	case len(drives) == 0:
		return nil, nil, c.noBoard()
	case len(drives) > 1 && !all:
		var list strings.Builder
		for _, d := range drives {
			fmt.Fprintf(&list, "\n    %v", d)
		}
		return nil, nil, fmt.Errorf("%d boards are plugged in; choose one with --drive DIR, or flash them all with --all:%s", len(drives), &list)
	}
	return drives, passedOver, nil
}

func (c Computer) scan() (drives []Drive, inMaintenance []error) {
	for _, path := range c.Volumes() {
		d, err := Open(path)
		switch {
		case errors.Is(err, ErrMaintenance):
			inMaintenance = append(inMaintenance, err)
		case err == nil && !slices.ContainsFunc(drives, d.SameAs):
			drives = append(drives, d)
		}
	}
	return drives, inMaintenance
}

func (c Computer) noBoard() error {
	if device := c.Unmounted(); device != "" {
		return fmt.Errorf("a micro:bit is plugged in but not mounted; open it in the file manager, or run:\n    udisksctl mount -b %s", device)
	}
	return errors.New("no micro:bit is plugged in, or its MICROBIT drive has not appeared\n" +
		"Some USB cables carry only power: try another. If the drive is there, name it with --drive DIR")
}

// isMounted tells a real drive from a folder that only looks like one.
func (c Computer) isMounted(d Drive) bool {
	return slices.ContainsFunc(c.Volumes(), func(volume string) bool { return d.SameAs(Drive{Path: volume}) })
}

// SameAs reports whether two drives are one, perhaps reached by different paths.
func (d Drive) SameAs(other Drive) bool {
	a, errA := os.Stat(d.Path)
	b, errB := os.Stat(other.Path)
	return errA == nil && errB == nil && os.SameFile(a, b)
}
