package drafting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"bitcade/internal/classroom/checker"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/play/record"
	"bitcade/internal/program"
	"bitcade/sim"
)

// longestPlay bounds the play that a check is made of.
const longestPlay = 5 * time.Minute

// FromPlay makes a check of a teacher's own play of the model. At each of the moments, which are
// in order, it expects the last thing that the model had done. The id is one that the list does not have.
func FromPlay(ctx context.Context, list *checklist.Checklist, p *program.Program, o program.Options, play record.Recording, moments []time.Duration) (checklist.Check, error) {
	var check checklist.Check
	if len(moments) == 0 || moments[len(moments)-1] > longestPlay {
		return check, fmt.Errorf("a check can be made of the first %.0f minutes of a play; restart the program and play again", longestPlay.Minutes())
	}
	rehearsal, err := checker.Rehearse(ctx, list, p, o)
	if err != nil {
		return check, err
	}
	defer rehearsal.Close()
	end := moments[len(moments)-1]
	if list.Partner == nil && slices.ContainsFunc(play.Inputs, func(in record.Input) bool { return in.Board == 2 && in.Kind != sim.Move }) {
		return check, errors.New("a check can use a second board only if the assignment names a partner for it")
	}
	deeds := deedsOf(play.Inputs, end)
	played, _ := rehearsal.Play(play.Seed, scriptOf(append(slices.Clone(deeds), step{at: end + settle/2}), time.Hour))
	facts := factsOf(played, 0)

	steps, said := deeds, []fact{}
	for _, moment := range moments {
		// A character counts as shown only once it has stayed, which may be just after the click.
		i := slices.IndexFunc(append(facts, fact{at: time.Hour}), func(f fact) bool {
			return f.at > moment && (!strings.HasPrefix(f.condition, "shown") || f.at > moment+settle/2)
		}) - 1
		if i < 0 {
			return check, errors.New("there is nothing to expect yet: let the model show, play or send something first")
		}
		if f := facts[i]; !slices.Contains(said, f) {
			steps, said = append(steps, step{at: f.at, fact: &f}), append(said, f)
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.at, b.at) })
	for steps[len(steps)-1].fact == nil {
		steps = steps[:len(steps)-1]
	}

	d := &drafter{Rehearsal: rehearsal, list: list, seeds: checker.Seeds[:1]}
	if d.HasLuck() {
		d.seeds = []int64{1, 2, 3, 4, 5, 6}
	}
	// The teacher's pauses are shortened, unless the model turns out to mind.
	for _, longestPause := range []time.Duration{settle, time.Hour} {
		script := scriptOf(steps, longestPause)
		if d.add("played", checker.Deeds(script)+", it "+inWords(said), script) {
			return d.Checks[0], nil
		}
	}
	if d.HasLuck() {
		return check, fmt.Errorf("that it %s depends on luck, so a right program could fail it", inWords(said))
	}
	return check, errors.New("the model does not do that when the play is repeated; restart it and play again")
}

// A step is an input, or something to expect, at its time in a play.
type step struct {
	at         time.Duration
	command    string
	isPartners bool
	length     time.Duration
	fact       *fact
}

// deedsOf makes a press of each short hold, and keeps only the last of a run of levels, as from a slider.
func deedsOf(inputs []record.Input, end time.Duration) (deeds []step) {
	const longestPress, together, scripted = 600 * time.Millisecond, 300 * time.Millisecond, 200 * time.Millisecond
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(in record.Input) bool { return in.At > end || in.Board > 2 || in.Kind == sim.Move })
	for len(inputs) > 0 {
		in, taken := inputs[0], 1
		deed := step{at: in.At, command: in.String(), isPartners: in.Board == 2}
		switch in.Kind {
		case sim.Hold:
			down, all, n := in.Button, in.Button, 1
			for ; n < len(inputs) && down != 0 && inputs[n].At-in.At <= longestPress && inputs[n].Board == in.Board; n++ {
				if next := inputs[n]; next.Kind == sim.Release {
					down &^= next.Button
				} else if down, all = down|next.Button, all|next.Button; next.Kind != sim.Hold {
					break
				}
			}
			if hold := (sim.Input{Kind: sim.Hold, Button: all}).String(); down == 0 && !strings.Contains(hold, ";") {
				deed.command, deed.length, taken = strings.Replace(hold, "hold", "press", 1), scripted, n
			}
		case sim.Tilt, sim.Light, sim.Temperature, sim.Sound, sim.Heading, sim.Magnet:
			if len(inputs) > 1 && inputs[1].Kind == in.Kind && inputs[1].At-in.At < together {
				deed.command = ""
			}
		default:
		}
		for command := range strings.SplitSeq(deed.command, "; ") {
			if in.Kind != sim.Hold && in.Kind != sim.Release { // only they can be several, and a text may have a ; in it
				command = deed.command
			}
			if next := (step{at: deed.at, command: command, isPartners: deed.isPartners, length: deed.length}); command != "" && (len(deeds) == 0 || deeds[len(deeds)-1] != next) {
				deeds = append(deeds, next)
			}
		}
		inputs = inputs[taken:]
	}
	return deeds
}

func scriptOf(steps []step, longestPause time.Duration) (script []string) {
	var now time.Duration
	onPartner := false
	for _, s := range steps {
		if s.isPartners != onPartner {
			script, onPartner = append(script, map[bool]string{false: "on 1", true: "on 2"}[s.isPartners]), s.isPartners
		}
		if s.fact != nil {
			script, now = expecting(script, []fact{*s.fact}, now), max(now, s.at)
			continue
		}
		pause := min(s.at-now, longestPause)
		if longestPause == settle {
			pause = pause.Round(100 * time.Millisecond)
		}
		if pause >= time.Millisecond {
			script = append(script, checker.Waiting(pause))
		}
		if now = max(now, s.at) + s.length; s.command != "" {
			script = append(script, s.command)
		}
	}
	return script
}
