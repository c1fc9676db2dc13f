// Package pack makes the files that a pupil hands in.
package pack

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

const longestName = 100 // bytes

// BaseName gives the name that the assignment asks for, such as P3_Smith_Bug.
func BaseName(a *assignment.Assignment, period, lastName string) (string, error) {
	number, err := strconv.ParseUint(strings.TrimLeft(strings.TrimSpace(period), "Pp"), 10, 8)
	if err != nil || number > 99 {
		return "", fmt.Errorf("the period is the number of your class, such as 3, and not %q", period)
	}
	name := norm.NFC.String(strings.Join(strings.Fields(lastName), " "))
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune(" -_.,'’", r)
	}
	switch odd := strings.IndexFunc(name, isOdd); {
	case odd >= 0:
		return "", fmt.Errorf("the name goes into file names, so leave out the %q", []rune(name[odd:])[0])
	case !strings.ContainsFunc(name, unicode.IsLetter) || len(name) > longestName:
		return "", errors.New(`the name is your last name, such as Smith or "De la Cruz"`)
	}
	return a.FileName(int(number), name), nil
}

// A HandIn is a pupil's files, made but not yet written.
type HandIn struct {
	Program *program.Program
	Build   *program.Build  // nil if no hex is asked for
	Files   []userfile.File // all but the video
}

// Prepare makes all but the video, from the Python file at source.
func Prepare(a *assignment.Assignment, source, baseName string, o program.Options) (*HandIn, error) {
	code, err := readPython(source)
	if err != nil {
		return nil, err
	}
	p, err := program.FromFile(filepath.Base(source), code)
	if err != nil {
		return nil, err
	}
	return Make(a, p, code, baseName, o)
}

// Make makes all but the video, from a Python program whose main file was saved as code.
func Make(a *assignment.Assignment, p *program.Program, code []byte, baseName string, o program.Options) (h *HandIn, err error) {
	h = &HandIn{Program: p}
	for _, extension := range a.HandIn {
		data := code
		switch extension {
		case "mp4":
			continue
		case "png":
			data, err = Picture(baseName+".py", plaintext.Decode(code))
		case "hex":
			if h.Build, err = p.Hex(o); err == nil {
				data = h.Build.Bytes()
			}
		}
		if err != nil {
			return nil, err
		}
		h.Files = append(h.Files, userfile.File{Name: baseName + "." + extension, Data: data})
	}
	if source, _ := p.Source(); a.AsksFor("py") && len(source) > 1 && source[0].Name == hexfile.MainPy {
		h.Files = append(h.Files, source[1:]...) // under their own names, by which the program finds them
	}
	return h, nil
}

func readPython(path string) ([]byte, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".py":
	case ".hex":
		return nil, fmt.Errorf("pack takes a .py file; `bitcade extract %s -o code` gets yours out of the hex", path)
	default:
		return nil, fmt.Errorf("pack takes your own program as a file that ends in .py, and %s does not", path)
	}
	code, err := userfile.Read(path)
	if err == nil && strings.TrimSpace(plaintext.Decode(code)) == "" {
		err = fmt.Errorf("%s is empty; save your program first", path)
	}
	return code, err
}

// Mark is on every frame of the video, so that nobody takes it for the demonstration on a real board.
const Mark = "EMULATED by bitcade: not a real micro:bit"

// A Recorder is a machine that is being filmed.
type Recorder interface {
	sim.Machine
	Finish() error
}

// Film plays the judge's demonstration again, for a film. A program that gave
// none is filmed as it starts, which shows its error.
func Film(record func(sim.Machine) Recorder, a *assignment.Assignment, p *program.Program, played assignment.Report, o program.Options) error {
	const shortest, lastLook = 5 * time.Second, 1500 * time.Millisecond
	script, err := sim.ParseScript(played.Demo.Script)
	if err != nil {
		return err
	}
	o.Board, o.Seed = cmp.Or(played.Board, o.Board), script.Seed
	o.Saved = script.Saved
	machine, _, err := program.StartWorld(a.Boards(p), o, 0)
	if err != nil {
		return err
	}
	defer machine.Close()
	recorder := record(machine)
	length := max(played.Demo.Length+lastLook, shortest)
	err = script.Run(recorder, length, nil)
	if _, isMiss := errors.AsType[*sim.ScriptError](err); isMiss { // the play of a check that failed
		recorder.RunUntil(length)
		recorder.Events()
	} else if err != nil {
		return err
	}
	return recorder.Finish()
}
