package sim

import (
	"slices"
	"unsafe"
)

type rewindable interface {
	Snapshot() any
	Restore(snapshot any)
}

// A rewindableWorld is one whose boards are all rewindable.
type rewindableWorld struct{ *World }

type worldSnapshot struct {
	state  worldState
	boards []any
}

func (s worldState) clone() worldState {
	s.air, s.explained, s.events = s.air.Clone(), slices.Clone(s.explained), slices.Clone(s.events)
	return s
}

func (w rewindableWorld) Snapshot() any {
	s := &worldSnapshot{state: w.clone()}
	for _, board := range w.boards {
		s.boards = append(s.boards, board.(rewindable).Snapshot())
	}
	return s
}

func (w rewindableWorld) Restore(snapshot any) {
	s := snapshot.(*worldSnapshot)
	w.worldState = s.state.clone()
	for i, board := range w.boards {
		board.(rewindable).Restore(s.boards[i])
	}
}

// Size is about the bytes that it takes to keep s as well as an earlier snapshot, which may be nil.
func (s *worldSnapshot) Size(earlier any) int {
	before, ok := earlier.(*worldSnapshot)
	if !ok {
		before = &worldSnapshot{boards: make([]any, len(s.boards))}
	}
	size := int(unsafe.Sizeof(*s)) + len(s.state.events)*int(unsafe.Sizeof(Event{}))
	for i, board := range s.boards {
		if sized, ok := board.(interface{ Size(earlier any) int }); ok {
			size += sized.Size(before.boards[i])
		}
	}
	return size
}
