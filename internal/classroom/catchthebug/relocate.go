package catchthebug

import (
	"regexp"
	"slices"
)

// enoughCatches is how many it takes to trust code that does not look where it puts the bug.
// One new bug in 25 would be under the cursor, which this many show 99 times in 100.
const enoughCatches = 113

// A respawning is what the lines that a catch runs have shown.
type respawning struct {
	examined []int // the points for which a catch has been retraced
	careful  bool  // a line that only a catch runs compares two cells
	draws    place // the line that gives bug_x its new value
	twice    *move // the bug was left under the cursor, and caught again
}

var (
	comparesCells = regexp.MustCompile(`[=!]= *[(\[]|[=!]= *[a-z_].*\b(and|or)\b.*[=!]= *[a-z_]`)
	setsBugX      = regexp.MustCompile(`(?i)^[^=]*bug_?x\b[^=!<>]*=[^=]`)
)

// examine retraces a catch, unless one that scored as much has been, and compares its lines with a plain move's.
// A bug under the cursor cannot be seen: the sign is that play goes on with it there, and scores again.
func (e *exam) examine(c *move) {
	r, points := &e.respawning, c.gain()
	plainMoves := e.chart.filter(func(m *move) bool {
		return m.button == c.button && m.outcome == settled && !m.flashed() && m.after.bug == m.before.bug && m.landings() == 0
	})
	if r.twice != nil || slices.Contains(r.examined, points) || len(plainMoves) == 0 || c.landings() > 1 {
		return
	}
	r.examined = append(r.examined, points)
	ordinary := map[string]bool{}
	for _, t := range plainMoves[0].retrace() {
		ordinary[t.path] = true
	}
	turns, scored, isUnder := c.retrace(), 0, true
	for i := 1; i < len(turns); i++ {
		t, at := turns[i-1], turns[i-1].values.places()
		switch text := e.source.at(t.place); {
		case ordinary[t.path]:
			isUnder = scored == 0 || at.bug == at.cursor
		case comparesCells.MatchString(text):
			r.careful = true
		case setsBugX.MatchString(text):
			r.draws = t.place
		case isUnder && len(t.values) > 0 && turns[i].values["score"] > t.values["score"]:
			scored, isUnder = scored+1, false
		}
	}
	if scored > 2 || scored == 2 && (!e.roams || !r.careful) { // a bug that roams may fairly walk in
		r.twice = c
	}
}

func (e *exam) relocate() finding {
	var moved []*move
	r := &e.respawning
	for _, round := range e.rounds {
		for i := range round.lastStage().catches {
			switch c := &round.lastStage().catches[i]; {
			case c.stayed() && len(moved) == 0:
				return fail(c, "After a catch on %v the bug appeared on no other cell: give bug_x and bug_y new values (in a function, declare them global).", c.before.bug).on(r.draws)
			case c.stayed() || c == r.twice:
				return fail(c, "After a catch on %v the bug was under the cursor again: pick its cell anew while that is the cursor's.", c.before.bug).on(r.draws)
			case c.after.bug != c.before.bug:
				moved = append(moved, c)
			}
		}
	}
	if len(moved) < 2 {
		return e.tooFewCatches("see the bug move")
	}
	scores := e.scores()
	scoresUnevenly := len(r.examined) > 1 ||
		!moved[0].after.hasScore() && (len(scores) == 0 || slices.ContainsFunc(scores, func(s score) bool { return s.excess() > 0 }))
	if !r.careful && (scoresUnevenly || len(moved) < enoughCatches) {
		f := unknown(e.bestPlay(), "The bug moved after each of %d catches, but may first have been under the cursor: check that its cell is picked again.", len(moved))
		f.open = !scoresUnevenly
		return f.on(r.draws)
	}
	return pass(moved[0], "After each of %d catches the bug appeared on another cell.", len(moved))
}

func (m *move) gain() int { return m.after.values["score"] - m.before.values["score"] }

// stayed reports whether a catch was followed by no bug for a long while, though the field was there or the score went on rising.
func (m *move) stayed() bool {
	return m.after.now-m.after.bugAt > longAbsence && (m.outcome == settled || m.gain() > 2)
}
