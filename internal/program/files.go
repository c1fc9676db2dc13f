package program

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
)

// FromFile makes a program of one file, whose name ends in .py, .hex or .go.
// It keeps data, which must not change afterwards.
func FromFile(name string, data []byte) (*Program, error) {
	p := &Program{Name: name}
	var err error
	switch extension(name) {
	case ".hex":
		p.Kind = Hex
		p.hex, err = hexfile.Parse(data)
	case ".py":
		p.Kind = Python
		data, err = pythonText(data)
		p.files = []File{{Name: hexfile.MainPy, Data: data}}
	case ".go":
		data, err = sourceText(data)
		p.setGo(Go, []File{{Name: name, Data: data}}, "")
	default:
		err = unknownKind(name)
	}
	if err != nil {
		return nil, p.named(err)
	}
	return p, nil
}

func unknownKind(name string) error {
	switch extension(name) {
	case ".ts", ".js", ".blocks", ".mkcd":
		return errors.New("a MakeCode program runs from the .hex file that MakeCode's Download button saves")
	}
	if meant := strings.TrimSuffix(name, path.Ext(name)); isProgramFile(meant) {
		return fmt.Errorf("a program's name ends in .py, .hex or .go; rename this one to %s", path.Base(meant))
	}
	return errors.New("a program is a .py, .hex or .go file, or a folder with a main.py or a Go game")
}

// FromFiles makes a program of what a folder would hold: a Go game, or a main.py
// with its modules and the data files that they name. Other files are left out.
// One program file alone may have any name.
func FromFiles(name string, files []File) (*Program, error) {
	if len(files) == 1 && isProgramFile(files[0].Name) {
		return FromFile(files[0].Name, files[0].Data)
	}
	contents := map[string][]byte{}
	var names []string
	for _, f := range files {
		contents[f.Name], names = f.Data, append(names, f.Name)
	}
	return folder{names: names, read: func(name string) ([]byte, error) { return contents[name], nil }}.program(name)
}

// Edited returns the program with other source. A Go game still starts at the same function.
func (p *Program) Edited(files []File) (*Program, error) {
	edited, err := FromFiles(p.Name, files)
	if err == nil && edited.Kind == Go {
		edited.setGo(Go, edited.files, p.entry)
	}
	return edited, err
}

var hexRecord = regexp.MustCompile(`^\s*:[0-9A-Fa-f]{10,}\s`)

// sourceText gives source code as UTF-8 with "\n" line ends, however it was saved.
func sourceText(data []byte) ([]byte, error) {
	if len(data) > userfile.MaxSize {
		return nil, userfile.ErrTooLarge
	}
	text := []byte(plaintext.Decode(data))
	if mistake, ok := userfile.Sniff(text); ok {
		return nil, fmt.Errorf("this is %s, not source code; %s", mistake.What, mistake.Advice)
	}
	switch before, _, hasNUL := bytes.Cut(text, []byte{0}); {
	case hexRecord.Match(text):
		return nil, errors.New("this is a hex file, not source code; rename it to end in .hex")
	case hasNUL:
		return nil, fmt.Errorf("this is not plain text, for line %d has a NUL character; save the source code as UTF-8", 1+bytes.Count(before, []byte("\n")))
	}
	return text, plaintext.Check(string(text))
}

// pythonText lets a comment keep the bytes of an older encoding, since they make no difference to the board.
func pythonText(data []byte) ([]byte, error) {
	text, err := sourceText(data)
	if !errors.Is(err, plaintext.ErrNotUTF8) {
		return text, err
	}
	code := bytes.Clone(text)
	for t := range syntax.Tokens(string(text)) {
		if t.Kind == syntax.Comment {
			clear(code[t.Offset:t.End()])
		}
	}
	return text, plaintext.Check(string(code))
}

func moveToFront(files []File, i int) []File {
	return slices.Concat(files[i:i+1], files[:i], files[i+1:])
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isProgramFile(name string) bool {
	return slices.Contains([]string{".py", ".hex", ".go"}, extension(name))
}

func isMainPy(name string) bool { return strings.EqualFold(name, hexfile.MainPy) }

func isGoSource(name string) bool {
	return extension(name) == ".go" && !strings.HasSuffix(strings.ToLower(name), "_test.go")
}

// isHidden covers the files that editors and macOS keep beside the user's.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
