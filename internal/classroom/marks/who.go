package marks

import (
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/roster"
)

// A Question asks whether a pupil's work is really one of some others'. A wrong join is worse than a question.
type Question struct {
	Text   string
	Others []*Pupil
}

// bestFits returns the pupils of the roster whom a submission suits best.
func (b *Book) bestFits(s *intake.Submission) (best []*Pupil, fit roster.Fit) {
	for _, p := range b.Pupils {
		if p.listed == nil {
			continue
		}
		switch own := p.listed.Fit(s); {
		case own > fit:
			best, fit = []*Pupil{p}, own
		case own == fit && own > roster.None:
			best = append(best, p)
		}
	}
	return best, fit
}

// doubtGuesses undoes intake's guesses where the roster has a second pupil whom they could be about.
func (b *Book) doubtGuesses() {
	for _, v := range b.versions {
		if v.Guess == "" || !b.hasRoster {
			continue
		}
		own, fit := b.bestFits(v.Submission)
		joined, _ := b.bestFits(v.pupil.namer().Submission)
		if fit >= roster.Partly && (len(own) > 1 || !slices.Equal(own, joined)) {
			v.moveTo(b.newPupil())
		}
	}
}

// matchRoster gives work to the one pupil of the roster whom it suits, unless another's work suits them as well.
func (b *Book) matchRoster(decisions []Decision) {
	claims, fits := map[*Pupil][]*Pupil{}, map[*Pupil]roster.Fit{}
	for _, p := range b.Pupils {
		if !b.hasRoster || p.listedAs.Pupil != "" || len(p.Versions) == 0 || p.namer().isParted {
			continue
		}
		if best, fit := b.bestFits(p.namer().Submission); len(best) == 1 && fit >= roster.Partly && !b.saidToDiffer(p, best[0], decisions) {
			claims[best[0]], fits[p] = append(claims[best[0]], p), fit
		}
	}
	for listed, claimants := range claims {
		best := slices.MaxFunc(claimants, func(one, other *Pupil) int { return int(fits[one] - fits[other]) })
		disputes := func(p *Pupil) bool { return p != best && !p.namer().CouldBe(best.namer().Submission) }
		if slices.ContainsFunc(claimants, func(p *Pupil) bool { return fits[p] == fits[best] && disputes(p) }) {
			continue
		}
		var joining []*Version
		for _, p := range claimants {
			if p == best || fits[p] >= roster.ByLast && !disputes(p) && !b.saidToDiffer(p, best, decisions) {
				joining = append(joining, p.Versions...)
			}
		}
		for _, v := range joining {
			v.moveTo(listed)
		}
	}
}

func (b *Book) saidToDiffer(one, other *Pupil, decisions []Decision) bool {
	return slices.Contains(one.differs, other) || slices.Contains(other.differs, one) || slices.ContainsFunc(decisions, func(d Decision) bool {
		if d.About != Differs && d.About != Part {
			return false
		}
		first, _ := b.find(d.Ref)
		second, _ := b.find(d.Other)
		return first == one && second == other || first == other && second == one
	})
}

func (b *Book) askQuestions(decisions []Decision) {
	for i, p := range b.Pupils {
		if p.listed != nil || p.IsUnnamed {
			continue
		}
		var others []*Pupil
		for j, other := range b.Pupils {
			// Of two who are not on a roster, the second is asked.
			if (other.listed != nil || j < i) && p.mayBe(other) && !b.saidToDiffer(p, other, decisions) {
				others = append(others, other)
			}
		}
		if len(others) > 0 {
			p.Question = &Question{p.question(others), others}
			p.Remarks = append(p.Remarks, p.Question.Text)
		} else if b.hasRoster {
			p.Remarks = append(p.Remarks, "This name is not on the roster.")
		}
	}
}

func (p *Pupil) mayBe(other *Pupil) bool {
	if other.listed != nil {
		return other.listed.Fit(p.Submission) > roster.None && (!p.namer().isParted || len(other.Versions) == 0)
	}
	if intake.Fold(p.Student) == intake.Fold(other.Student) && p.Period != other.Period && p.Period != intake.NoPeriod && other.Period != intake.NoPeriod {
		// Two periods often have a Li each, and only one with something missing is worth a question.
		return p.IsNear(other.Submission) && (p.File(intake.Python) == nil) != (other.File(intake.Python) == nil)
	}
	sameName := intake.Fold(p.Student) == intake.Fold(other.Student) && (p.FullName == "" || other.FullName == "" || intake.Fold(p.FullName) == intake.Fold(other.FullName))
	return !other.IsUnnamed && (sameName || p.IsNear(other.Submission))
}

func (p *Pupil) question(others []*Pupil) string {
	var names []string
	for _, other := range others {
		if other.listed != nil {
			names = append(names, other.Heading())
		} else {
			names = append(names, fmt.Sprintf("%s (%s)", other.Heading(), other.Files[0].NameBeside(p.Files[0])))
		}
	}
	return fmt.Sprintf("Is %s the work of %s, or of another pupil?", p.Files[0].Path, strings.Join(names, " or "))
}
