package judge

import "time"

// longestRound is how long the player waits for the time to run out.
const longestRound = 125 * time.Second

// A round is one game, with the moments in it that play can go on from.
type round struct {
	began    time.Duration
	deadline time.Duration // moves must be over by then
	stages   []stage       // the first is the start
	endings  map[int]*ending
}

// An ending is what came of standing still from one stage of a round.
type ending struct {
	moment // after all that there was to see
	tally
	began   time.Duration
	over    bool // play stopped, though perhaps with an error
	overAt  time.Duration
	resumed bool // and another round began
	paused  bool // play stopped for a while, without a score or a face, and went on
	show
}

func (e *ending) length() time.Duration { return e.overAt - e.began }

// standStill waits for play to end, and watches what follows.
func (p *player) standStill(r *round, from stage) *ending {
	p.rewind(from.moment)
	e := &ending{tally: from.tally, began: r.began}
	for !e.over && p.awaitPause(r.began+longestRound) {
		e.overAt = p.cursorAt
		if p.finishedAt != 0 && !p.cursorGone(glimpse) {
			e.overAt = p.finishedAt // it left the field on the display
		}
		e.show, e.resumed = p.watchShow(e.overAt)
		// A roaming bug may land on the cursor, and the celebration look like half an ending.
		e.over = !e.resumed || e.isComplete() || !p.roams && (len(e.numbers) > 0 || len(e.faces) > 0)
		e.paused = e.paused || !e.over && p.fieldSince-e.overAt > 2*time.Second
	}
	e.moment = p.mark()
	return e
}

// awaitPause waits until the field goes away, or the program stops.
func (p *player) awaitPause(until time.Duration) bool {
	return p.poll(100*ms, until-p.now, func() bool {
		p.roams = p.roams || p.hasRoamed()
		return p.stopped() || p.cursorGone(600*ms)
	})
}

// hasRoamed reports whether the bug has moved twice since the last input.
func (h *history) hasRoamed() bool {
	n := len(h.jumps)
	return n > 2 && (len(h.inputs) == 0 || h.jumps[n-2].at > h.inputs[len(h.inputs)-1].At+study)
}

// watchShow reads the display from the end of play until there is nothing more
// to see, or the field is back.
func (p *player) watchShow(since time.Duration) (s show, resumed bool) {
	isBack := func() bool {
		return !p.stopped() && p.fieldSince > max(since, p.flashAt-ms) && p.cursorAt-p.fieldSince >= 500*ms
	}
	p.watch(since, always(boredom), isBack)
	if s = p.read(since, p.now); !s.isComplete() && !isBack() {
		p.watch(since, always(longPatience-boredom), isBack)
	}
	if s = p.read(since, p.now); isBack() {
		s.dropCountdown(p.intro)
	}
	return s, isBack()
}
