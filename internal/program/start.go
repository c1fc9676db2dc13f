package program

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
	"bitcade/sim"
)

// Options say how to run or build a program.
type Options struct {
	Board    model.Board     // zero leaves the choice to the program
	Lines    bool            // they are to be followed, so even a built-in game runs on a board
	Seed     int64           // picks the random numbers
	Saved    map[string]int  // the numbers that a Go game finds saved
	Firmware firmware.Source // nil for none, which is enough for a hex or a native game

	Number int // of the board in a world, which gives it its device id; 0 is as 1
}

func (o Options) microPython(b model.Board) (*hexfile.MicroPython, error) {
	if o.Firmware == nil {
		return nil, &firmware.MissingError{Board: b}
	}
	return o.Firmware.MicroPython(b)
}

// A Target is what a program runs on.
type Target struct {
	Board   model.Board // zero for the native machine
	Runtime string      // such as "MicroPython 2.1.2" or "MakeCode"; "" if none is known
	Note    string      // a line for the user, if the board is not the one they would expect
}

// String names the board and its runtime. It is "" for the native machine.
func (t Target) String() string { return strings.TrimSpace(t.Board.String() + " " + t.Runtime) }

// HasSerial reports whether there is a serial port to type to.
func (t Target) HasSerial() bool { return t.Board != 0 }

// HasLogo reports whether the logo can be touched.
func (t Target) HasLogo() bool { return t.Board == model.V2 }

// Flags are what a command needs, after a space, to run on the same target.
func (t Target) Flags() string {
	if t.Board == 0 {
		return ""
	}
	return " --board " + strings.ToLower(t.Board.String())
}

// Start switches on a machine with the program on it.
//
// With no board in the options a built-in game runs natively, a hex on the
// board it is for, and anything else on a V2 or, failing its firmware, a V1.
// An emulated machine also has the Snapshot and Restore of [board.Board].
func (p *Program) Start(o Options) (sim.Machine, Target, error) {
	if p.Kind == BuiltIn && o.Board == 0 && !o.Lines {
		return sim.NewNative(p.game.Play, sim.Options{Seed: o.Seed, Saved: o.Saved}), Target{}, nil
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
	flashed.serial = uint32(max(o.Number-1, 0))
	machine, err := flashed.start(o.Seed)
	if err != nil {
		return nil, Target{}, p.named(err)
	}
	return machine, Target{o.Board, flashed.runtime, note}, nil
}

func (p *Program) chooseBoard(o Options) (b model.Board, note string, err error) {
	if p.Kind == Hex {
		if b, note = p.boardOfHex(); o.Lines && !p.hexHasLines(b) && p.hexHasLines(model.V1) {
			return model.V1, "Running on a V1, since the lines of this hex's MicroPython for the V2 cannot be followed.", nil
		}
		return b, note, nil
	}
	_, v2Err := o.microPython(model.V2)
	if v2Err == nil {
		return model.V2, "", nil
	}
	if _, v1Err := o.microPython(model.V1); v1Err != nil {
		return 0, "", neitherFirmware(v1Err, v2Err)
	}
	return model.V1, "Running on a V1: " + brief(v2Err) + ".", nil
}

// boardOfHex tries a hex that shows no board on a V1, where a V2's machine code faults at once.
// The other way round there would be no fault, only a dark display.
func (p *Program) boardOfHex() (b model.Board, note string) {
	image := p.hex.Image(model.V2)
	switch {
	case image == nil:
		return model.V1, ""
	case image.Board != 0:
		return model.V2, ""
	}
	const startUp = 20 * time.Millisecond
	b = model.V1
	if (boardImage{Image: image, board: b}).trial(startUp) != nil {
		b = model.V2
	}
	return b, fmt.Sprintf("Running on a %v, going by the hex's machine code (--board chooses).", b)
}

func (p *Program) hexHasLines(b model.Board) bool {
	image, err := p.hexImage(b)
	if err != nil {
		return false
	}
	machine, err := image.start(0)
	if err == nil {
		_, err = sim.DebuggerOf(machine)
	}
	return err == nil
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
