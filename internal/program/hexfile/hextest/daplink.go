package hextest

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
)

// A DAPLink is a model of how one release of a board's drive reads a hex. It is written from
// what that release's source does, and shares no code with package hexfile.
type DAPLink struct {
	Version int // 234 for 0234
	Board   model.Board
}

// DAPLinks has each release at which the reading changed, on the boards that it was made for.
var DAPLinks = []DAPLink{
	{234, model.V1}, {241, model.V1}, {243, model.V1}, {253, model.V1}, {254, model.V1}, {257, model.V2}, {258, model.V2},
}

// WantFlashes fails the test unless every DAPLink puts the right one of the images on its board.
func WantFlashes(t testing.TB, text []byte, images ...*hexfile.Image) {
	t.Helper()
	for _, d := range DAPLinks {
		if image := (&hexfile.Hex{Images: images}).Image(d.Board); image != nil {
			if err := d.Flashes(text, image); err != nil {
				t.Errorf("DAPLink %04d on a %v: %v", d.Version, d.Board, err)
			}
		}
	}
}

// Flashes says why copying the text to the drive would not leave just that image on the board.
func (d DAPLink) Flashes(text []byte, image *hexfile.Image) error {
	t := transfer{DAPLink: d}
	for block := range slices.Chunk(text, 512) {
		if err := t.take(append(slices.Clip(block), make([]byte, 512-len(block))...)); err != nil {
			return err
		}
	}
	if !t.done {
		return errors.New("the transfer times out")
	}
	want := memory{}
	for _, s := range image.Segments {
		for i, b := range s.Data {
			want.write(s.Addr+uint32(i), b)
		}
	}
	if !maps.EqualFunc(t.flash, want, func(a, b *page) bool { return *a == *b }) {
		return errors.New("the flash holds something else")
	}
	return nil
}

// A page holds which bits have been cleared, so that its zero value is erased flash.
type page [1024]byte

type memory map[uint32]*page

func (m memory) write(addr uint32, b byte) {
	if b != 0xFF {
		if m[addr/1024] == nil {
			m[addr/1024] = &page{}
		}
		m[addr/1024][addr%1024] |= ^b
	}
}

type transfer struct {
	DAPLink
	started, done bool
	flash         memory

	digits   []byte // of the present record
	handled  bool
	next     uint32 // the address that it expects; a record gives only the low half
	written  uint32 // where the last data ended
	section  uint16
	skipping bool // to the next block that starts with a record
}

func (t *transfer) take(block []byte) error {
	if !t.started && block[0] == ':' && strings.IndexByte("02345", block[8]) >= 0 {
		*t = transfer{DAPLink: t.DAPLink, started: true, flash: memory{}} // it erases the chip
	}
	if !t.started || t.done || t.skipping && block[0] != ':' {
		return nil
	}
	t.skipping = false
	for _, c := range block {
		whole := false
		switch c {
		case ':':
			t.digits, t.handled = nil, false
		case '\r', '\n':
			whole = t.Version < 254
		default:
			t.digits = append(t.digits, c)
			size, err := strconv.ParseUint(string(t.digits[:min(len(t.digits), 2)]), 16, 8)
			whole = t.Version >= 254 && err == nil && len(t.digits) == 2*(int(size)+5)
		}
		if whole {
			if err := t.endRecord(); err != nil || t.done || t.skipping {
				t.started = t.started && (!t.done || t.Version > 234) // 0234 looks for another file at once
				return err
			}
		}
	}
	t.endStretch()
	return nil
}

// endStretch is where the data so far goes to the chip. Most releases take the flash's end for the file's.
func (t *transfer) endStretch() {
	t.done = t.done || t.Version > 234 && t.Version < 254 && t.written >= 256<<10
}

func (t *transfer) endRecord() error {
	record, err := hex.DecodeString(string(t.digits))
	var sum byte
	for _, b := range record {
		sum += b
	}
	switch {
	case len(t.digits) == 0 || t.handled && err == nil:
		return nil
	case err != nil || sum != 0 || len(record) != int(record[0])+5 || record[0] > 32:
		return fmt.Errorf("it cannot decode %q", t.digits)
	}
	t.handled = true
	switch kind, data := record[3], record[4:len(record)-1]; {
	case kind == 0, kind == 0x0D && t.Version >= 257:
		return t.store(t.next&0xFFFF0000|uint32(binary.BigEndian.Uint16(record[1:])), data)
	case kind == 1:
		t.done = true
	case kind == 2 && t.Version >= 243:
		t.endStretch()
		t.next = uint32(binary.BigEndian.Uint16(data)) << 4
	case kind == 4:
		t.endStretch()
		t.next = uint32(binary.BigEndian.Uint16(data)) << 16
	case kind == 0x0A && t.Version >= 257:
		t.section = binary.BigEndian.Uint16(data)
	}
	return nil
}

func (t *transfer) store(addr uint32, data []byte) error {
	if addr != t.next {
		t.endStretch()
	}
	// A V1 from 0257 on has no number of its own to look for.
	t.skipping = t.section != 0 && (t.section != 0x9903 || t.Board != model.V2)
	switch {
	case t.done || t.skipping:
		return nil
	case addr >= 0x2000_0000:
		return errors.New("it writes over its own code in the board's RAM")
	case addr < t.written && t.Version > 234 && t.Version < 254:
		return errors.New("it cannot go back to a lower address")
	}
	for i, b := range data {
		t.flash.write(addr+uint32(i), b)
	}
	t.next = addr + uint32(len(data))
	t.written = t.next
	return nil
}
