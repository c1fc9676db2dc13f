package tab

import (
	"reflect"
	"time"

	"bitcade/internal/play"
	"bitcade/internal/support/picture"
	"bitcade/sim"
)

const (
	clockInterval  = 100 * time.Millisecond
	serialInterval = 50 * time.Millisecond
	serialLines    = 300
)

// shown is what the page has been told. Its zero value has everything sent again.
type shown struct {
	view    view
	clock   clock
	clockAt time.Time

	serialWritten int
	serialAt      time.Time

	heap  shownHeap
	stack shownStack
	parts shownParts
	data  shownData

	boards shownBoards
	radio  shownRadio
}

func (p *playing) hear(event sim.Event) {
	p.best = max(p.best, p.About.Score(event))
	if event.Kind == sim.RadioEvent {
		p.pass(*event.Packet)
	}
	if event.Kind == sim.ToneEvent && !p.Paused() && max(event.Board, 1) == p.Chosen() {
		p.sound.hearTone(event)
	}
}

// show sends what has changed, the picture at once and the rest no oftener than it can be read.
func (p *playing) show() {
	s, now := &p.shown, p.Options.Clock()
	settled := p.Paused() && !p.Behind()
	p.sendSound()
	if v := p.view(); !reflect.DeepEqual(v, s.view) {
		s.view = v
		p.send("view", v)
	}
	p.showBoards(now, settled)
	p.showPackets(now, settled)
	p.showParts()
	p.showData(now, settled)
	console := &p.State().Serial
	if (console.Written() != s.serialWritten || s.serialAt.IsZero()) && (settled || now.Sub(s.serialAt) >= serialInterval) {
		s.serialWritten, s.serialAt = console.Written(), now
		p.send("serial", serial{console.Tail(serialLines)})
	}
	p.showHeap(now, settled)
	if p.follower != nil {
		p.showStack(now)
	}
	speed, reached := p.Speed()
	rewound := p.Rewound() && !p.isRaising() // all that lies ahead there is the error's message
	c := clock{p.Now().Milliseconds(), p.End().Milliseconds(), p.Paused(), rewound, p.waiting, p.Walking(), speed, reached, p.sound.sampled, false, p.Performing()}
	if c != s.clock && (settled || c.Paused != s.clock.Paused || c.Sampled != s.clock.Sampled || now.Sub(s.clockAt) >= clockInterval) {
		s.clock, s.clockAt = c, now
		p.send("clock", c)
	}
	if p.sought {
		p.sought = false
		p.send("sought", nil)
	}
}

func (p *playing) view() view {
	state := p.State()
	v := view{
		Frame:    p.Frame().String(),
		Pressed:  pressedNames(state.Pressed),
		Tone:     state.Tone,
		Texts:    append([]string{}, state.Texts...),
		Notices:  append([]string{}, state.Notices...),
		Finished: state.Finished,
		Senses:   surroundings(state.Senses).readings(),
		Picture:  picture.Name(p.Frame()),
		Past:     state.TextsArePast(p.Now()),
		Best:     p.best,

		FeelsForTouch: state.Bench.FeelsForTouch(),
		HasLog:        len(p.Log().Rows) > 0,
		UsesRadio:     p.usesRadio(),
	}
	if p.Outdone() {
		v.Notices = append(v.Notices, play.OutdoneNotice)
	}
	if e := p.Error(); e != nil {
		v.Error = &problem{Text: e.Text, Values: e.Exception.Values(), Hint: e.Hint, File: e.File, Line: e.Line}
	}
	if state.Readout != nil {
		v.Readout, v.Found = state.Readout.Rows(), state.Readout.Found()
	}
	return v
}
