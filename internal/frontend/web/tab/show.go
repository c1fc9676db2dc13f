package tab

import (
	"reflect"
	"slices"
	"time"

	"bitcade/sim"
)

const (
	clockInterval  = 100 * time.Millisecond
	serialInterval = 50 * time.Millisecond
	serialLines    = 300
	mostTones      = 64 // in a tick; more is a buzz
)

// shown is what the page has been told. Its zero value has everything sent again.
type shown struct {
	view    view
	clock   clock
	clockAt time.Time

	serialWritten int
	serialAt      time.Time

	tones []tone // not sent yet
}

func (p *play) hear(event sim.Event) {
	p.saves.stale = p.saves.stale || event.Kind == sim.SavedEvent
	if event.Kind == sim.ToneEvent && !p.paused {
		waiting := p.shown.tones[:min(len(p.shown.tones), mostTones-1)]
		p.shown.tones = append(waiting, tone{event.At.Milliseconds(), event.Value})
	}
}

// show sends what has changed, the picture at once and the rest no oftener than it can be read.
func (p *play) show() {
	s, now := &p.shown, p.now()
	settled := p.paused && p.step == nil
	if len(s.tones) > 0 {
		p.send("tones", s.tones)
		s.tones = nil
	}
	if v := p.view(); !reflect.DeepEqual(v, s.view) {
		s.view, p.saves.stale = v, true
		p.send("view", v)
	}
	console := &p.State().Serial
	if (console.Written() != s.serialWritten || s.serialAt.IsZero()) && (settled || now.Sub(s.serialAt) >= serialInterval) {
		s.serialWritten, s.serialAt = console.Written(), now
		p.send("serial", serial{console.Tail(serialLines)})
	}
	c := clock{p.Now().Milliseconds(), p.End().Milliseconds(), p.paused, p.Rewound(), p.pace.speed, p.pace.reached}
	if c != s.clock && (settled || c.Paused != s.clock.Paused || now.Sub(s.clockAt) >= clockInterval) {
		s.clock, s.clockAt = c, now
		p.send("clock", c)
	}
}

func (p *play) view() view {
	state := p.State()
	v := view{
		Frame:    state.Frame.String(),
		Pressed:  []string{},
		Tone:     state.Tone,
		Texts:    append([]string{}, state.Texts...),
		Notices:  append([]string{}, state.Notices...),
		Finished: state.Finished,
		Senses:   map[string]int{},
	}
	for name, button := range buttons {
		if state.Pressed&button == button {
			v.Pressed = append(v.Pressed, name)
		}
	}
	slices.Sort(v.Pressed)
	if e := state.Error; e != nil {
		v.Error = &problem{Text: e.Text, Hint: e.Hint, File: e.File, Line: e.Line}
	}
	if readout := p.Readout(); readout != nil {
		v.Readout = readout.Rows()
	}
	for name, kind := range sensors {
		if input, ok := p.Sensed(kind); ok {
			v.Senses[name] = input.Value
		}
	}
	if tilt, ok := p.Sensed(sim.Tilt); ok {
		v.Senses["x"], v.Senses["y"] = tilt.X, tilt.Y
	}
	return v
}
