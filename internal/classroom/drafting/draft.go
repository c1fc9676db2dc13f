// Package drafting helps a teacher to write checks, from a model solution: it drafts some by
// playing the model, makes one of the teacher's own play, and tries them on faulty copies of it.
package drafting

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"bitcade/internal/classroom/checker"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/program"
	"bitcade/internal/support/plaintext"
)

// A Draft is checks that a model passes.
type Draft struct {
	Checks []checklist.Check
	Notes  []string // for the teacher: what was left out
}

// Text writes the draft, to go at the end of an assignment's file.
func (d Draft) Text() (text string) {
	for _, note := range d.Notes {
		text += "\n# " + note + "\n"
	}
	for _, c := range d.Checks {
		text += c.Text()
	}
	return text
}

const (
	settle    = time.Second
	watch     = 5 * time.Second // after an input
	mostFacts = 3               // that are expected of one input
)

// From plays a model with each input that it may take, and expects what it did. The list, which may be empty, gives
// any partner, and the ids that are taken.
func From(ctx context.Context, list *checklist.Checklist, p *program.Program, o program.Options) (Draft, error) {
	rehearsal, err := checker.Rehearse(ctx, list, p, o)
	if err != nil {
		return Draft{}, err
	}
	defer rehearsal.Close()
	d := &drafter{Rehearsal: rehearsal, list: list, seeds: checker.Seeds[:1]}
	if d.HasLuck() {
		d.seeds = checker.Seeds
	}
	start := d.draftStart()
	var answered, unanswered []stimulus
	for _, s := range stimuliFor(p, rehearsal) {
		if d.draftInput(start, nil, s) {
			answered = append(answered, s)
		} else {
			unanswered = append(unanswered, s)
		}
	}
	for _, s := range unanswered { // it may undo, or show, what another has done
		for _, first := range answered {
			if d.draftInput(start, &first, s) {
				break
			}
		}
	}
	if len(answered) == 0 && len(unanswered) > 1 { // as when A counts unseen, and B shows the count
		d.draftInput(start, &unanswered[0], unanswered[1])
	}
	switch {
	case ctx.Err() != nil:
		return Draft{}, ctx.Err()
	case len(d.Checks) == 0:
		d.add("runs", "It runs with no error", slices.Concat(start, []string{"wait 5s"}))
		d.Notes = append(d.Notes, "The model did nothing that could be expected of every right program, so there is only a check that it runs.")
	}
	if len(d.Checks) == 0 {
		return Draft{}, errors.New("the model stops with an error when it is left alone; play it to see where")
	}
	return d.Draft, nil
}

type drafter struct {
	*checker.Rehearsal
	Draft
	list  *checklist.Checklist
	seeds []int64
}

func (d *drafter) holds(script []string) bool {
	return !slices.ContainsFunc(d.seeds, func(seed int64) bool {
		_, holds := d.Play(seed, script)
		return !holds
	})
}

func (d *drafter) add(id, says string, script []string) bool {
	if !d.holds(script) {
		return false
	}
	check := checklist.Check{Commands: script}
	check.Name, check.Description = d.list.UnusedID(id), says
	d.Checks = append(d.Checks, check)
	return true
}

func (d *drafter) leaveOut(what string) {
	if note := fmt.Sprintf("Some of what the model does %s depends on luck, and is left out.", what); !slices.Contains(d.Notes, note) {
		d.Notes = append(d.Notes, note)
	}
}

// after returns what follows a script and then some more commands, with times from the end of the script.
func (d *drafter) after(seed int64, script []string, more ...string) []fact {
	before, _ := d.Play(seed, script)
	played, _ := d.Play(seed, slices.Concat(script, more))
	facts := factsOf(played, before.Length)
	for i := range facts {
		facts[i].at -= before.Length
	}
	return facts
}

// draftStart checks what the model does by itself, and returns the commands that wait until it is ready for input.
func (d *drafter) draftStart() (start []string) {
	const alone, longestIntro = 12 * time.Second, 8 * time.Second
	facts, isLucky := d.certain(func(seed int64) []fact { return d.after(seed, nil, checker.Waiting(alone)) }, 2*mostFacts)
	if isLucky {
		d.leaveOut("by itself")
	}
	if len(facts) > 0 {
		d.add("start", "At the start it "+inWords(facts), expecting(nil, facts, 0))
	}
	ready := settle
	if all := d.after(d.seeds[0], nil, checker.Waiting(alone)); len(all) > 0 && all[len(all)-1].at < longestIntro {
		ready = max(ready, (all[len(all)-1].at + settle).Round(time.Second))
	}
	return []string{checker.Waiting(ready)}
}

