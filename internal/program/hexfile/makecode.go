package hexfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"bitcade/internal/support/userfile"

	"github.com/ulikunitz/xz/lzma"
)

// MakeCode (pxt's hexfile.ts) starts its compiled program with one magic number
// and its archive of source with another. In the archive follow the lengths of
// a JSON header and of a blob, padding, and those two. The blob unpacks to JSON
// about the project, then JSON that maps file names to text.
const (
	makeCodeProgramMagic = "\x70\x8E\x3B\x92\xC6\x15\xA8\x41\xC4\x98\x66\xC9\x75\xEE\x51\x97"
	makeCodeArchiveMagic = "\x41\x14\x0E\x2F\xB8\x2F\xA2\xBB"
	makeCodePreamble     = 16
)

func (h *Hex) unflashedArchive() []byte {
	if i := bytes.Index(h.unflashed, []byte(makeCodeArchiveMagic)); i >= 0 {
		return h.unflashed[i:]
	}
	return nil
}

// makeCodeArchive returns the bytes from the start of the archive on, or nil.
func (h *Hex) makeCodeArchive() []byte {
	if archive := h.unflashedArchive(); archive != nil {
		return archive
	}
	// Where there is room, some versions put it in flash after the program.
	for _, image := range h.Images {
		program := image.find(makeCodeProgramMagic)
		if i := bytes.LastIndex(program, []byte(makeCodeArchiveMagic)); i >= 0 {
			return program[i:]
		}
	}
	return nil
}

func unpackMakeCode(archive []byte) (main string, files []userfile.File, err error) {
	if archive == nil {
		return "", nil, nil
	}
	text, err := makeCodeText(archive)
	if err != nil {
		return "", nil, err
	}
	// The header gives the first value's length, but in UTF-16 units.
	var last json.RawMessage
	for values := json.NewDecoder(bytes.NewReader(joinSurrogates(text))); values.More(); {
		if err := values.Decode(&last); err != nil {
			return "", nil, err
		}
	}
	var project map[string]string
	if err := json.Unmarshal(last, &project); err != nil {
		return "", nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(project)) {
		files = append(files, userfile.File{Name: name, Data: []byte(project[name])})
	}
	return makeCodeMain(project), files, nil
}

// makeCodeMain picks the file that the author wrote. Blocks are also kept as TypeScript.
func makeCodeMain(project map[string]string) string {
	var config struct{ PreferredEditor string }
	if json.Unmarshal([]byte(project["pxt.json"]), &config) == nil && config.PreferredEditor == "pyprj" && project[MainPy] != "" {
		return MainPy
	}
	return "main.ts"
}

func makeCodeText(archive []byte) ([]byte, error) {
	if len(archive) < makeCodePreamble {
		return nil, io.ErrUnexpectedEOF
	}
	headerEnd := makeCodePreamble + int(binary.LittleEndian.Uint16(archive[8:]))
	blobSize := int64(binary.LittleEndian.Uint32(archive[10:]))
	if int64(headerEnd)+blobSize > int64(len(archive)) {
		return nil, io.ErrUnexpectedEOF
	}
	var header struct{ Compression string }
	if err := json.Unmarshal(archive[makeCodePreamble:headerEnd], &header); err != nil {
		return nil, err
	}
	blob := archive[headerEnd:][:blobSize]
	switch header.Compression {
	case "":
		return blob, nil
	case "LZMA":
		return unpackLZMA(blob)
	}
	return nil, fmt.Errorf("unknown compression %q", header.Compression)
}

func unpackLZMA(blob []byte) ([]byte, error) {
	if len(blob) < lzma.HeaderLen {
		return nil, io.ErrUnexpectedEOF
	}
	// The reader allocates the dictionary that the header asks for, and none
	// need be larger than the text.
	blob = slices.Clone(blob)
	dictionarySize := blob[1:5]
	binary.LittleEndian.PutUint32(dictionarySize, min(binary.LittleEndian.Uint32(dictionarySize), userfile.MaxSize))
	r, err := lzma.NewReader(bytes.NewReader(blob))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(r, userfile.MaxSize+1))
	if len(text) > userfile.MaxSize {
		return nil, errors.New("it unpacks to over the limit of 8 MB")
	}
	return text, err
}

// joinSurrogates mends emoji. MakeCode's compressor writes each half of a
// UTF-16 surrogate pair as three bytes of its own (CESU-8).
func joinSurrogates(text []byte) []byte {
	half := func(b []byte) rune { return 0xD000 | rune(b[1]&0x3F)<<6 | rune(b[2]&0x3F) }
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		if len(text) >= 6 && text[0] == 0xED && text[3] == 0xED {
			if r := utf16.DecodeRune(half(text), half(text[3:])); r != utf8.RuneError {
				out, text = utf8.AppendRune(out, r), text[6:]
				continue
			}
		}
		out, text = append(out, text[0]), text[1:]
	}
	return out
}
