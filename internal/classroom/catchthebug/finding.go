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
	place            // the line to mark, if it is known

	// culprit looks for that line, which takes more play, so it is called only for the report.
	culprit func() place

	open bool // unknown for now, but another round may tell
}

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

func (f finding) on(p place) finding {
	f.place = p
	return f
}

// blaming marks the line that changes some variables in a move.
func (f finding) blaming(m *move, names ...string) finding {
	f.culprit = func() place {
		return m.blame(func(a, b turn) bool {
			return slices.ContainsFunc(names, func(name string) bool { return a.values[plain(name)] != b.values[plain(name)] })
		})
	}
	return f
}

// drawing marks the line that draws the picture that appeared at a time.
func (f finding) drawing(end *ending, at time.Duration) finding {
	m := move{before: end.history, after: end.history}
	m.before.now, m.after.now = at-2*glimpse, at
	f.culprit = func() place {
		return m.blame(func(a, b turn) bool { return b.frame == end.frameAt(at) && a.frame != b.frame })
	}
	return f
}

func (f finding) result(c assignment.Criterion) assignment.Result {
	r, blamed := assignment.Result{Criterion: c, Verdict: f.verdict, Note: f.note}, f.place
	if f.culprit != nil {
		blamed = f.culprit()
	}
	if f.shownBy != nil {
		shown := f.shownBy.clip()
		play := shown.demo()
		if r.Script = play.Script; f.verdict == assignment.Pass {
			return r
		}
		if r.Play = play; shown.history.crash != nil {
			blamed = place{shown.history.crash.File, shown.history.crash.Line}
		}
	}
	r.File, r.Line, r.Hint = blamed.file, max(blamed.line, 0), f.hint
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
	return cmp.Or(map[int]string{0: "no catches", 1: "1 catch"}[n], fmt.Sprint(n, " catches"))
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

func partition[T any](all []T, isRight func(*T) bool) (right, wrong []T) {
	for _, one := range all {
		if isRight(&one) {
			right = append(right, one)
		} else {
			wrong = append(wrong, one)
		}
	}
	return right, wrong
}
