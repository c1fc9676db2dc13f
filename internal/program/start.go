package program

import (
	"errors"
	"fmt"
	"time"

	"bitcade/internal/board"
	"bitcade/internal/firmware"
	"bitcade/internal/hexfile"
	"bitcade/sim"
)

// Options say how to run or build a program.
type Options struct {
	Board    hexfile.Board   // zero leaves the choice to the program
	Seed     int64           // picks the random numbers
	Saved    map[string]int  // the numbers that a Go game finds saved
	Firmware firmware.Source // nil for none, which is enough for a hex or a native game
}

func (o Options) microPython(b hexfile.Board) (*hexfile.MicroPython, error) {
	if o.Firmware == nil {
		return nil, &firmware.MissingError{Board: b}
	}
	return o.Firmware.MicroPython(b)
}

// A Target is what a program runs on.
type Target struct {
	Board   hexfile.Board // zero for the native machine
	Runtime string        // such as "MicroPython 2.1.2" or "MakeCode"; "" if none is known
	Note    string        // a line for the user, if the board is not the one they would expect
}

// Start switches on a machine with the program on it.
//
// With no board in the options a built-in game runs natively, a hex on the
// board it is for, and anything else on a V2 or, failing its firmware, a V1.
// An emulated machine also has the Snapshot and Restore of [board.Board].
func (p *Program) Start(o Options) (sim.Machine, Target, error) {
	if p.Kind == BuiltIn && o.Board == 0 {
		return sim.NewNative(p.native, sim.Options{Seed: o.Seed, Saved: o.Saved}), Target{}, nil
	}
	note := ""
	if o.Board == 0 {
		var err error
		if o.Board, note, err = p.chooseBoard(o); err != nil {
			return nil, Target{}, err
		}
	}
	flashed, err := p.imageFor(o)
	if err != nil {
		return nil, Target{}, err
	}
	machine, err := flashed.start(o.Seed)
	if err != nil {
		return nil, Target{}, p.named(err)
	}
	return machine, Target{o.Board, flashed.runtime, note}, nil
}

func (p *Program) chooseBoard(o Options) (b hexfile.Board, note string, err error) {
	if p.Kind == Hex {
		b, note = p.boardOfHex()
		return b, note, nil
	}
	_, v2Err := o.microPython(hexfile.V2)
	if v2Err == nil {
		return hexfile.V2, "", nil
	}
	if _, v1Err := o.microPython(hexfile.V1); v1Err != nil {
		return 0, "", neitherFirmware(v1Err, v2Err)
	}
	return hexfile.V1, "Running on a V1: " + brief(v2Err) + ".", nil
}

// boardOfHex tries a hex that shows no board on a V1, where a V2's machine code faults at once.
// The other way round there would be no fault, only a dark display.
func (p *Program) boardOfHex() (b hexfile.Board, note string) {
	image := p.hex.Image(hexfile.V2)
	switch {
	case image == nil:
		return hexfile.V1, ""
	case image.Board != 0:
		return hexfile.V2, ""
	}
	const startUp = 20 * time.Millisecond
	b = hexfile.V1
	if (boardImage{Image: image, board: b}).trial(startUp) != nil {
		b = hexfile.V2
	}
	return b, fmt.Sprintf("Running on a %v, going by the hex's machine code (--board chooses).", b)
}

// neitherFirmware makes one error of both boards' reasons.
func neitherFirmware(v1Err, v2Err error) error {
	var missing *firmware.MissingError
	if !errors.As(v2Err, &missing) {
		return v2Err
	}
	if !errors.As(v1Err, &missing) {
		return v1Err
	}
	return &firmware.MissingError{Download: missing.Download}
}

func brief(firmwareErr error) string {
	if missing := (*firmware.MissingError)(nil); errors.As(firmwareErr, &missing) {
		return missing.Brief()
	}
	return firmwareErr.Error()
}

// A boardImage is a program ready for one board.
type boardImage struct {
	*hexfile.Image
	board   hexfile.Board // which the Image may not know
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

func (p *Program) hexImage(b hexfile.Board) (boardImage, error) {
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

func (m boardImage) start(seed int64) (sim.Machine, error) {
	config := board.Config{Model: board.V1, Seed: seed}
	if m.board == hexfile.V2 {
		config.Model = board.V2
	}
	for _, s := range m.Segments {
		config.Segments = append(config.Segments, board.Segment{Address: s.Addr, Data: s.Data})
	}
	b, err := board.New(config)
	switch {
	case err != nil:
		return nil, err
	case m.locate == nil:
		return b, nil
	case m.savesOn == nil:
		return &locating{Board: b, locate: m.locate}, nil
	}
	return newSaving(&locating{Board: b, locate: m.locate}, m.savesOn), nil
}