// draftInput gives an input up to three times, for as long as the model answers in a new way.
// If there is a first input, that comes twice before it. It reports whether the model answered at all.
func (d *drafter) draftInput(start []string, first *stimulus, s stimulus) (isAnswered bool) {
	script, id, when := slices.Clone(start), s.id, plaintext.Capitalised(s.noun)
	if first != nil {
		script, _ = d.extend(script, *first, true)
		if first.repeats() {
			script, _ = d.extend(script, *first, true)
		}
		script = append(script, checker.Waiting(settle/2)) // or what the first showed would be too brief to count
		id, when = first.id+"_then_"+s.id, "After "+first.noun+", "+s.noun
	}
	script, facts := d.extend(script, s, false)
	if len(facts) == 0 {
		return false
	}
	d.add(id, when+" "+inWords(facts), script)
	said, last := []string{}, facts
	for i := 0; i < 2 && s.repeats() && first == nil; i++ {
		longer, next := d.extend(script, s, false)
		if len(next) == 0 || slices.EqualFunc(next, last, isSame) {
			break
		}
		script, last, said = longer, next, append(said, inWords(next[:1]))
	}
	if len(said) > 0 {
		d.add(id+"_again", when+", again and again, "+strings.Join(said, ", then "), script)
	}
	return true
}

// extend adds an input, and expects what comes of it and would not have come anyway.
func (d *drafter) extend(script []string, s stimulus, isLeadIn bool) ([]string, []fact) {
	facts, isLucky := d.certain(func(seed int64) []fact {
		anyway := d.after(seed, script, checker.Waiting(watch+settle))
		return slices.DeleteFunc(d.after(seed, script, s.command, checker.Waiting(watch)), func(f fact) bool {
			return slices.ContainsFunc(anyway, func(other fact) bool { return isSame(f, other) })
		})
	}, mostFacts)
	if isLucky && len(facts) == 0 && len(script) == 1 {
		facts = d.anyOutcome(script, s)
	}
	if isLucky && len(facts) == 0 && !isLeadIn {
		d.leaveOut("after " + s.noun)
	}
	if len(facts) == 0 {
		return slices.Concat(script, []string{s.command, checker.Waiting(settle)}), nil
	}
	if guarded := append(slices.Clone(script), "saw no "+facts[0].condition); len(script) == 1 && !isLeadIn && d.holds(guarded) {
		script = guarded // or a program that always does it would pass
	}
	return expecting(slices.Concat(script, []string{s.command}), facts, 0), facts
}

// manySeeds are enough that a one-in-two chance is unlikely to come out the same under all.
const manySeeds = 12

// certain returns the first few facts that every seed gives, in the same order, and whether there were others.
func (d *drafter) certain(under func(seed int64) []fact, most int) (facts []fact, isLucky bool) {
	facts = slices.CompactFunc(under(1), isSame)
	for seed := int64(2); seed <= manySeeds && d.HasLuck() && (len(facts) > 0 || seed <= 3); seed++ {
		others := under(seed)
		var kept []fact
		for _, f := range facts {
			if i := slices.IndexFunc(others, func(other fact) bool { return isSame(f, other) }); i >= 0 {
				f.at = max(f.at, others[i].at)
				kept, others = append(kept, f), others[i+1:]
			}
		}
		facts, isLucky = kept, isLucky || len(kept) < len(facts) || len(facts) == 0 && len(others) > 0
	}
	return facts[:min(len(facts), most)], isLucky
}

// anyOutcome is one fact that allows each of a few outcomes, such as a die's, if it is sure that there are no more.
func (d *drafter) anyOutcome(script []string, s stimulus) []fact {
	const draws, mostOutcomes, seenEnough = 60, 8, 3
	counts, latest := map[string]int{}, time.Duration(0)
	var outcomes []fact
	patience := watch
	isRare := func(f fact) bool { return counts[f.condition] < seenEnough }
	for seed := int64(0); seed < draws || seed < 2*draws && slices.ContainsFunc(outcomes, isRare); seed++ {
		played, _ := d.Play(seed+1, slices.Concat(script, []string{s.command, checker.Waiting(patience)}))
		facts := factsOf(played, played.Inputs[0].At)
		if len(facts) == 0 || len(outcomes) > mostOutcomes {
			return nil
		}
		last := facts[len(facts)-1]
		if counts[last.condition]++; counts[last.condition] == 1 {
			outcomes = append(outcomes, last)
		}
		if latest = max(latest, last.at-played.Inputs[0].At); seed >= 3 {
			patience = min(watch, latest+latest/2+lasting)
		}
	}
	if slices.ContainsFunc(outcomes, isRare) {
		return nil
	}
	slices.SortFunc(outcomes, func(a, b fact) int { return strings.Compare(a.condition, b.condition) })
	either := fact{latest, outcomes[0].condition, outcomes[0].words}
	verb, _, _ := strings.Cut(either.words, " ")
	for _, f := range outcomes[1:] {
		either.condition += " or " + f.condition
		either.words += " or " + strings.TrimPrefix(f.words, verb+" ")
	}
	return []fact{either}
}

func isSame(a, b fact) bool { return a.condition == b.condition }

// expecting allows twice the time that the model took, and more, since pupils scroll where a teacher shows.
func expecting(script []string, facts []fact, since time.Duration) []string {
	script = slices.Clone(script)
	for _, f := range facts {
		patience := (2*max(f.at-since, 0) + 2*time.Second).Round(time.Second)
		script, since = append(script, fmt.Sprint("expect ", f.condition, " within ", patience)), f.at
	}
	return script
}

func inWords(facts []fact) string {
	var parts []string
	for _, f := range facts[:min(len(facts), mostFacts)] {
		if !slices.Contains(parts, f.words) {
			parts = append(parts, f.words)
		}
	}
	return strings.Join(parts, ", then ")
}
