package checker

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"bitcade/sim"
)

// A script is written for one style of program. Before it fails another, it is changed as a
// person at the board would change their play. Each change has to be called for by what the
// program does, so that a wrong program gains nothing by time alone.

const (
	longestIntro = 12 * time.Second
	longestPause = 5 * time.Second // for which a program may hold a picture, deaf to the buttons
	usualPress   = 100 * time.Millisecond
	promptly     = 700 * time.Millisecond // a press, and the first step of a scroll
	swing        = 500 * time.Millisecond // from one shake to the next, when they go on
	breath       = 200 * time.Millisecond // from the end of a show to the next input
)

// A trial is one check, under one seed.
type trial struct {
	*tape
	code code
	best *play

	shakeLag  time.Duration  // how long the program took over the first shake that it felt
	fruitless map[string]int // how often nothing would make it take a command

	startsLate time.Duration // if the script holds only after that long with nothing to see
}

// try returns the play that holds, or else the fairest one that does not.
func (t *trial) try(s script) *play {
	const allowed = 3 * time.Minute
	t.best = t.play(s)
	t.effort.left = allowed + 4*t.best.end.now
	for _, allow := range []func(){t.waitOutIntro, t.suitInputs, t.shortenPresses} {
		if t.mayImprove() {
			allow()
		}
	}
	return t.best
}

func (t *trial) mayImprove() bool {
	return t.best.crash == nil && t.best.failure != nil && t.best.failure.Wanted != "" && !t.effort.isOver()
}

func (t *trial) adopt(p *play, allowance string) {
	if p.allowances = slices.Clone(t.best.allowances); !slices.Contains(p.allowances, allowance) {
		p.allowances = append(p.allowances, allowance)
	}
	t.best = p
}

func isInput(command string) bool {
	return !isCondition(command) && !slices.Contains(passive, verbOf(command))
}

var passive = []string{"wait", "saved", "on", "move", "step", "inspect"}

func isCondition(command string) bool {
	return slices.Contains([]string{"expect", "never", "saw"}, verbOf(command))
}

var expectation = regexp.MustCompile(`(?is)^(?:expect|saw)\s+(.*?)(?:\s+within\s+[^\s"]+)?$`)

// waitOutIntro is for a script that fails at the first thing that it expects, before it has given any input.
func (t *trial) waitOutIntro() {
	s, failed := t.best.script, t.best.failure.Step
	wanted := expectation.FindStringSubmatch(s[failed])
	hasBegun := slices.ContainsFunc(s[:failed], func(c string) bool { return isInput(c) || verbOf(c) == "expect" })
	if hasBegun || wanted == nil || wordsOf(wanted[1])[0] == "no" {
		return
	}
	start, patience := t.start(), longestIntro
	if show, ends := showAfter(&start, 5*time.Second); ends {
		patience = lastOf(show, 0) + 5*time.Second
	}
	before := t.run(s[:failed])
	patient := t.run(append(slices.Clone(s[:failed]), fmt.Sprint("expect ", wanted[1], " within ", patience.Round(time.Second))))
	if !patient.holds() {
		return
	}
	// What is expected may itself take a while to show, as a scroll does, so only the excess is waited.
	at := patient.end.now
	earlier := slices.DeleteFunc(patient.events, func(e sim.Event) bool { return e.At > t.best.end.now || e.Board > 1 })
	switch intro := slices.DeleteFunc(slices.Clone(earlier), func(e sim.Event) bool { return !isShow(e) }); {
	case len(earlier) == 0:
		t.startsLate = at
	case len(intro) > 0 && !comesAgain(intro, &patient.end):
		t.adopt(t.play(s.with(failed, Waiting(max(at-before.end.now-time.Millisecond, 0)), "expect "+wanted[1])), "time for its intro")
	}
}

