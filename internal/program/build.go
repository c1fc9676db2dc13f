package program

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"bitcade/internal/hexfile"
	"bitcade/sim"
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
	boards := []hexfile.Board{o.Board}
	if o.Board == 0 {
		var err error
		if boards, build.Note, err = p.possibleBoards(o); err != nil {
			return nil, err
		}
	}
	for _, o.Board = range boards {
		image, err := p.imageFor(o)
		if err != nil {
			return nil, err
		}
		build.images = append(build.images, image)
		build.hex.Images = append(build.hex.Images, image.Image)
	}
	if p.Kind == Hex && len(boards) == len(p.hex.Images) {
		build.hex = p.hex
	}
	return build, nil
}

func (p *Program) possibleBoards(o Options) (boards []hexfile.Board, note string, err error) {
	if p.Kind == Hex {
		for _, image := range p.hex.Images {
			boards = append(boards, image.Board)
		}
		return boards, "", nil
	}
	_, v1Err := o.microPython(hexfile.V1)
	_, v2Err := o.microPython(hexfile.V2)
	switch {
	case v1Err != nil && v2Err != nil:
		return nil, "", neitherFirmware(v1Err, v2Err)
	case v1Err != nil:
		return []hexfile.Board{hexfile.V2}, "This hex is for a V2 only: " + brief(v1Err) + ".", nil
	case v2Err != nil:
		return []hexfile.Board{hexfile.V1}, "This hex is for a V1 only: " + brief(v2Err) + ".", nil
	}
	return hexfile.Boards, "", nil
}

// Bytes returns the hex file.
func (b *Build) Bytes() []byte { return b.hex.Bytes() }

// Boards returns the boards that the hex is for. It is empty if the hex does not show.
func (b *Build) Boards() []hexfile.Board {
	var boards []hexfile.Board
	for _, image := range b.images {
		if image.board != 0 {
			boards = append(boards, image.board)
		}
	}
	return boards
}

// TrialTime is the board time that a trial boot lasts.
const TrialTime = 3 * time.Second

// A Failure is an error that stopped a program in its trial boot.
type Failure struct {
	Board hexfile.Board
	Event sim.Event
}

// OutOfMemory reports whether the program is too big for the board's RAM.
func (f Failure) OutOfMemory() bool {
	return strings.Contains(f.Event.Text, "MemoryError") || strings.HasPrefix(f.Event.Text, "panic 020")
}

// Certain reports whether a real board would fail too. An OSError may only mean
// that a part is not plugged into the emulated one, and a fault may be the emulator's.
func (f Failure) Certain() bool {
	return f.OutOfMemory() || f.Event.File != "" && !strings.Contains(f.Event.Text, "OSError")
}

func (f Failure) Error() string {
	if f.OutOfMemory() {
		return fmt.Sprintf("too big for %v: %s", f.Board, f.Event.Text)
	}
	return fmt.Sprintf("fails on %v: %s", f.Board, f.Event.Text)
}

// Trial boots the build on each of its boards, with no button pressed, and returns the failures.
func (b *Build) Trial() []Failure {
	events := make([]sim.Event, len(b.images))
	var boots sync.WaitGroup
	for i, image := range b.images {
		if image.board != 0 {
			boots.Go(func() { events[i] = image.firstError() })
		}
	}
	boots.Wait()
	var failures []Failure
	for i, event := range events {
		if event.Kind == sim.ErrorEvent {
			failures = append(failures, Failure{b.images[i].board, event})
		}
	}
	return failures
}

// firstError returns the zero event if the program starts well.
func (m boardImage) firstError() sim.Event {
	const step, seed = 50 * time.Millisecond, 1
	machine, err := m.start(seed)
	if err != nil {
		return sim.Event{Kind: sim.ErrorEvent, Text: err.Error()}
	}
	defer machine.Close()
	for t := step; t <= TrialTime; t += step {
		machine.RunUntil(t)
		for _, event := range machine.Events() {
			switch event.Kind {
			case sim.ErrorEvent:
				return event
			case sim.FinishedEvent:
				return sim.Event{}
			default:
			}
		}
	}
	return sim.Event{}
}
