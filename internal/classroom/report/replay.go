package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/play/record"
	"bitcade/sim"
)

// A replay is a play as page/replay.js reads it.
type replay struct {
	Length int64 `json:"length"` // ms
	Cues   []cue `json:"cues"`
}

// A cue is [ms, what, value].
type cue [3]any

func replayOf(demo assignment.Demo) replay {
	r := replay{Length: demo.Length.Milliseconds(), Cues: []cue{}}
	r.addEvents(demo.Events)
	r.addInputs(demo.Inputs)
	slices.SortStableFunc(r.Cues, func(a, b cue) int { return cmp.Compare(a[0].(int64), b[0].(int64)) })
	return r
}

func (r *replay) add(at time.Duration, what, value string) {
	r.Cues = append(r.Cues, cue{at.Milliseconds(), what, value})
}

// addEvents drops a picture that another follows within a screen's refresh.
func (r *replay) addEvents(events []sim.Event) {
	const refresh, longestCaption = 16 * time.Millisecond, 200
	lastFrame, lastFrameAt := -1, time.Duration(0)
	for _, event := range events {
		text := []rune(oneLine(event.Text))
		switch caption := string(text[:min(len(text), longestCaption)]); event.Kind {
		case sim.FrameEvent:
			levels := strings.ReplaceAll(event.Frame.String(), ":", "")
			if lastFrame >= 0 && event.At-lastFrameAt < refresh {
				r.Cues[lastFrame][2] = levels
				continue
			}
			lastFrame, lastFrameAt = len(r.Cues), event.At
			r.add(event.At, "frame", levels)
		case sim.TextEvent:
			r.add(event.At, "text", caption)
		case sim.ErrorEvent:
			r.add(event.At, "error", caption)
		}
	}
}

func (r *replay) addInputs(inputs []record.Input) {
	var held sim.Button
	for _, input := range inputs {
		switch input.Kind {
		case sim.Hold:
			held |= input.Button
		case sim.Release:
			held &^= input.Button
		default:
			r.add(input.At, "shake", "")
			continue
		}
		r.add(input.At, "held", [...]string{"", "a", "b", "ab"}[held&sim.AB])
	}
}
