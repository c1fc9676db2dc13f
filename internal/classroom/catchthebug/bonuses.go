package catchthebug

import (
	"slices"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/play/record"
)

func (e *exam) shakeBonus() finding {
	if f, ok := e.unsteered(); ok {
		return f
	}
	// From the top row, a program may fairly refuse to go up.
	telling, _ := partition(e.chart.shakes, func(m *move) bool { return m.outcome != late && m.from().y > 0 })
	if len(telling) == 0 {
		return unknown(e.opening(), "A shake could not be tried below the top row before play stopped.")
	}
	switch m := &telling[0]; {
	case m.outcome == settled && m.stride() == upward:
		return pass(m, "A shake moves the cursor one row up.")
	case len(m.path()) > 1:
		return unknown(m, "A shake moves the cursor several times, too fast to follow: use was_gesture('shake').")
	default:
		return fail(m, "%s %s.", pressing[shakeControl], m.instead(upward))
	}
}

// The gaps between a bug's jumps that count as about a second.
const fastestRoam, slowestRoam = 450 * ms, 2400 * ms

// movingBug times the bug's jumps while the player stands still.
func (e *exam) movingBug() finding {
	if e.isBlind() || e.idle.bug == nowhere {
		return unknown(e.opening(), "No bug could be told from the cursor: make the bug bright and the cursor dim.")
	}
	whichRound := map[*ending]string{e.rematch.opening: ", in the second round", e.otherRound: ", in a round that is started with B"}
	for _, end := range slices.Concat([]*ending{e.idle}, e.endings(), []*ending{e.rematch.opening, e.otherRound}) {
		if end != nil && end.movingBug("").verdict == assignment.Pass {
			return end.movingBug(whichRound[end])
		}
	}
	return e.idle.movingBug("")
}

func (e *ending) movingBug(whichRound string) finding {
	from, to := e.began+study/2, e.now
	if e.over {
		to = e.overAt
	}
	jumps := e.roaming
	if len(jumps) < 3 {
		if to-from < tooShort {
			return unknown(e, "Play stopped too soon to see whether the bug moves by itself.")
		}
		return fail(clip{&e.history, []cue{e.frameCue(from), e.frameCue(to - 2*ms)}}, "The bug does not keep moving by itself.")
	}
	var gaps []time.Duration
	var cues []cue
	for i := 1; i < len(jumps); i++ {
		gaps = append(gaps, jumps[i].at-jumps[i-1].at)
	}
	for _, jump := range jumps[:min(len(jumps), 4)] {
		cues = append(cues, e.frameCue(record.Next(jump.at)))
	}
	slices.Sort(gaps)
	// A jump to the same cell is not seen, so the shorter gaps are the truer.
	switch gap, shown := gaps[len(gaps)/3], (clip{&e.history, cues}); {
	case gap < 300*ms || gap > 4*time.Second:
		return fail(shown, "The bug moves every %s, not about once a second.", spoken(gap))
	case gap < fastestRoam || gap > slowestRoam:
		return unknown(shown, "The bug moves every %s, which may not count as about once a second.", spoken(gap))
	default:
		return pass(shown, "The bug moves by itself every %s%s.", spoken(gap), whichRound)
	}
}

func (e *exam) highScore() finding {
	m := e.rematch
	switch {
	case m.first == nil && e.interrupted == nil:
		return unknown(e.idle, "The first round never ended, so a second could not be played.")
	case !m.played:
		return e.cutShort()
	case m.first.crash != nil && slices.Contains(e.finales(), m.first):
		return fail(m.first, "An error stops the program after one round, so there is no best score to keep.")
	case m.first.crash != nil:
		return unknown(m.first, "An error stopped the first round, so a second could not be played.")
	case m.second == nil:
		return fail(m.first, "No second round starts, whichever button is pressed, so there is no best score to keep.")
	case !m.second.over || m.first.points() <= m.second.points() && len(m.first.catches) <= len(m.second.catches):
		return unknown(m.second, "A good round and then a worse one could not be played: try it by hand.")
	case m.reminder == nil:
		return fail(m.second, "After a round that scored %d and a worse one, %d was not displayed again.", m.first.points(), m.first.points())
	case m.first.points() == m.second.points() || e.intro.count(m.first.points())+e.idle.count(m.first.points()) > 0:
		return unknown(m.second, "The number %d is displayed after a second round, but perhaps not as the best score.", m.first.points())
	}
	shown := m.reminder.read(m.first.overAt, m.reminder.now)
	return pass(clip{m.reminder, shown.cues(m.reminder)}, "After a worse second round, the best score, %d, is displayed.", m.first.points())
}
