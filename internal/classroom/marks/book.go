// Package marks turns a class's submissions, its roster and the teacher's decisions into one mark a pupil.
//
// A decision is tied to a submission, by its name and its program, and never to a
// row: rows come and go as late work arrives and as pupils are joined and parted.
// A pupil's row gathers the decisions about all their versions, and flags those
// that were made about another program than the one that counts.
package marks

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/roster"
)

// A Book is a class's pupils.
type Book struct {
	Pupils []*Pupil // by period, then name

	rubric    assignment.Rubric
	versions  []*Version
	hasRoster bool
	decisions []Decision
	orphans   []string
}

// A Version is a submission, with the name that decisions know it by.
type Version struct {
	*intake.Submission
	Ref Ref

	pupil    *Pupil
	isPlaced bool // the teacher has said whose it is
	isParted bool // and that was: nobody's who is here
}

// A Pupil is one row of the book.
type Pupil struct {
	// Submission is the version that counts, under the pupil's name and with
	// the remarks on all their work. It has no files if nothing was handed in.
	*intake.Submission

	Ref       Ref
	Label     string // tells namesakes apart
	Email     string
	Versions  []*Version // oldest first
	Chosen    *Version   // nil if nothing was handed in
	Question  *Question  // about who this is
	HasNewer  bool       // a version has come since the teacher chose one
	IsUnnamed bool

	listed    *roster.Pupil
	listedAs  Ref
	decisions []Decision
	differs   []*Pupil
}

// NewBook sorts a class's submissions by pupil. The roster and the decisions may be empty.
func NewBook(a *assignment.Assignment, submissions []*intake.Submission, listed []roster.Pupil, decisions []Decision) *Book {
	b := &Book{rubric: a.Rubric, hasRoster: len(listed) > 0}
	b.addRoster(listed)
	b.addSubmissions(submissions)
	b.doubtGuesses()
	decisions = inOrder(decisions)
	for _, d := range decisions {
		b.regroup(d)
	}
	b.matchRoster(decisions)
	b.Pupils = slices.DeleteFunc(b.Pupils, func(p *Pupil) bool { return len(p.Versions) == 0 && p.listed == nil })
	b.handOut(decisions)
	for _, p := range b.Pupils {
		p.compose(a)
	}
	b.sortAndLabel()
	b.askQuestions(decisions)
	return b
}

// Revise takes the decisions as they now are, and is much quicker than a new book.
// It reports false, and does nothing, if more than verdicts and comments have changed.
func (b *Book) Revise(decisions []Decision) bool {
	shaping := func(all []Decision) []Decision { return slices.DeleteFunc(slices.Clone(all), Decision.isMarking) }
	decisions = inOrder(decisions)
	if !reflect.DeepEqual(shaping(decisions), shaping(b.decisions)) {
		return false
	}
	b.handOut(decisions)
	return true
}

func (b *Book) handOut(decisions []Decision) {
	b.decisions, b.orphans = decisions, nil
	for _, p := range b.Pupils {
		p.decisions = nil
	}
	for _, d := range decisions {
		isItsCheck := func(c assignment.Criterion) bool { return c.Name == d.Check }
		switch p, _ := b.find(d.Ref); {
		case p == nil && d.isMarking():
			b.orphans = append(b.orphans, d.Pupil)
		case d.About == Verdict && !slices.ContainsFunc(b.rubric, isItsCheck):
			b.orphans = append(b.orphans, fmt.Sprintf("the check %q", d.Check))
		case p != nil:
			p.decisions = append(p.decisions, d)
		}
	}
}

// OrphanNames lists those whom the teacher has marked, and who are nobody here or could be either of two.
// It also lists the checks that have been decided, and that the assignment no longer has.
func (b *Book) OrphanNames() []string { return slices.Compact(slices.Sorted(slices.Values(b.orphans))) }

func withPeriod(period int, name string) string {
	if period == intake.NoPeriod {
		return name
	}
	return fmt.Sprintf("P%d %s", period, name)
}

// unique numbers a name that has been given out before.
func unique(ref Ref, given map[Ref]int) Ref {
	ref = ref.normal()
	if given[ref]++; given[ref] > 1 {
		ref.Pupil += fmt.Sprintf(" (%d)", given[ref])
	}
	return ref
}

func (b *Book) addRoster(listed []roster.Pupil) {
	given := map[Ref]int{}
	for i, p := range listed {
		b.Pupils = append(b.Pupils, &Pupil{listed: &listed[i], listedAs: unique(Ref{withPeriod(p.Period, p.Name()), onRoster}, given)})
	}
}

