package hexfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
)

// Record types: Intel's, then those that the universal hex specification adds.
const (
	dataRecord           = 0x00
	endOfFileRecord      = 0x01
	segmentAddressRecord = 0x02
	startSegmentRecord   = 0x03
	linearAddressRecord  = 0x04
	startLinearRecord    = 0x05
	blockStartRecord     = 0x0A
	blockEndRecord       = 0x0B
	paddingRecord        = 0x0C
	customDataRecord     = 0x0D
	otherDataRecord      = 0x0E

	recordOverhead = 5 // bytes of length, address, type and checksum
)

var errCutShort = errors.New("the hex is cut short: its last line is missing; download or copy it again")

// Parse reads an Intel or universal hex. Its errors are written for the person
// who brought the file. The result keeps data, which must not change afterwards.
func Parse(data []byte) (*Hex, error) {
	if len(data) > userfile.MaxSize {
		return nil, userfile.ErrTooLarge
	}
	p := parser{text: data, line: 1}
	if !bytes.HasPrefix(data, []byte(":")) {
		p.text = []byte(plaintext.Decode(data))
		if !bytes.HasPrefix(bytes.TrimSpace(p.text), []byte(":")) {
			return nil, notHex(p.text)
		}
	}
	p.memory = make([]byte, 0, len(p.text)/2)
	if err := p.records(); err != nil {
		return nil, err
	}
	h, err := p.result()
	if err == nil {
		h.text = data
	}
	return h, err
}

// A parser's sections are numbered by Board, with zero for a plain hex.
const foreignSection = model.V2 + 1 // a universal hex's section for some other device

type parser struct {
	text  []byte // what is left to read
	line  int
	ended bool // the end-of-file record has been read

	base      uint32 // added to each record's address
	section   model.Board
	segments  [foreignSection + 1][]model.Segment
	growing   *model.Segment // the segment that ends where memory does
	memory    []byte         // holds the data of all segments
	unflashed []byte
	record    [recordOverhead + 255]byte
}

func (p *parser) records() error {
	for p.skipSpace() {
		record, err := p.next()
		if err == nil {
			err = p.apply(record[3], binary.BigEndian.Uint16(record[1:]), record[4:len(record)-1])
		}
		switch {
		case err == nil:
		case p.ended:
			return nil // a board reads no further than the end-of-file record either
		case errors.Is(err, errCutShort):
			return err
		default:
			return fmt.Errorf("the hex is damaged: line %d %w; download or copy it again", p.line, err)
		}
	}
	if !p.ended {
		return errCutShort
	}
	return nil
}

// skipSpace moves to the next record, and reports whether there is one.
func (p *parser) skipSpace() bool {
	for ; len(p.text) > 0; p.text = p.text[1:] {
		switch p.text[0] {
		case '\n':
			p.line++
		case '\r':
			if !bytes.HasPrefix(p.text, []byte("\r\n")) {
				p.line++
			}
		case ' ', '\t':
		case ':':
			if len(p.text) == 1 || p.text[1] != ':' {
				return true
			}
			// The first Python editor marked the place for the script with a line of colons.
			p.text = p.text[len(p.text)-len(bytes.TrimLeft(p.text, ":"))-1:]
		default:
			return true
		}
	}
	return false
}

// next decodes one record and checks its sum.
func (p *parser) next() ([]byte, error) {
	if p.text[0] != ':' {
		if isPadding(p.text) {
			return nil, errCutShort
		}
		return nil, errors.New("is not a hex record")
	}
	digits := p.text[1:]
	if err := decode(p.record[:1], digits); err != nil {
		return nil, err
	}
	record := p.record[:recordOverhead+int(p.record[0])]
	if err := decode(record, digits); err != nil {
		return nil, err
	}
	p.text = digits[2*len(record):]
	var sum byte
	for _, b := range record {
		sum += b
	}
	if sum != 0 {
		return nil, errors.New("has a bad checksum")
	}
	return record, nil
}

// decode fills out from the first digits.
func decode(out, digits []byte) error {
	n, err := hex.Decode(out, digits[:min(len(digits), 2*len(out))])
	switch {
	case err == nil && n == len(out):
		return nil
	case isPadding(digits[min(len(digits), 2*n+1):]):
		return errCutShort
	case bytes.ContainsAny(digits[2*n:2*n+2], "\r\n"):
		return errors.New("is too short")
	}
	return errors.New("has a character that is not a hex digit")
}

// isPadding allows for the zeros that fill out an interrupted download.
func isPadding(text []byte) bool { return len(bytes.TrimLeft(text, "\x00 \t\r\n")) == 0 }

func (p *parser) apply(kind byte, offset uint16, data []byte) error {
	switch kind {
	case dataRecord, customDataRecord:
		p.store(p.base+uint32(offset), data)
	case otherDataRecord:
		p.unflashed = append(p.unflashed, data...)
	case endOfFileRecord:
		p.ended = true
	case segmentAddressRecord, linearAddressRecord, blockStartRecord:
		if len(data) < 2 {
			return errors.New("is too short")
		}
		p.set(kind, binary.BigEndian.Uint16(data))
	case startSegmentRecord, startLinearRecord, blockEndRecord, paddingRecord:
	default:
		return fmt.Errorf("has the unknown record type %02X", kind)
	}
	return nil
}

func (p *parser) set(kind byte, value uint16) {
	switch kind {
	case segmentAddressRecord:
		p.base = uint32(value) << 4
	case linearAddressRecord:
		p.base = uint32(value) << 16
	case blockStartRecord:
		p.section, p.growing = cmp.Or(model.BoardWithID(value), foreignSection), nil
	}
}

func (p *parser) store(addr uint32, data []byte) {
	// Early MakeCode put its source at RAM addresses, after the end-of-file record.
	if p.ended || addr >= ramStart && addr < ramStart+userfile.MaxSize {
		p.unflashed = append(p.unflashed, data...)
		return
	}
	if len(data) == 0 {
		return
	}
	if p.growing == nil || p.growing.End() != addr {
		list := &p.segments[p.section]
		*list = append(*list, model.Segment{Addr: addr, Data: p.memory[len(p.memory):]})
		p.growing = &(*list)[len(*list)-1]
	}
	p.memory = append(p.memory, data...) // never reallocates: the text is twice its size
	p.growing.Data = p.growing.Data[:len(p.growing.Data)+len(data)]
}

func (p *parser) result() (*Hex, error) {
	h := &Hex{unflashed: p.unflashed}
	for board, segments := range p.segments[:foreignSection] {
		if len(segments) == 0 {
			continue
		}
		if board == 0 && p.section != 0 {
			return nil, errors.New("the hex is damaged: it has data outside its boards' sections")
		}
		image, err := newImage(model.Board(board), segments)
		if err != nil {
			return nil, err
		}
		h.Images = append(h.Images, image)
	}
	if len(h.Images) == 0 {
		return nil, errors.New("the hex holds no program for a micro:bit")
	}
	return h, nil
}
