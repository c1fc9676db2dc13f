package program

import (
	"context"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"sync/atomic"

	"bitcade/games"
	"bitcade/internal/program/asgo"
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

func hasPlay(f File) bool { return playFunction.Match(f.Data) && !translator.IsLeftOut(f) }

var playFunction = regexp.MustCompile(`(?m)^func Play\(`)

// setGo makes p a Go program. It is translated once, when a board first needs it.
func (p *Program) setGo(kind Kind, files []File, entry string) {
	p.Kind, p.entry, p.files = kind, entry, moveToFront(files, max(slices.IndexFunc(files, hasPlay), 0))
	type outcome struct {
		translation *translator.Translation
		err         error
	}
	var kept atomic.Pointer[outcome] // with no lock, so that nobody waits for a translation that they cannot cancel
	p.translate = func(ctx context.Context) (*translator.Translation, error) {
		if done := kept.Load(); done != nil {
			return done.translation, done.err
		}
		translation, err := translator.Translate(ctx, files, entry)
		if err == nil || ctx.Err() == nil {
			kept.Store(&outcome{translation, err})
		}
		return translation, err
	}
	p.translateUntil(context.Background())
}

func (p *Program) translateUntil(ctx context.Context) {
	p.translated = func() (*translator.Translation, error) { return p.translate(ctx) }
}

// Until returns the same program, but one that gives up translating when ctx ends.
func (p *Program) Until(ctx context.Context) *Program {
	bound := *p
	if p.translate != nil {
		bound.translateUntil(ctx)
	}
	return &bound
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

// inGo is for a game that has been translated.
func (p *Program) inGo() asgo.Game {
	t, _ := p.translated()
	return asgo.Game{Table: t.Modules.Table}
}
