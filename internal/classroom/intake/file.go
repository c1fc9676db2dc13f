package intake

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"bitcade/internal/support/plaintext"
)

// A Kind is a sort of file that an assignment may ask for.
type Kind uint8

// The kinds. Of those that hold a program, the earlier is graded.
const (
	Python Kind = iota
	Hex
	Text
	Picture
	Video
	Other
)

// String gives the extension that is asked for, without the dot.
func (k Kind) String() string { return [...]string{"py", "hex", "txt", "png", "mp4", "other"}[k] }

// IsProgram reports whether a file of the kind can be played.
func (k Kind) IsProgram() bool { return k <= Text }

var kindOfExtension = map[string]Kind{
	"py": Python, "hex": Hex, "txt": Text,
	"png": Picture, "jpg": Picture, "jpeg": Picture, "heic": Picture, "webp": Picture,
	"mp4": Video, "mov": Video, "m4v": Video, "webm": Video, "avi": Video, "mkv": Video,
	"zip": Other, "7z": Other, "rar": Other, "pdf": Other, "doc": Other, "docx": Other, "rtf": Other, "odt": Other, "gdoc": Other,
}

var lastExtension = regexp.MustCompile(`(?i)\.([a-z0-9]+)(\s*\(\d+\))?\s*$`)

// splitName takes off every extension, since Windows hides the one that a name already has.
func splitName(name string) (stem string, kind Kind) {
	stem, kind = name, Other
	copyNumbers := ""
	for depth := 0; ; depth++ {
		match := lastExtension.FindStringSubmatch(stem)
		if match == nil {
			break
		}
		found, known := kindOfExtension[strings.ToLower(match[1])]
		if !known && depth > 0 {
			break
		}
		if known && (depth == 0 || kind == Text && found == Hex) { // Safari saves a hex as .hex.txt
			kind = found
		}
		stem, copyNumbers = strings.TrimSuffix(stem, match[0]), match[2]+copyNumbers
	}
	return stem + copyNumbers, kind
}

// A File is a file that was handed in. It is read only on demand.
type File struct {
	Path string // for people: it leads through zips, and has no control characters
	Kind Kind

	Modified time.Time // zero if it is not known

	// Problem says why a zip or a folder could not be looked into.
	Problem string

	stem     string
	folder   *folder
	who      identity
	onDisk   string // "" inside a zip
	read     func() ([]byte, error)
	guessed  string // how it was matched, if not by its own name
	isModule bool
	modules  []*File // that it imports
	sum      string  // of its contents, once they have been read

	isLabelled bool // its own name says that it is this assignment
	hasOldName bool // its path is in an encoding that had to be guessed
}

// Name is the last part of the path.
func (f *File) Name() string { return path.Base(f.Path) }

// NameBeside is the name, or the path if the other file has that name too.
func (f *File) NameBeside(other *File) string {
	if f.Name() == other.Name() {
		return f.Path
	}
	return f.Name()
}

// Read returns the contents. It is only for a file that holds a program.
func (f *File) Read() ([]byte, error) { return f.read() }

// InZip reports whether Path leads through a zip.
func (f *File) InZip() bool { return f.onDisk == "" }

// text is empty for a file that cannot be read, which grading reports.
func (f *File) text() string {
	data, _ := f.read()
	return plaintext.Decode(data)
}

// fingerprint is the same for files with the same program. One that cannot be read is like no other.
func (f *File) fingerprint() string {
	if f.readError() != nil {
		return sumOf(Other, []byte(f.Path))
	}
	return f.sum
}

func (f *File) readError() error {
	if f.sum != "" {
		return nil
	}
	data, err := f.read()
	if err == nil {
		f.sum = sumOf(f.Kind, data)
	}
	return err
}

// sumOf is kept in marks files and in browsers, so the same program must always give the same one.
func sumOf(kind Kind, data []byte) string {
	if kind != Hex {
		data = []byte(plaintext.Decode(data))
	}
	sum := sha256.Sum256(bytes.TrimRight(data, " \t\r\n"))
	return hex.EncodeToString(sum[:10])
}

// isReport covers what grade itself writes, which teachers call such things as "P3 marks.csv".
func (f *File) isReport() bool {
	return !f.who.complete && slices.Contains([]string{".csv", ".html", ".htm", ".json"}, strings.ToLower(path.Ext(f.Path)))
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }
