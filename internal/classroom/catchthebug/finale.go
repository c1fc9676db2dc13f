package catchthebug

import (
	"slices"
	"strings"

	"bitcade/internal/classroom/assignment"
)

// finales returns the endings that come of the time running out, not of an error in
// play. One that is muddled with celebrations is never held against the program.
func (e *exam) finales() []*ending {
	return slices.DeleteFunc(e.endings(), func(end *ending) bool {
		if end.isMuddled() {
			return e.faceOf(end).verdict != assignment.Pass
		}
		return end.brokeOff()
	})
}

func (e *exam) scoreShown() finding {
	finales := e.finales()
	if len(finales) == 0 {
		return unknown(e.idle, "Play never reached its ending, so no score could be seen.")
	}
	hasScore := func(end *ending) bool { _, ok := end.shown(); return ok }
	for _, end := range finales {
		if f := end.scoreShown(); f.verdict != assignment.Pass && (end.crash == nil || !slices.ContainsFunc(finales, hasScore)) {
			return f
		}
	}
	if second := e.rematch.second; second != nil && second.over {
		if n, _ := second.shown(); n.value > len(second.catches) && bestLabel.MatchString(n.label) && e.catch().verdict == assignment.Pass {
			return fail(second, "After a worse second round only the best score scrolled: scroll the round's own score too.")
		}
	}
	return bestOf(finales, func(end *ending) int {
		return rank(end.scoreShown().verdict == assignment.Pass) * (1 + len(end.catches))
	}).scoreShown()
}

func (e *ending) scoreShown() finding {
	switch n, ok := e.shown(); {
	case ok && n.scrolled:
		return pass(e, "The score, %d, scrolls when play ends.", n.value)
	case e.illegible:
		return unknown(e, "Something at the end goes by before it can be read: let the scroll finish, at its usual speed.")
	case ok:
		return fail(e, "The score stands still at the end: use display.scroll(), not display.show().").drawing(e, e.shots[e.shotAt(n.at)].at)
	case e.crash != nil:
		return fail(e, "Before the score could scroll, the program stopped with %s.", described(e.crash))
	case len(e.scrolls) > 0:
		return fail(e, "After %s the ending scrolled %q but no score: scroll str(score) too.", catchesSaid(len(e.catches)), e.scrolls[0].Text)
	}
	return fail(e, "After %s the ending scrolled nothing: use display.scroll() to show the score.", catchesSaid(len(e.catches)))
}

// face judges every ending, and passes once it has seen those on either side of the pass mark.
func (e *exam) face() finding {
	finales := e.finales()
	if len(finales) == 0 {
		return unknown(e.idle, "Play never reached its ending, so no face could be seen.")
	}
	var doubt finding
	var below, above *ending
	for _, end := range finales {
		switch f := e.faceOf(end); {
		case f.verdict == assignment.Fail:
			return f
		case f.verdict == assignment.Unknown:
			doubt = f
		case end.points() < passMark && (below == nil || end.points() > below.points()):
			below = end
		case end.points() >= passMark && (above == nil || end.points() < above.points()):
			above = end
		}
	}
	miscounts := e.catch().verdict == assignment.Fail // then some scores cannot be had at all
	switch {
	case doubt.verdict != "":
		return doubt
	case below != nil && above != nil && (miscounts || above.points()-below.points() == 1):
		return pass(above, "A score of %d gets the sad face, and %d the happy one.", below.points(), above.points())
	case miscounts && above == nil && slices.ContainsFunc(finales, func(end *ending) bool { return len(end.catches) >= passMark }):
		return pass(below, "The sad face suits the score, which never reached %d.", passMark)
	case miscounts && below == nil:
		return pass(above, "The happy face suits the score, which was never under %d.", passMark)
	}
	return e.tooFewCatches("try the faces for scores of 4 and 5")
}

func (e *exam) faceOf(end *ending) finding {
	wanted, score := sad, end.points()
	if score >= passMark {
		wanted = happy
	}
	right, wrong := e.facesIn(end, wanted)
	_, isDisplayed := end.shown()
	mayBeFace := func(s span) bool { return !isSymbol(s.frame) && lit(s.frame).count() < side*side && s.at > end.overAt }
	switch {
	case right && !wrong:
		return pass(end, "")
	case right && end.finishedAt != 0 && end.faces[len(end.faces)-1].mood != wanted:
		return fail(end, "A score of %d got both faces, one after the other: put one under if and the other under else.", score).drawing(end, end.faces[len(end.faces)-1].at)
	case right:
		return unknown(end, "A score of %d got both a happy face and a sad one.", score)
	case wrong && !isDisplayed && end.values["score"] != score:
		return unknown(end, "With no score on the display, the face after %s could not be checked.", catchesSaid(len(end.catches)))
	case wrong:
		return fail(end, "A score of %d got the %s face: it should be happy for 5 or more (score >= 5), and sad otherwise.", score, end.faces[0].mood).drawing(end, end.faces[0].at)
	case end.crash != nil:
		return fail(end, "Before the face for a score of %d, the program stopped with %s.", score, described(end.crash))
	case end.resumed && len(end.catches) > 0 && len(e.idle.faces) > 0:
		return unknown(end, "A press left over from play starts the next round before the face can be seen: call was_pressed() once before you wait.")
	case slices.ContainsFunc(end.stills, mayBeFace):
		return unknown(end, "The picture for a score of %d is not a face that the grader knows: see whether it looks %s.", score, wanted)
	}
	return fail(end, "A score of %d got no %s face: show Image.%s after the score, and let it stay on the display.", score, wanted, strings.ToUpper(string(wanted)))
}

// facesIn reports which faces an ending has. Beside another face, the one on the title screen does not count.
func (e *exam) facesIn(end *ending, wanted mood) (right, wrong bool) {
	isTitle := func(f face) bool {
		return slices.ContainsFunc(e.intro.faces, func(title face) bool { return title.frame == f.frame })
	}
	for _, f := range end.faces {
		right = right || f.mood == wanted
		wrong = wrong || f.mood != wanted && (!isTitle(f) || !right)
	}
	return right, wrong
}
