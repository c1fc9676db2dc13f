package catchthebug

import (
	"bitcade/internal/classroom/assignment"
	"bitcade/sim"
)

// A rematch is a second, worse round after a good one.
type rematch struct {
	played   bool // to the point where its verdict is known
	first    *ending
	opening  *ending  // the start of the second round, with no moves
	second   *ending  // nil if no second round starts
	prompt   *prompt  // nil if it starts by itself
	reminder *history // in which the first score is displayed again
}

// playRematch makes one catch in the second round, so that a score that was
// merely carried over is not taken for the best one.
func (e *exam) playRematch() {
	first := e.memorable()
	if first == nil {
		return
	}
	e.rewind(first.moment)
	e.rematch.first = first
	if f, _ := e.findField(first.overAt+study/2, !e.field.distinct); f != nil {
		e.rematch.prompt, e.rematch.opening = f.prompt, e.watchBug(f)
		r := e.enter(f)
		if r.deadline = e.deadlineFor(r); len(first.catches) > 1 {
			e.hunt(r, 1)
		}
		e.rematch.second = e.ending(r, len(r.stages)-1)
		e.rematch.reminder = e.seek(first.points(), e.rematch.second)
	}
	e.rematch.played = true
}

// memorable picks an ending whose score is displayed for no other reason, and at best is one digit.
func (e *exam) memorable() *ending {
	return bestOf(e.endings(), func(end *ending) int {
		n := end.points()
		return rank(end.crash == nil, n > 2, e.intro.count(n)+e.idle.count(n) == 0, n < 10, n >= passMark)
	})
}

// seek looks for a number in an ending, and in all that the controls bring up before the next round.
func (p *player) seek(value int, end *ending) *history {
	if !end.over {
		return nil
	}
	p.rewind(end.moment)
	var found *history
	look := func() bool {
		if s := p.read(end.overAt, p.now); found == nil && s.count(value) > 0 {
			seen := p.history
			found = &seen
		}
		return found != nil
	}
	if !look() && !end.resumed {
		p.coax(end.overAt, func() func() bool { return look })
	}
	return found
}

// lookAtOtherRound is for a game that offers a choice, before its first round or
// after one: where A started a round with a still bug, B may start a harder one.
func (e *exam) lookAtOtherRound() {
	for _, choice := range []*prompt{e.field.prompt, e.rematch.prompt} {
		if choice == nil || choice.answeredBy != sim.A || e.movingBug().verdict != assignment.Fail {
			continue
		}
		e.rewind(choice.moment)
		finder := fieldFinder{from: choice.since, lenient: !e.field.distinct}
		if e.urge(choice.since, sim.B, func() bool { e.peek(); return finder.search(&e.history) }) {
			e.otherRound = e.watchBug(finder.found)
		}
	}
}

// watchBug stands still in a round for just long enough to time the bug's jumps, if it makes any.
func (p *player) watchBug(f *field) *ending {
	const enough = 5
	defer p.rewind(p.mark())
	p.enter(f)
	for seen := len(p.jumpsAlone()); seen < enough; seen = len(p.jumpsAlone()) {
		if !p.poll(100*ms, slowestRoam, func() bool { return len(p.jumpsAlone()) > seen }) {
			break
		}
	}
	return &ending{moment: p.mark(), began: f.at, roaming: p.jumpsAlone()}
}