func (b *Book) addSubmissions(submissions []*intake.Submission) {
	pupils, given := map[int]*Pupil{}, map[Ref]int{}
	for _, s := range submissions {
		name := withPeriod(s.Period, cmp.Or(s.Student, s.Files[0].Name()))
		if more := cmp.Or(s.FullName, s.Folder); more != "" {
			name += " (" + more + ")"
		}
		if pupils[s.Pupil] == nil {
			pupils[s.Pupil] = b.newPupil()
		}
		v := &Version{Submission: s, Ref: unique(Ref{name, cmp.Or(s.Program, noProgram)}, given)}
		b.versions = append(b.versions, v)
		v.moveTo(pupils[s.Pupil])
	}
}

func (b *Book) newPupil() *Pupil {
	b.Pupils = append(b.Pupils, &Pupil{})
	return b.Pupils[len(b.Pupils)-1]
}

func (v *Version) moveTo(p *Pupil) {
	if v.pupil != nil {
		v.pupil.Versions = slices.DeleteFunc(slices.Clone(v.pupil.Versions), func(other *Version) bool { return other == v })
	}
	v.pupil, p.Versions = p, append(p.Versions, v)
	slices.SortStableFunc(p.Versions, func(a, b *Version) int { return intake.OldestFirst(a.Submission, b.Submission) })
}

// find returns the pupil whom a ref names, and its version if that is still here.
// A ref that could be either of two pupils names neither.
func (b *Book) find(ref Ref) (*Pupil, *Version) {
	if ref.Program == onRoster {
		i := slices.IndexFunc(b.Pupils, func(p *Pupil) bool { return p.listedAs == ref })
		if i < 0 {
			return nil, nil
		}
		return b.Pupils[i], nil
	}
	named := b.named(ref.Pupil)
	if i := slices.IndexFunc(named, func(v *Version) bool { return v.Ref.Program == ref.Program }); i >= 0 {
		return named[i].pupil, named[i]
	}
	if len(named) == 0 || slices.ContainsFunc(named, func(v *Version) bool { return v.pupil != named[0].pupil }) {
		return nil, nil
	}
	return named[0].pupil, nil
}

// named allows for a full name that only one of the two has, as when a folder has been unzipped.
func (b *Book) named(name string) (exact []*Version) {
	var loose []*Version
	short, _, hasMore := strings.Cut(name, " (")
	for _, v := range b.versions {
		switch own, _, ownHasMore := strings.Cut(v.Ref.Pupil, " ("); {
		case strings.EqualFold(v.Ref.Pupil, name):
			exact = append(exact, v)
		case hasMore != ownHasMore && strings.EqualFold(own, short):
			loose = append(loose, v)
		}
	}
	if exact == nil {
		return loose
	}
	return exact
}

// regroup carries out a join or a parting.
func (b *Book) regroup(d Decision) {
	if d.About != Join && d.About != Part {
		return
	}
	p, version := b.find(d.Ref)
	switch {
	case p == nil:
	case d.About == Part && version != nil:
		// What has come since on a guess could be either pupil's.
		for _, v := range p.Versions {
			if v != version && v.Guess != "" && !v.isPlaced && !slices.Contains(d.Among, v.Ref.Program) {
				v.moveTo(b.newPupil())
			}
		}
		version.isPlaced, version.isParted = true, true
		version.moveTo(b.newPupil())
		version.pupil.differs = []*Pupil{p}
	case d.About == Join:
		owner, _ := b.find(d.Other)
		if owner == nil && d.Other.Program == onRoster { // the roster has been left out this time
			owner = b.newPupil()
			owner.listedAs = d.Other
		}
		for _, v := range p.Versions {
			if owner != nil && owner != p {
				v.isPlaced, v.isParted = true, false
				v.moveTo(owner)
			}
		}
	}
}

// latest is the version that counts unless the teacher chooses.
func (p *Pupil) latest() *Version {
	var submissions []*intake.Submission
	for _, v := range p.Versions {
		submissions = append(submissions, v.Submission)
	}
	return p.Versions[slices.Index(submissions, intake.Latest(submissions))]
}

// namer is the version whose name the pupil goes by: not one that was joined to it.
func (p *Pupil) namer() *Version {
	return slices.MaxFunc(p.Versions, func(a, b *Version) int {
		weight := func(v *Version) (weight int) {
			for _, has := range []bool{v.Student != "", !v.isPlaced, !v.IsExtra, v.Period != intake.NoPeriod, v.FullName != "", v.Student != strings.ToLower(v.Student)} {
				if weight *= 2; has {
					weight++
				}
			}
			return weight
		}
		return cmp.Compare(weight(a), weight(b))
	})
}

