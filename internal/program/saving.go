package program

import (
	"strconv"
	"strings"

	"bitcade/internal/program/hexfile"
	"bitcade/internal/translator"
	"bitcade/sim"
)

// savedOn finds the numbers that a translated game has saved to a firmware's file system.
func savedOn(firmware *hexfile.MicroPython) func(flash []byte) []sim.Event {
	return func(flash []byte) (saved []sim.Event) {
		files, _ := firmware.Files(flash) // unreadable only while the board is moving them
		for _, f := range files {
			name, _, _ := strings.Cut(f.Name, ".")
			if value, err := strconv.Atoi(string(f.Data)); err == nil && f.Name == translator.SavedFile(name, 0).Name {
				saved = append(saved, sim.Event{Kind: sim.SavedEvent, Text: name, Value: value})
			}
		}
		return saved
	}
}