// comesAgain reports whether the start of an intro is part of the program's loop, and so no intro.
func comesAgain(intro []sim.Event, from *head) bool {
	opening := intro[:min(len(intro), 6)]
	alone := follow(from, nil)
	alone.advance(2*from.now + 3*time.Second)
	later := slices.DeleteFunc(alone.events, func(e sim.Event) bool { return !isShow(e) })
	for ; len(later) >= len(opening); later = later[1:] {
		if slices.EqualFunc(opening, later[:len(opening)], func(a, b sim.Event) bool { return a.Frame == b.Frame && a.Value == b.Value }) {
			return true
		}
	}
	return false
}

func lastOf(show []sim.Event, otherwise time.Duration) time.Duration {
	if len(show) == 0 {
		return otherwise
	}
	return show[len(show)-1].At
}

// A remedy is another way to give an input.
type remedy struct {
	wait      time.Duration
	commands  script
	length    time.Duration // that the commands take
	allowance string
}

// suitInputs goes through the inputs before the failure, and mends those that the program misses.
func (t *trial) suitInputs() {
	for i, isFirst := 0, true; t.mayImprove() && i < t.best.failure.Step; i++ {
		s := t.best.script
		if !isInput(s[i]) {
			continue
		}
		if r := t.inputAt(s, i, isFirst).remedy(); r != nil {
			mended := t.play(s.with(i, r.script()...))
			added := len(mended.script) - len(s)
			// If the failure also goes with the input left out, time has done it, and not the input.
			gets := func(p *play, added int) bool { return p.failure == nil || p.failure.Step > t.best.failure.Step+added }
			isIntro, isSum := isFirst && r.wait > 0, !isFirst && verbOf(s[t.best.failure.Step]) == "saw" // of what earlier inputs did too
			if isIntro || isSum || mended.crash != nil || !gets(mended, added) || !gets(t.run(s.with(i, Waiting(r.wait+r.length))), 0) {
				t.adopt(mended, r.allowance)
				i += added
			}
		}
		i += t.suitLook(i)
		isFirst = false
	}
}

func (r *remedy) script() script {
	if r.wait == 0 {
		return r.commands
	}
	return append(script{Waiting(r.wait)}, r.commands...)
}

// An input is a command of a script, with the place at which it is given.
type input struct {
	*trial
	command string
	from    *head
	on      script // chooses the board that it is for
	isFirst bool
}

func (t *trial) inputAt(s script, i int, isFirst bool) input {
	in := input{trial: t, command: s[i], from: t.run(s[:i]).end.fork(), isFirst: isFirst}
	for _, command := range s[:i] {
		if verbOf(command) == "on" {
			in.on = script{command}
		}
	}
	return in
}

func (in input) response(within time.Duration, commands ...string) time.Duration {
	lag := response(in.from, slices.Concat(in.on, commands), within)
	if verbOf(in.command) == "shake" && lag != never && in.shakeLag == 0 {
		in.shakeLag = lag
	}
	return lag
}

func (in input) after(wait time.Duration) input {
	in.from = in.from.fork()
	in.from.RunUntil(in.from.now + wait.Round(time.Millisecond))
	return in
}

// isPlainPress is false of a press whose length the teacher has given.
func isPlainPress(command string) bool {
	return verbOf(command) == "press" && len(wordsOf(command)) == 2
}

// delayed gives the input as it is, but later.
func (in input) delayed(wait time.Duration) *remedy {
	r := &remedy{wait: wait, commands: script{in.command}, allowance: "time to get ready for each input"}
	if in.isFirst {
		r.allowance = "time for its intro"
	}
	if verbOf(in.command) == "press" {
		r.length = 2 * usualPress
	}
	return r
}

