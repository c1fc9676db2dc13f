// Package program turns a game's name, a file or a folder into a [sim.Machine] or a hex.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/program/catalogue"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/userfile"
	"bitcade/internal/translator"
)

// A Kind is the form that a program comes in.
type Kind uint8

// The kinds of program.
const (
	BuiltIn Kind = iota + 1 // one of our games, which can also run natively
	Go                      // Go source, run by translation
	Python                  // MicroPython source
	Hex                     // ready for a board
)

// A File is one file of a program.
type File = userfile.File

// A Program is something to run. It never changes, and goroutines may share it.
type Program struct {
	Name string // the game's, the file's or the folder's
	Kind Kind

	path     string // where it was opened from, if anywhere
	isFolder bool

	game       catalogue.Game // of the BuiltIn kind
	files      []File         // the source, main file first, of any kind but Hex
	entry      string         // the function that plays a Go game, if it is not the usual one
	hex        *hexfile.Hex
	translate  func(context.Context) (*translator.Translation, error)
	translated func() (*translator.Translation, error) // of the BuiltIn and Go kinds
}

// About returns what there is to know of the program as a game.
func (p *Program) About() catalogue.Game {
	switch p.Kind {
	case BuiltIn:
		return p.game
	case Go: // the save is the same for pong.go and for its folder, and never a built-in game's
		return catalogue.Game{
			Title: p.Name, Save: "own-" + userfile.SafeName(strings.TrimSuffix(strings.ToLower(p.Name), ".go")),
			SavesAtQuit: slices.ContainsFunc(p.files, func(f File) bool { return bytes.Contains(f.Data, []byte(".OnQuit(")) }),
		}
	default:
		return catalogue.Game{Title: p.Name}
	}
}

// Source returns the files that an editor would show, the main one first.
// For a hex they are what it holds, and it is an error if that is nothing.
func (p *Program) Source() ([]File, error) {
	if p.Kind != Hex {
		return p.files, nil
	}
	source, err := p.hex.Source()
	return source.Files, p.named(err)
}

// Python returns the program as one file of MicroPython.
func (p *Program) Python() ([]byte, error) {
	if p.translated != nil {
		t, err := p.translated()
		if err != nil {
			return nil, err
		}
		return t.OneFile.Files[0].Data, nil
	}
	if p.Kind == Hex && p.hex.Runtime() != hexfile.MicroPythonRuntime {
		return nil, p.named(fmt.Errorf("this is %s, not MicroPython", p.hex.Describe()))
	}
	files, err := p.Source()
	if err != nil {
		return nil, err
	}
	if len(files) > 1 {
		return nil, p.named(errors.New("the program is several files, which only a hex can hold"))
	}
	return files[0].Data, nil
}

// named says which program an error is about.
func (p *Program) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", p.Name, err)
}
