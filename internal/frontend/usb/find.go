package usb

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Computer is where boards are plugged in.
type Computer struct{ system }

// A system is what an operating system has to say about drives. Each is built for
// every other too, so that the tests can play its answers anywhere.
type system interface {
	// volumes lists the mounted drives that could be boards.
	volumes() []volume

	// unmounted returns the device of a board that is plugged in but not mounted, or "".
	unmounted() string

	// samePlace reports whether two paths lead to one folder.
	samePlace(a, b string) bool
}

type volume struct{ path, label string }

// Open returns the boards at some paths, each once.
func (c Computer) Open(paths ...string) (drives []Drive, err error) {
	for _, path := range paths {
		v, _ := c.volumeAt(path)
		d, err := v.open()
		if err != nil {
			return nil, err
		}
		drives = c.with(drives, d)
	}
	return drives, nil
}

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
	for _, v := range c.volumes() {
		d, err := v.open()
		switch {
		case errors.Is(err, ErrMaintenance):
			inMaintenance = append(inMaintenance, err)
		case err == nil:
			drives = c.with(drives, d)
		}
	}
	return drives, inMaintenance
}

func (c Computer) noBoard() error {
	if device := c.unmounted(); device != "" {
		return fmt.Errorf("a micro:bit is plugged in but not mounted; open it in the file manager, or run:\n    udisksctl mount -b %s", device)
	}
	return errors.New("no micro:bit is plugged in, or its MICROBIT drive has not appeared\n" +
		"Some USB cables carry only power: try another. If the drive is there, name it with --drive DIR")
}

// volumeAt tells a real drive from a folder that only looks like one, whose label is its name.
func (c Computer) volumeAt(path string) (_ volume, isMounted bool) {
	for _, v := range c.volumes() {
		if c.samePlace(v.path, path) {
			return volume{path, v.label}, true
		}
	}
	return volume{path, filepath.Base(path)}, false
}

// with adds a board unless it is there already, perhaps by another path.
func (c Computer) with(drives []Drive, d Drive) []Drive {
	if slices.ContainsFunc(drives, func(other Drive) bool {
		return other.id == d.id && (d.id != "" || c.samePlace(other.Path, d.Path))
	}) {
		return drives
	}
	return append(drives, d)
}