// remedy returns nil for an input that the program takes as it is, and for one that it takes in no way.
func (in input) remedy() *remedy {
	verb := verbOf(in.command)
	isExact := verb == "release" || verb == "press" && !isPlainPress(in.command)
	prompt, quiet := promptly, 1500*time.Millisecond
	if verb == "shake" || verb == "gesture" {
		prompt += 600 * time.Millisecond
	}
	if in.isFirst {
		quiet = 4 * time.Second
	}
	const mostInVain = 2
	if isExact && !in.isFirst || in.response(prompt, in.command) != never {
		return nil
	}
	if in.fruitless[in.key()] == mostInVain {
		return in.unseenShake()
	}
	show, ends := showAfter(in.from, quiet)
	var busyFor time.Duration
	patience := longestIntro
	if ends {
		busyFor = lastOf(show, in.from.now) - in.from.now
		patience = busyFor + longestPause
	}
	if lag := in.response(patience, in.command); lag != never { // it was kept for later, unless the program is just slow
		if in.after(lag+breath).response(max(prompt, lag/2), in.command) != never {
			return in.delayed(lag + breath)
		}
		return nil
	}
	if busyFor > 0 && in.after(busyFor+breath).response(prompt, in.command) != never {
		return in.delayed(busyFor + breath)
	}
	if busyFor > 0 {
		if r := in.after(busyFor + breath).sustained(patience - busyFor); r != nil {
			r.wait = busyFor + breath
			return r
		}
	} else if r := in.sustained(patience); r != nil {
		return r
	}
	if in.after(patience).response(prompt, in.command) != never {
		return in.delayed(patience)
	}
	if isIntro := in.isFirst && ends && len(show) >= 3; isIntro { // after which the input may rightly change nothing
		return in.delayed(busyFor + breath)
	}
	in.fruitless[in.key()]++
	return in.unseenShake()
}

func (in input) isPartners() bool { return in.on != nil && wordsOf(in.on[0])[1] == "2" }

func (in input) key() string { return slices.Concat(in.on, script{in.command}).text() }

// A shake is felt after 4 or 5 readings, and then none is for 30. MicroPython on a V1 takes one only when asked.
const lagsPerShake = 9

// unseenShake is long enough for a slow program, which may rightly show nothing new, as when a die gives the same number.
func (in input) unseenShake() *remedy {
	const quick = 300 * time.Millisecond
	if verbOf(in.command) != "shake" || in.shakeLag < quick {
		return nil
	}
	return shaking(lagsPerShake * in.shakeLag)
}

func shaking(d time.Duration) *remedy {
	commands := append(slices.Repeat(script{"shake", Waiting(swing)}, int(d/swing)), "shake")
	return &remedy{commands: commands, length: d.Truncate(swing), allowance: "a longer shake"}
}

// sustained keeps a press or a shake going until the program responds, and no longer, so that it counts once.
func (in input) sustained(patience time.Duration) *remedy {
	switch {
	case in.isPartners():
	case isPlainPress(in.command) && in.code.mayMention(polling):
		held := func(d time.Duration) string { return fmt.Sprint(in.command, " ", d.Round(time.Millisecond)) }
		if lag := in.response(patience+promptly, held(patience)); lag != never {
			length := min(max(lag, usualPress), patience)
			return &remedy{commands: script{held(length)}, length: length + usualPress, allowance: "longer presses"}
		}
	case verbOf(in.command) == "shake" && in.code.mayMention(gestures):
		if patience = max(patience, 8*time.Second); in.shakeLag > 0 {
			patience = lagsPerShake*in.shakeLag + time.Second
		}
		if lag := in.response(patience+time.Second, shaking(patience).commands...); lag != never {
			return shaking(lag)
		}
	}
	return nil
}

// shortenPresses is for a program that counts a press several times. No press is made so short that it is missed.
func (t *trial) shortenPresses() {
	s, failed, changed := t.best.script, t.best.failure.Step, false
	if !t.code.mayMention(polling) {
		return
	}
	for i := 0; i < len(s) && !t.effort.isOver(); i++ {
		if !isPlainPress(s[i]) {
			continue
		}
		if i > failed && (!changed || !t.run(s[:i]).holds()) {
			break
		}
		in := t.inputAt(s, i, false)
		for length := 30 * time.Millisecond; length < usualPress && !in.isPartners(); length += 10 * time.Millisecond {
			if short := fmt.Sprint(in.command, " ", length); in.response(3*usualPress, short) != never {
				s, changed = s.with(i, short), true
				break
			}
		}
	}
	if !changed {
		return
	}
	if p := t.play(s); p.holds() {
		t.adopt(p, "shorter presses")
	}
}
