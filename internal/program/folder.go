package program

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/userfile"
)

// mostFiles bounds a program's files. No board's file system holds as many.
const mostFiles = 256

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
	modules, err := f.load(func(name string) bool { return extension(name) == ".py" }, pythonText)
	if err != nil {
		return nil, err
	}
	main := 0
	for i, module := range modules {
		// The board knows only the lower-case spellings.
		modules[i].Name = strings.TrimSuffix(module.Name, path.Ext(module.Name)) + ".py"
		if isMainPy(module.Name) {
			main, modules[i].Name = i, hexfile.MainPy
		}
	}
	named := namedIn(modules)
	data, err := f.load(func(name string) bool { return !isProgramFile(name) && named[cmp.Or(path.Ext(name), name)] }, nil)
	return append(moveToFront(modules, main), data...), err
}

// namedIn gives the extension of each string in the source, so that "level%d.txt"
// brings level1.txt, or else the whole string.
func namedIn(source []File) map[string]bool {
	named := map[string]bool{}
	for _, f := range source {
		for t := range syntax.Tokens(string(f.Data)) {
			if t.Kind == syntax.String {
				_, text := t.Unquoted()
				named[cmp.Or(path.Ext(text), text)] = true
			}
		}
	}
	return named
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
		if f.size += len(data); f.size > userfile.MaxSize || len(files) == mostFiles {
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
