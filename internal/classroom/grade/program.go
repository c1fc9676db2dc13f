package grade

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
)

// An unreadable file may hold a good program, so it is never a fail.
type unreadable struct{ error }

// inspect does all but play: it returns the program to grade, or nil, and remarks on the other files.
func (m *Mark) inspect() *program.Program {
	p := m.chooseProgram()
	if p != nil {
		m.Code, _ = p.Source() // a hex without source is still played
		if len(m.Code) > 0 {
			if err := plaintext.Check(plaintext.Decode(m.Code[0].Data)); err != nil {
				m.remark("The code in %s cannot all be shown: %v.", m.Graded.Name(), err)
			}
		}
		m.compareHexes()
		m.compareTexts()
	}
	return p
}

// chooseProgram takes the first file that holds a program. If none does it sets the report and returns nil.
func (m *Mark) chooseProgram() *program.Program {
	files := m.Programs()
	if len(files) == 0 {
		m.Report = m.Assignment.Rubric.Unplayed(assignment.Unknown, "No .py, .hex or .txt file was handed in, so there is nothing to play.")
		if len(m.Files) > 0 {
			m.remark("There is no program.")
		}
		return nil
	}
	var problems []string
	verdict := assignment.Fail
	for _, f := range files {
		p, err := m.load(f)
		if err != nil {
			problems = append(problems, fmt.Sprintf("%s cannot be played: %v.", f.Name(), err))
			if errors.As(err, &unreadable{}) {
				verdict = assignment.Unknown
			}
			continue
		}
		m.Graded, m.Remarks = f, append(m.Remarks, problems...)
		switch {
		case len(problems) > 0:
			m.remark("Graded from %s instead.", f.Name())
		case f.Kind != intake.Python && m.Assignment.AsksFor("py"):
			m.remark("There is no .py, so this is graded from %s.", f.Name())
		}
		if !holdsPython(p) && m.Assignment.AsksFor("py") {
			m.remark("%s holds no MicroPython program, which the assignment asks for.", f.Name())
		}
		return p
	}
	m.Graded, m.Report = files[0], m.Assignment.Rubric.Unplayed(verdict, problems[0])
	if verdict == assignment.Fail {
		problems = problems[1:] // the ✗ says it, whereas a row of ? needs its reason beside it
	}
	m.Remarks = append(m.Remarks, problems...)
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
	if cause := errors.Unwrap(err); errors.Is(cause, plaintext.ErrNotUTF8) {
		if !blankOutOldEncoding(files) {
			return nil, unreadable{cause}
		}
		m.remark("%s was played without some characters of its comments or strings: %v.", f.Name(), cause)
		p, err = program.FromFiles(f.Name(), files)
	}
	if err != nil {
		return nil, errors.Unwrap(err) // without the name, which the caller gives as the pupil wrote it
	}
	if f.Kind == intake.Hex && m.File(intake.Text) != nil && !holdsPython(p) {
		return nil, errors.New("it holds no MicroPython program")
	}
	return p, nil
}

const blank = "\uFFFD"

// blankOutOldEncoding replaces what is not UTF-8, so that an accent in a comment costs no marks.
// It reports false if that changes the code itself.
func blankOutOldEncoding(files []program.File) bool {
	for i, f := range files {
		text := strings.ToValidUTF8(plaintext.Decode(f.Data), blank)
		for token := range syntax.Tokens(text) {
			if token.Kind != syntax.String && token.Kind != syntax.Comment && strings.Contains(token.Text, blank) {
				return false
			}
		}
		files[i].Data = []byte(text)
	}
	return true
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
