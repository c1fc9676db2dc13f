package tab

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"unicode/utf8"

	"bitcade/internal/firmware"
	"bitcade/internal/program"
	"bitcade/internal/translate"
)

// open leaves the old program running if the new one cannot be read. One that
// can be read is shown in the editor even if it cannot be started.
func (t *Tab) open(r openRequest) error {
	original, err := t.find(r)
	if err != nil {
		return err
	}
	t.stopPlay()
	t.program, t.name, t.firmware.ofHex = original, original.Name, nil

	answer := opened{ID: r.ID, Name: original.Name, Problems: []problem{}}
	if g, ok := gameOf(original); ok {
		answer.Game = new(describe(g))
	}
	own := ownFirmware(original)
	files, err := original.Source()
	if err != nil {
		answer.NoSource = err.Error()
	}
	answer.Sources, answer.Revision = readable(files), revision(files)
	answer.Editable = err == nil && (original.Kind != program.Hex || own != nil)
	answer.IsGo = original.Kind == program.BuiltIn || original.Kind == program.Go

	err = nil
	if r.Edits != nil && answer.Editable && r.Edits.Revision == answer.Revision {
		t.firmware.ofHex = own
		t.program, err = program.FromFiles(original.Name, edited(files, r.Edits.Texts))
	}
	if err == nil {
		t.play, err = t.start(r)
	}
	if err != nil {
		answer.Problems = problemsOf(err)
	} else {
		answer.Board, answer.Runtime = t.play.target.Board, t.play.target.Runtime
	}
	t.send("opened", answer)
	return nil
}

// find never takes a path from the page: the only file that a tab can read is the served one.
func (t *Tab) find(r openRequest) (*program.Program, error) {
	switch {
	case r.Served && t.options.Served != nil:
		return t.options.Reload()
	case len(r.Files) > 0:
		files := make([]program.File, len(r.Files))
		for i, f := range r.Files {
			files[i] = program.File(f)
		}
		if len(files) == 1 {
			return program.FromFile(files[0].Name, files[0].Data)
		}
		return program.FromFiles("program", files)
	}
	if g, ok := program.FindGame(r.Game); ok {
		return program.Open(g.Name)
	}
	return nil, fmt.Errorf("there is no game called %q", r.Game)
}

func gameOf(p *program.Program) (program.Game, bool) {
	g, ok := program.FindGame(p.Name)
	return g, ok && p.Kind == program.BuiltIn
}

// ownFirmware returns the MicroPython in a hex, on which its edited source runs.
func ownFirmware(p *program.Program) firmware.Set {
	if p.Kind != program.Hex {
		return nil
	}
	build, err := p.Hex(program.Options{})
	if err != nil {
		return nil
	}
	set, _ := firmware.Parse(build.Bytes()) // a hex of another kind has none
	return set
}

// readable leaves out data files that an editor would spoil.
func readable(files []program.File) []source {
	sources := []source{}
	for _, f := range files {
		if utf8.Valid(f.Data) && !slices.Contains(f.Data, 0) {
			sources = append(sources, source{f.Name, string(f.Data)})
		}
	}
	return sources
}

func revision(files []program.File) string {
	hash := fnv.New64a()
	for _, f := range files {
		fmt.Fprintf(hash, "%q %d %s", f.Name, len(f.Data), f.Data)
	}
	return fmt.Sprintf("%x", hash.Sum64())
}

func edited(files []program.File, texts map[string]string) []program.File {
	files = slices.Clone(files)
	for i, f := range files {
		if text, ok := texts[f.Name]; ok {
			files[i].Data = []byte(text)
		}
	}
	return files
}

// problemsOf puts an error in the page's terms. It returns at least one.
func problemsOf(err error) []problem {
	if missing := (*firmware.MissingError)(nil); errors.As(err, &missing) {
		what := strings.TrimSuffix("MicroPython for the "+missing.Board.String(), " for the ")
		return []problem{{Text: "This needs " + what + ", which is not here yet.", NeedsFirmware: true}}
	}
	var mistakes translate.Errors
	if !errors.As(err, &mistakes) || len(mistakes) == 0 {
		return []problem{{Text: err.Error()}}
	}
	problems := make([]problem, len(mistakes))
	for i, m := range mistakes {
		problems[i] = problem{Text: m.Problem, Hint: m.Advice, File: m.Pos.Filename, Line: m.Pos.Line}
		if m.Pos.IsValid() {
			problems[i].Text = fmt.Sprintf("%s line %d: %s", m.Pos.Filename, m.Pos.Line, m.Problem)
		}
	}
	return problems
}
