package intake

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
)

// anotherSitting is how far apart two files' dates must be to say anything. A download gives all its files one date.
const anotherSitting = time.Hour

var (
	laterWord     = regexp.MustCompile(`(?i)(^|\PL)(` + laterWords + `)(\PL|$)`)
	versionNumber = regexp.MustCompile(`(?i)(?:^|\PL)(?:v|ver|version)[ _.]?(\d{1,3})`)
	copyNumber    = regexp.MustCompile(`\((\d{1,3})\)`)
)

// revision is above 0 if the file or a folder of it is called something like "v2" or "redo".
func (f *File) revision() int {
	_, stem, _ := strings.Cut(strings.ToLower(f.stem), strings.ToLower(f.who.student))
	stem = cmp.Or(stem, f.stem)
	if match := versionNumber.FindStringSubmatch(stem); match != nil {
		number, _ := strconv.Atoi(match[1]) // it is three digits at most
		return number
	}
	isLate := func(at *folder) bool { return at.who.student == "" && laterWord.MatchString(at.name) }
	if laterWord.MatchString(stem) || f.folder.nearest(isLate) != nil {
		return 2
	}
	return 0
}

func (f *File) copyNumber() (number int) {
	if match := copyNumber.FindStringSubmatch(f.stem); match != nil {
		number, _ = strconv.Atoi(match[1]) // it is three digits at most
	}
	return number
}

// OldestFirst orders versions by their dates, and then by what their names say.
func OldestFirst(a, b *Submission) int {
	one, other := a.Files[0], b.Files[0]
	return cmp.Or(a.Date.Truncate(time.Minute).Compare(b.Date.Truncate(time.Minute)),
		cmp.Compare(one.revision(), other.revision()), cmp.Compare(one.copyNumber(), other.copyNumber()), a.Date.Compare(b.Date))
}

// Latest picks the version that counts from some that are oldest first. It passes over
// what cannot be read, and over a test.py that lies beside the work itself.
func Latest(versions []*Submission) *Submission {
	standing := func(s *Submission) int {
		switch f := s.Files[0]; {
		case !f.Kind.IsProgram() || s.IsExtra:
			return 0
		case f.readError() != nil:
			return 1
		case f.guessed != "" && !f.isLabelled && !strings.HasPrefix(letters(f.stem), "main") && f.revision() == 0:
			return 2
		}
		return 3
	}
	latest := versions[0]
	for _, s := range versions {
		if standing(s) >= standing(latest) {
			latest = s
		}
	}
	return latest
}

// CouldBe reports whether nothing in the names and folders of two submissions speaks against their being one pupil's.
func (s *Submission) CouldBe(other *Submission) bool {
	return s.couldOwn(other) && (s.Folder == "" || other.Folder == "" || Fold(s.Folder) == Fold(other.Folder))
}

// wholeName is a name that two pupils are unlikely to share, or "".
func (s *Submission) wholeName() string {
	if s.FullName == "" && !s.Files[0].who.complete && strings.Contains(s.Student, " ") {
		return Fold(s.Student)
	}
	return Fold(s.FullName)
}

// isVersionOf reports whether a program is the same pupil's as another under the same name, and whether that is more than likely.
func (s *Submission) isVersionOf(other *Submission) (likely, sure bool) {
	one, another := s.Files[0], other.Files[0]
	switch {
	case !s.CouldBe(other):
		return false, false
	case one.Path == another.Path, s.wholeName() != "" && s.wholeName() == other.wholeName(), s.Folder != "" && other.Folder != "",
		one.folder == another.folder && one.folder.isOnePupils():
		return true, true
	case s.Program == other.Program:
		return s.Folder == other.Folder, true
	case s.Folder != other.Folder:
		return false, false
	case one.revision() > 0 || another.revision() > 0, one.Name() == another.Name() && (one.readError() != nil || another.readError() != nil):
		return true, false
	}
	inTwoClasses := s.Period == NoPeriod && (one.folder.who.key() != another.folder.who.key() || one.folder.code() != another.folder.code())
	return !inTwoClasses && areApart(s.Date, other.Date), false
}

func areApart(one, other time.Time) bool {
	return !one.IsZero() && !other.IsZero() && one.Sub(other).Abs() >= anotherSitting
}

