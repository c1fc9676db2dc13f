package tab

import (
	"slices"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
)

// givenFirmware is the MicroPython that a tab has, in the order it is looked for.
type givenFirmware struct {
	ofHex    firmware.Set // of the hex that is being edited, which is then the only choice
	given    firmware.Set
	fallback firmware.Source
}

func (g givenFirmware) MicroPython(board model.Board) (*hexfile.MicroPython, error) {
	if g.ofHex != nil {
		return g.ofHex.MicroPython(board)
	}
	found, err := g.given.MicroPython(board)
	if err != nil && g.fallback != nil {
		return g.fallback.MicroPython(board)
	}
	return found, err
}

// addFirmware takes any MicroPython hex, and answers with the bare firmware for the page to keep.
func (t *Tab) addFirmware(hex []byte) error {
	set, err := firmware.Parse(hex)
	if err != nil {
		return err
	}
	var files []firmwareFile
	for _, added := range set {
		others := slices.DeleteFunc(slices.Clone(t.firmware.given), func(old *hexfile.MicroPython) bool {
			return old.Board == added.Board
		})
		t.firmware.given = append(others, added)
		files = append(files, firmwareFile{added.Board, added.String(), added.Hex().Bytes()})
	}
	t.send("firmware", files)
	return nil
}

// ownFirmware returns the MicroPython in a hex, on which its edited source runs.
func ownFirmware(p *program.Program) firmware.Set {
	if p.Kind != program.Hex {
		return nil
	}
	build, err := p.Hex(program.Options{})
	if err != nil {
		return nil
	}
	set, _ := firmware.Parse(build.Bytes()) // a hex of another kind has none
	return set
}
