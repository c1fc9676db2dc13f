package program

import "errors"

func openBuiltIn(name string) *Program {
	game, ok := builtIn(name)
	if !ok {
		return nil
	}
	p := &Program{Name: name, native: game}
	p.setGo(BuiltIn, nil)
	return p
}

func (p *Program) setGo(kind Kind, files []File) {
	p.Kind, p.files, p.translation = kind, files, &translation{}
}

type translation struct{}

var errNoTranslator = errors.New("this build cannot translate Go")

func (t *translation) oneFile() ([]byte, error) { return nil, errNoTranslator }

func (t *translation) boardFiles(Options) ([]File, locator, error) { return nil, nil, errNoTranslator }
