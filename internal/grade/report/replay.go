package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"bitcade/internal/grade/judge"
	"bitcade/sim"
)

// A replay is a play as page/replay.js reads it.
type replay struct {
	Length int64 `json:"length"` // ms
	Cues   []cue `json:"cues"`
}

// A cue is [ms, what, value].
type cue [3]any

// replayOf drops a picture that another follows within a screen's refresh.
func replayOf(demo judge.Demo) replay {
	const refresh, longestCaption = 16 * time.Millisecond, 200
	r := replay{Length: demo.Length.Milliseconds(), Cues: []cue{}}
	add := func(at time.Duration, what string, value any) {
		r.Cues = append(r.Cues, cue{at.Milliseconds(), what, value})
	}
	lastFrame, lastFrameAt := -1, time.Duration(0)
	for _, event := range demo.Events {
		text := []rune(oneLine(event.Text))
		switch caption := string(text[:min(len(text), longestCaption)]); event.Kind {
		case sim.FrameEvent:
			levels := strings.ReplaceAll(event.Frame.String(), ":", "")
			if lastFrame >= 0 && event.At-lastFrameAt < refresh {
				r.Cues[lastFrame][2] = levels
				continue
			}
			lastFrame, lastFrameAt = len(r.Cues), event.At
			add(event.At, "frame", levels)
		case sim.TextEvent:
			add(event.At, "text", caption)
		case sim.ErrorEvent:
			add(event.At, "error", caption)
		default:
		}
	}
	var held sim.Button
	for _, input := range demo.Inputs {
		switch input.Kind {
		case sim.Hold:
			held |= input.Button
		case sim.Release:
			held &^= input.Button
		default:
			add(input.At, "shake", "")
			continue
		}
		add(input.At, "held", [...]string{"", "a", "b", "ab"}[held&sim.AB])
	}
	slices.SortStableFunc(r.Cues, func(a, b cue) int { return cmp.Compare(a[0].(int64), b[0].(int64)) })
	return r
}
