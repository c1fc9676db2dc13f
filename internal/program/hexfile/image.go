package hexfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"bitcade/internal/emulator/model"
)

// The memory map, from the nRF51 and nRF52833 reference manuals.
const (
	v1FlashSize = 256 << 10
	v2FlashSize = 512 << 10
	v1PageSize  = 1 << 10
	v2PageSize  = 4 << 10
	uicrStart   = 0x1000_1000
	uicrEnd     = 0x1000_2000
	ramStart    = 0x2000_0000
	v1RAMEnd    = ramStart + 16<<10
	v2RAMEnd    = ramStart + 128<<10

	erased = 0xFF // what unwritten flash reads as
)

func byAddress(a, b model.Segment) int { return cmp.Compare(a.Addr, b.Addr) }

// An Image is what a hex puts into one board's memory.
type Image struct {
	Board    model.Board     // zero if nothing shows which board it is for
	Segments []model.Segment // in address order, and not overlapping
}

// read returns n bytes as the board would see them.
func (m *Image) read(addr, n uint32) []byte {
	out := bytes.Repeat([]byte{erased}, int(n))
	for _, s := range m.Segments {
		if s.Addr < addr+n && s.End() > addr {
			from := max(s.Addr, addr)
			copy(out[from-addr:], s.Data[from-s.Addr:])
		}
	}
	return out
}

func (m *Image) word(addr uint32) uint32 {
	return binary.LittleEndian.Uint32(m.read(addr, 4))
}

// find returns the memory from the first occurrence of text to the end of its segment.
func (m *Image) find(text string) []byte {
	for _, s := range m.Segments {
		if i := bytes.Index(s.Data, []byte(text)); i >= 0 {
			return s.Data[i:]
		}
	}
	return nil
}

// replace returns the image with the addresses from start up to end holding
// only the given segments. It shares the bytes that stay.
func (m *Image) replace(start, end uint32, with ...model.Segment) *Image {
	var below, above []model.Segment
	for _, s := range m.Segments {
		if s.Addr < start {
			below = append(below, model.Segment{Addr: s.Addr, Data: s.Data[:min(s.End(), start)-s.Addr]})
		}
		if s.End() > end {
			from := max(s.Addr, end)
			above = append(above, model.Segment{Addr: from, Data: s.Data[from-s.Addr:]})
		}
	}
	return &Image{m.Board, slices.Concat(below, with, above)}
}

// newImage puts segments in order and checks that they fit a board, which may be unknown.
func newImage(board model.Board, segments []model.Segment) (*Image, error) {
	slices.SortStableFunc(segments, byAddress)
	image := &Image{Board: board}
	for _, s := range segments {
		if err := image.add(s); err != nil {
			return nil, err
		}
	}
	if board == 0 {
		image.Board = image.guessBoard()
	}
	if image.Board == model.V1 && image.flashEnd() > v1FlashSize {
		return nil, fmt.Errorf("the hex is for a V1 but has data up to address %#x, past the end of a V1's flash", image.flashEnd())
	}
	return image, nil
}

// add takes a segment that starts no lower than any before it.
func (m *Image) add(s model.Segment) error {
	end := uint64(s.Addr) + uint64(len(s.Data))
	if end > v2FlashSize && (s.Addr < uicrStart || end > uicrEnd) {
		return fmt.Errorf("not a micro:bit program: it has data at address %#x, where a micro:bit has no flash", max(s.Addr, v2FlashSize))
	}
	if len(m.Segments) == 0 || m.Segments[len(m.Segments)-1].End() < s.Addr {
		m.Segments = append(m.Segments, model.Segment{Addr: s.Addr, Data: slices.Clip(s.Data)})
		return nil
	}
	last := &m.Segments[len(m.Segments)-1]
	shared := min(last.End(), s.End()) - s.Addr
	if !bytes.HasPrefix(last.Data[s.Addr-last.Addr:], s.Data[:shared]) {
		return fmt.Errorf("the hex is damaged: it gives different contents twice for address %#x", s.Addr)
	}
	last.Data = append(last.Data, s.Data[shared:]...)
	return nil
}

func (m *Image) flashEnd() uint32 {
	for _, s := range slices.Backward(m.Segments) {
		if s.Addr < uicrStart {
			return s.End()
		}
	}
	return 0
}

// guessBoard tells a plain hex's board by where its parts lie and by the RAM it expects.
func (m *Image) guessBoard() model.Board {
	const (
		bootloaderAddress            = uicrStart + 0x14
		v1Bootloader, v2Bootloader   = 0x3C000, 0x77000
		v1Application, v2Application = 0x18000, 0x1C000 // above Nordic's SoftDevice
	)
	switch m.word(bootloaderAddress) {
	case v1Bootloader:
		return model.V1
	case v2Bootloader:
		return model.V2
	}
	if m.flashEnd() > v1FlashSize {
		return model.V2
	}
	for _, vectors := range []uint32{0, v1Application, v2Application} {
		switch stack := m.word(vectors); {
		case stack == v1RAMEnd && m.handlesMemoryFaults(vectors):
			return 0 // Rust's Discovery book links for both boards with a V1's RAM
		case stack == v1RAMEnd:
			return model.V1
		case stack > v1RAMEnd && stack <= v2RAMEnd && vectors != v1Application:
			return model.V2
		case stack > ramStart && stack < v1RAMEnd:
			return 0 // a stack low in RAM, as Zephyr's is, suits either board
		}
	}
	return 0
}

// handlesMemoryFaults reports whether a vector table has a handler for MemManage,
// which only the V2's processor has, and not merely one for every entry.
func (m *Image) handlesMemoryFaults(vectors uint32) bool {
	const memManage, reserved = 4 * 4, 7 * 4
	handler := m.word(vectors + memManage)
	return handler&1 == 1 && handler < v2FlashSize && m.word(vectors+reserved) == 0
}
