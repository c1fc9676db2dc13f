package catchthebug

import (
	"time"

	"bitcade/internal/play/record"
)

// longestRound is how long the player waits for the time to run out.
const longestRound = 125 * time.Second

// A round is one game, with the moments in it that play can go on from.
type round struct {
	began    time.Duration
	deadline time.Duration // moves must be over by then
	stages   []stage       // the first is the start
}

func (r *round) lastStage() *stage { return &r.stages[len(r.stages)-1] }

// ended returns a round's endings in which play stopped, those with the fewest catches first.
func (r *round) ended() (endings []*ending) {
	for _, s := range r.stages {
		if s.ending != nil && s.ending.over {
			endings = append(endings, s.ending)
		}
	}
	return endings
}

// An ending is what came of standing still from one stage of a round.
type ending struct {
	moment // after all that there was to see
	tally
	began   time.Duration
	over    bool // play stopped, though perhaps with an error
	overAt  time.Duration
	roaming []sighting // the bug's moves until then
	resumed bool       // and another round began
	paused  bool       // play stopped for a while, without a score or a face, and went on
	show
}

func (e *ending) length() time.Duration { return e.overAt - e.began }

// ending lets a round run out from one of its stages, and watches what follows.
func (p *player) ending(r *round, stage int) *ending {
	from := &r.stages[stage]
	if from.ending != nil {
		return from.ending
	}
	p.rewind(from.moment)
	e := &ending{tally: from.tally, began: r.began}
	if e.isMuddled() && r.deadline < never {
		p.wait(r.deadline - p.now)
		p.cursorAt = max(p.cursorAt, p.now)
	}
	for !e.over && p.awaitPause(r.began+longestRound) {
		e.overAt, e.roaming = p.cursorAt, p.jumpsAlone()
		if p.finishedAt != 0 && !p.cursorGone(glimpse) {
			e.overAt = p.finishedAt // it left the field on the display
		}
		e.show, e.resumed = p.watchShow(e.overAt)
		// A roaming bug may land on the cursor, and the celebration look like half an ending.
		e.over = !e.resumed || e.isComplete() || !p.roams && (len(e.numbers) > 0 || len(e.faces) > 0)
		e.paused = e.paused || !e.over && p.fieldSince-e.overAt > 2*time.Second
	}
	if !e.over {
		e.roaming = p.jumpsAlone()
	}
	e.moment, from.ending = p.mark(), e
	return e
}

// awaitPause waits until the field goes away, or the program stops.
func (p *player) awaitPause(until time.Duration) bool {
	return p.poll(100*ms, until-p.now, func() bool {
		p.noticeRoaming()
		return p.stopped() || p.cursorGone(600*ms)
	})
}

// lull is how long after the last input the bug's moves are surely its own.
const lull = 2500 * ms

// noticeRoaming reports whether the bug is known to move by itself.
func (p *player) noticeRoaming() bool {
	p.roams = p.roams || len(p.jumpsAlone()) >= 2
	return p.roams
}

// jumpsAlone returns the bug's moves since it was left in peace.
func (h *history) jumpsAlone() []sighting {
	i := min(1, len(h.jumps)) // the first is its first appearance
	for i < len(h.jumps) && len(h.steps) > 0 && h.jumps[i].at < h.steps[len(h.steps)-1].at+lull {
		i++
	}
	return h.jumps[i:]
}

// watchShow reads the display from the end of play until there is nothing more
// to see, or the field is back.
func (p *player) watchShow(since time.Duration) (s show, resumed bool) {
	isBack := func() bool {
		return !p.stopped() && p.fieldSince > max(since, p.flashAt-ms) && p.cursorAt-p.fieldSince >= 500*ms
	}
	p.watch(since, boredom, isBack)
	if s = p.read(since, p.now); !s.isComplete() && !isBack() {
		p.watch(since, longPatience-boredom, isBack)
	}
	if s = p.read(since, p.now); isBack() {
		s.dropCountdown(p.intro)
	}
	return s, isBack()
}

// curtain is when an ending has shown all that it has.
func (e *ending) curtain() time.Duration {
	if e.crash != nil {
		return e.now
	}
	return min(record.Next(newNovelty(e.overAt).update(&e.history))+2*time.Second, e.now)
}
