package live_test

import (
	"fmt"
	"testing"

	"bitcade/internal/play/live"
	"bitcade/sim"
)

func TestStateIsBoundedAndAnErrorLastsUntilASoftReboot(t *testing.T) {
	var s live.State
	for i := range 5000 {
		s.NoteEvent(sim.Event{Kind: sim.TextEvent, Text: fmt.Sprint(i)})
		s.NoteEvent(sim.Event{Kind: sim.NoticeEvent, Text: "no radio"})
		s.NoteEvent(sim.Event{Kind: sim.SerialEvent, Text: fmt.Sprintln(i)})
	}
	s.NoteEvent(sim.Event{Kind: sim.ErrorEvent, Text: "NameError"})
	if len(s.Texts) > 8 || s.Texts[len(s.Texts)-1] != "4999" || len(s.Notices) != 1 || len(s.Serial.Lines()) > 1000 {
		t.Errorf("texts %v, notices %v, %d serial lines", s.Texts, s.Notices, len(s.Serial.Lines()))
	}
	if s.NoteInput(0, sim.Input{Kind: sim.Type, Text: "1\r"}); s.Error == nil {
		t.Error("typing cleared the error")
	}
	if s.NoteInput(0, sim.Input{Kind: sim.Type, Text: "\x04"}); s.Error != nil {
		t.Error("Ctrl-D left the error")
	}
}

func TestACloneGoesItsOwnWay(t *testing.T) {
	var s live.State
	s.NoteEvent(sim.Event{Kind: sim.SerialEvent, Text: "one\r\ntwo"})
	s.NoteEvent(sim.Event{Kind: sim.SavedEvent, Text: "best", Value: 1})
	clone := s.Clone()
	clone.NoteEvent(sim.Event{Kind: sim.SerialEvent, Text: "\rT\n"})
	clone.NoteEvent(sim.Event{Kind: sim.SavedEvent, Text: "best", Value: 2})
	const want = "[one two] map[best:1] [one Two ] map[best:2]"
	if got := fmt.Sprint(s.Serial.Lines(), s.Saved, clone.Serial.Lines(), clone.Saved); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
