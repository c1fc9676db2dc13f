package catchthebug

import (
	"slices"
	"time"
)

// shown is the score that an ending displays.
func (e *ending) shown() (number, bool) { return e.score(len(e.catches)) }

// points is the displayed score or, without one, the number of catches.
func (e *ending) points() int {
	if n, ok := e.shown(); ok {
		return n.value
	}
	return len(e.catches)
}

// excess is by how much the displayed score is more than the number of catches.
func (e *ending) excess() int { return e.points() - len(e.catches) }

// scored returns a round's endings that display a score.
func (r *round) scored() []*ending {
	return slices.DeleteFunc(r.ended(), func(e *ending) bool {
		_, ok := e.shown()
		return !ok
	})
}

// scoresExactly reports whether a round has several catches, and only endings that count them right.
func (e *exam) scoresExactly(r *round) bool {
	endings := r.scored()
	return len(endings) > 0 && len(endings[len(endings)-1].catches) >= 2 &&
		!slices.ContainsFunc(endings, func(end *ending) bool { return end.excess() != 0 })
}

// miscount returns a round's simplest ending with a wrong score. A roaming bug
// may land on the cursor, unseen, which makes a few extra points fair, and
// once in a while it gets away at the last instant.
func (e *exam) miscount(r *round) *ending {
	const fairExtra = 3
	for _, end := range r.scored() {
		isFair := e.roams && end.excess() <= fairExtra && end.excess() >= -len(end.catches)/8
		if end.excess() != 0 && !isFair {
			return end
		}
	}
	return nil
}

// catch compares the displayed scores with the player's own count. It takes
// two rounds to fail, since one may have had a catch that could not be seen.
func (e *exam) catch() finding {
	var wrong, scored []*ending
	var best *ending // the most catches that were counted right
	for _, r := range e.rounds {
		if end := e.miscount(r); end != nil && (r != e.twice || e.respawn() == nil) {
			wrong = append(wrong, end)
		}
		for _, end := range r.scored() {
			scored = append(scored, end)
			if end.excess() == 0 && (best == nil || len(end.catches) > len(best.catches)) {
				best = end
			}
		}
	}
	neverRight := len(scored) >= 6 && best == nil // by little enough to be fair each time
	switch {
	case len(scored) == 0:
		return unknown(e.anyEnding(), "No final score was displayed, so the catches could not be checked against it.")
	case len(wrong) >= 2:
		return miscounted(wrong[0])
	case neverRight:
		return miscounted(scored[0])
	case len(wrong) == 1 && (len(e.rounds) < 4 || wrong[0].excess() != 1 || wrong[0].Seed == e.seeds.twice):
		end := wrong[0]
		return unknown(end, "Most scores were right, but one round with %s showed %d.", catchesSaid(len(end.catches)), end.points()).forNow()
	case best == nil || len(best.catches) < 2 || e.roams && len(best.catches) < 3:
		return e.tooFewCatches("check the score")
	}
	return pass(best, "After %s the score was %d.", catchesSaid(len(best.catches)), best.points())
}

func miscounted(end *ending) finding {
	catches, advice := len(end.catches), "add 1 once for each catch, and at no other time"
	switch {
	case len(end.strays) > 0 && end.excess() > 0:
		m := &end.strays[0]
		return fail(end, "The cursor on %v caught the bug on %v: a catch needs both x and y to match.", m.to(), m.before.bug)
	case catches == 0 && end.points() == 1:
		advice = "start the score at 0, with the bug away from the cursor"
	case end.excess() < 0:
		advice = "add 1 for each catch, and set the score to 0 only before the loop"
	}
	return fail(end, "After %s the score was %d: %s.", catchesSaid(catches), end.points(), advice)
}

// tooFewCatches explains why something could not be done for want of catches.
func (e *exam) tooFewCatches(what string) finding {
	if f, ok := e.unsteered(); ok {
		return f
	}
	if e.chart.racing {
		return unknown(e.opening(), racingNote)
	}
	if len(e.crashes) > 0 {
		return unknown(whole(&e.crashes[0]), "An error stopped the program before there were enough catches to %s.", what).forNow()
	}
	return unknown(e.anyEnding(), "The cursor could not catch enough bugs to %s: try it by hand.", what).forNow()
}

func (e *exam) anyEnding() evidence {
	if e.idle == nil {
		return e.opening()
	}
	return e.idle
}

func (e *exam) relocate() finding {
	var moved []*catch
	for _, r := range e.rounds {
		for i := range r.lastStage().catches {
			switch c := &r.lastStage().catches[i]; {
			case c.stayed():
				return fail(c.stepOff, "After a catch the bug was still on %v: give bug_x and bug_y new values (in a function, declare them global).", c.before.bug)
			case c.vanished():
				return fail(c.stepOff, "After a catch on %v no new bug appeared.", c.before.bug)
			case c.after.bug != c.before.bug:
				moved = append(moved, c)
			}
		}
	}
	switch end, slow := e.respawn(), e.slowCatch(); {
	case end != nil:
		return fail(end, "A new bug appeared under the cursor, so %s scored %d: pick again while its cell is the cursor's.", catchesSaid(len(end.catches)), end.points())
	case slow != nil && len(e.twice.scored()) == 0:
		return unknown(slow, "One catch took twice as long as usual, as if the new bug had appeared under the cursor: check that its cell is picked again.")
	case len(moved) < 2:
		return e.tooFewCatches("see the bug move")
	}
	return pass(moved[0], "After each of %d catches the bug appeared on another cell.", len(moved))
}

// stayed reports whether the bug was under the cursor when it stepped off.
func (c *catch) stayed() bool {
	off := c.stepOff
	return off != nil && len(off.path()) > 0 && off.to() != c.before.bug &&
		off.after.bug == c.before.bug && off.after.bugAt > off.after.lastStepAt()
}

func (c *catch) vanished() bool {
	off := c.stepOff
	return off != nil && off.outcome == settled && len(off.path()) > 0 && off.after.bugAt < off.before.now-longestCelebration/2
}

// respawn returns an ending that shows a new bug to have been put under the
// cursor. That is caught at once, often unseen, so the sign is an extra point
// just where the random numbers repeat, from a program that otherwise counts right.
func (e *exam) respawn() *ending {
	if e.twice == nil {
		return nil
	}
	for _, end := range e.twice.scored() {
		isEarly := len(end.catches) <= earlyCatches && !e.roams && e.scoresExactly(e.rounds[0])
		if end.excess() > 0 && len(end.catches) > 0 && len(end.strays) == 0 && (isEarly || e.slowCatch() != nil && e.miscount(e.rounds[0]) == nil) {
			return end
		}
	}
	return nil
}

// slowCatch returns an early catch that took about twice as long where the random numbers repeat.
func (e *exam) slowCatch() *catch {
	if e.twice == nil {
		return nil
	}
	usual, repeated := e.rounds[0].lastStage().catches, e.twice.lastStage().catches
	var longest time.Duration
	for _, c := range usual {
		longest = max(longest, c.delay())
	}
	for i := range min(len(usual), len(repeated), earlyCatches) {
		if c := &repeated[i]; c.delay() > longest*3/2+2*glimpse {
			return c
		}
	}
	return nil
}
