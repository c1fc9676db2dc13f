// Package board is an emulated micro:bit, V1 or V2, as a [sim.Machine].
package board

import (
	"errors"
	"time"

	"bitcade/sim"
)

// A Model is a version of the micro:bit.
type Model uint8

// The models.
const (
	V1 Model = iota + 1
	V2
)

// A Segment is a run of bytes to program into flash or the UICR.
type Segment struct {
	Address uint32
	Data    []byte
}

// A Config says which board to build and what is on it.
type Config struct {
	Model    Model
	Segments []Segment
	Seed     int64
}

// A Board is a micro:bit with firmware on it.
type Board struct{ now time.Duration }

var _ sim.Machine = (*Board)(nil)

// New flashes a board and switches it on.
func New(Config) (*Board, error) {
	return nil, errors.New("the emulated board is not available in this build")
}

// Send gives the board an input.
func (b *Board) Send(sim.Input) {}

// RunUntil lets board time pass.
func (b *Board) RunUntil(t time.Duration) { b.now = max(b.now, t) }

// Now is the board time since power-on.
func (b *Board) Now() time.Duration { return b.now }

// Events takes the events since the last call.
func (b *Board) Events() []sim.Event { return nil }

// Close switches the board off.
func (b *Board) Close() {}

// Snapshot saves the board's whole state.
func (b *Board) Snapshot() any { return b.now }

// Restore returns the board to one of its own snapshots.
func (b *Board) Restore(snapshot any) { b.now = snapshot.(time.Duration) }
