package intake

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"bitcade/internal/support/userfile"
)

// Limits on zips. A zip barely shrinks in another, so one that grows much is not a pupil's work.
const (
	longestPath = 1024 // bytes
	deepestZip  = 8
	mostGrowth  = 4
	spareForOne = 256 << 20 // bytes, beyond the growth, for one zip in a zip
	spareForAll = 1 << 30   // and for all that is unpacked from one file
)

// From the zip format's APPNOTE.TXT, 4.4.4, 4.4.6 and 4.6.9.
const (
	encryptedFlag  = 1
	firstZipYear   = 1980 // stands for no date
	unicodePathTag = 0x7075
)

// An archive is a zip that is being listed.
type archive struct {
	data     *io.SectionReader
	depth    int
	fleeting bool    // its data goes when it has been listed
	budget   *uint64 // bytes that may still be unpacked
}

func (w *walker) addZipFile(name string, size int64, inside *folder) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	w.open = append(w.open, file)
	return w.addZip(newArchive(io.NewSectionReader(file, 0, size)), inside)
}

func newArchive(data *io.SectionReader) archive {
	return archive{data: data, budget: new(spareForAll + mostGrowth*uint64(data.Size()))}
}

// addZip lists a zip. Nothing is ever written under a path that it gives.
func (w *walker) addZip(a archive, inside *folder) error {
	listing, err := zip.NewReader(a.data, a.data.Size())
	switch {
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return errors.New("this is not a zip, or not all of one; download it again")
	case len(listing.File) > mostFiles:
		return fmt.Errorf("the zip has over %d files", mostFiles)
	}
	// All are placed first, since it may be the last that shows a folder to be a virtual environment.
	places := make([]place, len(listing.File))
	for i, entry := range listing.File {
		if len(entry.Name) > longestPath {
			w.refuse(inside, strings.ToValidUTF8(entry.Name[:40], "")+"…", fmt.Errorf("its path is over %d bytes long", longestPath))
		} else if parts := pathParts(entry); len(parts) > 0 {
			places[i] = inside.place(parts)
		}
	}
	for i, at := range places {
		if w.entries++; w.entries > mostFiles {
			break
		}
		if at.parent == nil || w.setAside(at.parent, at.name) {
			continue
		}
		if err := w.addEntry(a, listing.File[i], at.parent, at.name); err != nil {
			w.refuse(at.parent, at.name, err)
		}
	}
	return nil
}

// entryName prefers the Unicode Path field, unless the entry has been renamed since that was written.
func entryName(entry *zip.File) string {
	const header, prefix = 4, 5 // a field's tag and size; this one's version and checksum
	for extra := entry.Extra; len(extra) >= header; {
		tag, size := binary.LittleEndian.Uint16(extra), min(int(binary.LittleEndian.Uint16(extra[2:])), len(extra)-header)
		field := extra[header : header+size]
		if tag == unicodePathTag && size > prefix && size <= longestPath && field[0] == 1 && utf8.Valid(field[prefix:]) &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(field[prefix:])
		}
		extra = extra[header+size:]
	}
	return entry.Name
}

// pathParts is empty for a folder's own entry.
func pathParts(entry *zip.File) []string {
	name := strings.ReplaceAll(entryName(entry), `\`, "/")
	if strings.HasSuffix(name, "/") || entry.Mode().IsDir() {
		return nil
	}
	return slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." || part == ".." })
}

func (w *walker) addEntry(a archive, entry *zip.File, parent *folder, name string) error {
	if !entry.Mode().IsRegular() {
		return errors.New("this is a link, and not the file itself")
	}
	if isZip(name) {
		return w.addInnerZip(a, entry, parent.child(readable(name)))
	}
	var read func() ([]byte, error)
	if _, kind := splitName(readable(name)); kind.IsProgram() {
		read = w.programReader(a, entry)
	}
	w.add(parent, name, entry.Modified, read)
	return nil
}

// programReader puts off reading, and any error, until the program is graded.
func (w *walker) programReader(a archive, entry *zip.File) func() ([]byte, error) {
	err := userfile.ErrTooLarge
	if entry.UncompressedSize64 <= userfile.MaxSize {
		err = a.allow(entry)
	}
	open := func() (io.Reader, error) { return openEntry(entry) }
	if err == nil && a.fleeting && w.take == nil {
		var kept *io.SectionReader
		kept, err = unpack(entry, w.kept)
		open = func() (io.Reader, error) { return io.NewSectionReader(kept, 0, kept.Size()), nil }
	}
	if err != nil {
		return func() ([]byte, error) { return nil, err }
	}
	return func() ([]byte, error) {
		contents, err := open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(contents)
		if err != nil {
			return nil, errDamaged
		}
		return data, nil
	}
}

func (w *walker) addInnerZip(outer archive, entry *zip.File, inside *folder) error {
	inner := outer
	if inner.depth++; inner.depth > deepestZip {
		return fmt.Errorf("it is inside over %d other zips", deepestZip)
	}
	if entry.Method == zip.Store && entry.Flags&encryptedFlag == 0 {
		start, err := entry.DataOffset()
		if err != nil {
			return errDamaged
		}
		inner.data = io.NewSectionReader(outer.data, start, int64(entry.CompressedSize64))
		return w.addZip(inner, inside)
	}
	// A zip is read from its end, which a compressed stream does not allow.
	err := outer.allow(entry)
	if err != nil {
		return err
	}
	copied := &scratch{inMemory: w.take != nil}
	defer copied.discard()
	if inner.data, err = unpack(entry, copied); err != nil {
		return err
	}
	inner.fleeting = true
	return w.addZip(inner, inside)
}

// allow may trust the size that the entry declares: package zip reads no more.
func (a archive) allow(entry *zip.File) error {
	size := entry.UncompressedSize64
	if size > *a.budget || size > spareForOne+mostGrowth*entry.CompressedSize64 {
		return fmt.Errorf("unpacking its %d MB would go over the limit for a zip", size>>20)
	}
	*a.budget -= size
	return nil
}

func unpack(entry *zip.File, to *scratch) (*io.SectionReader, error) {
	contents, err := openEntry(entry)
	if err != nil {
		return nil, err
	}
	return to.append(contents)
}

var errDamaged = errors.New("the zip is damaged here; download it again")

// openEntry gives a reader that holds only memory, and needs no closing.
func openEntry(entry *zip.File) (io.Reader, error) {
	if entry.Flags&encryptedFlag != 0 {
		return nil, errors.New("the zip has a password; unzip it, and mark the folder")
	}
	contents, err := entry.Open()
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, errors.New("the zip is compressed in an unusual way; unzip it, and mark the folder")
	case err != nil:
		return nil, errDamaged
	}
	return contents, nil
}

// A scratch is a temporary file, made when it is first needed.
type scratch struct {
	file *os.File
	size int64

	inMemory bool // there is no disk
}

func (s *scratch) append(r io.Reader) (*io.SectionReader, error) {
	if s.inMemory {
		data, err := io.ReadAll(r)
		return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
	}
	if s.file == nil {
		var err error
		if s.file, err = os.CreateTemp("", "bitcade-class-"); err != nil {
			return nil, err
		}
		// Where an open file can lose its name, no pupil's work outlasts us, however we end.
		_ = os.Remove(s.file.Name())
	}
	start := s.size
	n, err := io.Copy(s.file, r)
	s.size += n
	return io.NewSectionReader(s.file, start, n), err
}

func (s *scratch) discard() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
