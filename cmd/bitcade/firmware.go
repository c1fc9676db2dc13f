package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/firmware/download"
	"bitcade/internal/support/userfile"
)

type firmwareCommand struct {
	List listFirmwareCommand `cmd:"" default:"1" help:"List the MicroPython firmware at hand."`
	Add  addFirmwareCommand  `cmd:"" help:"Use the MicroPython in a hex from now on."`
}

// firmwareSource is where every command gets MicroPython.
var firmwareSource = sync.OnceValue(func() firmware.Source {
	store := firmware.NewStore()
	store.Download = downloadFirmware
	return store
})

func downloadFirmware(board model.Board) ([]byte, error) {
	if download.Offline() {
		return nil, download.ErrOffline
	}
	release := download.Pinned[board]
	progress := newMeter(fmt.Sprintf("Downloading %s (%.1f MB), once.", release.Name, float64(release.Size)/1e6), release.Size, "")
	defer progress.erase()
	return release.Fetch(context.Background(), download.Patience, progress)
}

type listFirmwareCommand struct{}

func (*listFirmwareCommand) Run() error {
	store := firmware.NewStore()
	var damage []error
	var missing []model.Board
	for _, board := range model.Boards {
		entries := slices.Collect(store.List(board))
		if len(entries) == 0 {
			result("%v  none", board)
			missing = append(missing, board)
		}
		for i, entry := range entries {
			switch {
			case entry.Err != nil:
				result("%v  %-17s  %s", board, "unusable", entry.Path)
				damage = append(damage, entry.Err)
			case i > 0:
				result("%v  %-17v  %s (not used)", board, entry.Firmware, entry.Path)
			default:
				result("%v  %-17v  %s", board, entry.Firmware, entry.Path)
			}
		}
	}
	if len(missing) > 0 {
		when := "downloaded when it is first needed"
		if download.Offline() {
			when = "not downloaded while BITCADE_OFFLINE is set"
		}
		say("\nMissing firmware is " + when + ".")
		say(firmware.Advice(missing[0]))
	}
	return errors.Join(damage...)
}

type addFirmwareCommand struct {
	File string `arg:"" placeholder:"FILE.hex" help:"Any MicroPython hex."`
}

func (c *addFirmwareCommand) Run() error {
	data, err := userfile.Read(c.File)
	if err != nil {
		return err
	}
	set, err := firmware.Parse(data)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	store := firmware.NewStore()
	for _, added := range set {
		instead := ""
		if old, err := store.MicroPython(added.Board); err == nil && old.Version != added.Version {
			instead = ", to use instead of " + old.Version
		}
		if err := store.Add(added); err != nil {
			return err
		}
		result("Added %v for %v%s.", added, added.Board, instead)
	}
	return nil
}