// findPupil numbers a new submission as the pupil whose version it is, if there is just one.
// It returns an earlier submission of the same program, if there is one.
func (s *Submission) findPupil(sameName []*Submission) (twin *Submission) {
	var likely, sure []*Submission
	for _, other := range sameName {
		isLikely, isSure := s.isVersionOf(other)
		switch {
		case isLikely && s.Program == other.Program && s.Files[0].folder != other.Files[0].folder:
			return other
		case isLikely && isSure:
			sure = append(sure, other)
		case isLikely:
			likely = append(likely, other)
		}
	}
	if len(sure) > 0 && areOnePupil(sure) {
		s.Pupil = sure[0].Pupil
	} else if len(likely) > 0 && areOnePupil(slices.DeleteFunc(slices.Clone(sameName), func(other *Submission) bool { return !s.CouldBe(other) })) {
		s.Pupil, s.Guess = likely[0].Pupil, fmt.Sprintf("%s is taken for another version of %s, and not for a namesake's work.", s.Files[0].NameBeside(likely[0].Files[0]), likely[0].Files[0].NameBeside(s.Files[0]))
	}
	return nil
}

func areOnePupil(some []*Submission) bool {
	return !slices.ContainsFunc(some, func(s *Submission) bool { return s.Pupil != some[0].Pupil })
}

// absorb takes in the same program from another download.
func (s *Submission) absorb(twin *Submission) {
	for _, f := range twin.Files {
		isCopy := slices.ContainsFunc(s.Files, func(own *File) bool {
			return own.Name() == f.Name() && (!f.Kind.IsProgram() || own.fingerprint() == f.fingerprint())
		})
		if isCopy || f == twin.Files[0] {
			s.Copies = append(s.Copies, f)
		} else {
			s.Files = append(s.Files, f)
		}
	}
	s.Copies = append(s.Copies, twin.Modules...)
	slices.SortStableFunc(s.Files[1:], byPreference)
}

// IsSlip reports whether one name could be the other, mistyped. Short names are too alike to tell.
func IsSlip(one, other string) bool {
	const shortest = 5
	a, b := []rune(Fold(one)), []rune(Fold(other))
	return max(len(a), len(b)) >= shortest && isOneEdit(a, b)
}

// isOneEdit counts two letters that have changed places as one edit.
func isOneEdit(a, b []rune) bool {
	if max(len(a)-len(b), len(b)-len(a)) > 1 || slices.Equal(a, b) {
		return false
	}
	for i := 1; i < min(len(a), len(b)); i++ {
		if a[i-1] == b[i] && a[i] == b[i-1] && slices.Equal(a[:i-1], b[:i-1]) && slices.Equal(a[i+1:], b[i+1:]) {
			return true
		}
	}
	return levenshtein.ComputeDistance(string(a), string(b)) == 1
}

// IsNear reports whether two submissions' names differ by a slip, or else only in their periods.
func (s *Submission) IsNear(other *Submission) bool {
	inOther := *other
	if Fold(s.Student) == Fold(other.Student) {
		inOther.Period = s.Period
		return s.Student != "" && !s.couldOwn(other) && s.CouldBe(&inOther)
	}
	return s.CouldBe(other) && IsSlip(s.Student, other.Student)
}

// joinNearMisses gives files under a mistyped name to the one pupil who lacks them. A different program is never given.
func (c *Class) joinNearMisses() {
	for _, s := range c.Submissions {
		if s.File(Python) != nil || slices.ContainsFunc(c.Submissions, func(other *Submission) bool { return other != s && other.Pupil == s.Pupil }) {
			continue
		}
		near := slices.DeleteFunc(slices.Clone(c.Submissions), func(other *Submission) bool {
			return other.Program == "" || other.Files[0].Kind >= s.Files[0].Kind || !s.IsNear(other)
		})
		if len(near) == 0 || !areOnePupil(near) {
			continue
		}
		owner := Latest(near)
		hasItsOwn := slices.ContainsFunc(s.Files, func(f *File) bool { return owner.File(f.Kind) != nil })
		if !hasItsOwn && (s.Program == "" || holdSameCode(s.Files[0], owner.Files[0])) {
			s.Pupil, s.IsExtra = owner.Pupil, true
			s.Guess = fmt.Sprintf("%s is taken to go with %s, although its name differs.", s.Files[0].Name(), owner.Files[0].Name())
		}
	}
}

func holdSameCode(one, other *File) bool {
	code := func(f *File) []string {
		if f.Kind != Hex {
			return strings.Fields(f.text())
		}
		data, _ := f.read() // what cannot be read has no code
		if h, err := hexfile.Parse(data); err == nil {
			if source, err := h.Source(); err == nil && source.Main != "" {
				return strings.Fields(plaintext.Decode(source.Files[0].Data))
			}
		}
		return nil
	}
	words := code(one)
	return len(words) > 0 && slices.Equal(words, code(other))
}
