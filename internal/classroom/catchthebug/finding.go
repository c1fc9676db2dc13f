package catchthebug

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bitcade/internal/classroom/assignment"
)

// A finding is a result before it is given its criterion.
type finding struct {
	verdict assignment.Verdict
	note    string
	hint    string
	shownBy evidence // may be nil
	open    bool     // unknown for now, but another round may tell
}

// evidence is play that can be repeated.
type evidence interface{ script() string }

// A clip is a line of play, and what to look at in it.
type clip struct {
	history *history
	cues    []cue
}

func (c clip) script() string { return c.history.script(c.cues...) }

func whole(h *history) clip { return clip{h, []cue{h.frameCue(h.now)}} }

func pass(shownBy evidence, format string, args ...any) finding {
	return finding{verdict: assignment.Pass, note: fmt.Sprintf(format, args...), shownBy: shownBy}
}

func fail(shownBy evidence, format string, args ...any) finding {
	return finding{verdict: assignment.Fail, note: fmt.Sprintf(format, args...), shownBy: shownBy}
}

func unknown(shownBy evidence, format string, args ...any) finding {
	return finding{verdict: assignment.Unknown, note: fmt.Sprintf(format, args...), shownBy: shownBy}
}

func (f finding) forNow() finding {
	f.open = true
	return f
}

func (f finding) result(c assignment.Criterion) assignment.Result {
	r := assignment.Result{Criterion: c, Verdict: f.verdict, Note: f.note, Hint: f.hint}
	if f.shownBy != nil {
		r.Script = f.shownBy.script()
	}
	return r
}

// spoken gives a length of time as a person would say it.
func spoken(d time.Duration) string {
	if d < 2950*ms {
		return fmt.Sprintf("%.1f seconds", d.Seconds())
	}
	return fmt.Sprintf("%.0f seconds", d.Seconds())
}

func catchesSaid(n int) string {
	switch n {
	case 0:
		return "no catches"
	case 1:
		return "1 catch"
	}
	return fmt.Sprint(n, " catches")
}

// rank weighs qualities so that each counts for more than all those after it.
func rank(qualities ...bool) (points int) {
	for _, has := range qualities {
		if points *= 2; has {
			points++
		}
	}
	return points
}

// bestOf returns the first of the candidates with the most points, or the zero value if there are none.
func bestOf[T any](candidates []T, points func(T) int) (best T) {
	if len(candidates) == 0 {
		return best
	}
	return slices.MaxFunc(candidates, func(a, b T) int { return cmp.Compare(points(a), points(b)) })
}
