package grade

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/grade/intake"
	"bitcade/internal/grade/judge"
	"bitcade/internal/hexfile"
	"bitcade/internal/plaintext"
	"bitcade/internal/program"
)

// An unreadable file may hold a good program, so it is never a fail.
type unreadable struct{ error }

// chooseProgram takes the first file that holds a program. If none does it sets the report and returns nil.
func (m *Mark) chooseProgram() *program.Program {
	files := m.Programs()
	if len(files) == 0 {
		m.Report = judge.Unplayed(judge.Unknown, "No .py, .hex or .txt file was handed in, so there is nothing to play.")
		return nil
	}
	var problems []string
	verdict := judge.Fail
	for _, f := range files {
		p, err := m.load(f)
		if err != nil {
			problems = append(problems, fmt.Sprintf("%s cannot be played: %v.", f.Name(), err))
			if errors.As(err, &unreadable{}) {
				verdict = judge.Unknown
			}
			continue
		}
		m.Graded, m.Remarks = f, append(m.Remarks, problems...)
		switch {
		case len(problems) > 0:
			m.remark("Graded from %s instead.", f.Name())
		case f.Kind != intake.Python:
			m.remark("There is no .py, so this is graded from %s.", f.Name())
		}
		if !holdsPython(p) {
			m.remark("%s holds no MicroPython program, which the assignment asks for.", f.Name())
		}
		return p
	}
	m.Graded, m.Remarks = files[0], append(m.Remarks, problems[1:]...)
	m.Report = judge.Unplayed(verdict, problems[0])
	return nil
}

func (m *Mark) remark(format string, args ...any) {
	m.Remarks = append(m.Remarks, fmt.Sprintf(format, args...))
}

func (m *Mark) load(f *intake.File) (*program.Program, error) {
	data, err := f.Read()
	if err != nil {
		return nil, unreadable{err}
	}
	files := []program.File{{Name: hexfile.MainPy, Data: data}}
	switch {
	case f.Kind == intake.Hex:
		files[0].Name = "main.hex"
	case strings.TrimSpace(plaintext.Decode(data)) == "":
		return nil, errors.New("the file is empty; save your program and hand it in again")
	case f.Kind == intake.Text:
		files[0].Data = withPlainSpaces(data)
	default:
		for _, module := range m.Modules {
			if data, err = module.Read(); err != nil {
				return nil, unreadable{fmt.Errorf("%s: %w", module.Name(), err)}
			}
			files = append(files, program.File{Name: module.Name(), Data: data})
		}
	}
	p, err := program.FromFiles(f.Name(), files)
	if err != nil {
		return nil, errors.Unwrap(err) // without the name, which is not the pupil's
	}
	if f.Kind == intake.Hex && m.File(intake.Text) != nil && !holdsPython(p) {
		return nil, errors.New("it holds no MicroPython program")
	}
	return p, nil
}

// withPlainSpaces is for a .txt, which may have been through a document whose spaces are not the pupil's fault.
func withPlainSpaces(data []byte) []byte {
	return []byte(strings.ReplaceAll(plaintext.Decode(data), "\u00A0", " "))
}

func holdsPython(p *program.Program) bool {
	source, err := p.Source()
	isMakeCode := slices.ContainsFunc(source, func(f program.File) bool { return f.Name == "pxt.json" }) // which has a Python of its own
	return err == nil && len(source) > 0 && source[0].Name == hexfile.MainPy && !isMakeCode
}

// compareHexes flags each hex that would put something else on a board than the graded .py.
func (m *Mark) compareHexes() {
	if m.Graded.Kind != intake.Python {
		return
	}
	for _, f := range m.Files {
		if f.Kind != intake.Hex {
			continue
		}
		if how, err := difference(m.Code[0].Data, f); err != nil {
			m.remark("%s is not a usable hex: %v.", f.Name(), err)
		} else if how != "" {
			m.remark("The program in %s differs from the .py, which was graded: %s.", f.Name(), how)
		}
	}
}

// compareTexts flags a .txt with another program in it, which may be a namesake's.
func (m *Mark) compareTexts() {
	for _, f := range m.Files {
		if f.Kind != intake.Text || f == m.Graded || len(m.Code) == 0 {
			continue
		}
		data, _ := f.Read() // what cannot be read is not another program
		text := withPlainSpaces(data)
		if bytes.Contains(text, []byte("microbit")) && firstDifference(withPlainSpaces(m.Code[0].Data), text) > 0 {
			m.remark("%s is not a copy of the program that was graded.", f.Name())
		}
	}
}

// difference says how a hex's program differs from some Python, if it does.
func difference(python []byte, hex *intake.File) (how string, err error) {
	data, err := hex.Read()
	if err != nil {
		return "", err
	}
	h, err := hexfile.Parse(data)
	if err != nil {
		return "", err
	}
	source, err := h.Source()
	switch {
	case h.Runtime() != hexfile.MicroPythonRuntime:
		return "it is " + h.Describe(), nil
	case err != nil || source.Main == "":
		return "it has no main.py", nil
	}
	if line := firstDifference(python, []byte(plaintext.Decode(source.Files[0].Data))); line > 0 {
		return fmt.Sprintf("they part at line %d", line), nil
	}
	return "", nil
}

// firstDifference returns the line of a where b first differs, or 0. Blank
// lines and spaces at the ends of lines do not count: editors change them.
func firstDifference(a, b []byte) int {
	var others [][]byte
	for line := range bytes.Lines(b) {
		if line = bytes.TrimRight(line, " \t\n"); len(line) > 0 {
			others = append(others, line)
		}
	}
	number := 0
	for line := range bytes.Lines(a) {
		number++
		if line = bytes.TrimRight(line, " \t\n"); len(line) == 0 {
			continue
		}
		if len(others) == 0 || !bytes.Equal(line, others[0]) {
			return number
		}
		others = others[1:]
	}
	if len(others) > 0 {
		return number
	}
	return 0
}
