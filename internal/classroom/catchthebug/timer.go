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

// leeway is by how much two rounds on the same clock may differ.
const leeway = 2 * time.Second

// timer judges the round without moves, and then whether playing changes its length.
func (e *exam) timer() finding {
	idle := e.idle
	switch {
	case !idle.over && idle.paused:
		return unknown(idle, "Play pauses and then goes on, with no score or face to show whether a round has ended.")
	case !idle.over:
		f := fail(idle, "Play had not ended after 2 minutes: set start_time once, before the loop, and give GAME_LENGTH in milliseconds.")
		if len(e.chart.moves) > 0 {
			return f.blaming(&e.chart.moves[0], "start_time")
		}
		return f
	case idle.brokeOff():
		if end := bestOf(e.endings(), func(end *ending) int { return rank(end.isOnTime()) }); end.isOnTime() && end.length() >= playable {
			return pass(end, "Play ends by itself after %s.", spoken(end.length()))
		}
		return unknown(idle, "An error stopped the program after %s, before the time could run out.", spoken(idle.length())).forNow()
	}
	// A game that ends by luck may last as long as one with a clock, but not every time.
	others := slices.DeleteFunc(e.endings(), func(end *ending) bool { return end == idle || end.brokeOff() })
	for _, end := range others {
		if !idle.isOnTime() && len(end.Inputs) == len(idle.Inputs) && (end.length()-idle.length()).Abs() > leeway+idle.length()/4 {
			return fail(end, "Play lasted %s one time and %s another: end it when running_time() - start_time passes GAME_LENGTH.", spoken(idle.length()), spoken(end.length()))
		}
	}
	switch {
	case !idle.isOnTime() && len(others) < 3 && len(e.rounds) < 4:
		return unknown(idle, "Play ended after %s, but was not seen to last as long every time.", spoken(idle.length())).forNow()
	case idle.length() < tooShort:
		return fail(idle, "Play ended after %s: GAME_LENGTH is in milliseconds, so 20 seconds is 20000.", spoken(idle.length())).on(e.source.gameLength())
	case idle.length() < playable:
		return unknown(idle, "Play ends after only %s, which may be too short to play.", spoken(idle.length())).on(e.source.gameLength())
	}
	for _, r := range e.rounds {
		if f, varies := e.variation(r.lastStage().ending); varies {
			return f
		}
	}
	return pass(idle, "Play ends by itself after %s.", spoken(idle.length()))
}

// isOnTime reports whether play lasted for as long as GAME_LENGTH says.
func (e *ending) isOnTime() bool {
	return (time.Duration(e.values["gamelength"])*ms - e.length()).Abs() < leeway/4
}

// brokeOff reports whether play was stopped by an error that had nothing to do with the time.
func (e *ending) brokeOff() bool {
	return e.crash != nil && len(e.stills)+len(e.scrolls) == 0 && !e.isOnTime()
}

// variation reports a round with catches that did not last as long as the one without.
// A program that counts turns of its loop may fairly leave out the time that its celebrations take.
func (e *exam) variation(end *ending) (finding, bool) {
	if end == nil || len(end.catches) == 0 || end.crash != nil {
		return finding{}, false
	}
	last, usual := end.catches[len(end.catches)-1], e.idle.length()
	clockStart := end.overAt - usual
	switch extra := end.length() - usual; {
	case end.isMuddled():
		return unknown(end, "The field did not come back after a catch, so see whether play ended there."), !last.stayed()
	case !end.over:
		return fail(end, "Play ends by itself if nothing is caught, but not after %s.", catchesSaid(len(end.catches))), true
	case extra < 0 && end.curtain()-end.began > e.idle.curtain()-e.idle.began-leeway: // it only seems short: flashes hid the field
	case extra < -leeway && end.overAt < last.after.now+leeway:
		return fail(end, "Play ended after %s, before the time was up.", catchesSaid(len(end.catches))), true
	case extra > leeway && last.before.now < clockStart && clockStart < last.after.now:
		return fail(end, "Play lasted %s, not %s, because playing restarts the clock: set start_time only once.", spoken(end.length()), spoken(usual)).blaming(&last, "start_time"), true
	case extra < -leeway-usual/4, extra > leeway+end.busy:
		return unknown(end, "Play lasted %s with no catches but %s with %d: check that this is meant.", spoken(usual), spoken(end.length()), len(end.catches)), true
	}
	return finding{}, false
}
