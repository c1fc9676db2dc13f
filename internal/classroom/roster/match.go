package roster

import (
	"slices"
	"strings"

	"bitcade/internal/classroom/intake"
)

// A Fit says how well a submission's name suits a pupil.
type Fit int

// The fits, from worst to best.
const (
	None    Fit = iota
	Near        // a slip in the name, or another period: worth a question
	Partly      // a first name, or half of a double last name
	ByLast      // the last name
	ByWhole     // both names
)

// Fit compares a submission's name with the pupil's.
func (p Pupil) Fit(s *intake.Submission) Fit {
	fit := p.fitOf(s.Student)
	if s.FullName != "" {
		// What the school's system adds outranks what a pupil typed, and can rule a namesake out.
		if whole := p.fitOf(s.FullName); whole == ByWhole || fit <= Near {
			fit = whole
		} else if whole <= Near {
			fit = Near
		}
	}
	if fit >= Partly && fit < ByWhole && p.fitOf(s.Folder) >= Partly && intake.Fold(s.Folder) != intake.Fold(s.Student) {
		fit = ByWhole // ann/P3_Li_Bug.py
	}
	if p.Period != intake.NoPeriod && s.Period != intake.NoPeriod && p.Period != s.Period {
		if fit >= ByLast {
			return Near
		}
		return None
	}
	return fit
}

func (p Pupil) fitOf(name string) Fit {
	key, first, last := intake.Fold(name), intake.Fold(p.First), intake.Fold(p.Last)
	given, family := words(p.First), words(p.Last)
	isWhole := func(first, last string) bool { return key == first+last || key == last+first }
	switch {
	case key == "":
		return None
	case key == last:
		return ByLast
	case len(given) == 0 || len(family) == 0:
	case isWhole(first, last), isWhole(given[0], last), isWhole(first, family[len(family)-1]), isWhole(given[0], family[0]):
		return ByWhole
	case key == family[len(family)-1] && !strings.Contains(p.Last, "-"): // a middle name may have been read as part of the last
		return ByLast
	case isWhole(string([]rune(first)[:1]), last), key == first+string([]rune(last)[:1]), key == first, slices.Contains(family, key):
		return Partly
	}
	if intake.IsSlip(name, p.Last) || intake.IsSlip(name, p.Name()) || len(words(name)) > 1 && slices.Contains(words(name), last) {
		return Near
	}
	return None
}

func words(name string) (folded []string) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(name, "-", " ")) {
		if word = intake.Fold(word); word != "" {
			folded = append(folded, word)
		}
	}
	return folded
}
