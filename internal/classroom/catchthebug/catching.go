package catchthebug

import "slices"

// shown is the score that an ending displays.
func (e *ending) shown() (number, bool) { return e.score(len(e.catches)) }

// points is the displayed score or, without one, the number of catches.
func (e *ending) points() int {
	if n, ok := e.shown(); ok {
		return n.value
	}
	return len(e.catches)
}

// A score is what the program made of a tally.
type score struct {
	tally
	evidence
	round  *round
	points int
	source string // as the subject of a sentence
}

func (s score) excess() int { return s.points - len(s.catches) }

// scores returns those that were displayed, round by round with the fewest catches
// first. If no ending displays one, they are the values of the variable.
func (e *exam) scores() []score {
	var displayed, held []score
	for _, r := range e.rounds {
		for _, end := range r.ended() {
			if n, ok := end.shown(); ok {
				displayed = append(displayed, score{end.tally, end, r, n.value, "the score"})
			}
		}
		for i := range r.stages {
			if s := &r.stages[i]; !s.isMuddled() && s.hasScore() {
				held = append(held, score{s.tally, whole(&s.history), r, s.values["score"], "the variable score"})
			}
		}
	}
	if displayed == nil {
		return held
	}
	return displayed
}

// mayBeLuck reports whether a score is off by no more than catches that cannot be seen: of a bug
// that starts, is put or roams under the cursor. One that roams may also get away at the last instant.
func (e *exam) mayBeLuck(s score) bool {
	least, most := 0, 1
	if e.roams {
		least, most = -len(s.catches)/8, 3
	}
	if !e.respawning.careful {
		most = 3 + len(s.catches)/2
	}
	return least <= s.excess() && s.excess() <= most && len(s.strays) == 0
}

// catch compares the scores with the player's own count. It takes two rounds
// to fail, and more if luck could be the cause.
func (e *exam) catch() finding {
	scores := e.scores()
	if len(scores) == 0 {
		return unknown(e.bestPlay(), "No final score was displayed, so the catches could not be checked against it.")
	}
	right, off := partition(scores, func(s *score) bool { return s.excess() == 0 })
	_, wrong := partition(off, func(s *score) bool { return e.mayBeLuck(*s) })
	rounds := func(of []score) int {
		return len(slices.CompactFunc(slices.Clone(of), func(a, b score) bool { return a.round == b.round }))
	}
	best := bestOf(right, func(s score) int { return len(s.catches) })
	first := bestOf(off, func(s score) int { return -len(s.catches) })
	// Luck is the cause only if as many catches can be counted right.
	isUnexplained := len(off) > 0 && (len(right) == 0 || !e.roams && e.respawning.twice == nil && len(best.catches) < min(len(first.catches), 10))
	switch {
	case rounds(wrong) >= 2:
		return e.miscounted(wrong[0])
	case isUnexplained && rounds(off) >= 4 && rounds(off) == rounds(scores) && (e.respawning.careful || len(right) == 0):
		return e.miscounted(first)
	case len(wrong) > 0 || isUnexplained:
		s := append(wrong, first)[0]
		return unknown(s, "After %s %s was %d, though not every round bore that out.", catchesSaid(len(s.catches)), s.source, s.points).forNow()
	case len(best.catches) < 2 || e.roams && len(best.catches) < 3:
		return e.tooFewCatches("check the score")
	}
	return pass(best, "After %s %s was %d.", catchesSaid(len(best.catches)), best.source, best.points)
}

func (e *exam) miscounted(s score) finding {
	catches, advice := len(s.catches), "add 1 once for each catch, and at no other time"
	switch {
	case len(s.strays) > 0 && s.excess() > 0:
		m := &s.strays[0]
		return fail(m, "The cursor on %v caught the bug on %v: a catch needs both x and y to match.", m.to(), m.before.bug).blaming(m, "score")
	case catches == 0 && s.points == 1:
		advice = "start the score at 0, with the bug away from the cursor"
	case s.excess() < 0:
		advice = "add 1 for each catch, and set the score to 0 only before the loop"
	}
	f := fail(s, "After %s %s was %d: %s.", catchesSaid(catches), s.source, s.points, advice)
	if catches > 0 && s.catches[catches-1].after.values["score"] == s.points {
		return f.blaming(&s.catches[0], "score")
	}
	return f
}

// tooFewCatches explains why something could not be done for want of catches.
func (e *exam) tooFewCatches(what string) finding {
	if f, ok := e.unsteered(); ok {
		return f
	}
	if e.chart.racing {
		return unknown(e.anyMove(buttons[0]), racingNote)
	}
	if len(e.crashes) > 0 {
		return unknown(whole(&e.crashes[0]), "An error stopped the program before there were enough catches to %s.", what).forNow()
	}
	return unknown(e.bestPlay(), "The cursor could not catch enough bugs to %s: try it by hand.", what).forNow()
}
