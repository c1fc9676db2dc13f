package hexfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/userfile"
)

// MainPy is the file that MicroPython runs at power-on.
const MainPy = "main.py"

// Before it had a file system, MicroPython for the V1 ran a script from a fixed
// address: "MP", a 16-bit length, then the text. It still does, failing a main.py.
const (
	appendedAddress = 0x3E000
	appendedMagic   = "MP"
	appendedHeader  = 4
)

// MicroPython is the firmware alone, with no files on it.
type MicroPython struct {
	Board   model.Board
	Version string // of the micro:bit port, such as "2.1.2"

	image *Image
	area  fileArea
}

// MicroPython finds the firmware in an image, leaving out any program and files.
func (m *Image) MicroPython() (*MicroPython, error) {
	area, ok := m.fileArea(false)
	switch {
	case !ok && m.isMicroPython():
		return nil, errors.New("its MicroPython is older than 1.0 and cannot be given files")
	case !ok:
		return nil, errors.New("it holds no MicroPython")
	}
	end := area.spare + area.pageSize
	if m.Board == model.V1 {
		end = v1FlashSize // takes in the appended script and the compass calibration
	}
	return &MicroPython{m.Board, m.microPythonVersion(), m.replace(area.start, end), area}, nil
}

// String gives a name such as "MicroPython 2.1.2".
func (p *MicroPython) String() string { return "MicroPython " + p.Version }

// Hex returns the firmware as a plain hex.
func (p *MicroPython) Hex() *Hex { return &Hex{Images: []*Image{p.image}} }

// With returns the firmware with files in its file system, in the order given.
// The error is a [*SpaceError] if they do not fit.
func (p *MicroPython) With(files ...userfile.File) (*Image, error) {
	if len(files) == 0 {
		return p.image, nil
	}
	chunks, err := packFiles(files)
	if err != nil {
		return nil, err
	}
	if room := int(p.area.spare - p.area.start); len(chunks) > room {
		return nil, &SpaceError{p, len(chunks), room}
	}
	return p.image.replace(p.area.start, p.area.spare+1,
		model.Segment{Addr: p.area.start, Data: chunks},
		model.Segment{Addr: p.area.spare, Data: []byte{sparePageMarker}},
	), nil
}

// Files returns the files on a board that runs this firmware, given all its flash.
func (p *MicroPython) Files(flash []byte) ([]userfile.File, error) {
	return (&Image{Segments: []model.Segment{{Data: flash}}}).readFiles(p.area)
}

// A SpaceError says that files do not fit in a board's flash.
type SpaceError struct {
	Firmware   *MicroPython
	Need, Room int // in bytes, counting whole chunks
}

func (e *SpaceError) Error() string {
	return fmt.Sprintf("too big for %v: it needs %d bytes of flash, and %v leaves %d for files",
		e.Firmware.Board, e.Need, e.Firmware, e.Room)
}

func (m *Image) isMicroPython() bool { return m.find("MicroPython v") != nil }

// microPythonVersion reads the release from the text that os.uname() gives.
func (m *Image) microPythonVersion() string {
	const prefix, longest = "micro:bit v", 24
	text := bytes.TrimPrefix(m.find(prefix), []byte(prefix))
	text = text[:min(len(text), longest)]
	rest := bytes.TrimLeft(text, "0123456789.-abcdefghijklmnopqrstuvwxyz")
	if len(rest) == len(text) {
		return "0.x"
	}
	return string(text[:len(text)-len(rest)])
}

// appendedScript returns the script at the fixed address, or nil if there is none.
func (m *Image) appendedScript() ([]byte, error) {
	header := m.read(appendedAddress, appendedHeader)
	codeEnd, _ := m.v1FileLimits(false)
	if m.Board != model.V1 || codeEnd > appendedAddress || !bytes.HasPrefix(header, []byte(appendedMagic)) {
		return nil, nil
	}
	size := uint32(binary.LittleEndian.Uint16(header[len(appendedMagic):]))
	if appendedAddress+appendedHeader+size > v1FlashSize {
		return nil, errors.New("the script runs past the end of the flash")
	}
	return bytes.TrimRight(m.read(appendedAddress+appendedHeader, size), "\x00"), nil
}
