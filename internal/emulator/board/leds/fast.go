package leds

import (
	"cmp"
	"slices"
	"time"
)

// Text can move faster than the matrix is scanned, and then no whole picture
// ever shows. But each LED of each column is still lit at some turn. So when a
// picture starts to change, every pace and phase that a runtime could scroll at
// is tried against the turns, and those that contradict them or spell nothing
// are dropped. Within a few steps only the true one is left, or none.

const (
	slowestFast = 60 * time.Millisecond // slower scrolls are read from whole pictures
	phases      = 12
	maxGuesses  = 4096

	// Below this pace an LED is seen only once, so no turn can be spared, and a flicker can look like a small glyph.
	thinPace     = 16 * time.Millisecond
	leastThinInk = 8
)

// A glimpse is what one row's turn showed.
type glimpse struct {
	at       time.Duration
	lit      set
	row      uint8
	fresh    bool // the first change after a steady scan
	leftover bool // and the picture before it scrolls away first
}

// fastReader reads scrolling text from single turns.
type fastReader struct {
	history [256]glimpse
	count   int  // glimpses ever
	next    int  // the first that the guesses have not seen
	began   int  // the one that they started from
	resume  bool // a text has just ended, so the next may start with no steady scan before it

	picture set
	steady  int // turns without a change

	guesses []guess
	best    reading
}

// A reading is the text of a guess that has come to its end.
type reading struct {
	text    string
	ink     int
	blankAt time.Duration // when it left the display
}

func (f *fastReader) clone() fastReader {
	clone := *f
	clone.guesses = slices.Clone(f.guesses)
	for i := range clone.guesses {
		clone.guesses[i].strip = f.guesses[i].strip.clone()
	}
	return clone
}

// following reports whether a guess that the turns bear out has read a letter.
func (f *fastReader) following() bool {
	for i := range f.guesses {
		if g := &f.guesses[i]; g.period >= thinPace && len(g.strip.letters) > 0 {
			return true
		}
	}
	return false
}

// glimpse takes a turn, and reports whether it has ended a text.
func (r *Reader) glimpse(at time.Duration, row int, lit set, o Observer) (ended bool) {
	f, before := &r.fast, r.fast.picture
	f.picture = before&^r.matrix.row(row) | lit
	g := glimpse{at: at, lit: lit, row: uint8(row), leftover: before != 0 && !r.habits.ClearsFirst}
	if f.steady++; f.picture != before {
		g.fresh, f.steady = f.steady > len(r.matrix.rows) || before == 0, 0
	}
	f.history[f.count%len(f.history)] = g
	f.count++
	if r.text.following() {
		f.guesses, f.next, f.resume = f.guesses[:0], f.count, false
	}
	for f.next < f.count {
		ended = r.tryGuesses(o) || ended
	}
	return ended
}

// tryGuesses gives the guesses the next glimpse, making new ones if there are none.
func (r *Reader) tryGuesses(o Observer) (ended bool) {
	f := &r.fast
	g := f.history[f.next%len(f.history)]
	f.next++
	if len(f.guesses) == 0 {
		if resumes := f.resume && g.lit != 0 && g.at > f.best.blankAt+time.Millisecond; !resumes && (!g.fresh || g.at <= f.best.blankAt) {
			return false
		}
		g.leftover = g.leftover && !f.resume
		f.began, f.resume, f.best = f.next, false, reading{}
		r.makeGuesses(g)
	}
	r.tryTurn(g, o)
	if len(f.guesses) > 0 {
		return false
	}
	// The next scroll may have begun already.
	f.next = max(f.began, f.count-len(f.history))
	if f.resume = f.best.text != ""; f.resume {
		o.Text(f.best.text)
	}
	return f.resume
}

