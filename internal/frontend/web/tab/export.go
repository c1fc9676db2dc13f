package tab

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"bitcade/internal/program"
)

var (
	errNoProgram  = errors.New("no program is open")
	errNotRunning = errors.New("no program is running")
)

func (t *Tab) export(format string) error {
	switch {
	case t.program == nil:
		return errNoProgram
	case format == "py":
		python, err := t.program.Python()
		if err == nil {
			t.offer(t.fileName(".py"), python, "")
		}
		return err
	case format == "hex":
		return t.exportHex()
	case t.play == nil:
		return errNotRunning
	case format == "script":
		t.offer(t.fileName("-play.txt"), []byte(t.replayAdvice()+t.play.Script()), "")
		return nil
	case format == "gif":
		return t.startFilming()
	}
	return fmt.Errorf("there is no format %q", format)
}

// exportHex builds for every board it can, whichever is being emulated: the real one may be the other.
func (t *Tab) exportHex() error {
	build, err := t.program.Hex(program.Options{Firmware: t.firmware})
	if err != nil {
		return err
	}
	t.offer(t.fileName(".hex"), build.Bytes(), fmt.Sprintf("It is for %v. Copy it to the MICROBIT drive.", build))
	return nil
}

// replayAdvice names the program and the board, which a script cannot choose.
func (t *Tab) replayAdvice() string {
	command := fmt.Sprintf("bitcade run %q --script %q", t.original.Name, t.fileName("-play.txt")) + t.play.Target.Flags()
	if t.program != t.original {
		return "# " + command + "\n# This play was of your edits: download the Python file too, and name that in the command.\n"
	}
	return "# " + command + "\n"
}

func (t *Tab) showPython() error {
	if t.program == nil {
		return errNoProgram
	}
	python, err := t.program.Python()
	if err == nil {
		t.send("python", string(python))
	}
	return err
}

func (t *Tab) fileName(ending string) string {
	return strings.TrimSuffix(t.original.Name, path.Ext(t.original.Name)) + ending
}

func (t *Tab) offer(name string, data []byte, note string) {
	t.send("download", download{file{name, data}, note})
}
