package program

import (
	"fmt"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
	"bitcade/sim"
)

// A boardImage is a program ready for one board.
type boardImage struct {
	*hexfile.Image
	board   model.Board // which the Image may not know
	runtime string
	locate  locator              // nil if errors need no mending
	savesOn *hexfile.MicroPython // the firmware under a translated game, or nil
}

func (p *Program) imageFor(o Options) (boardImage, error) {
	if p.Kind == Hex {
		return p.hexImage(o.Board)
	}
	files, locate, err := p.boardFiles(o)
	if err != nil {
		return boardImage{}, err
	}
	microPython, err := o.microPython(o.Board)
	if err != nil {
		return boardImage{}, err
	}
	image, err := microPython.With(files...)
	flashed := boardImage{Image: image, board: o.Board, runtime: microPython.String(), locate: locate}
	if p.translated != nil {
		flashed.savesOn = microPython
	}
	return flashed, p.named(err)
}

func (p *Program) boardFiles(o Options) ([]File, locator, error) {
	if p.translated != nil {
		return p.translatedFiles(o.Saved)
	}
	return p.files, p.inPython(o.Board), nil
}

func (p *Program) hexImage(b model.Board) (boardImage, error) {
	image := p.hex.Image(b)
	if image == nil {
		return boardImage{}, p.named(fmt.Errorf("this hex is for a micro:bit %v only, not a %v", p.hex.Images[0].Board, b))
	}
	flashed := boardImage{Image: image, board: b}
	if microPython, err := image.MicroPython(); err == nil {
		flashed.runtime, flashed.locate = microPython.String(), p.inPython(b)
	} else if made := p.hex.Runtime(); made != hexfile.Compiled {
		flashed.runtime = made.String()
	}
	return flashed, nil
}

func (image boardImage) start(seed int64) (sim.Machine, error) {
	config := board.Config{Model: model.V1, Seed: seed}
	if image.board == model.V2 {
		config.Model = model.V2
	}
	for _, s := range image.Segments {
		config.Segments = append(config.Segments, board.Segment{Address: s.Addr, Data: s.Data})
	}
	b, err := board.New(config)
	switch {
	case err != nil:
		return nil, err
	case image.locate == nil:
		return b, nil
	case image.savesOn == nil:
		return &locating{Board: b, locate: image.locate}, nil
	}
	return newSaving(&locating{Board: b, locate: image.locate}, image.savesOn), nil
}
