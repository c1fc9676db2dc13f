package hexfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ulikunitz/xz/lzma"

	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
)

// MakeCode (pxt's hexfile.ts) starts its compiled program with one magic number
// and its archive of source with another. In the archive follow the lengths of
// a JSON header and of a blob, padding, and those two. The blob unpacks to JSON
// about the project, then JSON that maps file names to text. The BBC's first
// editors, which MakeCode grew from, have one file's plain text in that last place.
const (
	makeCodeProgramMagic = "\x70\x8E\x3B\x92\xC6\x15\xA8\x41\xC4\x98\x66\xC9\x75\xEE\x51\x97"
	makeCodeArchiveMagic = "\x41\x14\x0E\x2F\xB8\x2F\xA2\xBB"
	makeCodePreamble     = 16

	lzmaStart = "\x5D\x00\x00" // the usual settings, and the start of a dictionary's size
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
	// Some versions put it in flash, where other bytes may happen to look like the magic number.
	for _, image := range h.Images {
		for _, s := range image.Segments {
			for rest := s.Data; ; rest = rest[1:] {
				i := bytes.Index(rest, []byte(makeCodeArchiveMagic))
				if i < 0 {
					break
				}
				if rest = rest[i:]; len(rest) > makeCodePreamble && rest[makeCodePreamble] == '{' {
					return rest
				}
			}
		}
	}
	return nil
}

// An archiveHeader is what the archive's two headers say between them.
type archiveHeader struct {
	Compression, Editor  string
	HeaderSize, MetaSize int // of the second header, by its new name and its old
}

// firstEditors gives the one file of each of the BBC's first editors a name.
var firstEditors = map[string]string{"touchdevelop": "main.td", "codekingdoms": "main.js", "blockly": "main.xml", "python": MainPy}

func unpackMakeCode(archive []byte) (Source, error) {
	header, text, err := makeCodeText(archive)
	if err != nil {
		return Source{}, err
	}
	// The second header's size is in UTF-16 units, so the decoder finds its end.
	text = joinSurrogates(text)
	values, second := json.NewDecoder(bytes.NewReader(text)), header
	if values.Decode(&second) == nil && (values.More() || header.HeaderSize+header.MetaSize > 0) {
		header, text = second, text[values.InputOffset():]
	}
	return makeCodeFiles(header.Editor, text), nil
}

func makeCodeFiles(editor string, text []byte) (source Source) {
	var project map[string]string
	if firstEditors[editor] != "" || json.Unmarshal(text, &project) != nil {
		name := cmp.Or(firstEditors[editor], "main.txt")
		return Source{Main: name, Files: []userfile.File{{Name: name, Data: text}}}
	}
	for _, name := range slices.Sorted(maps.Keys(project)) {
		source.Files = append(source.Files, userfile.File{Name: name, Data: []byte(project[name])})
	}
	source.Main = makeCodeMain(project)
	return source
}

// unpackProject reads a .mkcd file, which is JSON that may be compressed. It reports false for any other file.
func unpackProject(data []byte) (source Source, isProject bool, err error) {
	if bytes.HasPrefix(data, []byte(lzmaStart)) {
		if data, err = unpackLZMA(data); err != nil {
			return Source{}, true, err
		}
	}
	var project struct {
		Meta   archiveHeader
		Source *string
	}
	if json.Unmarshal(joinSurrogates([]byte(plaintext.Decode(data))), &project) != nil || project.Source == nil {
		return Source{}, false, nil
	}
	return makeCodeFiles(project.Meta.Editor, []byte(*project.Source)), true, nil
}

// makeCodeMain picks the file that the author wrote. Blocks are also kept as TypeScript.
func makeCodeMain(project map[string]string) string {
	var config struct{ PreferredEditor string }
	if json.Unmarshal([]byte(project["pxt.json"]), &config) == nil && config.PreferredEditor == "pyprj" && project[MainPy] != "" {
		return MainPy
	}
	return "main.ts"
}

func makeCodeText(archive []byte) (header archiveHeader, text []byte, err error) {
	if len(archive) < makeCodePreamble {
		return header, nil, damaged(io.ErrUnexpectedEOF)
	}
	headerEnd := makeCodePreamble + int(binary.LittleEndian.Uint16(archive[8:]))
	blobSize := int64(binary.LittleEndian.Uint32(archive[10:]))
	if int64(headerEnd)+blobSize > int64(len(archive)) {
		return header, nil, damaged(io.ErrUnexpectedEOF)
	}
	if err := json.Unmarshal(archive[makeCodePreamble:headerEnd], &header); err != nil {
		return header, nil, damaged(err)
	}
	switch blob := archive[headerEnd:]; header.Compression {
	case "":
		text = blob[:blobSize]
	case "LZMA":
		text, err = unpackLZMA(blob) // which knows its own end: MakeCode writes only 16 bits of the size
	default:
		err = fmt.Errorf("the source code is compressed in a way that bitcade does not know (%q)", header.Compression)
	}
	return header, text, err
}

func unpackLZMA(blob []byte) ([]byte, error) {
	if len(blob) < lzma.HeaderLen {
		return nil, damaged(io.ErrUnexpectedEOF)
	}
	// The reader allocates the dictionary that the header asks for, and none
	// need be larger than the text.
	blob = slices.Clone(blob)
	dictionarySize := blob[1:5]
	binary.LittleEndian.PutUint32(dictionarySize, min(binary.LittleEndian.Uint32(dictionarySize), userfile.MaxSize))
	r, err := lzma.NewReader(bytes.NewReader(blob))
	if err != nil {
		return nil, damaged(err)
	}
	text, err := io.ReadAll(io.LimitReader(r, userfile.MaxSize+1))
	if len(text) > userfile.MaxSize {
		return nil, errors.New("the source code unpacks to over the limit of 8 MB")
	}
	return text, damaged(err)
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
