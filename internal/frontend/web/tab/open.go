package tab

import (
	"fmt"
	"hash/fnv"
	"slices"
	"unicode/utf8"

	"bitcade/internal/program"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/support/suggest"
)

// open leaves the old program running if the new one cannot be read. One that
// can be read is shown in the editor even if it cannot be started.
func (t *Tab) open(r openRequest) error {
	original, err := t.find(r)
	if err != nil {
		return err
	}
	t.stopPlay()
	t.original, t.program, t.firmware.ofHex = original, original, nil

	own := ownFirmware(original)
	answer, files := present(original, own != nil)
	answer.ID = r.ID
	if r.Edits != nil && answer.Editable && r.Edits.Revision == answer.Revision {
		t.firmware.ofHex = own
		t.program, err = original.Edited(edited(files, r.Edits.Texts))
	}
	if err == nil {
		t.play, err = t.start(r)
	}
	if err != nil {
		answer.Problems = problemsOf(err)
	} else {
		answer.Board, answer.Runtime = t.play.Target.Board, t.play.Target.Runtime
	}
	t.send("opened", answer)
	return nil
}

// present describes a program for the page, and returns the files that edits apply to.
func present(p *program.Program, holdsMicroPython bool) (opened, []program.File) {
	files, err := p.Source()
	answer := opened{
		Sources:  readable(files),
		Revision: revision(files),
		Editable: err == nil && (p.Kind != program.Hex || holdsMicroPython),
		IsGo:     p.Kind == program.BuiltIn || p.Kind == program.Go,
		Problems: []problem{},
	}
	if err != nil {
		answer.NoSource = err.Error()
	}
	if p.Kind == program.BuiltIn {
		answer.Game = new(describe(p.About()))
	}
	return answer, files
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
	if _, ok := catalogue.Find(r.Game); ok {
		return program.Open(r.Game)
	}
	return nil, fmt.Errorf("there is no game called %q; did you mean %s?", r.Game, suggest.Nearest(r.Game, catalogue.Names()))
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
