package catchthebug

import "time"

// study is how long a picture must look like the field before it is taken for it.
const study = 1200 * ms

// A field is the start of a round, as found in the pictures.
type field struct {
	at       time.Duration
	dim      spot    // the cursor, by the assignment
	bright   spot    // another LED of another level, if there is one
	distinct bool    // the dim LED is the only one at its level, and another is brighter
	twins    bool    // two LEDs have the same level, and none has another
	named    bool    // and the variables say which is which
	prompt   *prompt // nil if the round started by itself
}

// A spot is what one LED did while the field was studied.
type spot struct {
	cell
	peak                  uint8
	lit, last, longestOff time.Duration
}

// A fieldFinder looks through a growing history for the start of a round.
type fieldFinder struct {
	from    time.Duration // pictures before this have been ruled out
	lenient bool          // one or two steady LEDs will do, however bright
	nearly  bool          // a lenient finder would have found something
	found   *field
}

func (f *fieldFinder) search(h *history) bool {
	for f.found == nil && f.from+study <= h.now {
		switch candidate, ok := studyField(h, f.from); {
		case ok && (candidate.distinct || candidate.named || f.lenient):
			f.found = &candidate
		case ok:
			f.nearly = true
		}
		if next := h.shotAt(f.from) + 1; next < len(h.shots) {
			f.from = h.shots[next].at
		} else {
			break
		}
	}
	return f.found != nil
}

// studyField reports whether the pictures from a given time have, for the most
// part, one or two LEDs lit, one of which keeps its place.
func studyField(h *history, from time.Duration) (f field, ok bool) {
	first := lit(h.frameAt(from))
	if first == 0 || first.count() > 2 {
		return field{}, false
	}
	spots, crowded := studySpots(h, from)
	if crowded > study/10 {
		return field{}, false
	}
	f.at = from
	for _, s := range spots {
		steady := first.has(s.cell) && s.lit >= study/5 && s.last-from >= study*2/5
		if steady && (f.dim.peak == 0 || s.peak < f.dim.peak || s.peak == f.dim.peak && s.lit > f.dim.lit) {
			f.dim = s
		}
	}
	var alike leds
	for _, s := range spots {
		if s.peak == f.dim.peak {
			alike |= only(s.cell)
		} else if s.lit > f.bright.lit {
			f.bright = s
		}
	}
	f.distinct = f.dim.peak != 0 && alike.count() == 1 && f.bright.peak > f.dim.peak
	f.twins = alike.count() > 1 && f.bright.peak == 0
	if at := h.values.places(); f.twins && at.both().count() == 2 && at.both()&^alike == 0 {
		f.named, f.dim = true, bestOf(spots, func(s spot) int { return rank(s.cell == at.cursor) })
		return f, true
	}
	return f, f.distinct || f.dim.lit >= study*9/10
}

// studySpots also returns how long more than two LEDs were lit.
func studySpots(h *history, from time.Duration) (spots []spot, crowded time.Duration) {
	var grid [side][side]spot
	var seen leds
	for s := range h.spans(from, from+study) {
		on := lit(s.frame)
		if on.count() > 2 {
			crowded += s.length
			continue
		}
		seen |= on
		for c := range on.all() {
			p := &grid[c.y][c.x]
			p.cell, p.peak = c, max(p.peak, s.frame[c.y][c.x])
			p.longestOff = max(p.longestOff, s.at-max(p.last, from))
			p.lit, p.last = p.lit+s.length, s.at+s.length
		}
	}
	for c := range seen.all() {
		p := grid[c.y][c.x]
		p.longestOff = max(p.longestOff, from+study-p.last)
		spots = append(spots, p)
	}
	return spots, crowded
}

// view follows the dim LED as the cursor or, against the assignment, the bright one.
func (f field) view(brightCursor bool) view {
	cursor, e := f.dim, eyes{1, f.dim.peak, f.dim.longestOff, f.named}
	switch {
	case brightCursor:
		cursor, e = f.bright, eyes{f.dim.peak + 1, 9, f.bright.longestOff, false}
	case f.bright.peak != 0 && f.bright.peak < f.dim.peak: // only the bright one kept its place
		e.lowest = f.bright.peak + 1
	}
	return view{eyes: e, cursor: cursor.cell, bug: nowhere, cursorAt: f.at, fieldSince: f.at}
}
