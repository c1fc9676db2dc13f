package program

import (
	"cmp"
	"fmt"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/watch"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/radio"
)

// A boardImage is a program ready for one board.
type boardImage struct {
	*hexfile.Image
	board   model.Board // which the Image may not know
	runtime string
	watched watch.Program
	serial  uint32
}

func (p *Program) imageFor(o Options) (boardImage, error) {
	if p.Kind == Hex {
		return p.hexImage(o.Board)
	}
	files, err := p.boardFiles(o)
	if err != nil {
		return boardImage{}, err
	}
	microPython, err := o.microPython(o.Board)
	if err != nil {
		return boardImage{}, err
	}
	image, err := microPython.With(files...)
	flashed := boardImage{Image: image, board: o.Board, runtime: microPython.String(), watched: watch.Program{Explain: p.explain}}
	if p.translated != nil {
		flashed.watched.Saved = savedOn(microPython)
		flashed.watched.Translation = p.inGo().Translation()
	}
	return flashed, p.named(err)
}

func (p *Program) boardFiles(o Options) ([]File, error) {
	if p.translated != nil {
		return p.translatedFiles(o.Saved)
	}
	return p.files, nil
}

func (p *Program) hexImage(b model.Board) (boardImage, error) {
	image := p.hex.Image(b)
	if image == nil {
		return boardImage{}, p.named(fmt.Errorf("this hex is for a micro:bit %v only, not a %v", p.hex.Images[0].Board, b))
	}
	flashed := boardImage{Image: image, board: b, watched: watch.Program{Explain: p.explain}}
	if microPython, err := image.MicroPython(); err == nil {
		flashed.runtime = microPython.String()
	} else if made := p.hex.Runtime(); made != hexfile.Compiled {
		flashed.runtime = made.String()
	}
	return flashed, nil
}

func (image boardImage) start(seed int64) (*board.Board, error) {
	image.watched.Board = cmp.Or(image.board, model.V1)
	image.watched.Files = image.FilesIn
	config := board.Config{Model: image.watched.Board, Segments: image.Segments, Seed: seed, Serial: image.serial, Watch: image.watched.Watch}
	if image.runtime == hexfile.MakeCodeRuntime.String() {
		config.Dialect = radio.MakeCode
	}
	return board.New(config)
}
