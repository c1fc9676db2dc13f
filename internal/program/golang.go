package program

import (
	"context"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"sync"

	"bitcade/games"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/translator"
)

func openBuiltIn(game catalogue.Game) (*Program, error) {
	dir, err := fs.Sub(games.Source, game.Folder)
	if err != nil {
		return nil, err
	}
	f := folder{read: func(name string) ([]byte, error) { return fs.ReadFile(dir, name) }}
	if f.names, err = fs.Glob(dir, "*"); err != nil {
		return nil, err
	}
	files, err := f.load(isGoSource, nil)
	if err != nil {
		return nil, err
	}
	p := &Program{Name: game.Name, game: game}
	p.setGo(BuiltIn, files, game.Entry)
	return p, nil
}

func hasPlay(f File) bool { return playFunction.Match(f.Data) }

var playFunction = regexp.MustCompile(`(?m)^func Play\(`)

// setGo makes p a Go program. It is translated once, when a board first needs it.
func (p *Program) setGo(kind Kind, files []File, entry string) {
	p.Kind, p.entry, p.files = kind, entry, moveToFront(files, max(slices.IndexFunc(files, hasPlay), 0))
	p.translated = sync.OnceValues(func() (*translator.Translation, error) {
		return translator.Translate(context.Background(), files, entry)
	})
}

// translatedFiles returns what a Go program puts on a board.
func (p *Program) translatedFiles(saved map[string]int) ([]File, error) {
	t, err := p.translated()
	if err != nil {
		return nil, err
	}
	files := slices.Clone(t.Modules.Files)
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		files = append(files, translator.SavedFile(name, saved[name]))
	}
	return files, nil
}
