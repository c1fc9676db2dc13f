package program

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
)

// A Build is a program ready to copy to a board. The same program and firmware give the same bytes.
type Build struct {
	Note string // a line for the user, if a board was left out

	hex    *hexfile.Hex
	images []boardImage
}

// Hex builds the program for the board in the options. With none it builds
// for each board whose firmware is at hand, or that a hex is for.
func (p *Program) Hex(o Options) (*Build, error) {
	build := &Build{hex: &hexfile.Hex{}}
	boards := []model.Board{o.Board}
	if o.Board == 0 {
		var err error
		if boards, build.Note, err = p.possibleBoards(o); err != nil {
			return nil, err
		}
	}
	for _, o.Board = range boards {
		image, err := p.imageFor(o)
		if err != nil {
			return nil, p.offerV2(err, boards, o)
		}
		build.images = append(build.images, image)
		build.hex.Images = append(build.hex.Images, image.Image)
	}
	if p.Kind == Hex && len(boards) == len(p.hex.Images) {
		build.hex = p.hex
	}
	return build, nil
}

const v2Only = "A V2 can take it: --board v2 builds for that alone."

// offerV2 adds a way forward to the error for a universal hex that only the V1 has no room for.
func (p *Program) offerV2(err error, boards []model.Board, o Options) error {
	if space := (*hexfile.SpaceError)(nil); !errors.As(err, &space) || len(boards) == 1 {
		return err
	}
	o.Board = model.V2
	if _, v2Err := p.imageFor(o); v2Err != nil {
		return err
	}
	return fmt.Errorf("%w\n%s", err, v2Only)
}

func (p *Program) possibleBoards(o Options) (boards []model.Board, note string, err error) {
	if p.Kind == Hex {
		for _, image := range p.hex.Images {
			boards = append(boards, image.Board)
		}
		return boards, "", nil
	}
	_, v1Err := o.microPython(model.V1)
	_, v2Err := o.microPython(model.V2)
	switch {
	case v1Err != nil && v2Err != nil:
		return nil, "", neitherFirmware(v1Err, v2Err)
	case v1Err != nil:
		return []model.Board{model.V2}, "This hex is for a V2 only: " + brief(v1Err) + ".", nil
	case v2Err != nil:
		return []model.Board{model.V1}, "This hex is for a V1 only: " + brief(v2Err) + ".", nil
	}
	return model.Boards, "", nil
}

// Bytes returns the hex file.
func (b *Build) Bytes() []byte { return b.hex.Bytes() }

// String names the boards that the hex is for, such as "V1 (MicroPython 1.1.1) and V2 (MicroPython 2.1.2)".
func (b *Build) String() string {
	var parts []string
	for _, image := range b.images {
		part := cmp.Or(image.board.String(), "a micro:bit")
		if image.runtime != "" {
			part += " (" + image.runtime + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " and ")
}
