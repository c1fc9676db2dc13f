package hexfile

import (
	"bytes"
	"encoding/binary"

	"bitcade/internal/emulator/model"
)

// Bytes gives the hex as a file that a board accepts: plain for one image and
// universal for two. A parsed file that is already fit for a board comes back as it was.
func (h *Hex) Bytes() []byte {
	if h.text != nil && h.isFit() {
		return h.text
	}
	var w writer
	if len(h.Images) == 1 {
		w.linearAddress(h.Images[0].Segments[0].Addr)
		w.data(dataRecord, usualRecord, h.Images[0].Segments...)
	} else {
		for _, image := range h.Images {
			w.section(image)
		}
	}
	w.source(h.unflashedArchive())
	w.record(endOfFileRecord, 0, nil)
	return w.text
}

const usualRecord = 16 // bytes of data

type writer struct {
	text  []byte
	upper uint32 // the address bits that the last linear address record set
}

// section writes one board's part of a universal hex, in the specification's
// "512 Byte Aligned Sections" format.
func (w *writer) section(image *Image) {
	id, kind := uint16(0x9900), byte(dataRecord)
	if image.Board == model.V2 {
		id, kind = v2SectionID, customDataRecord // which a V1 skips
	}
	w.linearAddress(image.Segments[0].Addr)
	w.record(blockStartRecord, 0, append(binary.BigEndian.AppendUint16(nil, id), 0xC0, 0xDE))
	w.data(kind, longestRecord, image.Segments...)

	const emptyRecordText = len(":\n") + 2*recordOverhead
	filler := bytes.Repeat([]byte{erased}, longestRecord)
	for {
		missing := -(len(w.text) + emptyRecordText) & (usbBlock - 1)
		if missing <= 2*longestRecord {
			w.record(blockEndRecord, 0, filler[:missing/2])
			return
		}
		w.record(paddingRecord, 0, filler[:min(longestRecord, (missing-emptyRecordText)/2)])
	}
}

// data writes records that end at multiples of size, so none crosses a 64 KB boundary.
func (w *writer) data(kind byte, size uint32, segments ...model.Segment) {
	for _, s := range segments {
		for addr := s.Addr; addr < s.End(); {
			if addr>>16 != w.upper {
				w.linearAddress(addr)
			}
			if addr >= uicrStart {
				size = longestRecord // older V1s take no more of the UICR than comes in one USB block
			}
			next := min(s.End(), addr-addr%size+size)
			w.record(kind, uint16(addr), s.Data[addr-s.Addr:next-s.Addr])
			addr = next
		}
	}
}

// source writes an archive as MakeCode does, since that reads it back only from full records of the usual size.
func (w *writer) source(archive []byte) {
	for offset := 0; offset < len(archive); offset += usualRecord {
		var part [usualRecord]byte
		copy(part[:], archive[offset:])
		w.record(otherDataRecord, uint16(offset), part[:])
	}
}

func (w *writer) linearAddress(addr uint32) {
	w.upper = addr >> 16
	w.record(linearAddressRecord, 0, binary.BigEndian.AppendUint16(nil, uint16(w.upper)))
}

func (w *writer) record(kind byte, offset uint16, data []byte) {
	const digits = "0123456789ABCDEF"
	var sum byte
	put := func(values ...byte) {
		for _, b := range values {
			sum += b
			w.text = append(w.text, digits[b>>4], digits[b&0xF])
		}
	}
	w.text = append(w.text, ':')
	put(byte(len(data)), byte(offset>>8), byte(offset), kind)
	put(data...)
	put(-sum)
	w.text = append(w.text, '\n')
}
