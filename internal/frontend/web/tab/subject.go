package tab

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/web/project"
	"bitcade/internal/play"
	"bitcade/internal/program"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/support/suggest"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// A subject is the program that a request names. The page keeps the projects, so each request brings all of it.
type subject struct {
	named
	original *program.Program // nil if there are only edits
	leftOut  []string         // the files that are no part of the original

	files    []program.File   // with the edits
	program  *program.Program // nil if they make no program
	unusable error            // why not
	firmware givenFirmware
}

// A startError is why one of the boards' programs cannot start.
type startError struct {
	error
	of *subject
}

func (e startError) Unwrap() error { return e.error }

// Start makes a subject a [play.Program], with its own firmware.
func (s *subject) Start(o program.Options) (machine sim.Machine, target program.Target, err error) {
	if err = s.unusable; err == nil {
		o.Firmware = s.firmware
		machine, target, err = s.program.Start(o)
	}
	if err != nil {
		err = startError{err, s}
	}
	return machine, target, err
}

func (s *subject) About() catalogue.Game { return s.program.About() }

func (s *subject) Lines(board model.Board) []play.Place { return s.program.Lines(board) }

func (t *Tab) find(n named) (*subject, error) {
	s, err := t.assemble(n)
	if err == nil && s.program != nil {
		s.program = s.program.Until(t.options.Context)
	}
	return s, err
}

func (t *Tab) assemble(n named) (s *subject, err error) {
	s = &subject{named: n, firmware: t.firmware}
	if s.original, s.leftOut, err = t.original(n); err != nil {
		return nil, err
	}
	if s.original == nil {
		s.files = withEdits(nil, n.Edits)
		s.program, s.unusable = program.FromFiles(n.Name, s.files)
		return s, nil
	}
	s.Name, s.program = cmp.Or(n.Name, s.original.Name), s.original
	s.files, _ = s.original.Source() // a hex may have none
	if i := slices.Index(s.leftOut, project.AssignmentFile); i >= 0 && s.original.Kind != program.Hex {
		s.files, s.leftOut = slices.Concat(s.files, project.AssignmentIn(programFiles(n.Files))), slices.Delete(s.leftOut, i, i+1)
	}
	if len(n.Edits) == 0 {
		s.Edits = nil
		return s, nil
	}
	if s.firmware.ofHex = ownFirmware(s.original); s.original.Kind == program.Hex && s.firmware.ofHex == nil {
		s.Edits = nil // a copy of what cannot be edited
		return s, nil
	}
	s.files = withEdits(s.files, n.Edits)
	s.program, s.unusable = s.original.Edited(s.files)
	return s, nil
}

// original never takes a path from the page: the only files that a tab can read are the served ones.
func (t *Tab) original(n named) (p *program.Program, leftOut []string, err error) {
	_, isGame := catalogue.Find(n.Game)
	served := slices.IndexFunc(t.options.Served, func(p *program.Program) bool { return n.Place == "" || n.Place == describeServed(p).Place })
	switch {
	case n.Served && served >= 0:
		p, err = t.options.Reload(t.options.Served[served])
	case len(n.Files) > 0:
		return project.Open(programFiles(n.Files))
	case isGame:
		p, err = program.Open(n.Game)
	case len(n.Edits) == 0:
		err = fmt.Errorf("there is no game called %q; did you mean %s?", n.Game, suggest.Nearest(n.Game, catalogue.Names()))
	}
	return p, nil, err
}

func programFiles(sent []file) (files []program.File) {
	for _, f := range sent {
		files = append(files, program.File(f))
	}
	return files
}

// isText leaves out data files that an editor would spoil.
func isText(f program.File) bool { return utf8.Valid(f.Data) && !slices.Contains(f.Data, 0) }

// withEdits puts the editor's files in place of all that it could show.
func withEdits(original []program.File, edits []source) (files []program.File) {
	for _, edit := range edits {
		files = append(files, program.File{Name: edit.Name, Data: []byte(edit.Text)})
	}
	return append(files, slices.DeleteFunc(slices.Clone(original), isText)...)
}

// fileName is the project's name with another ending.
func (s *subject) fileName(ending string) string {
	name := s.Name
	if old := path.Ext(name); slices.Contains([]string{".py", ".hex", ".go"}, strings.ToLower(old)) {
		name = strings.TrimSuffix(name, old)
	}
	return userfile.SafeName(name) + ending
}

func (s *subject) isOnePythonFile() bool {
	return len(s.files) == 1 && path.Ext(s.files[0].Name) == ".py"
}
