package intake

import (
	"bytes"
	"crypto/sha256"
	"path"
	"regexp"
	"slices"
	"strings"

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

	// Problem says why a zip or a folder could not be looked into.
	Problem string

	stem     string
	folder   *folder
	who      identity
	onDisk   string // "" inside a zip
	read     func() ([]byte, error)
	guessed  string // how it was matched, if not by its own name
	isModule bool
}

// Name is the last part of the path.
func (f *File) Name() string { return path.Base(f.Path) }

// Read returns the contents. It is only for a file that holds a program.
func (f *File) Read() ([]byte, error) { return f.read() }

// InZip reports whether Path leads through a zip.
func (f *File) InZip() bool { return f.onDisk == "" }

// text is empty for a file that cannot be read, which grading reports.
func (f *File) text() string {
	data, _ := f.read()
	return plaintext.Decode(data)
}

// fingerprint is the same for files with the same bytes. One that cannot be read is like no other.
func (f *File) fingerprint() [sha256.Size]byte {
	data, err := f.read()
	if err != nil {
		data = []byte(f.Path)
	}
	return sha256.Sum256(bytes.TrimSpace(data))
}

// isReport covers what grade itself writes, which teachers call such things as "P3 marks.csv".
func (f *File) isReport() bool {
	return !f.who.complete && slices.Contains([]string{".csv", ".html", ".htm", ".json"}, strings.ToLower(path.Ext(f.Path)))
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

var litter = regexp.MustCompile(`(?i)^(\..*|~\$.*|.*~|__MACOSX|__pycache__|venv|node_modules|Thumbs\.db|desktop\.ini|Icon\r|.*Zone\.Identifier)$`)

// isLitter reports whether a name is one that systems and editors leave about.
func isLitter(name string) bool { return litter.MatchString(name) }
