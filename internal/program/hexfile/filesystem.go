package hexfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/userfile"
)

// MicroPython's file system (its filesystem.c) is chunks numbered from 1. Each
// is a marker, data, and the number of the file's next chunk. The marker of a
// file's later chunk is the number of the one before. A file's data is the
// offset at which it ends in its last chunk, its name's length, its name and
// its contents.
const (
	chunkSize   = 128
	chunkData   = chunkSize - 2
	mostChunks  = 252
	longestName = 120
	fileHeader  = 2

	sparePageMarker = 0xFD
	fileStartMarker = 0xFE
	noChunk         = erased
)

// packFiles lays files out in chunks, however many that takes.
func packFiles(files []userfile.File) ([]byte, error) {
	var chunks []byte
	for i, f := range files {
		if f.Name == "" || len(f.Name) > longestName {
			return nil, fmt.Errorf("a file's name on the board has 1 to %d bytes, unlike %q", longestName, f.Name)
		}
		if indexOf(files, f.Name) < i {
			return nil, fmt.Errorf("two files are named %q", f.Name)
		}
		chunks = appendFile(chunks, f)
	}
	return chunks, nil
}

func appendFile(chunks []byte, f userfile.File) []byte {
	endOffset := (fileHeader + len(f.Name) + len(f.Data)) % chunkData
	data := slices.Concat([]byte{byte(endOffset), byte(len(f.Name))}, []byte(f.Name), f.Data)
	// A file that fills its last chunk is followed by an empty one, as on the board.
	data = append(data, bytes.Repeat([]byte{erased}, chunkData-endOffset)...)
	marker := byte(fileStartMarker)
	for part := range slices.Chunk(data, chunkData) {
		number := byte(len(chunks)/chunkSize + 1)
		chunks = append(append(append(chunks, marker), part...), number+1)
		marker = number
	}
	chunks[len(chunks)-1] = noChunk
	return chunks
}

// readFiles returns the files in an image's file system.
func (m *Image) readFiles(area fileArea) ([]userfile.File, error) {
	start := area.start
	if m.read(start, 1)[0] == sparePageMarker {
		start += area.pageSize // a board moves the spare page from end to end as it tidies up
	}
	chunks := slices.Collect(slices.Chunk(m.read(start, area.spare-area.start), chunkSize))
	var files []userfile.File
	for i, chunk := range chunks {
		if chunk[0] != fileStartMarker {
			continue
		}
		f, err := readFile(chunks, i+1)
		if err != nil {
			return nil, err
		}
		// The board finds only the first file of a name.
		if indexOf(files, f.Name) < 0 {
			files = append(files, f)
		}
	}
	return files, nil
}

func readFile(chunks [][]byte, number int) (userfile.File, error) {
	var data []byte
	for {
		chunk := chunks[number-1]
		data = append(data, chunk[1:1+chunkData]...)
		next := int(chunk[chunkSize-1])
		if next == noChunk {
			break
		}
		// A chunk names just one before it, so this check also rules out a loop.
		if next == 0 || next > len(chunks) || int(chunks[next-1][0]) != number {
			return userfile.File{}, errors.New("the chunks of a file do not link up")
		}
		number = next
	}
	endOffset, contents := int(data[0]), fileHeader+int(data[1])
	end := len(data) - chunkData + endOffset
	if endOffset == erased { // never closed: the board reads none of the last chunk
		endOffset, end = 0, max(contents, len(data)-chunkData)
	}
	if data[1] == 0 || data[1] > longestName || endOffset > chunkData || end < contents {
		return userfile.File{}, errors.New("a file has an impossible name or length")
	}
	return userfile.File{Name: string(data[fileHeader:contents]), Data: data[contents:end]}, nil
}

// A fileArea is the flash that MicroPython keeps files in: chunks from start up
// to spare, then one spare page.
type fileArea struct{ start, spare, pageSize uint32 }

// fileArea finds the file system as the firmware does (init_limits in its filesystem.c).
func (m *Image) fileArea(appended bool) (fileArea, bool) {
	start, end, pageSize := uint32(0), uint32(0), uint32(v1PageSize)
	switch m.Board {
	case model.V1:
		start, end = m.v1FileLimits(appended)
	case model.V2:
		start, end = m.v2FileLimits()
		pageSize = v2PageSize
	}
	if start == 0 || end > v2FlashSize || end <= start+pageSize || end%pageSize != 0 {
		return fileArea{}, false
	}
	spare := end - pageSize
	mostSpace := mostChunks * chunkSize / pageSize * pageSize
	return fileArea{spare - min(spare-start, mostSpace), spare, pageSize}, true
}

// v1FileLimits reads the record that MicroPython 1.x keeps in the UICR.
func (m *Image) v1FileLimits(appended bool) (start, end uint32) {
	const record, magic, pagesUsedField = uicrStart + 0xC0, 0x17EEB07C, 14
	if m.word(record) != magic {
		return 0, 0
	}
	end = v1FlashSize
	if appended {
		end = appendedAddress
	}
	pagesUsed := uint32(binary.LittleEndian.Uint16(m.read(record+pagesUsedField, 2)))
	return pagesUsed * v1PageSize, end - v1PageSize // the top page is the compass's
}

// v2FileLimits reads the table of regions that ends MicroPython 2.x's last page:
// rows of 16 bytes, then a footer of the same size.
func (m *Image) v2FileLimits() (start, end uint32) {
	const (
		rowSize, mostRows = 16, 16
		magic1, magic2    = 0x597F30FE, 0xC1B1D79D
		filesRow          = 3
	)
	le := binary.LittleEndian
	for pageEnd := uint32(v2PageSize); pageEnd <= v2FlashSize; pageEnd += v2PageSize {
		footer := m.read(pageEnd-rowSize, rowSize)
		if le.Uint32(footer) != magic1 || le.Uint32(footer[12:]) != magic2 {
			continue
		}
		for i := range min(uint32(le.Uint16(footer[8:])), mostRows) {
			if row := m.read(pageEnd-(i+2)*rowSize, rowSize); row[0] == filesRow {
				if start = uint32(le.Uint16(row[2:])) * v2PageSize; start < pageEnd {
					return 0, 0 // files would overwrite the firmware
				}
				return start, start + le.Uint32(row[4:])
			}
		}
	}
	return 0, 0
}