func (r *Reader) makeGuesses(first glimpse) {
	scanTime := r.scan.drive.period * time.Duration(len(r.matrix.rows)+1)
	for period := time.Millisecond; period <= slowestFast; period += time.Millisecond {
		spacing, doubt, possible := r.stepTiming(period)
		if !possible {
			continue
		}
		// Text enters from the right, and cannot have got far in one scan.
		behind := max(displayWidth-1-int(scanTime/period), 0)
		for phase := spacing/2 - doubt; phase < period; phase += spacing {
			start := guess{period: period, doubt: doubt, nextStep: first.at + phase}
			if !first.leftover {
				start.seen = leftColumns(behind)
				r.addGuess(start)
				continue
			}
			for start.skip = behind; start.skip <= displayWidth; start.skip++ {
				r.addGuess(start)
			}
		}
	}
}

func (r *Reader) addGuess(start guess) {
	g := r.fast.add()
	start.strip = g.strip
	*g = start
	g.strip.reset(r.habits)
	g.strip.hurried = true
}

// stepTiming says whether a runtime can step at a pace, and how finely its phase must be tried.
func (r *Reader) stepTiming(period time.Duration) (spacing, doubt time.Duration, possible bool) {
	if r.matrix == V1 {
		// One interrupt both moves the text and changes the row.
		turn := r.scan.drive.period.Round(time.Millisecond)
		return turn, 0, period%turn == 0
	}
	const olderTick, newerTick, latency = 6 * time.Millisecond, 4 * time.Millisecond, 100 * time.Microsecond // CODAL's
	possible = period%cmp.Or(r.habits.Tick, olderTick) == 0 || period%cmp.Or(r.habits.Tick, newerTick) == 0
	return period / phases, period/phases/2 + latency, possible
}

// add makes room for a guess, keeping the memory of one that was dropped.
func (f *fastReader) add() *guess {
	f.guesses = slices.Grow(f.guesses, 1)[:len(f.guesses)+1]
	g := &f.guesses[len(f.guesses)-1]
	g.strip.letters = slices.Grow(g.strip.letters[:0], 2)
	return g
}

func (r *Reader) tryTurn(turn glimpse, o Observer) {
	f, row := &r.fast, r.matrix.row(int(turn.row))
	for i := range len(f.guesses) {
		g := &f.guesses[i]
		for !g.over && g.nextStep+g.doubt <= turn.at {
			r.step(g, o)
		}
		switch {
		case g.over:
		case turn.at < g.nextStep-g.doubt:
			r.see(g, row, turn.lit, o)
		case g.period < thinPace && turn.lit != 0:
			r.fork(i, row, turn.lit, o)
		}
	}
	f.dropFinished()
}

// fork tries a turn before a step, after it, and in the middle of it, when only the left of the row has moved.
func (r *Reader) fork(i int, row, lit set, o Observer) {
	f := &r.fast
	for moved := 1; moved <= displayWidth && len(f.guesses) < maxGuesses; moved++ {
		twin := f.add()
		letters := append(twin.strip.letters[:0], f.guesses[i].strip.letters...)
		*twin = f.guesses[i]
		twin.strip.letters, twin.twin = letters, true
		r.see(twin, row&^leftColumns(moved), lit, o)
		r.step(twin, o)
		r.see(twin, row&leftColumns(moved)&^(rightColumn&^lit), lit, o) // CODAL draws a new glyph after moving
	}
	r.see(&f.guesses[i], row, lit, o)
}

func leftColumns(n int) set { return leftColumn * (1<<n - 1) }

// dropFinished also drops the twins that have come to agree.
func (f *fastReader) dropFinished() {
	kept := 0
	for i := range f.guesses {
		g := &f.guesses[i]
		if g.over || g.twin && g.mergeInto(f.guesses[:kept]) {
			continue
		}
		if kept != i {
			f.guesses[kept], *g = *g, f.guesses[kept]
		}
		kept++
	}
	f.guesses = f.guesses[:kept]
}

func (g *guess) mergeInto(guesses []guess) bool {
	for i := range guesses {
		if h := &guesses[i]; g.nextStep == h.nextStep && g.period == h.period && g.lit == h.lit && g.given == h.given && g.strip.equal(&h.strip) {
			h.seen &= g.seen
			return true
		}
	}
	return false
}
