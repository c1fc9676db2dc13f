package live

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"bitcade/internal/play/parts"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

const (
	keptTexts   = 8
	keptNotices = 8
	timeToRead  = 3 * time.Second
)

// State is what there is to show of a board. Texts, notices and errors are
// as the program gave them: make them safe for the page or the terminal.
type State struct {
	Frame    sim.Frame
	Pressed  sim.Button // down on the board, which may lag behind the fingers
	Texts    []string   // the latest scrolls that no press or shake has come between, oldest first
	Notices  []string   // the latest, oldest first
	Error    *sim.Event // the latest, until Ctrl-D starts MicroPython again
	Finished bool
	EndedAt  time.Duration // when it first finished or failed; 0 while it runs
	Serial   Console
	Bench    parts.Bench
	Readout  catalogue.Readout // nil for a program that has none

	// These maps are replaced and never changed, so they can be kept.
	Senses map[sim.InputKind]sim.Input // the latest input of each kind, such as a tilt
	Saved  map[string]int

	Tone     int           // Hz; 0 is silence
	LastTone int           // the latest pitch, so that a short beep can be shown for longer
	ToneEnd  time.Duration // when LastTone stopped

	Shaken   bool
	ShakenAt time.Duration // when the latest shake began

	// News counts all events but frames and tones, so it shows whether any has come.
	News int

	scrolledAt time.Duration // when the latest scroll ended
	playedOn   bool          // a button or a shake has come since
}

// TextsArePast reports whether the program has moved on from them, as to another round.
func (s *State) TextsArePast(now time.Duration) bool {
	return len(s.Texts) > 0 && (s.playedOn || now-s.scrolledAt >= timeToRead)
}

// Parts returns what is wired to the board, with a person's choices if there are any.
func (s *State) Parts(chosen parts.Wiring) []parts.Part { return s.Bench.Parts(chosen, s.Tone) }

// Clone returns a state that goes its own way.
func (s State) Clone() State {
	s.Texts, s.Notices = slices.Clip(s.Texts), slices.Clip(s.Notices)
	s.Serial.done, s.Serial.line = slices.Clone(s.Serial.done), slices.Clone(s.Serial.line)
	return s
}

// Size is about the bytes that a clone refers to, and does not share with an earlier one.
func (s *State) Size(earlier *State) int {
	const mapEntry = 128
	size := s.Serial.size(&earlier.Serial) + s.Bench.Size() + mapEntry*(len(s.Senses)+len(s.Saved))
	if s.News != earlier.News {
		size += textBytes(s.Texts) + textBytes(s.Notices)
	}
	return size
}

func textBytes(texts []string) (size int) {
	for _, text := range texts {
		size += len(text)
	}
	return size
}

// NoteEvent takes each of the board's events.
func (s *State) NoteEvent(event sim.Event) {
	if s.Readout != nil {
		s.Readout = s.Readout.After(event)
	}
	if event.Kind != sim.FrameEvent && event.Kind != sim.ToneEvent {
		s.News++
	}
	s.Bench.NoteEvent(event)
	switch event.Kind {
	case sim.FrameEvent:
		s.Frame = event.Frame
	case sim.TextEvent:
		if s.playedOn {
			s.Texts = nil
		}
		s.Texts, s.scrolledAt, s.playedOn = keepLast(s.Texts, event.Text, keptTexts), event.At, false
	case sim.NoticeEvent:
		if !slices.Contains(s.Notices, event.Text) {
			s.Notices = keepLast(s.Notices, event.Text, keptNotices)
		}
	case sim.ToneEvent:
		if s.Tone = event.Value; s.Tone != 0 {
			s.LastTone = s.Tone
		} else {
			s.ToneEnd = event.At
		}
	case sim.SerialEvent:
		s.Serial.Print(event.Text)
	case sim.ErrorEvent:
		s.Error, s.EndedAt = new(event), cmp.Or(s.EndedAt, event.At)
	case sim.FinishedEvent:
		s.Finished, s.EndedAt = true, cmp.Or(s.EndedAt, event.At)
	case sim.SavedEvent:
		s.Saved = with(s.Saved, event.Text, event.Value)
	}
}

// NoteInput takes each input that the board is given.
func (s *State) NoteInput(at time.Duration, input sim.Input) {
	const softReboot = "\x04"
	if tilt, lasts := hardware.Postures[input.Text]; lasts && input.Kind == sim.Gesture {
		input = sim.Input{Kind: sim.Tilt, X: tilt[0], Y: tilt[1], Z: tilt[2]}
	}
	s.Senses = with(s.Senses, input.Kind, input)
	s.Bench.NoteInput(input)
	switch {
	case input.Kind == sim.Calibrate:
		s.Notices = slices.DeleteFunc(slices.Clone(s.Notices), func(notice string) bool { return notice == hardware.CalibrationNotice })
	case input.Kind == sim.Hold:
		s.Pressed, s.playedOn = s.Pressed|input.Button, true
	case input.Kind == sim.Release:
		s.Pressed &^= input.Button
	case input.Kind == sim.Shake:
		s.Shaken, s.ShakenAt, s.playedOn = true, at, true
	case input.Kind == sim.Type && strings.Contains(input.Text, softReboot):
		s.Error, s.Finished, s.EndedAt = nil, false, 0
	}
}

func keepLast[T any](list []T, item T, most int) []T {
	return append(list[max(len(list)-most+1, 0):], item)
}

func with[K comparable, V any](old map[K]V, key K, value V) map[K]V {
	changed := make(map[K]V, len(old)+1)
	maps.Copy(changed, old)
	changed[key] = value
	return changed
}
