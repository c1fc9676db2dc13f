package video

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"slices"
	"unsafe"
)

// cacheSize bounds the encoded changes that are kept, in bytes.
const cacheSize = 4 << 20

// An encoder writes the blocks of the GIF89a specification one picture at a
// time. Package image/gif wants all the pictures at once.
type encoder struct {
	out     *bufio.Writer // keeps the first error for close
	painter *painter
	shown   *Scene // nil before the first picture

	// Games make the same few changes over and over.
	cache  map[[2]Scene][]byte
	cached int

	compressor lzw.Writer
	compressed bytes.Buffer
}

func newEncoder(out *bufio.Writer, p *painter) *encoder {
	return &encoder{out: out, painter: p, cache: map[[2]Scene][]byte{}}
}

// begin writes the header. The size depends on how many boards the first scene has.
func (e *encoder) begin(first Scene) {
	const (
		globalTableOf256 = 0xF7
		loopForEver      = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	)
	e.painter.arrange(first.boards())
	size := e.painter.background.Rect.Size()
	header := append(appendWords([]byte("GIF89a"), size.X, size.Y), globalTableOf256, 0, 0)
	table := make([]byte, 3*256)
	for i, c := range palette {
		r, g, b, _ := c.RGBA()
		copy(table[3*i:], []byte{byte(r >> 8), byte(g >> 8), byte(b >> 8)})
	}
	_, _ = e.out.Write(slices.Concat(header, table, []byte(loopForEver)))
}

// picture writes what differs from the picture before.
func (e *encoder) picture(scene Scene, delay uint16) {
	const keepBeneath, hasTransparency = 1 << 2, 1
	if e.shown == nil {
		e.begin(scene)
	}
	control := []byte{0x21, 0xF9, 4, keepBeneath | hasTransparency, byte(delay), byte(delay >> 8), unchanged, 0}
	_, _ = e.out.Write(control)
	_, _ = e.out.Write(e.blockFor(scene))
	e.shown = &scene
}

func (e *encoder) blockFor(scene Scene) []byte {
	if e.shown == nil {
		return e.imageBlock(e.painter.whole(scene))
	}
	change := [2]Scene{*e.shown, scene}
	block, ok := e.cache[change]
	if !ok {
		block = e.imageBlock(e.painter.change(*e.shown, scene))
		if e.cached += len(block) + len(scene.Caption) + int(unsafe.Sizeof(scene))*len(scene.boards()); e.cached > cacheSize {
			clear(e.cache)
			e.cached = 0
		}
		e.cache[change] = block
	}
	return block
}

func (e *encoder) imageBlock(m *image.Paletted) []byte {
	const codeSize, subBlockSize = 8, 255
	e.compressed.Reset()
	e.compressor.Reset(&e.compressed, lzw.LSB, codeSize)
	_, _ = e.compressor.Write(m.Pix) // a bytes.Buffer never fails
	_ = e.compressor.Close()

	block := append(appendWords([]byte{0x2C}, m.Rect.Min.X, m.Rect.Min.Y, m.Rect.Dx(), m.Rect.Dy()), 0, codeSize)
	for part := range slices.Chunk(e.compressed.Bytes(), subBlockSize) {
		block = append(append(block, byte(len(part))), part...)
	}
	return append(block, 0)
}

func (e *encoder) close() error {
	const trailer = 0x3B
	_ = e.out.WriteByte(trailer)
	return e.out.Flush()
}

func appendWords(b []byte, words ...int) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(word))
	}
	return b
}
