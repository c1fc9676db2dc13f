package catchthebug

import (
	"slices"
	"time"
)

// A round shorter than tooShort is no game; one between that and playable is the teacher's to judge.
const (
	tooShort = 4500 * ms
	playable = 9 * time.Second
)

// timer judges the round without moves, and then whether playing changes its length.
func (e *exam) timer() finding {
	idle := e.idle
	switch {
	case idle == nil:
		return e.cutShort()
	case !idle.over && idle.paused:
		return unknown(idle, "Play pauses and then goes on, with no score or face to show whether a round has ended.")
	case !idle.over:
		return fail(idle, "Play had not ended after 2 minutes: set start_time once, before the loop, and give GAME_LENGTH in milliseconds.")
	case idle.crash != nil && (idle.length() < playable || e.crashVaries()):
		return e.timerAfterCrash()
	case idle.length() < tooShort:
		return fail(idle, "Play ended after %s: GAME_LENGTH is in milliseconds, so 20 seconds is 20000.", spoken(idle.length()))
	case idle.length() < playable:
		return unknown(idle, "Play ends after only %s, which may be too short to play.", spoken(idle.length()))
	}
	for _, r := range e.rounds {
		if f, varies := e.variation(r.endings[len(r.stages)-1]); varies {
			return f
		}
	}
	return pass(idle, "Play ends by itself after %s.", spoken(idle.length()))
}

// crashVaries reports whether the error that ended the idle round had nothing to do with the time.
func (e *exam) crashVaries() bool {
	return len(e.idle.stills)+len(e.idle.scrolls) == 0 && !slices.ContainsFunc(e.endings(), func(end *ending) bool {
		return end.Seed != e.idle.Seed && (end.length()-e.idle.length()).Abs() < 2*time.Second+end.busy
	})
}

func (e *exam) timerAfterCrash() finding {
	for _, end := range e.endings() {
		if end.crash == nil && end.length() >= playable {
			return pass(end, "Play ends by itself after %s.", spoken(end.length()))
		}
	}
	return unknown(e.idle, "An error stopped the program after %s, before the time could run out.", spoken(e.idle.length()))
}

// variation reports a round with catches that did not last as long as the one without.
// A program that counts turns of its loop may fairly leave out the time that its celebrations take.
func (e *exam) variation(end *ending) (finding, bool) {
	if end == nil || len(end.catches) == 0 || end.crash != nil || end.isMuddled() {
		return finding{}, false
	}
	const leeway = 2 * time.Second
	last, usual := end.catches[len(end.catches)-1], e.idle.length()
	clockStart := end.overAt - usual
	switch extra := end.length() - usual; {
	case !end.over:
		return fail(end, "Play ends by itself if nothing is caught, but not after %s.", catchesSaid(len(end.catches))), true
	case extra < 0 && end.curtain()-end.began > e.idle.curtain()-e.idle.began-leeway: // it only seems short: flashes hid the field
	case extra < -leeway && end.overAt < last.after.now+leeway:
		return fail(end, "Play ended after %s, before the time was up.", catchesSaid(len(end.catches))), true
	case extra > leeway && last.before.now < clockStart && clockStart < last.after.now:
		return fail(end, "Play lasted %s, not %s, because playing restarts the clock: set start_time only once.", spoken(end.length()), spoken(usual)), true
	case extra < -leeway-usual/4, extra > leeway+end.busy:
		return unknown(end, "Play lasted %s with no catches but %s with %d: check that this is meant.", spoken(usual), spoken(end.length()), len(end.catches)), true
	}
	return finding{}, false
}
