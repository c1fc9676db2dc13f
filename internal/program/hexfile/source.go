package hexfile

import (
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/userfile"
)

// A Runtime is what a hex was made with.
type Runtime uint8

// The runtimes.
const (
	Compiled Runtime = iota // C++, Rust or anything else
	MicroPythonRuntime
	MakeCodeRuntime
)

// String gives the runtime's name, or "" for a compiled program.
func (r Runtime) String() string {
	return [...]string{MicroPythonRuntime: "MicroPython", MakeCodeRuntime: "MakeCode"}[r]
}

// Source is the source code inside a hex.
type Source struct {
	Main  string          // the name of the file that the program starts in, if it has one
	Files []userfile.File // the main file first
}

// Runtime tells what the hex was made with.
func (h *Hex) Runtime() Runtime {
	image := h.Images[0]
	_, hasFiles := image.fileArea(false)
	switch {
	case image.find(makeCodeProgramMagic) != nil || h.unflashedArchive() != nil:
		return MakeCodeRuntime
	case hasFiles || image.isMicroPython():
		return MicroPythonRuntime
	}
	return Compiled
}

// Describe says what kind of file the hex is, such as "a MakeCode program for V1 and V2".
func (h *Hex) Describe() string {
	runtime := h.Runtime()
	var parts []string
	for _, image := range h.Images {
		switch {
		case runtime == MicroPythonRuntime:
			parts = append(parts, fmt.Sprintf("%s for %v", image.microPythonVersion(), image.Board))
		case image.Board != 0:
			parts = append(parts, image.Board.String())
		}
	}
	list := strings.Join(parts, " and ")
	if runtime == MicroPythonRuntime {
		return "MicroPython " + strings.TrimSuffix(list, " for ")
	}
	if list != "" {
		list = " for " + list
	}
	if runtime == MakeCodeRuntime {
		return "a MakeCode program" + list
	}
	return "a compiled program (C++, Rust or the like)" + list
}

// Source returns the source code. If there is none, the error says what kind of file this is.
// Where the halves of a universal hex differ it gives the V2's. The files' names
// and contents are whatever the hex says: neither is safe to use unchecked.
func (h *Hex) Source() (Source, error) {
	var source Source
	var err error
	if h.Runtime() == MicroPythonRuntime {
		source.Main = MainPy
		for i := len(h.Images) - 1; i >= 0 && err == nil && source.Files == nil; i-- {
			source.Files, err = h.Images[i].pythonFiles()
		}
		err = damaged(err)
	} else if archive := h.makeCodeArchive(); archive != nil {
		source, err = unpackMakeCode(archive)
	}
	if err != nil {
		return Source{}, err
	}
	return source.ordered(h.Describe())
}

// SourceOf is [Hex.Source] for the contents of a hex, or of a project that MakeCode has saved.
func SourceOf(data []byte) (Source, error) {
	h, notHex := Parse(data)
	if notHex == nil {
		return h.Source()
	}
	source, isProject, err := unpackProject(data)
	switch {
	case !isProject:
		return Source{}, notHex
	case err != nil:
		return Source{}, err
	}
	return source.ordered("a MakeCode project")
}

// damaged is only for what no editor can have written.
func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the source code in it is damaged: %w", err)
}

// ordered puts the main file first. Without any file, the error says what the source is from.
func (source Source) ordered(from string) (Source, error) {
	if len(source.Files) == 0 {
		return Source{}, fmt.Errorf("this is %s, and it holds no source code", from)
	}
	if i := indexOf(source.Files, source.Main); i >= 0 {
		source.Files = slices.Concat(source.Files[i:i+1], source.Files[:i], source.Files[i+1:])
	} else {
		source.Main = ""
	}
	return source, nil
}

// FilesIn returns the files, with any appended script, on a board that was given this
// image and whose flash is now as given. There are none while they cannot be read.
func (m *Image) FilesIn(flash []byte) []userfile.File {
	files, _ := m.replace(0, uint32(len(flash)), model.Segment{Data: flash}).pythonFiles()
	return files
}

// pythonFiles returns the file system's files, and any appended script.
func (m *Image) pythonFiles() ([]userfile.File, error) {
	script, err := m.appendedScript()
	if err != nil {
		return nil, err
	}
	var files []userfile.File
	if area, ok := m.fileArea(script != nil); ok {
		if files, err = m.readFiles(area); err != nil {
			return nil, err
		}
	}
	if len(script) == 0 {
		return files, nil
	}
	name := MainPy
	for indexOf(files, name) >= 0 {
		name = "appended_" + name
	}
	return append(files, userfile.File{Name: name, Data: script}), nil
}

func indexOf(files []userfile.File, name string) int {
	return slices.IndexFunc(files, func(f userfile.File) bool { return f.Name == name })
}
