package program

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

const (
	trialTime = 3 * time.Second // of board time, for a trial boot
	trialSeed = 1               // as in a script that names none
)

// A Failure is an error that stopped a program in its trial boot.
type Failure struct {
	Board model.Board // zero if it stopped in the same way on both
	Event sim.Event

	fineOnV2 bool
}

// Trial boots the build on each of its boards, with no button pressed.
// It returns the more serious failure, or nil if there is none.
func (b *Build) Trial() *Failure {
	failures := make([]*Failure, len(b.images))
	var boots sync.WaitGroup
	for i, image := range b.images {
		boots.Go(func() { failures[i] = image.trial(trialTime) })
	}
	boots.Wait()
	if len(failures) == 1 {
		return failures[0]
	}
	switch v1, v2 := failures[0], failures[1]; {
	case v1 == nil || v2 != nil && v2.Certain() && !v1.Certain():
		return v2
	case v2 == nil:
		v1.fineOnV2 = true
	case v1.OutOfMemory() && v2.OutOfMemory(), v1.isLike(v2):
		v2.Board = 0 // the V1's advice may be to use a V2
		return v2
	}
	return failures[0]
}

// isLike compares the place and the kind of two errors, or their hints, and not the details that each firmware words differently.
func (f *Failure) isLike(other *Failure) bool {
	a, b := f.Event, other.Event
	if a.Exception == nil || b.Exception == nil {
		return a.Text == b.Text
	}
	return a.File == b.File && (a.Line == b.Line && a.Exception.Type == b.Exception.Type || a.Hint != "" && a.Hint == b.Hint)
}

func (f *Failure) raised(kind string) bool {
	return f.Event.Exception != nil && f.Event.Exception.Type == kind
}

func (image boardImage) trial(length time.Duration) *Failure {
	const step = 20 * time.Millisecond
	machine, err := image.start(trialSeed)
	if err != nil {
		return &Failure{Board: image.board, Event: sim.Event{Kind: sim.ErrorEvent, Text: err.Error()}}
	}
	defer machine.Close()
	for t := step; t <= length; t += step {
		machine.RunUntil(t)
		if t == length {
			machine.Close() // which gives up a panic whose digits have yet to show
		}
		if failure, ended := image.ending(machine.Events()); ended {
			return failure
		}
	}
	return nil
}

// ending looks for the end of the program, which may be a failure.
func (image boardImage) ending(events []sim.Event) (failure *Failure, ended bool) {
	for _, event := range events {
		switch event.Kind {
		case sim.ErrorEvent:
			return &Failure{Board: image.board, Event: event}, true
		case sim.FinishedEvent:
			return nil, true
		default:
		}
	}
	return nil, false
}

// OutOfMemory reports whether the program is too big for the board's RAM.
func (f *Failure) OutOfMemory() bool {
	return f.raised("MemoryError") || board.IsOutOfMemory(f.Event.Value)
}

// Certain reports whether a real board would fail too. An OSError may only mean
// that a part is not attached to the emulated one, and a fault may be the emulator's.
func (f *Failure) Certain() bool {
	return f.OutOfMemory() || f.Event.Exception != nil && !f.raised("OSError")
}

// Error continues a sentence that starts with the program's name.
func (f *Failure) Error() string {
	boards := f.Board.String()
	if f.Board == 0 {
		boards = "V1 and V2"
	}
	lines := []string{fmt.Sprintf("fails on %s: %s", boards, f.Event.Text)}
	if f.OutOfMemory() {
		lines[0] = fmt.Sprintf("is too big for %s: %s", boards, f.Event.Text)
	}
	if f.Event.Hint != "" {
		lines = append(lines, f.Event.Hint)
	}
	if f.fineOnV2 {
		lines = append(lines, v2Only)
	}
	return strings.Join(lines, "\n")
}
