package program

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/hexfile"
	"bitcade/internal/plaintext"
)

// mostFiles bounds a program's files. No board's file system holds as many.
const mostFiles = 256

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
		data, err = sourceText(data)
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

// A folder is files, on disk or in memory, that are read only if they are part of the program.
type folder struct {
	names []string
	read  func(name string) ([]byte, error)
	size  int // of what has been read
}

func (f folder) program(name string) (*Program, error) {
	f.names = slices.DeleteFunc(slices.Sorted(slices.Values(f.names)), isHidden)
	p := &Program{Name: name}
	goFiles, err := f.load(isGoSource, sourceText)
	if err != nil {
		return nil, p.named(err)
	}
	hasMain := slices.ContainsFunc(f.names, isMainPy)
	switch {
	case slices.ContainsFunc(goFiles, hasPlay) || len(goFiles) > 0 && !hasMain:
		p.setGo(Go, goFiles, "")
	case hasMain:
		p.Kind = Python
		p.files, err = f.pythonFiles()
	default:
		err = f.noProgram()
	}
	if err != nil {
		return nil, p.named(err)
	}
	return p, nil
}

func (f *folder) pythonFiles() ([]File, error) {
	modules, err := f.load(func(name string) bool { return extension(name) == ".py" }, sourceText)
	if err != nil {
		return nil, err
	}
	main := 0
	for i, module := range modules {
		// The board knows only the lower-case spellings.
		if modules[i].Name = strings.TrimSuffix(module.Name, path.Ext(module.Name)) + ".py"; isMainPy(module.Name) {
			main, modules[i].Name = i, hexfile.MainPy
		}
	}
	data, err := f.load(func(name string) bool { return !isProgramFile(name) && isNamedIn(modules, name) }, nil)
	return append(moveToFront(modules, main), data...), err
}

// isNamedIn reports whether some string in the source ends as the file's name
// does, so that "level%d.txt" brings level1.txt.
func isNamedIn(source []File, name string) bool {
	ending := path.Ext(name)
	return slices.ContainsFunc(source, func(f File) bool {
		return slices.ContainsFunc([]string{`"`, `'`}, func(quote string) bool {
			if ending == "" {
				return bytes.Contains(f.Data, []byte(quote+name+quote))
			}
			return bytes.Contains(f.Data, []byte(ending+quote))
		})
	})
}

// load reads the wanted files, passing each through clean unless that is nil.
func (f *folder) load(wanted func(name string) bool, clean func([]byte) ([]byte, error)) ([]File, error) {
	var files []File
	for _, name := range f.names {
		if !wanted(name) {
			continue
		}
		data, err := f.read(name)
		if err != nil {
			return nil, err
		}
		if f.size += len(data); f.size > hexfile.MaxSize || len(files) == mostFiles {
			return nil, fmt.Errorf("the program's files are over the limit of %d files and 8 MB in all", mostFiles)
		}
		if clean != nil {
			if data, err = clean(data); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		files = append(files, File{Name: name, Data: data})
	}
	return files, nil
}

func (f *folder) noProgram() error {
	const problem = "the folder has no main.py and no Go game"
	if i := slices.IndexFunc(f.names, isProgramFile); i >= 0 {
		return fmt.Errorf("%s; name one of its files instead, such as %s", problem, f.names[i])
	}
	return errors.New(problem)
}

var hexRecord = regexp.MustCompile(`^\s*:[0-9A-Fa-f]{10,}\s`)

// sourceText gives source code as UTF-8 with "\n" line ends, however it was saved.
func sourceText(data []byte) ([]byte, error) {
	if len(data) > hexfile.MaxSize {
		return nil, hexfile.ErrTooLarge
	}
	text := []byte(plaintext.Decode(data))
	if mistake, ok := hexfile.Sniff(text); ok {
		return nil, fmt.Errorf("this is %s, not source code; %s", mistake.What, mistake.Advice)
	}
	switch {
	case hexRecord.Match(text):
		return nil, errors.New("this is a hex file, not source code; rename it to end in .hex")
	case bytes.IndexByte(text, 0) >= 0:
		return nil, errors.New("this is not plain text; save the source code as UTF-8")
	}
	return text, nil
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