func (p *Pupil) choose() {
	p.Chosen = p.latest()
	for _, d := range slices.Backward(p.decisions) {
		i := slices.IndexFunc(p.Versions, func(v *Version) bool { return v.Ref.Program == d.Program })
		if d.About != Choose || i < 0 {
			continue
		}
		p.HasNewer = p.Chosen != p.Versions[i] && !slices.Contains(d.Among, p.Chosen.Ref.Program)
		p.Chosen = p.Versions[i]
		return
	}
}

// compose sets all that follows from the pupil's versions and their line of the roster.
func (p *Pupil) compose(a *assignment.Assignment) {
	s := intake.Submission{Assignment: a, Period: intake.NoPeriod}
	if p.Ref = p.listedAs; len(p.Versions) > 0 {
		p.choose()
		s, p.Ref = *p.Chosen.Submission, p.Chosen.Ref
		namer := p.namer()
		s.Student, s.FullName, s.Period, s.Folder = namer.Student, namer.FullName, namer.Period, namer.Folder
		s.Remarks = p.remarks(s.Student == "" && p.listed == nil)
		for _, v := range slices.Backward(p.Versions) {
			if v != p.Chosen {
				s.Others = append(s.Others, v.Files...)
			}
		}
	}
	if p.listed != nil {
		if len(p.Versions) == 0 || p.namer().isPlaced {
			s.Student = p.listed.Last
		}
		if s.FullName, p.Email = p.listed.Name(), p.listed.Email; p.listed.Period != intake.NoPeriod {
			s.Period = p.listed.Period
		}
	}
	p.Submission, p.IsUnnamed = &s, s.Student == ""
}

func (p *Pupil) remarks(isUnnamed bool) (remarks []string) {
	if p.Chosen.Student != "" || isUnnamed {
		remarks = slices.Clone(p.Chosen.Remarks)
	}
	programs := 0
	for _, v := range p.Versions {
		if v.Program != "" && !v.IsExtra {
			programs++
		}
		if v.Guess != "" && !v.isPlaced && len(p.Versions) > 1 {
			remarks = append(remarks, v.Guess)
		}
	}
	if programs > 1 {
		which := p.Chosen.Files[0].Name()
		if !p.Chosen.Date.IsZero() {
			which += ", of " + p.Chosen.Date.Format("2 Jan 15:04") + ","
		}
		remarks = append(remarks, fmt.Sprintf("There are %d versions, and %s counts.", programs, which))
	}
	return remarks
}

func (b *Book) sortAndLabel() {
	keys, namesakes := map[*Pupil]string{}, map[string][]*Pupil{}
	for _, p := range b.Pupils {
		last := p.Student
		if p.listed != nil {
			last = p.listed.Last
		}
		keys[p] = fmt.Sprintf("%v %v %02d %s %s", p.IsUnnamed, p.Period == intake.NoPeriod, p.Period, intake.Fold(last), intake.Fold(p.FullName))
	}
	slices.SortStableFunc(b.Pupils, func(one, other *Pupil) int { return cmp.Compare(keys[one], keys[other]) })
	sharing := func(p *Pupil, name string) string { return withPeriod(p.Period, intake.Fold(name)) }
	lastNames := map[string]int{}
	for _, p := range b.Pupils {
		lastNames[sharing(p, p.Student)]++
	}
	for _, p := range b.Pupils {
		switch isShared := lastNames[sharing(p, p.Student)] > 1; {
		case p.IsUnnamed:
			p.Label = p.Files[0].Name()
		case p.listed != nil || isShared && p.FullName != "":
			p.Label = p.FullName
		case isShared && p.Folder != "":
			p.Label = p.Student + " (" + p.Folder + ")"
		default:
			p.Label = p.Student
		}
		namesakes[sharing(p, p.Label)] = append(namesakes[sharing(p, p.Label)], p)
	}
	for _, same := range namesakes {
		for i, p := range same {
			if len(same) > 1 {
				p.Label += fmt.Sprintf(" #%d", i+1)
			}
		}
	}
}

// ListedAs names the pupil on the roster. It is zero for one who is not on it.
func (p *Pupil) ListedAs() Ref { return p.listedAs }

// Heading is the label with the period.
func (p *Pupil) Heading() string { return withPeriod(p.Period, p.Label) }

// Submissions returns the version that counts for each pupil.
func (b *Book) Submissions() (all []*intake.Submission) {
	for _, p := range b.Pupils {
		all = append(all, p.Submission)
	}
	return all
}
