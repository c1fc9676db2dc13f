package tab

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/web/project"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile"
)

// build makes a file of a program. Its own source can be had whatever is wrong with it.
func (s *subject) build(format string, now time.Time) (download, error) {
	switch {
	case format == "hex":
		return s.hex()
	case format == "zip":
		return s.zip(now, "")
	case format != "py":
		return download{}, fmt.Errorf("there is no format %q", format)
	case len(s.files) > 1 && s.files[0].Name == hexfile.MainPy:
		return s.zip(now, "The program is several files, so they are in a zip.")
	}
	python, err := s.python()
	return download{file: file{s.fileName(".py"), python}}, err
}

func (s *subject) python() ([]byte, error) {
	if s.isOnePythonFile() {
		return s.files[0].Data, nil
	}
	if s.unusable != nil {
		return nil, s.unusable
	}
	return s.program.Python()
}

func (s *subject) zip(now time.Time, note string) (download, error) {
	if len(s.files) == 0 {
		_, err := s.program.Source()
		return download{}, err
	}
	packed, err := project.Zip(s.files, now)
	return download{file{s.fileName(".zip"), packed}, note}, err
}

// hex builds for every board that has room, whichever is being emulated: the real one may be the other.
func (s *subject) hex() (download, error) {
	if s.unusable != nil {
		return download{}, s.unusable
	}
	build, err := s.program.Hex(program.Options{Firmware: s.firmware})
	only := ""
	if full := (*hexfile.SpaceError)(nil); errors.As(err, &full) {
		other := model.V1
		if full.Firmware.Board == model.V1 {
			other = model.V2
		}
		if fitting, otherErr := s.program.Hex(program.Options{Board: other, Firmware: s.firmware}); otherErr == nil {
			build, err, only = fitting, nil, fmt.Sprintf(" only, since a %v has no room for it", full.Firmware.Board)
		}
	}
	if err != nil {
		return download{}, err
	}
	return download{file{s.fileName(".hex"), build.Bytes()}, fmt.Sprintf("It is for %v%s. Copy it to the MICROBIT drive.", build, only)}, nil
}

// export makes a file of the play. The project may have been renamed since that began.
func (t *Tab) export(r request) error {
	if t.play == nil {
		return errors.New("no program is running")
	}
	t.opened.Name = cmp.Or(r.Name, t.opened.Name)
	switch format := r.Format; {
	case format == "log" || format == "printed":
		return t.exportTable(format)
	case format == "file":
		return t.exportFile(r.File)
	case format == "gif":
		return t.startFilming()
	case format != "script":
		return fmt.Errorf("there is no format %q", format)
	}
	// A script cannot choose its program or its board, so its first line does.
	name := t.opened.fileName("-play.txt")
	played, advice := t.commandLine()
	heading := fmt.Sprintf("# bitcade run %s --script %q%s\n", played, name, program.Flags(t.play.Targets()))
	if advice != "" {
		heading += "# " + advice + "\n"
	}
	t.offer(name, []byte(heading+t.play.Script()), advice)
	return nil
}

// commandLine names the boards' programs to a command, and says what else must be downloaded for that.
func (t *Tab) commandLine() (arguments, advice string) {
	var words, advices []string
	owners := map[string]*subject{}
	for i, s := range t.boards {
		name, advice := s.onCommandLine()
		if owner, taken := owners[name]; !taken {
			owners[name] = s
		} else if owner != s && (s.Edits != nil || s.original.Kind != program.BuiltIn) {
			folder := fmt.Sprint("board", slices.Index(t.boards, s)+1)
			advice = strings.TrimSpace(fmt.Sprintf("%s Another program is called %s too, so put this one in a folder called %s.", advice, path.Base(name), folder))
			name = path.Join(folder, name)
		}
		words = append(words, strconv.Quote(name))
		if advice != "" && len(t.boards) > 1 {
			advice = fmt.Sprintf("Board %d: %s", i+1, advice)
		}
		if advice != "" && slices.Index(t.boards, s) == i {
			advices = append(advices, advice)
		}
	}
	if t.options.Loss != 0 && len(t.boards) > 1 {
		words = append(words, fmt.Sprint("--loss ", t.options.Loss))
	}
	return strings.Join(words, " "), strings.Join(advices, " ")
}

// onCommandLine names the program to a command, and says what else must be downloaded for that.
func (s *subject) onCommandLine() (name, advice string) {
	cameAsOne := len(s.Files) == 0 || len(s.Files) == 1 && !strings.EqualFold(path.Ext(s.Files[0].Name), ".zip")
	switch {
	case s.Edits == nil && cameAsOne:
		return s.original.Name, ""
	case s.program.Kind == program.Hex || s.firmware.ofHex != nil || s.startsElsewhere():
		return s.fileName(".hex"), "To replay it, download the hex file too."
	case s.isOnePythonFile():
		return s.fileName(".py"), "To replay it, download the Python file too."
	}
	return "./" + s.fileName(""), fmt.Sprintf("To replay it, download the zip too, and unpack it into a folder called %s.", s.fileName(""))
}

// startsElsewhere reports whether the program is a game whose source, in a folder, would play another.
func (s *subject) startsElsewhere() bool {
	return s.original != nil && s.original.Kind == program.BuiltIn && s.original.About().Entry != "Play"
}

func (t *Tab) offer(name string, data []byte, note string) {
	t.send("download", download{file{name, data}, note})
}
