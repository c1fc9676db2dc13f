package drawing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/play/record"
	"bitcade/internal/support/hardware"
	"bitcade/internal/support/plaintext"
	"bitcade/sim"
)

// A Replay is a play as replay.js reads it.
type Replay struct {
	Length  int64  `json:"length"` // ms
	Caption string `json:"caption"`
	Cues    []cue  `json:"cues"`

	last map[string]int // the latest cue of each kind
}

// A cue is [ms, what, value].
type cue [3]any

func (c cue) ms() int64 { return c[0].(int64) }

// ReplayOf puts a play into words and pictures.
func ReplayOf(demo assignment.Demo) Replay {
	r := Replay{Length: demo.Length.Milliseconds(), Caption: demo.Caption, Cues: []cue{}, last: map[string]int{}}
	for _, event := range demo.Events {
		r.addEvent(event)
	}
	r.addInputs(demo.Inputs)
	slices.SortStableFunc(r.Cues, func(a, b cue) int { return cmp.Compare(a.ms(), b.ms()) })
	return r
}

func (r *Replay) add(at time.Duration, what, value string) {
	const longest = 200
	text := []rune(plaintext.OneLine(value))
	r.last[what], r.Cues = len(r.Cues), append(r.Cues, cue{at.Milliseconds(), what, string(text[:min(len(text), longest)])})
}

// set drops a state that another follows within a screen's refresh.
func (r *Replay) set(at time.Duration, what, value string) {
	const refreshMs = 16
	last, found := r.last[what]
	if r.add(at, what, value); found && at.Milliseconds()-r.Cues[last].ms() < refreshMs {
		r.Cues[last][2], r.Cues, r.last[what] = r.Cues[len(r.Cues)-1][2], r.Cues[:len(r.Cues)-1], last
	}
}

func (r *Replay) addEvent(e sim.Event) {
	switch e.Kind {
	case sim.FrameEvent:
		r.set(e.At, "frame", strings.ReplaceAll(e.Frame.String(), ":", ""))
	case sim.TextEvent:
		r.add(e.At, "text", e.Text)
	case sim.ErrorEvent:
		r.add(e.At, "error", e.Text)
	case sim.PixelsEvent:
		r.set(e.At, "pixels", e.Text)
	case sim.ToneEvent:
		r.set(e.At, "Sound", map[bool]string{true: fmt.Sprint(e.Value, " Hz"), false: "none"}[e.Value != 0])
	case sim.PinEvent:
		r.set(e.At, fmt.Sprint("Pin ", e.Pin), pinLevel(e))
	case sim.RadioEvent:
		r.set(e.At, "Sent", cmp.Or(e.Text, "a packet"))
	case sim.SerialEvent:
		if text := strings.TrimSpace(e.Text); text != "" {
			r.set(e.At, "Printed", text[strings.LastIndex(text, "\n")+1:])
		}
	default: // nothing that a person would notice
	}
}

func pinLevel(e sim.Event) string {
	if e.Period != 0 {
		return fmt.Sprintf("%d, in pulses of %.2g ms", e.Value, e.Pulse.Seconds()*1000)
	}
	return cmp.Or(map[int]string{0: "low", hardware.FullLevel: "high"}[e.Value], fmt.Sprint(e.Value))
}

func (r *Replay) addInputs(inputs []record.Input) {
	var held sim.Button
	for _, input := range inputs {
		switch {
		case input.Kind == sim.Shake:
			r.add(input.At, "shake", "")
		case input.Kind == sim.Hold && input.Button&^sim.AB == 0:
			held |= input.Button
			r.add(input.At, "held", [...]string{"", "a", "b", "ab"}[held])
		case input.Kind == sim.Release && input.Button&^sim.AB == 0:
			held &^= input.Button
			r.add(input.At, "held", [...]string{"", "a", "b", "ab"}[held])
		default:
			r.add(input.At, "Given", input.String())
		}
	}
}
