package catchthebug

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bitcade/internal/play/record"
	"bitcade/sim"
)

type cue = record.Cue

// script writes a line of play in sim's language, up to its last cue. The cues
// say what the player saw, so the script fails if the program shows anything else.
func (h *history) script(cues ...cue) string {
	end := h.now
	if len(cues) > 0 && h.crash == nil {
		end = slices.MaxFunc(cues, func(a, b cue) int { return cmp.Compare(a.At, b.At) }).At
	}
	return h.Evidence(end, cues)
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

func (m *move) script() string {
	if m.outcome == crashed {
		return m.after.script(m.before.fieldCue())
	}
	return m.after.script(m.before.fieldCue(), m.after.fieldCue())
}

// cues expects the scrolls, digits and faces of a show, each once.
func (s *show) cues(h *history) (cues []cue) {
	for _, scroll := range s.scrolls {
		cues = append(cues, cue{At: roundUp(scroll.At), Command: fmt.Sprintf("expect text %q", scroll.Text)})
	}
	seen := map[sim.Frame]bool{}
	for _, picture := range s.stills {
		if on := lit(picture.frame); !seen[picture.frame] && (isSymbol(on) || moodOf(on) != noFace) {
			seen[picture.frame], cues = true, append(cues, h.frameCue(picture.at+50*ms))
		}
	}
	return cues
}

func (e *ending) script() string {
	var cues []cue
	for _, c := range e.catches {
		cues = append(cues, c.after.fieldCue())
	}
	if !e.over {
		return e.history.script(append(cues, e.fieldCue())...)
	}
	cues = append(cues, e.frameCue(e.overAt-2*ms))
	if shown := e.cues(&e.history); len(shown) > 0 {
		return e.history.script(append(cues, shown...)...)
	}
	return e.history.script(append(cues, e.frameCue(e.now))...)
}
