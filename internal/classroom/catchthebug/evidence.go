package catchthebug

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/play/record"
	"bitcade/sim"
)

type cue = record.Cue

// evidence is play that can be repeated.
type evidence interface{ clip() clip }

// A clip is a line of play, and what the player saw in it. It ends with the last of that, or with its error.
type clip struct {
	history *history
	cues    []cue
}

func (c clip) clip() clip { return c }

func whole(h *history) clip { return clip{h, []cue{h.frameCue(h.now)}} }

// demo has a script that expects what the player saw, and so fails if the program shows anything else.
func (c clip) demo() assignment.Demo {
	h, d := c.history, assignment.Demo{Length: c.history.now}
	if h.crash == nil {
		d.Length = slices.MaxFunc(c.cues, func(a, b cue) int { return cmp.Compare(a.At, b.At) }).At
	}
	d.Script, d.Events = h.Evidence(d.Length, c.cues), slices.Clone(h.texts) // a scroll ends before a picture of the same instant
	for _, s := range h.shots[1:] {
		d.Events = append(d.Events, sim.Event{At: s.at, Kind: sim.FrameEvent, Frame: s.frame})
	}
	if h.crash != nil {
		d.Events = append(d.Events, *h.crash)
	}
	slices.SortStableFunc(d.Events, func(a, b sim.Event) int { return cmp.Compare(a.At, b.At) })
	d.Events = slices.DeleteFunc(d.Events, func(e sim.Event) bool { return e.At > d.Length })
	d.Inputs = slices.DeleteFunc(slices.Clone(h.Inputs), func(i record.Input) bool { return i.At > d.Length })
	return d
}

// frameCue expects the picture that was on the display at a time.
func (h *history) frameCue(at time.Duration) cue {
	at = at.Truncate(ms)
	return cue{At: at, Command: "expect frame " + h.frameAt(at).String()}
}

// fieldCue expects the fullest of the last few pictures, in case something blinks.
func (h *history) fieldCue() cue {
	at, most := h.now, 0
	for s := range h.spans(max(h.now-study/2, h.lastStepAt(), h.flashAt), h.now) {
		if n := lit(s.frame).count(); n >= most && s.length > 2*ms {
			at, most = s.at+s.length-ms, n
		}
	}
	return h.frameCue(at)
}

func (m *move) clip() clip {
	if m.outcome == crashed {
		return clip{&m.after, []cue{m.before.fieldCue()}}
	}
	return clip{&m.after, []cue{m.before.fieldCue(), m.after.fieldCue()}}
}

// cues expects the scrolls, digits and faces of a show, each once.
func (s *show) cues(h *history) (cues []cue) {
	for _, scroll := range s.scrolls {
		cues = append(cues, cue{At: record.Next(scroll.At), Command: fmt.Sprintf("expect text %q", scroll.Text)})
	}
	seen := map[sim.Frame]bool{}
	for _, picture := range s.stills {
		if !seen[picture.frame] && (isSymbol(picture.frame) || moodOf(picture.frame) != noFace) {
			seen[picture.frame], cues = true, append(cues, h.frameCue(picture.at+50*ms))
		}
	}
	return cues
}

func (e *ending) clip() clip {
	var cues []cue
	for _, c := range e.catches {
		cues = append(cues, c.after.fieldCue())
	}
	if !e.over {
		return clip{&e.history, append(cues, e.fieldCue())}
	}
	shown := e.cues(&e.history)
	if len(shown) == 0 {
		shown = whole(&e.history).cues
	}
	return clip{&e.history, slices.Concat(cues, []cue{e.frameCue(e.overAt - 2*ms)}, shown)}
}

// best picks the play with the most catches, preferring one that ends, and without an error.
func (e *exam) best() (play clip, catches int) {
	end := bestOf(e.endings(), func(end *ending) int { return len(end.catches) * (1 + rank(end.crash == nil)) })
	switch {
	case end != nil && len(end.catches) == 0 && len(e.crashes) > 0:
		return whole(&e.crashes[0]), 0
	case end != nil:
		return clip{&end.history, []cue{end.frameCue(end.curtain())}}, len(end.catches)
	case len(e.rounds) > 0:
		s := bestOf(e.rounds, func(r *round) int { return len(r.stages) }).lastStage()
		return whole(&s.history), len(s.catches)
	case e.vain != nil:
		return clip{e.vain, []cue{e.vain.frameCue(min(e.vain.now, 20*time.Second))}}, 0
	}
	return clip{}, 0
}

func (e *exam) bestPlay() evidence {
	play, _ := e.best()
	return play
}

// anyMove shows what a button does or, if it was never tried, the start of the first round.
func (e *exam) anyMove(b sim.Button) evidence {
	if i := slices.IndexFunc(e.chart.moves, func(m move) bool { return m.button == b }); i >= 0 {
		return &e.chart.moves[i]
	}
	return e.opening()
}

func (e *exam) opening() evidence {
	start := &e.rounds[0].stages[0].history
	return clip{start, []cue{start.fieldCue()}}
}
