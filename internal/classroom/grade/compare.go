package grade

import (
	"bytes"
	"fmt"

	"bitcade/internal/classroom/intake"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
)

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
	b = bytes.ToValidUTF8(b, []byte(blank)) // as the graded program has it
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
