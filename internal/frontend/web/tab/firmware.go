package tab

import (
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
)

// givenFirmware is the MicroPython that a tab has, in the order it is looked for.
type givenFirmware struct {
	ofHex firmware.Set // of the hex that is being edited, which is then the only choice
	firmware.Given
}

func (g givenFirmware) MicroPython(board model.Board) (*hexfile.MicroPython, error) {
	if g.ofHex != nil {
		return g.ofHex.MicroPython(board)
	}
	return g.Given.MicroPython(board)
}

// addFirmware takes any MicroPython hex, and answers with the bare firmware for the page to keep.
func (t *Tab) addFirmware(hex []byte) error {
	added, err := t.firmware.Add(hex)
	if err != nil {
		return err
	}
	t.send("firmware", added.Files())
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
