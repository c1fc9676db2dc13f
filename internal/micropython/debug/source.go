package debug

import (
	"bytes"
	"strings"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/userfile"
)

// sources are the files on a board, which its program can change.
type sources struct {
	board model.Board
	files func(flash []byte) []userfile.File

	flashVersion uint64
	byName       map[string]*source
}

type source struct {
	data []byte
	*syntax.File

	assigned     map[string]bool // its variables
	bound        map[string]bool // its other globals, from import, def and class
	takesAllFrom []string        // modules
}

// refresh reports whether a file of Python has changed.
func (s *sources) refresh(cpu *arm.CPU) (changed bool) {
	if s.files == nil || s.flashVersion == cpu.FlashVersion() {
		return false
	}
	before := s.byName
	s.flashVersion, s.byName = cpu.FlashVersion(), map[string]*source{}
	for _, file := range s.files(cpu.Flash()) {
		if old := before[file.Name]; old != nil && bytes.Equal(old.data, file.Data) {
			s.byName[file.Name] = old
		} else if strings.HasSuffix(file.Name, ".py") {
			s.byName[file.Name], changed = &source{data: file.Data}, true
		}
	}
	return changed || len(s.byName) != len(before)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// named returns a file that has been parsed, or nil.
func (s *sources) named(name string) *source {
	found := s.byName[name]
	if found != nil && found.File == nil {
		found.File = syntax.Parse(lineEnds.Replace(string(found.data)), s.board)
		found.findGlobals()
	}
	if found == nil || found.Err != nil {
		return nil
	}
	return found
}

func (s *source) findGlobals() {
	s.assigned, s.bound = map[string]bool{}, map[string]bool{}
	s.noteStores(s.Body, s.assigned)
	for _, scope := range s.Scopes {
		for _, v := range scope.Variables {
			if v.Storage == syntax.Declared {
				s.assigned[v.Name] = true
			}
		}
	}
}

func (s *source) noteStores(n *syntax.Node, names map[string]bool) {
	switch {
	case n.Op == syntax.Function || n.Op == syntax.Class || n.Op == syntax.Comprehension:
		return
	case n.Op == syntax.Store:
		names[n.Text] = true
	case n.Op == syntax.ImportAll:
		s.takesAllFrom = append(s.takesAllFrom, n.Last().Text)
	case n.Op == syntax.Assign && (n.Text == "import" || n.Text == "def" || n.Text == "class"):
		names = s.bound
	}
	for _, kid := range n.Kids {
		s.noteStores(kid, names)
	}
}
