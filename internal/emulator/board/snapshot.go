package board

import (
	"reflect"
	"slices"
	"unsafe"

	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

type snapshot struct {
	state   state
	chip    *nrf.Snapshot
	watcher any
	events  []sim.Event
}

func (s *state) clone() state {
	clone := *s
	clone.display, clone.typist, clone.connector = s.display.Clone(), s.typist.Clone(), s.connector.Clone()
	clone.interfaceChip = s.interfaceChip.Clone()
	return clone
}

// Snapshot saves the board's whole state, with the events that have not been taken.
func (b *Board) Snapshot() any {
	return &snapshot{state: b.clone(), chip: b.chip.Snapshot(), watcher: b.watcher.Snapshot(), events: slices.Clone(b.events)}
}

// Restore returns the board to a snapshot of itself, or of a board with the
// same Config. A snapshot never changes, so it may be used any number of times.
func (b *Board) Restore(saved any) {
	s := saved.(*snapshot)
	b.state, b.halted = s.state.clone(), false
	b.chip.Restore(s.chip)
	b.watcher.Restore(s.watcher)
	b.events = append(b.events[:0], s.events...)
	if b.listener != nil {
		b.Listen(b.listener.hear)
	}
}

// Size is about the number of bytes that it takes to keep s as well as an earlier
// snapshot, which may be nil. They share the pages of memory in which they agree.
// So the size of a history is the sum of each snapshot's size after the one before.
func (s *snapshot) Size(earlier any) int {
	before, ok := earlier.(*snapshot)
	if !ok {
		before = &snapshot{}
	}
	size := int(unsafe.Sizeof(*s)) + len(s.events)*int(unsafe.Sizeof(sim.Event{}))
	if s.watcher != nil {
		size += int(reflect.TypeOf(s.watcher).Size())
	}
	return size + s.chip.Size(before.chip) + s.state.display.Size() + s.state.connector.Size() + s.state.interfaceChip.Size(&before.state.interfaceChip)
}
