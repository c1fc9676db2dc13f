// Package hextest supplies firmware to tests.
package hextest

import (
	"encoding/binary"
	"os"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/userfile"
)

// StandIn returns an image that is laid out like MicroPython 1.1.1 or 2.1.2 but
// holds no code, for tests that must pass with no firmware installed.
func StandIn(board model.Board, version string) *hexfile.Image {
	banner := []byte("micro:bit v" + version + "+0000000; MicroPython v1\x00")
	if board == model.V1 {
		return &hexfile.Image{Board: board, Segments: []model.Segment{
			{Addr: 0, Data: append(words(0x20004000), banner...)},
			{Addr: 0x100010C0, Data: words(0x17EEB07C, 0xFFFFFFFF, 10, 0xE2<<16, 0xFFFFFFFF, 4, 0)},
		}}
	}
	return &hexfile.Image{Board: board, Segments: []model.Segment{
		{Addr: 0x1C000, Data: append(words(0x20020000), banner...)},
		{Addr: 0x67FD0, Data: words(
			0x1C<<16|2<<8|2, 0x4BA4C, 0x1C004, 0, // MicroPython's row of the layout table
			0x6D<<16|3, 0x6000, 0, 0, // the file system's
			0x597F30FE, 32<<16|1, 12<<16|2, 0xC1B1D79D,
		)},
		{Addr: 0x10001014, Data: words(0x77000, 0x7E000)},
	}}
}

func words(values ...uint32) []byte {
	var out []byte
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, v)
	}
	return out
}

// Firmware returns the MicroPython in an image.
func Firmware(t testing.TB, image *hexfile.Image) *hexfile.MicroPython {
	t.Helper()
	p, err := image.MicroPython()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// LoadFirmware returns the MicroPython in a hex file for one board.
func LoadFirmware(t testing.TB, path string) *hexfile.MicroPython {
	t.Helper()
	return Firmware(t, Load(t, path).Images[0])
}

// Load parses a hex file.
func Load(t testing.TB, path string) *hexfile.Hex {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return Parse(t, data)
}

// Parse parses a hex.
func Parse(t testing.TB, data []byte) *hexfile.Hex {
	t.Helper()
	h, err := hexfile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// With returns a hex of each image's firmware with the files on it.
func With(t testing.TB, images []*hexfile.Image, files ...userfile.File) []byte {
	t.Helper()
	var h hexfile.Hex
	for _, image := range images {
		withFiles, err := Firmware(t, image).With(files...)
		if err != nil {
			t.Fatal(err)
		}
		h.Images = append(h.Images, withFiles)
	}
	return h.Bytes()
}

// BothStandIns returns a stand-in for each board.
func BothStandIns() []*hexfile.Image {
	return []*hexfile.Image{StandIn(model.V1, "1.1.1"), StandIn(model.V2, "2.1.2")}
}
