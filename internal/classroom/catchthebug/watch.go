package catchthebug

import (
	"slices"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

const (
	boredom      = 4 * time.Second  // with nothing new to see, a program is taken to be waiting
	longPatience = 15 * time.Second // but before anything is called missing, it gets this long
	longestShow  = 45 * time.Second // of an intro or an ending
)

// A novelty notices pictures that have not been shown before, which tells a
// show that is going somewhere from a prompt that repeats.
type novelty struct {
	seen   map[sim.Frame]bool
	read   time.Duration
	latest time.Duration // when the last new picture appeared
}

func newNovelty(since time.Duration) *novelty {
	return &novelty{seen: map[sim.Frame]bool{}, read: since, latest: since}
}

func (n *novelty) update(h *history) time.Duration {
	for s := range h.spans(n.read, h.now) {
		if n.read = s.at; s.length > glimpse && !n.seen[s.frame] {
			n.seen[s.frame], n.latest = true, s.at
		}
	}
	return n.latest
}

// watch looks on until done, or until nothing new has appeared for as long as
// patience. What was shown after since is not new.
func (p *player) watch(since, patience time.Duration, done func() bool) bool {
	news, began := newNovelty(since), p.now
	p.poll(100*ms, longestShow, func() bool {
		switchedOff := p.finishedAt != 0 && p.now-max(p.finishedAt, p.latest().at) > study
		return done() || switchedOff || p.now-max(began, news.update(&p.history)) > patience
	})
	return done()
}

// shakeControl stands for a shake where a button is expected.
const shakeControl sim.Button = 0

// A prompt is a program waiting to be told to go on.
type prompt struct {
	moment
	since      time.Duration // when its show began
	answeredBy sim.Button
}

// coax tries all that may make a waiting program go on, each from the same
// moment. For each try, goal gives a fresh test of success. It returns on the
// line of play that succeeded, with the prompt if that took a control.
func (p *player) coax(since time.Duration, goal func() (reached func() bool)) *prompt {
	reached := goal()
	if p.watch(since, boredom, reached) || p.stopped() {
		return nil
	}
	waiting := p.mark()
	controls := []sim.Button{sim.A, sim.B, sim.AB, shakeControl} // the likeliest first
	if p.target.Board == model.V2 {
		controls = append(controls, sim.Logo)
	}
	for _, control := range controls {
		if p.urge(since, control, goal()) {
			return &prompt{waiting, since, control}
		}
		p.rewind(waiting)
	}
	p.watch(since, longPatience, reached)
	return nil
}

// urge reports whether a control reaches a goal. It may take two presses, to choose a level or to skip the rules.
func (p *player) urge(since time.Duration, control sim.Button, reached func() bool) bool {
	if p.nudge(since, control, reached) && !reached() {
		p.nudge(since, control, reached)
	}
	return reached()
}

// nudge works a control until the display answers, watches what follows, and
// reports whether that was anything new.
func (p *player) nudge(since time.Duration, control sim.Button, reached func() bool) bool {
	news, began := newNovelty(since), p.now
	news.update(&p.history)
	answered := func() bool {
		frame := p.latest().frame
		fieldIsBack := p.latest().at > began && lit(frame).count() <= 2 && litBetween(frame, 1, 8) != 0
		return news.update(&p.history) > began || fieldIsBack || p.stopped()
	}
	if control == shakeControl {
		p.shakeUntil(answered)
	} else {
		p.give(sim.Input{Kind: sim.Hold, Button: control})
		p.wait(80 * ms)
		p.until(p.promptLength(since), answered)
		p.give(sim.Input{Kind: sim.Release, Button: control})
	}
	p.watch(since, boredom/2, reached)
	if news.update(&p.history) <= began {
		return false
	}
	p.watch(since, boredom, reached)
	return true
}

// promptLength is how long a program may go without looking at the buttons:
// one that repeats a scroll looks only in between.
func (h *history) promptLength(since time.Duration) time.Duration {
	const usual = 1500 * ms
	switch {
	case h.now-h.latest().at > boredom/2:
		return usual
	case len(h.texts) == 0 || h.texts[len(h.texts)-1].At < since:
		return boredom
	}
	return min(h.now-since, 20*time.Second) + usual
}

// shakeUntil keeps shaking, since a V1 feels only what it is looking for: a
// slow loop needs some seconds to collect the swings that make a shake.
func (p *player) shakeUntil(answered func() bool) {
	for range 4 {
		p.give(sim.Input{Kind: sim.Shake})
		if p.until(950*ms, answered) {
			return
		}
	}
}

// findField goes on until a round has been under way for long enough to be sure of it.
// Without one, nearly says whether being lenient would have found it.
func (p *player) findField(since time.Duration, lenient bool) (f *field, nearly bool) {
	var finders []*fieldFinder
	asked := p.coax(since, func() func() bool {
		finder := &fieldFinder{from: since, lenient: lenient}
		finders = append(finders, finder)
		return func() bool {
			p.peek()
			finder.search(&p.history)
			f = finder.found
			return f != nil
		}
	})
	if f != nil {
		f.prompt = asked
	}
	return f, slices.ContainsFunc(finders, func(finder *fieldFinder) bool { return finder.nearly })
}
