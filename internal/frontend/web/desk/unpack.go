package desk

import (
	"cmp"
	"io"
	"time"

	"bitcade/internal/classroom/intake"
)

// A given file stays in the page. Of a zip with gigabytes of videos, little more than the programs is ever read.
type given struct {
	Path     string    `json:"path"`
	Modified time.Time `json:"modified"`
	Size     int64     `json:"size"`
}

// A piece is part of a given file.
type piece struct {
	Given  int   `json:"given"`
	Offset int64 `json:"offset"`
	Length int   `json:"length"`
}

// unpack hands each program to the page to keep.
func (c *clerk) unpack(files []given) (intake.Listing, error) {
	var all []intake.Given
	pieces := &pieceReader{clerk: c}
	for i, f := range files {
		all = append(all, intake.Given{Path: f.Path, Modified: f.Modified, Data: io.NewSectionReader(givenFile{pieces, i}, 0, f.Size)})
	}
	var unkept error
	listing, err := intake.Unpack(c.assignment, all, func(sum string, data []byte) {
		if unkept == nil {
			_, unkept = c.ask("keep", sum, data)
		}
	})
	return listing, cmp.Or(pieces.err, unkept, err)
}

// A pieceReader reads ahead, since package zip asks for a few kilobytes at a time.
type pieceReader struct {
	clerk *clerk
	at    piece
	data  []byte
	err   error // the first; it is no fault of the file's, and must not end up in a mark
}

type givenFile struct {
	*pieceReader
	index int
}

func (f givenFile) ReadAt(p []byte, offset int64) (int, error) {
	const leastPiece = 128 << 10
	if f.err != nil {
		return 0, f.err
	}
	if f.at.Given != f.index || offset < f.at.Offset || offset+int64(len(p)) > f.at.Offset+int64(len(f.data)) {
		f.at = piece{f.index, offset, max(len(p), leastPiece)}
		if f.data, f.err = f.clerk.ask("read", f.at, nil); f.err != nil {
			return 0, f.err
		}
	}
	n := copy(p, f.data[offset-f.at.Offset:])
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}
