package program

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitcade/internal/program/hexfile"
	"bitcade/internal/translator"
	"bitcade/sim"
)

// saveInterval is how often, in board time, the flash is searched for saved numbers.
const saveInterval = 500 * time.Millisecond

// saving is a board with a translated game on it. It reports the numbers that
// the game saves to its file system, as the native machine does.
type saving struct {
	*locating
	firmware *hexfile.MicroPython
	savingState
	taken []sim.Event
}

type savingState struct {
	numbers map[string]int // as last reported
	events  []sim.Event
}

func (s savingState) clone() savingState {
	return savingState{maps.Clone(s.numbers), slices.Clone(s.events)}
}

func newSaving(l *locating, firmware *hexfile.MicroPython) *saving {
	s := &saving{locating: l, firmware: firmware, savingState: savingState{numbers: map[string]int{}}}
	s.findSaves()
	s.events = nil // the numbers that it starts with are no news
	return s
}

func (s *saving) RunUntil(t time.Duration) {
	// Looking at fixed times keeps the events the same however the caller divides time.
	for next := s.Now().Truncate(saveInterval) + saveInterval; next <= t; next += saveInterval {
		s.locating.RunUntil(next)
		s.findSaves()
	}
	s.locating.RunUntil(t)
}

func (s *saving) Close() {
	s.locating.Close()
	s.findSaves()
}

func (s *saving) Events() []sim.Event {
	s.taken = append(append(s.taken[:0], s.events...), s.locating.Events()...)
	s.events = s.events[:0]
	return s.taken
}

func (s *saving) findSaves() {
	s.events = append(s.events, s.locating.Events()...)
	files, _ := s.firmware.Files(s.Flash()) // unreadable only while the board is moving them
	for _, f := range files {
		name, _, _ := strings.Cut(f.Name, ".")
		if f.Name != translator.SavedFile(name, 0).Name {
			continue
		}
		value, err := strconv.Atoi(string(f.Data))
		if old, known := s.numbers[name]; err == nil && (!known || old != value) {
			s.numbers[name] = value
			s.events = append(s.events, sim.Event{At: s.Now(), Kind: sim.SavedEvent, Text: name, Value: value})
		}
	}
}

type savingSnapshot struct {
	board any
	savingState
}

func (s *saving) Snapshot() any { return savingSnapshot{s.locating.Snapshot(), s.clone()} }

func (s *saving) Restore(snapshot any) {
	saved := snapshot.(savingSnapshot)
	s.locating.Restore(saved.board)
	s.savingState = saved.clone()
}
