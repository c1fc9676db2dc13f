package program

import (
	"cmp"
	"slices"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/syntax"
)

// A Place is a line of a program's source.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Lines returns the lines of the source that hold code for a board to run, in order.
func (p *Program) Lines(b model.Board) (places []Place) {
	files, _ := p.Source() // a hex may hold none
	locate := func(place Place) (Place, bool) { return place, true }
	if p.translated != nil {
		t, err := p.translated()
		if err != nil {
			return nil
		}
		files = t.Modules.Files
		locate = func(place Place) (Place, bool) {
			line := t.Modules.Line(place.File, place.Line)
			return Place{line.Pos.Filename, line.Pos.Line}, line.IsStep
		}
	}
	for _, f := range files {
		if extension(f.Name) != ".py" {
			continue
		}
		for _, line := range syntax.Parse(string(f.Data), b).Runs {
			if place, ok := locate(Place{f.Name, line}); ok {
				places = append(places, place)
			}
		}
	}
	slices.SortFunc(places, func(a, b Place) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	return slices.Compact(places)
}
