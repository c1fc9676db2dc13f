package checker

import (
	"fmt"
	"slices"
	"time"

	"bitcade/sim"
)

// These allowances leave the inputs as they are, and change when the check looks for the answer to one.

// suitLook is for a script that fails at the expectation that follows input i.
// It returns how many commands it has put in before that expectation's successor.
func (t *trial) suitLook(i int) (added int) {
	if !t.mayImprove() {
		return 0
	}
	s, failed := t.best.script, t.best.failure.Step
	isOther := func(command string) bool { return verbOf(command) != "on" }
	if failed <= i || verbOf(s[failed]) != "expect" || slices.ContainsFunc(s[i+1:failed], isOther) {
		return 0
	}
	wanted := expectation.FindStringSubmatch(s[failed])[1]
	if during := t.lookDuringPress(i, wanted); during != nil {
		t.adopt(t.play(slices.Concat(s[:i], during, s[failed+1:])), "a look while the button was down")
		return len(during) - 1
	}
	if patience := t.timeForMessage(i, wanted); patience > 0 {
		t.adopt(t.play(s.with(failed, fmt.Sprint("expect ", wanted, " within ", patience))), "time for its messages")
	}
	return 0
}

// lookDuringPress is for a program that answers only while the button is down.
// It spells the press out, at the same length, with the expectation inside it.
func (t *trial) lookDuringPress(i int, wanted string) script {
	s, words := t.best.script, wordsOf(t.best.script[i])
	if words[0] != "press" || t.best.failure.Step != i+1 {
		return nil
	}
	down := t.run(append(slices.Clone(s[:i]), fmt.Sprint("never ", wanted, " for 0s"))) // or the press has not caused it
	if !down.holds() {
		return nil
	}
	length := t.run(s[:i+1]).end.now - down.end.now - usualPress // a press ends with a pause
	hold, release := "hold "+words[1], "release "+words[1]
	look := func(within time.Duration) string { return fmt.Sprint("expect ", wanted, " within ", within) }
	if p := t.run(slices.Concat(s[:i], script{hold, look(length)})); p.holds() {
		return script{hold, look(length), Waiting(down.end.now + length - p.end.now), release, Waiting(usualPress)}
	}
	// A display lags behind its button.
	late := script{hold, Waiting(length), release, look(usualPress)}
	if p := t.run(slices.Concat(s[:i], late)); p.holds() {
		return append(late, Waiting(down.end.now+length+usualPress-p.end.now))
	}
	return nil
}

// timeForMessage is for a program that scrolls some words before it answers, as in "You rolled".
// The clock stops while they go by. It returns 0 if that does not make the answer come in time.
func (t *trial) timeForMessage(i int, wanted string) time.Duration {
	s, failed := t.best.script, t.best.failure.Step
	began := t.run(s[:failed]).end.now
	patient := append(slices.Clone(s[:failed]), fmt.Sprint("expect ", wanted, " within ", longestIntro))
	if scrolling(t.best.events, began, t.best.end.now) == 0 {
		return 0
	}
	p := t.run(patient)
	hasWords := slices.ContainsFunc(p.events, func(e sim.Event) bool { return e.Kind == sim.TextEvent && e.Board <= 1 && e.At > began })
	if !p.holds() || !hasWords || p.end.now-scrolling(p.events, began, p.end.now) > t.best.end.now {
		return 0
	}
	inputTook := t.run(s[:i+1]).end.now - t.run(s[:i]).end.now
	if t.run(patient.with(i, Waiting(inputTook))).holds() { // time has done it, and not the input
		return 0
	}
	return (p.end.now - began).Truncate(time.Second) + time.Second
}

// scrolling is for how much of a time the pupil's display was changing as fast as a scroll, with its spaces.
func scrolling(events []sim.Event, from, to time.Duration) (total time.Duration) {
	const longestSpace = 900 * time.Millisecond
	var last time.Duration
	for _, e := range events {
		if e.Kind != sim.FrameEvent || e.Board > 1 || e.At > to {
			continue
		}
		if e.At > from && e.At-last <= longestSpace {
			total += e.At - max(last, from)
		}
		last = e.At
	}
	return total
}
